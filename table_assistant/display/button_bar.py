"""The bottom of the screen: what each button will do, each of them a place to touch."""

from table_assistant.core.inputs import Press
from table_assistant.core.language import N_, _
from table_assistant.display import icons, theme
from table_assistant.display.box import Box
from table_assistant.display.canvas import Canvas
from table_assistant.display.theme import Colour
from table_assistant.screens.screen import Buttons

BAR_HEIGHT = 62
_GAP = 6
_LABEL_SIZE = 21

# The widths never change, so a finger finds each button where it was.
_BUTTONS = (
    (Press.BACK, N_("BACK"), 1.0),
    (Press.UP, N_("UP"), 1.0),
    (Press.DOWN, N_("DOWN"), 1.0),
    (Press.NEXT, N_("NEXT"), 1.75),
    (Press.MENU, N_("HOLD NEXT"), 0.9),
)
_ARROWS = {
    Press.BACK: icons.LEFTWARDS,
    Press.UP: icons.UPWARDS,
    Press.DOWN: icons.DOWNWARDS,
    Press.NEXT: icons.RIGHTWARDS,
}


def draw_button_bar(canvas: Canvas, box: Box, buttons: Buttons) -> None:
    places = box.inset(0, _GAP).columns([share for _press, _name, share in _BUTTONS], _GAP)
    for (press, name, _share), place in zip(_BUTTONS, places, strict=True):
        label: str = getattr(buttons, press.value)
        _draw_button(canvas, place, press, _(name), label)
        if label:
            canvas.target(place.inset(-_GAP / 2, -_GAP), press)


def _colours(press: Press, label: str) -> tuple[Colour, Colour, Colour]:
    """Of the face, of the button's name and of its label."""
    if not label:
        return theme.BACKGROUND, theme.EDGE, theme.EDGE
    if press is Press.NEXT:
        return theme.GOLD, theme.mix(theme.GOLD, theme.NIGHT, 0.7), theme.NIGHT
    return theme.RAISED, theme.mix(theme.QUIET, theme.TEXT, 0.2), theme.TEXT


def _draw_button(canvas: Canvas, box: Box, press: Press, name: str, label: str) -> None:
    face, faint, ink = _colours(press, label)
    if label:
        canvas.panel(box.moved(0, 2), theme.mix(face, theme.NIGHT, 0.45), 9)
    canvas.panel(box, face, 9)
    top, rest = box.inset(5, 2).cut_top(17)
    sign, words = top.at_most(canvas.width_of(name, 14, bold=True) + 15, top.h).cut_left(11, 4)
    canvas.label(name, words, 14, faint)
    if press in _ARROWS:
        icons.triangle(canvas, sign.center, 5.5, faint, _ARROWS[press])
    else:
        for down in (0.26, 0.5, 0.74):
            canvas.panel(Box.around(sign.at(0.5, down), sign.w, 2), faint)
    canvas.label(label, rest, _LABEL_SIZE + 2 * (press is Press.NEXT), ink)
