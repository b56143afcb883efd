"""A list of rows that scrolls to keep its cursor in view."""

from table_assistant.controls import Press, Tap
from table_assistant.display import icons, theme
from table_assistant.display.box import Box
from table_assistant.display.canvas import MIDDLE, RIGHT, Canvas
from table_assistant.display.theme import Colour
from table_assistant.referee.screen import Row, Screen, Tone

LEAST_PITCH = 41  # a fingertip on a seven-inch screen
_MOST_PITCH = 54
_GAP = 4
_TEXT_SIZE = 24
_ONE_LINE_DOWN_TO = 17
_STEPPER_SHARE, _STEPPER_WIDTHS = 0.1, (32, 48)
_SCROLLER_WIDTH = 40


class RowList:
    """Remembers how far it has scrolled, so that a row stays under the finger that touched it."""

    def __init__(self) -> None:
        self._list: tuple[str, int] | None = None
        self._top = 0

    def draw(self, canvas: Canvas, box: Box, screen: Screen) -> None:
        count = len(screen.rows)
        shown = min(max(int((box.h + _GAP) / LEAST_PITCH + 0.01), 1), count)
        if self._list != (screen.name, count):
            self._list, self._top = (screen.name, count), 0
        self._top = max(min(self._top, screen.cursor), screen.cursor - shown + 1)
        top = self._top = max(min(self._top, count - shown), 0)
        box = box._replace(h=min(box.h, shown * _MOST_PITCH - _GAP))
        if shown < count:
            scroller, box = box.cut_right(_SCROLLER_WIDTH, 6)
            _draw_scroller(canvas, scroller, top, shown, count)
        values = canvas.widest((row.value for row in screen.rows if row.adjustable), _TEXT_SIZE, bold=True)
        for index, place in enumerate(box.rows(shown, _GAP), top):
            canvas.target(place.inset(0, -_GAP / 2), Tap(index))
            _draw_row(canvas, place, screen, index, max(values + 12, 36))


def _draw_scroller(canvas: Canvas, box: Box, top: int, shown: int, count: int) -> None:
    end = min(44, box.h / 2)
    up, rest = box.cut_top(end, 4)
    down, track = rest.cut_bottom(end, 4)
    track = track.at_most(8, track.h)
    canvas.panel(track, theme.PANEL, 4)
    canvas.panel(Box(*track.at(0, top / count), track.w, track.h * shown / count), theme.QUIET, 4)
    upper, lower = box.rows(2)
    for place, half, towards, more, meaning in (
        (up, upper, icons.UPWARDS, top > 0, Press.UP),
        (down, lower, icons.DOWNWARDS, top + shown < count, Press.DOWN),
    ):
        canvas.panel(place, theme.RAISED if more else theme.PANEL, 8)
        icons.triangle(canvas, place.center, 9, theme.TEXT if more else theme.EDGE, towards)
        if more:
            canvas.target(half, meaning)


def _draw_row(canvas: Canvas, box: Box, screen: Screen, index: int, stepped_width: float) -> None:
    row, chosen = screen.rows[index], index == screen.cursor
    editing = chosen and screen.editing
    canvas.panel(box, theme.mix(theme.RAISED, theme.GOLD, 0.1) if chosen else theme.PANEL, 9)
    if chosen:
        canvas.panel(box, theme.GOLD, 9, 2.5)
    pointer, rest = box.inset(5, 0).cut_left(15, 2)
    if chosen:
        icons.triangle(canvas, pointer.center, 6, theme.GOLD, icons.RIGHTWARDS)
    rest = icons.draw_owner(canvas, rest, row.company, row.colour)
    ink = theme.TONES[row.tone]
    value_ink = theme.GOLD if row.tone is Tone.PLAIN else ink
    if row.adjustable:
        stepper = min(max(box.w * _STEPPER_SHARE, _STEPPER_WIDTHS[0]), _STEPPER_WIDTHS[1])
        plus, rest = rest.cut_right(stepper, 2)
        value, rest = rest.cut_right(_value_width(canvas, row, rest.w - stepper, stepped_width), 2)
        minus, rest = rest.cut_right(stepper, 6)
        _draw_stepper(canvas, minus, Tap(index, -1))
        _draw_stepper(canvas, plus, Tap(index, 1))
    else:
        wanted = canvas.width_of(row.value, _TEXT_SIZE, bold=True) + 16 if row.value else 0
        value, rest = rest.cut_right(_value_width(canvas, row, rest.w, wanted), 6)
    if editing:
        canvas.panel(value.inset(0, 5), theme.GOLD, 6)
    across = MIDDLE if row.adjustable or editing else RIGHT
    _write(canvas, row.value, value.inset(5, 0), theme.NIGHT if editing else value_ink, True, across)
    _write(canvas, row.label, rest, ink, False, 0)


def _value_width(canvas: Canvas, row: Row, room: float, wanted: float) -> float:
    """When the row cannot hold both, a short label or value keeps its size and long ones shrink alike."""
    label = canvas.width_of(row.label, _TEXT_SIZE) + 8
    if label + wanted <= room:
        return wanted
    if min(label, wanted) <= room / 3:
        return wanted if wanted < label else room - label
    return room * min(max(wanted / (label + wanted), 1 / 3), 2 / 3)


def _write(canvas: Canvas, words: str, box: Box, colour: Colour, bold: bool, across: float) -> None:
    one_line = canvas.shared_size([words], box, _TEXT_SIZE, bold=bold) >= _ONE_LINE_DOWN_TO
    canvas.text(words, box, _TEXT_SIZE, colour, bold=bold, across=across, lines=1 if one_line else None)


def _draw_stepper(canvas: Canvas, box: Box, tap: Tap) -> None:
    canvas.panel(box.inset(0, 5), theme.EDGE, 6)
    canvas.panel(Box.around(box.center, 16, 4), theme.TEXT, 1)
    if tap.step > 0:
        canvas.panel(Box.around(box.center, 4, 16), theme.TEXT, 1)
    canvas.target(box.inset(-4, -_GAP / 2), tap)
