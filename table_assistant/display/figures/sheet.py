"""The score sheet: a row for each player, and under it the keys that fill a cell."""

from table_assistant.display import theme
from table_assistant.display.box import Box
from table_assistant.display.canvas import MIDDLE, Canvas
from table_assistant.display.icons import draw_emblem, draw_meeple, short_name
from table_assistant.screens.screen import ScoreSheet, SheetCell, SheetColumn, Tone

_LEAST_PITCH, _MOST_PITCH = 41, 58
_HEADING_HEIGHT = 44
_KEYS_HEIGHT = 46
_GAP = 3
_LEAST_NAME_SIZE = 15
_NAME_SHARE, _COMPANY_SHARE = 2.0, 1.5  # of a single column's width


def least_height(sheet: ScoreSheet) -> float:
    return _HEADING_HEIGHT + len(sheet.rows) * _LEAST_PITCH + _KEYS_HEIGHT * bool(sheet.keys)


def draw_sheet(canvas: Canvas, box: Box, sheet: ScoreSheet) -> None:
    if sheet.keys:
        keys, box = box.cut_bottom(_KEYS_HEIGHT, 6)
        _draw_keys(canvas, keys, sheet.keys)
    box = box._replace(h=min(box.h, _HEADING_HEIGHT + len(sheet.rows) * _MOST_PITCH))
    shares = [_NAME_SHARE, *(_COMPANY_SHARE if column.company else 1 for column in sheet.columns)]
    headings, body = box.cut_top(_HEADING_HEIGHT, _GAP)
    for column, place in zip(sheet.columns, headings.columns(shares, _GAP + 1)[1:], strict=True):
        _draw_heading(canvas, place, column)
    for row, strip in zip(sheet.rows, body.rows(len(sheet.rows), _GAP), strict=True):
        name, *places = strip.columns(shares, _GAP + 1)
        is_lit = any(cell.is_wanted or cell.key == sheet.cursor for cell in row.cells)
        canvas.panel(name, theme.RAISED if is_lit else theme.PANEL, 7)
        words = name.inset(10, 0)
        if row.player.colour:
            meeple, words = name.inset(4, 0).cut_left(22, 4)
            draw_meeple(canvas, row.player.colour, meeple.center, 11)
        canvas.text(_shortened(canvas, row.player.name, words.w), words, 20, bold=True, lines=1)
        canvas.value_target(name, row.key)
        parts = [
            (part, column.company, bool(half))
            for column, place in zip(sheet.columns, places, strict=True)
            for half, part in enumerate(place.columns(2, 1) if column.company else [place])
        ]
        for cell, (part, company, is_split) in zip(row.cells, parts, strict=True):
            if cell.key:
                _draw_cell(canvas, part, cell, company, is_split=is_split, is_cursor=cell.key == sheet.cursor)


def _shortened(canvas: Canvas, name: str, width: float) -> str:
    forms = (name, *(f"{name[:length].rstrip()}…" for length in range(len(name) - 1, 0, -1)))
    return next((form for form in forms if canvas.width_of(form, _LEAST_NAME_SIZE, bold=True) <= width), name)


def _draw_heading(canvas: Canvas, box: Box, column: SheetColumn) -> None:
    if not column.company:
        canvas.text(column.label, box, 17, theme.SOFT, across=MIDDLE, down=1)
        return
    colour = theme.company_colour(column.company)
    canvas.panel(box, theme.mix(theme.BACKGROUND, colour, 0.2), 7)
    name, rest = box.inset(2, 0).cut_top(19)
    canvas.label(short_name(column.company), name, 15, theme.mix(colour, theme.TEXT, 0.35))
    emblem, price = rest.inset(3, 0).cut_left(22, 2)
    twice, price = price.cut_right(18)
    draw_emblem(canvas, column.company, emblem.moved(0, -1).center, 10.5)
    canvas.text(column.label, price.moved(0, -1), 20, bold=True, lines=1)
    canvas.label("×2", twice.moved(2, 3), 14, theme.QUIET)
    canvas.value_target(box, f"price/{column.company}")


def _draw_cell(
    canvas: Canvas, box: Box, cell: SheetCell, company: str, *, is_split: bool, is_cursor: bool
) -> None:
    ground = theme.mix(
        theme.BACKGROUND if is_split else theme.PANEL, theme.company_colour(company), 0.1 * bool(company)
    )
    is_doubted = cell.tone in (Tone.WARN, Tone.BAD)
    canvas.panel(box, theme.GOLD if is_cursor else theme.TONES[cell.tone] if is_doubted else ground, 6)
    if cell.is_wanted:
        canvas.panel(box, theme.GOLD, 6, 2)
    ink = theme.NIGHT if is_cursor or is_doubted else theme.TONES[cell.tone]
    if cell.tone is Tone.QUIET and not is_cursor:
        ink = theme.EDGE
    if cell.tone is Tone.QUIET and is_split and not (is_cursor or cell.is_wanted):
        canvas.disc(box.center, 2, theme.EDGE)
    else:
        canvas.label(cell.text, box.inset(2, 0), 26, ink)
    canvas.value_target(box.inset(-0.5, -_GAP / 2), cell.key)


def _draw_keys(canvas: Canvas, box: Box, keys: tuple[str, ...]) -> None:
    shares = [1 if at < len(keys) - 2 else 1.4 for at in range(len(keys))]
    for at, (key, place) in enumerate(zip(keys, box.columns(shares, 4), strict=True)):
        canvas.panel(place, theme.RAISED if key.isdigit() else theme.EDGE, 8)
        canvas.label(key, place.inset(3, 0), 29 if key.isdigit() else 21)
        canvas.value_target(place.inset(-2), f"key/{at}")
