"""The top of the screen: round, phase, first player and camera, then the ticker of six prices."""

from table_assistant.core.language import _
from table_assistant.display import icons, theme
from table_assistant.display.box import Box, Point
from table_assistant.display.canvas import RIGHT, Canvas
from table_assistant.display.emblems import Pen, draw_emblem, draw_meeple, short_name
from table_assistant.screens.screen import Badge, Header, Mark, Quote

HEADER_HEIGHT = 38
TICKER_HEIGHT = 64
PHASE_COUNT = 6


def draw_header(canvas: Canvas, box: Box, header: Header) -> None:
    left, middle, right = box.columns((0.22, 0.42, 0.36), 12)
    canvas.text(header.round, left, 22, theme.SOFT, bold=True, lines=1)
    if not header.round:
        middle = left._replace(w=middle.right - left.x)
    if header.step is not None:
        steps, middle = middle.cut_left(132, 12)
        _draw_steps(canvas, steps.at_most(steps.w, 16), header.step)
    canvas.text(header.phase, middle, 25, theme.GOLD, bold=True, lines=1)
    canvas.value(left._replace(w=right.x - left.x), "phase")
    if header.first:
        canvas.value(right, "first")
        _draw_first_player(canvas, right, header.first)


def _draw_steps(canvas: Canvas, box: Box, step: int) -> None:
    for number, place in enumerate(box.columns(PHASE_COUNT)):
        done = theme.mix(theme.GOLD, theme.NIGHT, 0.5)
        colour = theme.GOLD if number == step else done if number < step else theme.RAISED
        chevron = ((0, 0), (0.82, 0), (1.1, 0.5), (0.82, 1), (0, 1), (0.28, 0.5))
        canvas.polygon([place.at(*point) for point in chevron], colour)


def _draw_first_player(canvas: Canvas, box: Box, player: Badge) -> None:
    name, box = box.cut_right(min(canvas.width_of(player.name, 21, bold=True), box.w * 0.6), 5)
    canvas.text(player.name, name, 21, bold=True, across=RIGHT, lines=1)
    meeple, box = box.cut_right(22, 6)
    draw_meeple(canvas, player.colour, meeple.center, 11)
    canvas.text(_("First player"), box, 17, theme.QUIET, across=RIGHT, lines=1)


def draw_camera(canvas: Canvas, center: Point, state: Mark) -> None:
    colour = icons.MARK_COLOURS[state]
    canvas.panel(Box.around((center[0] - 4, center[1]), 20, 17), colour, 4)
    Pen(canvas, center, 14, colour).fill((0.4, 0), (1, -0.48), (1, 0.48))
    sign = {Mark.ARRIVED: icons.tick, Mark.WRONG: icons.cross}.get(state, icons.question)
    sign(canvas, (center[0] - 4, center[1]), 5.5, theme.NIGHT)


def draw_ticker(canvas: Canvas, box: Box, quotes: tuple[Quote, ...]) -> None:
    for quote, tile in zip(quotes, box.columns(len(quotes), 5), strict=True):
        _draw_quote(canvas, tile, quote)
        canvas.value(tile, f"price/{quote.company}")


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
    canvas.text(icons.money(quote.price), bottom.inset(0, -2).moved(1, -1), 33, bold=True, lines=1)
