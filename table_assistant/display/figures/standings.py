"""The players' totals, as racing bars or on the winners' podium."""

import random

from table_assistant.display import icons, theme
from table_assistant.display.box import Box
from table_assistant.display.canvas import MIDDLE, RIGHT, Canvas
from table_assistant.display.emblems import Pen, draw_emblem, draw_meeple, short_name, turned
from table_assistant.display.theme import Colour
from table_assistant.screens.screen import Standing, Standings

LEAST_PITCH = 42
PODIUM_HEIGHT = 230
_MOST_PITCH = 64
_GAP = 4
_STEP_WIDTH = 170
_MEDALS: tuple[Colour, ...] = (theme.GOLD, (204, 213, 226), (214, 146, 88))
_CONFETTI = 110


def draw_standings(canvas: Canvas, box: Box, figure: Standings) -> None:
    standings = figure.standings
    if not standings:
        return
    if figure.podium:
        _draw_podium(canvas, box.at_most(box.w, 1.6 * PODIUM_HEIGHT), standings)
        return
    box = box.at_most(box.w, len(standings) * _MOST_PITCH)
    if figure.company:
        side, box = box.cut_left(box.w * 0.15, 10)
        name, emblem = side.at_most(side.w, side.w + 28).cut_bottom(28)
        draw_emblem(canvas, figure.company, emblem.center, min(emblem.w, emblem.h) * 0.44)
        canvas.label(short_name(figure.company), name, 21, theme.company_colour(figure.company))
    names = min(canvas.widest((s.player.name for s in standings), 23, bold=True), box.w * 0.26)
    most = max(1, *(max(s.total, s.total - s.gain) for s in standings))
    for standing, place in zip(standings, box.rows(len(standings), _GAP), strict=True):
        canvas.panel(place, theme.mix(theme.PANEL, theme.GOLD, 0.12 * standing.leads), 9)
        if standing.leads:
            canvas.panel(place, theme.GOLD, 9, 2)
        name, rest = icons.draw_owner(canvas, place.inset(8, 0), "", standing.player.colour).cut_left(
            names, 10
        )
        canvas.text(standing.player.name, name, 23, bold=True, lines=1)
        total, rest = rest.cut_right(74, 4)
        canvas.text(icons.money(standing.total), total, 30, bold=True, across=RIGHT, lines=1)
        gain, rest = rest.cut_right(62 if any(s.gain for s in standings) else 0, 6)
        if standing.gain:
            words, colour = ("+", theme.GOOD) if standing.gain > 0 else ("", theme.BAD)
            canvas.text(
                words + icons.money(standing.gain), gain, 22, colour, bold=True, across=RIGHT, lines=1
            )
        if any(s.note for s in standings):
            note, rest = rest.at_most(rest.w, min(rest.h - 4, 42)).rows((1.6, 1))
            canvas.text(standing.note, note, 18, theme.SOFT, lines=1)
        _draw_bar(canvas, rest.at_most(rest.w, min(rest.h - 3, 20)), standing, most)


def _draw_bar(canvas: Canvas, box: Box, standing: Standing, most: int) -> None:
    colour = theme.player_colour(standing.player.colour)
    before = standing.total - standing.gain
    changed = theme.mix(colour, theme.TEXT if standing.gain > 0 else theme.NIGHT, 0.6)
    canvas.panel(box, theme.BACKGROUND, 4)
    for dollars, fill in ((max(before, standing.total), changed), (min(before, standing.total), colour)):
        canvas.panel(box._replace(w=box.w * max(dollars, 0) / most), fill, 4)


def _merit(standing: Standing) -> tuple[int, bool]:
    """A house rule may break a tie, and then only its winner leads."""
    return standing.total, standing.leads


def _draw_podium(canvas: Canvas, box: Box, standings: tuple[Standing, ...]) -> None:
    ranked = sorted(standings, key=_merit, reverse=True)
    order = [*reversed(ranked[1::2]), *ranked[::2]]  # the winner in the middle
    _draw_confetti(canvas, box)
    places = box.at_most(len(order) * _STEP_WIDTH, box.h).columns(len(order), 6)
    for standing, place in zip(order, places, strict=True):
        rank = sum(_merit(other) > _merit(standing) for other in standings)
        _draw_step(canvas, place, standing, rank)


def _draw_confetti(canvas: Canvas, box: Box) -> None:
    chance = random.Random(0)  # the same at every paint
    colours = list(theme.COMPANY_COLOURS.values())
    for number in range(_CONFETTI):
        center = box.inset(8).at(chance.random(), 0.75 * chance.random() ** 1.5)
        colour = theme.mix(colours[number % len(colours)], theme.BACKGROUND, chance.uniform(0, 0.5))
        scrap = turned([(-1, -0.45), (1, -0.45), (1, 0.45), (-1, 0.45)], chance.uniform(0, 180))
        Pen(canvas, center, chance.uniform(3, 6.5), colour).fill(*scrap)


def _draw_step(canvas: Canvas, box: Box, standing: Standing, rank: int) -> None:
    medal = _MEDALS[rank] if rank < len(_MEDALS) else theme.QUIET
    step, above = box.cut_bottom(box.h * (0.62 - 0.05 * min(rank, 4)))
    radius = min(box.h * (0.1 if rank else 0.135), box.w / 3)
    draw_meeple(canvas, standing.player.colour, (box.center[0], above.bottom - radius * 0.95), radius)
    if not rank:
        icons.crown(canvas, (box.center[0], above.bottom - radius * 2.32), radius * 0.58)
    canvas.panel(step, theme.mix(theme.PANEL, medal, 0.3 - 0.05 * min(rank, 4)) if rank else medal, 8)
    canvas.panel(step.cut_top(5)[0], medal if rank else theme.mix(medal, theme.TEXT, 0.6), 2.5)
    ink = theme.TEXT if rank else theme.NIGHT
    place, words = step.inset(5, 4).moved(0, 2).cut_bottom(max(step.h - 8 - box.h * 0.28, 0))
    name, total, note = words.rows((1, 1.45, 0.7 * bool(standing.note)))
    canvas.label(standing.player.name, name, 24, ink)
    canvas.label(icons.money(standing.total), total, 42, ink)
    canvas.text(standing.note, note, 17, ink, across=MIDDLE, lines=1)
    if place.h >= 20:
        size = min(place.h / 2 - 1, 20)
        canvas.disc(place.center, size, medal if rank else theme.NIGHT)
        canvas.label(
            str(rank + 1),
            Box.around(place.center, 2 * size, 2 * size),
            size * 1.4,
            theme.NIGHT if rank else medal,
        )
