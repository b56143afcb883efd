"""Draws the strips round the body of a screen: the header, the ticker of six prices and the buttons."""

from table_assistant.core.inputs import Press
from table_assistant.core.language import N_, _
from table_assistant.core.money import money
from table_assistant.display import icons, theme
from table_assistant.display.box import Box, Point
from table_assistant.display.canvas import RIGHT, Canvas
from table_assistant.display.icons import Pen, draw_emblem, draw_meeple, short_name
from table_assistant.display.theme import Colour
from table_assistant.screens.screen import Badge, Buttons, Header, Mark, Quote

HEADER_HEIGHT = 38
TICKER_HEIGHT = 64
TICKER_MARGIN = 5
BUTTON_BAR_HEIGHT = 62
_PHASE_COUNT = 6
_WIDEST = 1040  # on a very wide screen everything stays in the middle

_BUTTON_GAP = 6
_BUTTON_LABEL_SIZE = 21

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


def within_margins(box: Box, margin: float) -> Box:
    return box.at_most(_WIDEST, box.h).inset(margin, 0)


def draw_header(canvas: Canvas, box: Box, header: Header, camera: Mark) -> None:
    canvas.panel(box, theme.NIGHT)
    box = within_margins(box, 14)
    if camera is not Mark.NONE:
        corner, box = box.cut_right(28, 12)
        draw_camera(canvas, corner.center, camera)
    left, middle, right = box.columns((0.22, 0.42, 0.36), 12)
    if header.time_left:
        clock, right = right.cut_left(right.w * 0.36, 6)
        canvas.text(header.time_left, clock, 18, theme.SOFT, lines=1)
    canvas.text(header.round, left, 22, theme.SOFT, bold=True, lines=1)
    if not header.round:
        middle = left._replace(w=middle.right - left.x)
    if header.step is not None:
        steps, middle = middle.cut_left(132, 12)
        _draw_phase_steps(canvas, steps.at_most(steps.w, 16), header.step)
    canvas.text(header.phase, middle, 25, theme.GOLD, bold=True, lines=1)
    canvas.value_target(left._replace(w=right.x - left.x), "phase")
    if header.first:
        canvas.value_target(right, "first")
        _draw_first_player(canvas, right, header.first)


def _draw_phase_steps(canvas: Canvas, box: Box, step: int) -> None:
    for number, place in enumerate(box.columns(_PHASE_COUNT)):
        done = theme.mix(theme.GOLD, theme.NIGHT, 0.5)
        colour = theme.GOLD if number == step else done if number < step else theme.RAISED
        chevron = ((0, 0), (0.82, 0), (1.1, 0.5), (0.82, 1), (0, 1), (0.28, 0.5))
        canvas.polygon([place.at(*point) for point in chevron], colour)


def _draw_first_player(canvas: Canvas, box: Box, player: Badge) -> None:
    name, box = box.cut_right(min(canvas.width_of(player.name, 21, bold=True), box.w * 0.6), 5)
    canvas.text(player.name, name, 21, bold=True, across=RIGHT, lines=1)
    meeple, box = box.cut_right(22, 6)
    draw_meeple(canvas, player.colour, meeple.center, 11)
    label = _("First player")
    canvas.text(
        label if canvas.width_of(label, 15) <= box.w else "", box, 17, theme.QUIET, across=RIGHT, lines=1
    )


def draw_camera(canvas: Canvas, center: Point, state: Mark) -> None:
    colour = icons.MARK_COLOURS[state]
    canvas.panel(Box.around((center[0] - 4, center[1]), 20, 17), colour, 4)
    Pen(canvas, center, 14, colour).fill((0.4, 0), (1, -0.48), (1, 0.48))
    sign = {Mark.ARRIVED: icons.tick, Mark.WRONG: icons.cross}.get(state, icons.question)
    sign(canvas, (center[0] - 4, center[1]), 5.5, theme.NIGHT)


def draw_ticker(canvas: Canvas, box: Box, quotes: tuple[Quote, ...]) -> None:
    canvas.panel(box, theme.NIGHT)
    tiles = within_margins(box, 8).cut_bottom(TICKER_HEIGHT)[0].cut_bottom(TICKER_MARGIN)[1]
    for quote, tile in zip(quotes, tiles.columns(len(quotes), 5), strict=True):
        _draw_quote(canvas, tile, quote)
        canvas.value_target(tile, f"price/{quote.company}")


def _draw_quote(canvas: Canvas, tile: Box, quote: Quote) -> None:
    colour = theme.company_colour(quote.company)
    canvas.panel(tile, theme.mix(theme.BACKGROUND, colour, 0.13), 8)
    if quote.mark in (Mark.UNSURE, Mark.WRONG):
        canvas.panel(tile, icons.MARK_COLOURS[quote.mark], 8, 2)
    top, bottom = tile.inset(6, 1).cut_top(21)
    if quote.forecast:
        chip, top = top.cut_right(34, 1)
        icons.draw_forecast(canvas, quote.forecast, chip.moved(3, 2))
    canvas.text(short_name(quote.company), top, 17, theme.mix(colour, theme.TEXT, 0.35), bold=True, lines=1)
    emblem, bottom = bottom.cut_left(30, 5)
    draw_emblem(canvas, quote.company, emblem.moved(0, -1).center, 14.5)
    if quote.mark is not Mark.NONE:
        canvas.disc(emblem.at(0.88, 0.72), 9, theme.NIGHT)
        icons.draw_mark(canvas, quote.mark, emblem.at(0.88, 0.72), 7.5)
    if quote.event:
        sign, bottom = bottom.cut_right(28)
        icons.draw_event_badge(canvas, quote.event, sign.moved(2, -1).center, 14)
    elif quote.change:
        change, bottom = bottom.cut_right(26)
        arrow, amount = change.moved(2, 0).cut_left(11)
        rising = quote.change > 0
        trend = theme.GOOD if rising else theme.BAD
        icons.triangle(canvas, arrow.center, 5.5, trend, icons.UPWARDS if rising else icons.DOWNWARDS)
        canvas.text(str(abs(quote.change)), amount.moved(1, 0), 19, trend, bold=True, lines=1)
    price = "?" if quote.price is None else money(quote.price)
    canvas.text(price, bottom.inset(0, -2).moved(1, -1), 33, bold=True, lines=1)


def draw_button_bar(canvas: Canvas, box: Box, buttons: Buttons) -> None:
    """Says what each button will do, and makes each a place to touch."""
    canvas.panel(box, theme.NIGHT)
    box = within_margins(box, 8)
    places = box.inset(0, _BUTTON_GAP).columns([share for _press, _name, share in _BUTTONS], _BUTTON_GAP)
    for (press, name, _share), place in zip(_BUTTONS, places, strict=True):
        label: str = getattr(buttons, press.value)
        _draw_button(canvas, place, press, _(name), label)
        if label:
            canvas.target(place.inset(-_BUTTON_GAP / 2, -_BUTTON_GAP), press)


def _button_colours(press: Press, label: str) -> tuple[Colour, Colour, Colour]:
    """The colours of a button's face, its name and its label."""
    if not label:
        return theme.BACKGROUND, theme.EDGE, theme.EDGE
    if press is Press.NEXT:
        return theme.GOLD, theme.mix(theme.GOLD, theme.NIGHT, 0.7), theme.NIGHT
    return theme.RAISED, theme.mix(theme.QUIET, theme.TEXT, 0.2), theme.TEXT


def _draw_button(canvas: Canvas, box: Box, press: Press, name: str, label: str) -> None:
    face, faint, ink = _button_colours(press, label)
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
    canvas.label(label, rest, _BUTTON_LABEL_SIZE + 2 * (press is Press.NEXT), ink)
