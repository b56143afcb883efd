"""Prices or worth over a game, as lines with a legend."""

import math
from collections.abc import Callable, Sequence
from itertools import count, cycle, pairwise

from table_assistant.core.language import N_, _
from table_assistant.core.money import money
from table_assistant.display import icons, theme
from table_assistant.display.box import Box, Point
from table_assistant.display.canvas import MIDDLE, RIGHT, Canvas
from table_assistant.display.icons import draw_emblem, short_name
from table_assistant.display.theme import Colour
from table_assistant.screens.screen import Chart, Series

LEAST_HEIGHT = 200
_LINE_WIDTH = 3
_SPREAD = 3.6  # equal values are drawn this far apart, so that every line shows
_MOST_GRID_LINES = 6
_LEGEND_PITCH = 32
_MARK_PITCH = 27
_WIDE = 1.4  # a chart that is narrower for its height has its legend below
# Lengths of ink and gap in turn, so that no two lines differ by colour alone.
_DASHES: tuple[tuple[float, ...], ...] = (
    (),
    (16, 8),
    (0.1, 7),
    (14, 7, 0.1, 7),
    (5, 8),
    (20, 6, 0.1, 6, 0.1, 6),
)
_SPLIT = (N_("Split"), icons.star)
_BANKRUPTCY = (N_("Bankruptcy"), icons.cross)

Sign = Callable[[Canvas, Point, float, Colour], None]


def _colour(series: Series) -> Colour:
    if series.player:
        return theme.mix(theme.player_colour(series.player.colour), theme.TEXT, 0.1)
    return theme.company_colour(series.company)


def _name(series: Series) -> str:
    return series.player.name if series.player else short_name(series.company)


def _scale(low: int, high: int) -> range:
    """Round figures for the grid lines, from zero or below up to the highest value or above."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if high - low <= step * _MOST_GRID_LINES)
    return range(math.floor(low / step) * step, math.ceil(high / step) * step + 1, step)


def draw_chart(canvas: Canvas, box: Box, chart: Chart) -> None:
    lines = [series for series in chart.series if series.values]
    if not lines:
        return
    canvas.panel(box, theme.PANEL, 10)
    events = [_SPLIT] * any(s.splits for s in lines) + [_BANKRUPTCY] * any(s.bankruptcies for s in lines)
    entries = len(lines) + len(events)
    if box.w < box.h * _WIDE:
        rows = math.ceil(entries / 2)
        legend, rest = box.inset(10, 6).cut_bottom(rows * 26, 2)
        places = [place for column in legend.inset(4, 0).columns(2, 24) for place in column.rows(rows)]
    else:
        names = canvas.widest(map(_name, lines), 19)
        legend, rest = box.inset(10, 6).cut_right(min(max(names, 90) + 135, box.w * 0.4), 14)
        places = legend.at_most(legend.w, entries * _LEGEND_PITCH).rows(entries)
    _draw_legend(canvas, places, lines, events)
    values = [value for series in lines for value in series.values]
    scale = _scale(min(0, *values), max(1, *values))
    figures = canvas.widest(map(money, scale), 16)
    plot = rest.cut_left(figures, 16)[1].cut_top(14)[1].cut_bottom(28)[1].cut_right(8)[1]
    last = max(len(chart.ticks), *(len(series.values) for series in lines), 2) - 1

    def point(index: int, value: int) -> Point:
        return plot.at(index / last, (scale[-1] - value) / (scale[-1] - scale[0]))

    for value in scale:
        y = point(0, value)[1]
        canvas.panel(Box(plot.x, y - 0.5, plot.w, 1), theme.RAISED if value else theme.EDGE)
        height = min(plot.h / len(scale), 20)
        canvas.text(money(value), Box(rest.x, y - height / 2, figures, height), 16, theme.QUIET, across=RIGHT)
    named = [index for index, tick in enumerate(chart.ticks) if tick]
    for index in named:
        x = point(index, 0)[0]
        apart = min((abs(index - other) for other in named if other != index), default=last)
        canvas.panel(Box(x - 0.5, plot.y, 1, plot.h + 5), theme.RAISED)
        label = Box.around((x, plot.bottom + 19), min(plot.w * apart / last - 2, 48), 20)
        canvas.text(chart.ticks[index], label, 16, theme.QUIET, across=MIDDLE, lines=1)
    _draw_lines(canvas, lines, point)
    taken: list[Point] = []
    for mark in chart.marks:
        value = next((one.values[mark.index] for one in lines if one.company == mark.company), scale[0])
        foot = point(mark.index, value)
        way = 1 if foot[1] < plot.y + 2 * _MARK_PITCH else -1
        center = foot[0], foot[1] + way * (_MARK_PITCH if mark.company else _MARK_PITCH / 2)
        while any(math.dist(center, other) < _MARK_PITCH for other in taken):
            center = center[0] - _MARK_PITCH, center[1]
        taken.append(center)
        canvas.line((foot, center), theme.PAPER, 1.5)
        canvas.panel(Box.around(center, 24, 24), theme.PAPER, 5)
        canvas.label(mark.label, Box.around(center, 24, 24), 19, theme.NIGHT)


def _draw_lines(canvas: Canvas, lines: list[Series], point: Callable[[int, int], Point]) -> None:
    ways = []
    for number, series in enumerate(lines):
        way = []
        for index, value in enumerate(series.values):
            equals = [n for n, other in enumerate(lines) if other.values[index : index + 1] == (value,)]
            x, y = point(index, value)
            way.append((x, y + (equals.index(number) - (len(equals) - 1) / 2) * _SPREAD))
        _draw_dashed(canvas, way, _colour(series), _DASHES[number % len(_DASHES)])
        ways.append(way)
    for series, way in zip(lines, ways, strict=True):
        for center in way[2::2] if series.company else ():
            draw_emblem(canvas, series.company, center, 7.5)
    taken: list[Point] = []
    for series, way in zip(lines, ways, strict=True):
        for indexes, (_name, sign) in ((series.splits, _SPLIT), (series.bankruptcies, _BANKRUPTCY)):
            for x, y in (way[index] for index in indexes if 0 <= index < len(way)):
                while any(math.dist((x, y), other) < 14 for other in taken):
                    x -= 8
                taken.append((x, y))
                _draw_event(canvas, (x, y), sign, _colour(series))


def _draw_dashed(canvas: Canvas, way: list[Point], colour: Colour, dashes: tuple[float, ...]) -> None:
    if not dashes:
        canvas.line(way, colour, _LINE_WIDTH)
        return
    pattern = cycle(zip(dashes, cycle((True, False))))
    left, is_ink = next(pattern)
    for start, end in pairwise(way):
        while (length := math.dist(start, end)) > 0.01:
            part = min(left / length, 1)
            reached = start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part
            if is_ink:
                canvas.line((start, reached), colour, _LINE_WIDTH)
            start, left = reached, left - length * part
            if left < 0.01:
                left, is_ink = next(pattern)


def _draw_event(canvas: Canvas, center: Point, sign: Sign, colour: Colour) -> None:
    canvas.disc(center, 11.5, theme.NIGHT)
    canvas.disc(center, 10, colour)
    sign(canvas, center, 8 if sign is icons.star else 6, theme.NIGHT)


def _draw_legend(
    canvas: Canvas, places: list[Box], lines: list[Series], events: Sequence[tuple[str, Sign]]
) -> None:
    ranked = sorted(enumerate(lines), key=lambda one: -one[1].values[-1])
    for (number, series), place in zip(ranked, places, strict=False):
        sample, rest = place.cut_left(42, 8)
        _draw_dashed(
            canvas, [sample.at(0, 0.5), sample.at(1, 0.5)], _colour(series), _DASHES[number % len(_DASHES)]
        )
        rest = icons.draw_owner(canvas, rest, series.company, series.player.colour if series.player else "")
        last = money(series.values[-1])
        value, name = rest.cut_right(canvas.width_of(last, 20, bold=True), 4)
        canvas.text(_name(series), name, 19, lines=1)
        canvas.text(last, value, 20, _colour(series), bold=True, across=RIGHT, lines=1)
    for (meaning, sign), place in zip(events, places[len(lines) :], strict=False):
        symbol, words = place.cut_left(place.h * 0.84, 8)
        _draw_event(canvas, symbol.center, sign, theme.QUIET)
        canvas.text(_(meaning), words, 17, theme.QUIET, lines=1)
