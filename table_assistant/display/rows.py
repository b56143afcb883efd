"""Draws a list to choose from: as tiles, two columns or one that scrolls, whichever shows the most."""

import math
import re

from table_assistant.core.inputs import Scroll, Tap
from table_assistant.display import icons, theme
from table_assistant.display.box import Box
from table_assistant.display.canvas import MIDDLE, RIGHT, Canvas
from table_assistant.display.theme import Colour
from table_assistant.screens.screen import Row, Screen, Tone

LEAST_PITCH = 41  # a fingertip on a seven-inch screen
_MOST_PITCH = 58
_GAP = 4
_TEXT_SIZE = 24
_ONE_LINE_DOWN_TO = 17
_STEPPER_SHARE, _STEPPER_WIDTHS = 0.1, (40, 56)
_SCROLLER_WIDTH = 40
_COLUMN_GAP = 8
_FIGURE = re.compile(r"[-+$\d]{1,4}")
_MOST_TILES, _TILES_ACROSS, _TALLEST_TILE = 18, 6, 110


class RowList:
    """Draws the rows. It remembers how far it has scrolled, so that a row stays under the finger."""

    def __init__(self) -> None:
        self._list: object = None
        self._narrow = False
        self._top = 0

    def draw(self, canvas: Canvas, box: Box, screen: Screen) -> None:
        count = len(screen.rows)
        if _are_tiles(screen.rows):
            _draw_tiles(canvas, box, screen)
            return
        shown = min(max(int((box.h + _GAP) / LEAST_PITCH + 0.01), 1), count)
        # Settled as the list opens, so that changing a value never moves the rows.
        if self._list != (opened := (screen.name, count, box.w, canvas.language)):
            self._list, self._top = opened, screen.cursor - shown // 2
            self._narrow = 2 * _natural_width(canvas, screen.rows) + _COLUMN_GAP <= box.w
        if self._narrow and shown < count <= 2 * shown:
            shown = math.ceil(count / 2)
            halves = box._replace(h=min(box.h, shown * _MOST_PITCH)).columns(2, _COLUMN_GAP)
            draw_rows(canvas, [place for half in halves for place in half.rows(shown, _GAP)], screen, 0)
            return
        self._top = max(min(self._top, screen.cursor), screen.cursor - shown + 1)
        self._top = max(min(self._top, count - shown), 0)
        box = box._replace(h=min(box.h, shown * _MOST_PITCH))
        if shown < count:
            scroller, box = box.cut_right(_SCROLLER_WIDTH, 6)
            _draw_scroller(canvas, scroller, self._top, shown, count)
        draw_rows(canvas, box.rows(shown, _GAP), screen, self._top)


def _natural_width(canvas: Canvas, rows: tuple[Row, ...]) -> float:
    """The width at which every row's words stay near their full size."""
    return max(
        canvas.width_of(f"{row.label}  {row.value}", _TEXT_SIZE - 3, bold=True)
        + 40 * (1 + bool(row.company) + bool(row.colour))
        + 2 * _STEPPER_WIDTHS[0] * row.adjustable
        for row in rows
    )


def _are_tiles(rows: tuple[Row, ...]) -> bool:
    """Whether the choice is among a few bare figures, such as bids or forecasts."""
    bare = all(_FIGURE.fullmatch(row.label) and not (row.value or row.company or row.colour) for row in rows)
    return bare and len(rows) <= _MOST_TILES and not any(row.adjustable for row in rows)


def _draw_tiles(canvas: Canvas, box: Box, screen: Screen) -> None:
    down = math.ceil(len(screen.rows) / _TILES_ACROSS)
    across = max(math.ceil(len(screen.rows) / down), 3)
    tiles = box._replace(h=min(box.h, down * _TALLEST_TILE)).cells(across, down, 6)
    for index, (row, tile) in enumerate(zip(screen.rows, tiles, strict=False)):
        chosen = index == screen.cursor
        canvas.panel(tile, theme.GOLD if chosen else theme.RAISED, 10)
        ink = icons.forecast_colour(row.label) if row.label[0] in "+-" else theme.TONES[row.tone]
        canvas.label(row.label, tile.inset(4), 42, theme.NIGHT if chosen else ink)
        canvas.target(tile.inset(-3), Tap(index))


def draw_rows(canvas: Canvas, places: list[Box], screen: Screen, top: int) -> None:
    for index, place in zip(range(top, len(screen.rows)), places, strict=False):
        canvas.target(place.inset(0, -_GAP / 2), Tap(index))
        _draw_row(canvas, place, screen, index)


def _draw_scroller(canvas: Canvas, box: Box, top: int, shown: int, count: int) -> None:
    end = min(44, box.h / 2)
    up, rest = box.cut_top(end, 4)
    down, track = rest.cut_bottom(end, 4)
    track = track.at_most(8, track.h)
    canvas.panel(track, theme.PANEL, 4)
    canvas.panel(Box(*track.at(0, top / count), track.w, track.h * shown / count), theme.QUIET, 4)
    upper, lower = box.rows(2)
    page = max(shown - 1, 1)
    for place, half, towards, more, meaning in (
        (up, upper, icons.UPWARDS, top > 0, Scroll(max(top - page, 0))),
        (down, lower, icons.DOWNWARDS, top + shown < count, Scroll(min(top + shown - 1 + page, count - 1))),
    ):
        canvas.panel(place, theme.RAISED if more else theme.PANEL, 8)
        icons.triangle(canvas, place.center, 9, theme.TEXT if more else theme.EDGE, towards)
        if more:
            canvas.target(half, meaning)


def _draw_row(canvas: Canvas, box: Box, screen: Screen, index: int) -> None:
    row, chosen = screen.rows[index], index == screen.cursor
    editing = chosen and screen.editing
    canvas.panel(box, theme.mix(theme.RAISED, theme.EDGE, 0.25) if chosen else theme.PANEL, 9)
    if chosen:
        canvas.panel(box, theme.GOLD, 9, 2.5)
    pointer, rest = box.inset(5, 0).cut_left(15, 2)
    if chosen:
        icons.triangle(canvas, pointer.center, 6, theme.GOLD, icons.RIGHTWARDS)
    rest = icons.draw_owner(canvas, rest, row.company, row.colour)
    ink = theme.TONES[row.tone]
    value_ink = theme.GOLD if row.tone is Tone.PLAIN else ink
    if row.adjustable:  # both at the edge, so that neither moves from under a finger as the value grows
        width = min(max(box.w * _STEPPER_SHARE, _STEPPER_WIDTHS[0]), _STEPPER_WIDTHS[1])
        for step in (1, -1):
            stepper, rest = rest.cut_right(width, 6)
            _draw_stepper(canvas, stepper, Tap(index, step), counts=any(map(str.isdigit, row.value)))
    wanted = max(canvas.width_of(row.value, _TEXT_SIZE, bold=True) + 14, 38) if row.value else 0
    value, rest = rest.cut_right(_value_width(canvas, row, rest.w, wanted), 6)
    if editing:
        canvas.panel(value.inset(0, 5), theme.GOLD, 6)
    across = MIDDLE if editing else RIGHT
    _write(canvas, row.value, value.inset(5, 0), theme.NIGHT if editing else value_ink, True, across)
    _write(canvas, row.label, rest, ink, False, 0)


def _value_width(canvas: Canvas, row: Row, room: float, wanted: float) -> float:
    """The width for a row's value. If both do not fit, a short text keeps its size and long ones shrink."""
    label = canvas.width_of(row.label, _TEXT_SIZE) + 8
    if label + wanted <= room:
        return wanted
    if min(label, wanted) <= room / 3:
        return wanted if wanted < label else room - label
    return room * min(max(wanted / (label + wanted), 1 / 3), 2 / 3)


def _write(canvas: Canvas, words: str, box: Box, colour: Colour, bold: bool, across: float) -> None:
    one_line = canvas.shared_size([words], box, _TEXT_SIZE, bold=bold) >= _ONE_LINE_DOWN_TO
    canvas.text(words, box, _TEXT_SIZE, colour, bold=bold, across=across, lines=1 if one_line else None)


def _draw_stepper(canvas: Canvas, box: Box, tap: Tap, *, counts: bool) -> None:
    """Draws minus or plus for a number, or an arrow for words that follow one another."""
    canvas.panel(box.inset(0, 4), theme.EDGE, 6)
    if counts:
        canvas.panel(Box.around(box.center, 16, 4), theme.TEXT, 1)
        if tap.step > 0:
            canvas.panel(Box.around(box.center, 4, 16), theme.TEXT, 1)
    else:
        icons.triangle(
            canvas, box.center, 8, theme.TEXT, icons.RIGHTWARDS if tap.step > 0 else icons.LEFTWARDS
        )
    canvas.target(box.inset(-3, -_GAP / 2), tap)
