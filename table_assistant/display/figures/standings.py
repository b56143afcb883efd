"""What each player has or gains, as racing bars; or the winners' podium."""

import math
import random
from collections.abc import Iterable

from table_assistant.core.language import ngettext
from table_assistant.core.money import money
from table_assistant.display import icons, theme
from table_assistant.display.animation import eased, part_of
from table_assistant.display.box import Box
from table_assistant.display.canvas import MIDDLE, RIGHT, Canvas
from table_assistant.display.icons import draw_emblem, draw_meeple, short_name, turned
from table_assistant.display.theme import Colour
from table_assistant.screens.screen import Standing, Standings

LEAST_PITCH = 42
PODIUM_HEIGHT = 230
_MOST_PITCH = 64
_GAP = 4
_STEP_WIDTH = 170
_MEDALS: tuple[Colour, ...] = (theme.GOLD, (204, 213, 226), (214, 146, 88))
_CONFETTI = 110
COUNTING_SECONDS = 1.2
REVEAL_SECONDS = 4.0
FALLING_SECONDS = 5.0


def draw_standings(canvas: Canvas, box: Box, figure: Standings) -> None:
    standings = figure.standings
    if not standings:
        return
    if figure.podium:
        _draw_podium(canvas, box.at_most(box.w, 1.6 * PODIUM_HEIGHT), figure)
        return
    box = box.at_most(box.w, len(standings) * _MOST_PITCH)
    if figure.company:
        side, box = box.cut_left(box.w * 0.15, 10)
        name, emblem = side.at_most(side.w, side.w + 28).cut_bottom(28)
        draw_emblem(canvas, figure.company, emblem.center, min(emblem.w, emblem.h) * 0.44)
        canvas.label(short_name(figure.company), name, 21, theme.company_colour(figure.company))
    names = min(canvas.widest((s.player.name for s in standings), 23, bold=True), box.w * 0.26)
    most = max(1, *(abs(standing.total) for standing in standings))
    share = eased(canvas.animations.progress(figure, COUNTING_SECONDS))
    for standing, place in zip(standings, box.rows(len(standings), _GAP), strict=True):
        leads = standing.leads and share == 1
        canvas.panel(place, theme.mix(theme.PANEL, theme.GOLD, 0.22 * leads), 9)
        if leads:
            canvas.panel(place, theme.GOLD, 9, 3)
        name, rest = icons.draw_owner(canvas, place.inset(8, 0), "", standing.player.colour).cut_left(
            names, 10
        )
        canvas.text(standing.player.name, name, 23, bold=True, lines=1)
        gain, rest = rest.cut_right(88, 6)
        if dollars := round(standing.gain * share):
            words, colour = ("+", theme.GOOD) if dollars > 0 else ("", theme.BAD)
            canvas.text(words + money(dollars), gain, 30, colour, bold=True, across=RIGHT, lines=1)
        note = standing.note
        if figure.company:
            note = ngettext("{count} share", "{count} shares", standing.total).format(count=standing.total)
        if figure.company or any(s.note for s in standings):
            words_place, rest = rest.at_most(rest.w, min(rest.h - 4, 42)).rows((1.6, 1))
            canvas.text(note, words_place, 18, theme.SOFT if standing.total else theme.QUIET, lines=1)
        bar = rest.at_most(rest.w, min(rest.h - 3, 20))
        canvas.panel(bar, theme.BACKGROUND, 4)
        filled = bar._replace(w=bar.w * abs(standing.total) * share / most)
        canvas.panel(filled, theme.player_colour(standing.player.colour), 4)


def _rank_key(standing: Standing) -> tuple[int, bool]:
    """Orders players by total. A house rule may break a tie, and then only its winner leads."""
    return standing.total, standing.leads


def rank_of(standing: Standing, standings: Iterable[Standing]) -> int:
    """How many players are ahead of this one."""
    return sum(_rank_key(other) > _rank_key(standing) for other in standings)


def reveal_progress(canvas: Canvas, figure: Standings) -> float:
    """How far the race before the podium has come, from 0 to 1. Until 1 the winner is not named."""
    return canvas.animations.progress(figure, REVEAL_SECONDS, hides_result=True)


def _draw_podium(canvas: Canvas, box: Box, figure: Standings) -> None:
    """Draws the winners, after a race in which all totals count up and each stops at its own."""
    standings, share = figure.standings, reveal_progress(canvas, figure)
    if share < 1:
        _draw_race(canvas, box, standings, share)
        return
    ranked = sorted(standings, key=_rank_key, reverse=True)
    order = [*reversed(ranked[1::2]), *ranked[::2]]  # the winner in the middle
    _draw_confetti(canvas, box, canvas.animations.progress((figure, "confetti"), FALLING_SECONDS))
    places = box.at_most(len(order) * _STEP_WIDTH, box.h).columns(len(order), 6)
    for standing, place in zip(order, places, strict=True):
        _draw_podium_place(canvas, place, standing, rank_of(standing, standings))


def _draw_race(canvas: Canvas, box: Box, standings: tuple[Standing, ...], share: float) -> None:
    most = max(1, *(standing.total for standing in standings))
    reached = most * (1 - (1 - part_of(share, 0, 0.9)) ** 2)
    order = sorted(standings, key=lambda standing: standing.player.name)  # which gives nothing away
    places = box.at_most(len(order) * _STEP_WIDTH, box.h).columns(len(order), 6)
    for standing, place in zip(order, places, strict=True):
        dollars = min(standing.total, reached)
        name, rest = place.cut_bottom(32, 2)
        tower, above = rest.cut_bottom(6 + (rest.h - 100) * max(dollars, 0) / most)
        colour = theme.player_colour(standing.player.colour)
        canvas.panel(tower, colour if dollars == reached else theme.mix(colour, theme.PANEL, 0.6), 8)
        draw_meeple(canvas, standing.player.colour, (place.center[0], round(above.bottom - 24)), 24)
        canvas.label(money(round(dollars)), above.cut_bottom(50)[1].cut_bottom(42)[0], 34)
        canvas.label(standing.player.name, name, 25)


def _draw_confetti(canvas: Canvas, box: Box, share: float) -> None:
    chance = random.Random(0)  # the same at every paint
    colours, left = list(theme.COMPANY_COLOURS.values()), (1 - share) ** 1.6
    for number in range(_CONFETTI):
        across, down = chance.random(), 0.75 * chance.random() ** 1.5
        colour = theme.mix(colours[number % len(colours)], theme.BACKGROUND, chance.uniform(0, 0.5))
        angle, size, falls = chance.uniform(0, 180), chance.uniform(3, 6.5), chance.uniform(1, 2.4)
        x, y = box.inset(8).at(across + 0.02 * left * math.sin(20 * left + number), (down - left * falls) % 1)
        corners = turned([(-1, -0.45), (1, -0.45), (1, 0.45), (-1, 0.45)], angle + 900 * left)
        canvas.quick_polygon([(x + size * dx, y + size * dy) for dx, dy in corners], colour)


def _draw_podium_place(canvas: Canvas, box: Box, standing: Standing, rank: int) -> None:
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
    canvas.label(money(standing.total), total, 42, ink)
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
