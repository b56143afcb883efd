"""A table: a column of names, then columns of figures."""

import math
from itertools import zip_longest

from table_assistant.display import icons, theme
from table_assistant.display.box import Box
from table_assistant.display.canvas import BOTTOM, LEFT, MIDDLE, Canvas
from table_assistant.display.icons import draw_emblem
from table_assistant.screens.screen import Grid, Tone

LEAST_PITCH = 30
HEADING_HEIGHT = 24
_MOST_PITCH = 58
_GAP = 3
_TEXT_SIZE = 24
_HEADING_SIZE = 18
_PADDING = 12
_OWNER_WIDTH = 36
_TILE_CHARACTERS = 6
_TILES_FROM_WIDTH = 600
_TALLEST_TILE = 130


def _columns(grid: Grid) -> list[tuple[str, ...]]:
    """Each column's heading, then its cells."""
    return list(zip_longest(grid.columns, *(row.cells for row in grid.rows), fillvalue=""))


def natural_widths(canvas: Canvas, grid: Grid) -> list[float]:
    widths = [
        max(canvas.widest(cells, _TEXT_SIZE, bold=True), canvas.width_of(heading, _HEADING_SIZE)) + _PADDING
        for heading, *cells in _columns(grid)
    ]
    if widths and any(row.company or row.colour for row in grid.rows):
        widths[0] += _OWNER_WIDTH
    return widths


def _shows_as_tiles(grid: Grid) -> bool:
    """Whether each row is just a thing, not a player, and a short figure."""
    return not any(grid.columns) and all(
        len(row.cells) == 2 and 0 < len(row.cells[1]) <= _TILE_CHARACTERS and not row.colour
        for row in grid.rows
    )


def _draw_tiles(canvas: Canvas, box: Box, grid: Grid) -> None:
    """A tile for each row, with its figure large enough to check against the cards from across the table."""
    count = len(grid.rows)
    across = count if count <= 3 else math.ceil(count / 2)
    down = math.ceil(count / across)
    tiles = box._replace(h=min(box.h, down * _TALLEST_TILE)).cells(across, down, 6)
    for row, tile in zip(grid.rows, tiles, strict=False):
        lit = row.tone is not Tone.QUIET
        accent = theme.company_colour(row.company) if row.company else theme.EDGE
        canvas.panel(tile, theme.mix(theme.PANEL, accent, 0.25 * lit), 10)
        canvas.value_target(tile, row.key)
        inside = tile.inset(12, 3)
        if row.company:
            sign, inside = inside.cut_left(min(inside.h * 0.8, inside.w * 0.3), 10)
            draw_emblem(canvas, row.company, sign.center, sign.w / 2)
        label, figure = inside.rows((1, 1.9))
        canvas.text(
            row.cells[0], label, 22, theme.SOFT if lit else theme.QUIET, across=MIDDLE, down=BOTTOM, lines=1
        )
        canvas.label(row.cells[1], figure, 56, theme.TONES[row.tone])


def draw_grid(canvas: Canvas, box: Box, grid: Grid) -> None:
    columns, widths = _columns(grid), natural_widths(canvas, grid)
    if not columns or not grid.rows:
        return
    if _shows_as_tiles(grid) and box.w >= _TILES_FROM_WIDTH:
        _draw_tiles(canvas, box, grid)
        return
    room = box.w - _PADDING
    if sum(widths) > room and len(widths) > 2:  # long names give way before the figures do
        widths[0] = min(widths[0], max(room - sum(widths[1:]), sum(widths[1:]) * 0.33))
    spare = max(room - sum(widths), 0) / len(widths)
    widths = [width + spare for width in widths]
    heading_height = HEADING_HEIGHT if any(grid.columns) else 0
    headings, body = box._replace(h=min(box.h, heading_height + len(grid.rows) * _MOST_PITCH)).cut_top(
        heading_height
    )
    strips = body.rows(len(grid.rows), _GAP)
    for row, strip in zip(grid.rows, strips, strict=True):
        canvas.panel(strip, theme.PANEL, 8)
        canvas.value_target(strip, row.key)
    places = headings.inset(_PADDING / 2, 0).columns(widths)
    for number, ((heading, *cells), place) in enumerate(zip(columns, places, strict=True)):
        across = MIDDLE if number else LEFT
        canvas.text(
            heading, place.inset(3, 0), _HEADING_SIZE, theme.QUIET, across=across, down=BOTTOM, lines=1
        )
        boxes = [strip._replace(x=place.x, w=place.w).inset(3, 0) for strip in strips]
        size: float = _TEXT_SIZE
        if number:
            size = canvas.shared_size(cells, boxes[0], _TEXT_SIZE, bold=True, lines=None)
        for cell, row, room_for_cell in zip(cells, grid.rows, boxes, strict=True):
            if not number:
                room_for_cell = icons.draw_owner(canvas, room_for_cell, row.company, row.colour)
            canvas.text(cell, room_for_cell, size, theme.TONES[row.tone], bold=bool(number), across=across)
