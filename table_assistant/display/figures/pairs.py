"""Draws the grid on which pairs are entered: a row for each company, and a column for each forecast."""

from table_assistant.display import icons, theme
from table_assistant.display.box import Box
from table_assistant.display.canvas import RIGHT, Canvas
from table_assistant.screens.screen import PairGrid, PairRow

_MOST_PITCH = 58
_NAMES_FROM_WIDTH = 620
_NOTE_SHARE = 0.2  # of the width


def draw_pair_grid(canvas: Canvas, box: Box, grid: PairGrid) -> None:
    box = box.at_most(box.w, len(grid.rows) * _MOST_PITCH)
    for row, place in zip(grid.rows, box.rows(len(grid.rows), 3), strict=True):
        canvas.panel(place, theme.PANEL, 8)
        rest = icons.draw_owner(canvas, place.inset(6, 0), row.company, "")
        if box.w >= _NAMES_FROM_WIDTH:
            name, rest = rest.cut_left(96, 4)
            canvas.text(icons.short_name(row.company), name, 19, bold=True, lines=1)
        note, rest = rest.cut_right(box.w * _NOTE_SHARE, 6)
        canvas.text(row.note, note, 20, theme.TONES[row.tone], bold=True, across=RIGHT, lines=1)
        for forecast, cell in zip(grid.forecasts, rest.columns(len(grid.forecasts)), strict=True):
            _draw_cell(canvas, cell, grid, row, forecast)


def _draw_cell(canvas: Canvas, cell: Box, grid: PairGrid, row: PairRow, forecast: str) -> None:
    key, chip = f"pair/{row.company}/{forecast}", cell.inset(2, 2)
    canvas.value_target(cell, key)
    if forecast == row.forecast:
        icons.draw_forecast(canvas, forecast, chip)
    elif forecast:
        is_free = not row.forecast and forecast not in grid.taken
        colour = icons.forecast_colour(forecast)
        canvas.panel(chip, theme.RAISED if is_free else theme.BACKGROUND, chip.h / 4)
        canvas.label(
            forecast, chip.inset(2, 0), 22, colour if is_free else theme.mix(colour, theme.NIGHT, 0.55)
        )
    else:
        icons.question(canvas, chip.center, chip.h * 0.2, theme.EDGE)
    if key == grid.cursor:
        canvas.panel(cell, theme.TEXT, cell.h / 4, 3)
