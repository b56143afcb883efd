"""Price tracks, each with its marker's way from where it stood to where it must go."""

from itertools import pairwise

from table_assistant.core.language import _
from table_assistant.core.money import money
from table_assistant.display import icons, theme
from table_assistant.display.animation import eased
from table_assistant.display.box import Box, Point
from table_assistant.display.canvas import CachedArea, Canvas
from table_assistant.display.icons import Pen, short_name
from table_assistant.display.theme import Colour
from table_assistant.screens.screen import Mark, Path, Paths

LEAST_PITCH = 34
LONE_HEIGHT = 44
_MOST_PITCH = 58
_GAP = 3
_NAMES_FROM_WIDTH = 620
_NOTE_SIZE = 20
STEP_SECONDS = 0.28


def legs(path: Path) -> list[tuple[int, int]]:
    """Splits a marker's way into runs. One that leaves the track ends on space 0 or one past the last."""
    top = len(path.prices)
    way = [space for space in (path.start, *path.steps) if 1 <= space <= top]
    if not way:
        return []
    runs = [(way[0], way[0])]
    for here, there in pairwise(way):
        if abs(there - here) > 1 and here in (1, top):
            runs[-1] = runs[-1][0], top + 1 if here == top else 0
            runs.append((there, there))
        else:
            runs[-1] = runs[-1][0], there
    return runs


def draw_paths(canvas: Canvas, box: Box, figure: Paths) -> None:
    paths = figure.paths
    box = box.at_most(box.w, len(paths) * _MOST_PITCH)
    # The columns do not depend on the notes, so that tracks stay put while pairs are revealed.
    wide = box.w >= _NAMES_FROM_WIDTH
    notes = box.w * 0.22 if (wide and len(paths) > 1) or any(path.note for path in paths) else 0
    is_for_prices = all(path.note and not (path.forecast or path.steps) for path in paths)
    notes = 44 if is_for_prices else notes
    for path, place in zip(paths, box.rows(len(paths), _GAP), strict=True):
        seconds = STEP_SECONDS * (len(path.steps) + 1)
        share = (
            canvas.animations.progress((path.company, path.start, path.steps), seconds) if path.steps else 1
        )
        has_pair = bool(path.forecast) or (len(paths) > 1 and not is_for_prices)
        if share < 1:
            _draw_row(canvas, place, path, wide, notes, has_pair, share)
        else:
            _ROWS.paint(canvas, place, path, wide, notes, has_pair)
        if path.company == figure.cursor:
            canvas.panel(place, theme.GOLD, 8, 2.5)


def _draw_row(
    canvas: Canvas, place: Box, path: Path, wide: bool, notes: float, has_pair: bool, share: float = 1
) -> None:
    canvas.value_target(place, f"path/{path.company}")
    wrong = path.mark is Mark.WRONG
    canvas.panel(place, theme.mix(theme.PANEL, theme.BAD, 0.2 * wrong), 8)
    rest = icons.draw_owner(canvas, place.inset(6, 0), path.company, "")
    if wide:
        name, rest = rest.cut_left(96, 6)
        canvas.text(short_name(path.company), name, 19, bold=True, lines=1)
    if has_pair:
        chip, rest = rest.cut_left(44, 6)
        icons.draw_forecast(canvas, path.forecast, chip.at_most(44, min(place.h - 6, 28)))
    mark, rest = rest.cut_right(26, 4)
    icons.draw_mark(canvas, path.mark, mark.center, min(12, place.h * 0.4))
    note, track = rest.cut_right(notes, 4)
    if notes:
        canvas.text(path.note or _from_and_to(path), note, _NOTE_SIZE, _note_colour(path))
    draw_track(canvas, track, path, share)


_ROWS = CachedArea(_draw_row, keep=12)  # a press changes one track of the six


def _from_and_to(path: Path) -> str:
    runs = legs(path)
    if not path.steps or not runs:
        return ""
    before, after = (money(path.prices[space - 1]) for space in (runs[0][0], runs[-1][1]))
    return _("{before} to {after}").format(before=before, after=after)


def _note_colour(path: Path) -> Colour:
    ends = {end for _start, end in legs(path)}
    if path.mark is Mark.WRONG or 0 in ends:
        return theme.BAD
    return theme.GOLD if len(path.prices) + 1 in ends or "$" in path.forecast else theme.TEXT


def draw_track(canvas: Canvas, box: Box, path: Path, share: float = 1) -> None:
    """Draws one track, between a cross for bankruptcy and a star for a split.

    The marker starts on the ring and ends on the disc. With a `share` below 1 it has come only so far.
    """
    top, colour = len(path.prices), theme.company_colour(path.company)
    end = min(box.h, box.w / (top + 2))
    radius = min(end / 2, 20)
    lane = box.at_most(box.w - 2 * end, 2 * radius - 2)
    places = [box.cut_left(end)[0], *lane.columns(top), box.cut_right(end)[0]]
    runs = legs(path)
    canvas.panel(lane, theme.BACKGROUND, radius / 2)
    for first, last in runs:
        way = 1 if last > first else -1
        for space in range(first, last, way):
            _draw_arrow(canvas, places[space], way, theme.mix(theme.BACKGROUND, colour, 0.5))
    ends = {last for _first, last in runs}
    for space, sign, lit in ((0, icons.cross, theme.BAD), (top + 1, icons.star, theme.GOLD)):
        if space in ends:
            canvas.disc(places[space].center, radius * 0.8, lit)
        sign(canvas, places[space].center, radius * 0.52, theme.NIGHT if space in ends else theme.EDGE)
    target = path.steps[-1] if path.steps else path.start if path.forecast or path.is_set else None
    target = target if share == 1 else None
    for space, price in enumerate(path.prices, 1):
        center = places[space].center
        ink = theme.TEXT if space == path.start or space in path.steps else theme.QUIET
        if space == target:
            canvas.disc(center, radius + 0.5, colour)
            ink = theme.NIGHT
        elif space == path.start:
            canvas.disc(center, radius - 1, theme.NIGHT)
            canvas.disc(center, radius - 1, theme.SOFT, 2)
        if space == path.seen:
            canvas.disc(center, radius + 0.5, theme.BAD, 3)
        size = radius * (1.5 if space == target else 1.2)
        canvas.label(str(price), Box.around(center, 1.8 * radius, 2 * radius), size, ink)
        if path.dividends and path.dividends[space - 1]:
            _draw_dividend(canvas, (center[0] + radius * 0.78, center[1] - radius * 0.55), radius * 0.42)
        canvas.value_target(
            Box.around(center, places[space].w, box.h + _GAP), f"space/{path.company}/{space}"
        )
    if share < 1 and runs:
        canvas.disc(
            _marker_at([places[space].center for space in _stops(runs)], share), radius + 1, colour, 5
        )


def _stops(runs: list[tuple[int, int]]) -> list[int]:
    ways = (range(first, last + 1) if last >= first else range(first, last - 1, -1) for first, last in runs)
    return [space for way in ways for space in way]


def _marker_at(stops: list[Point], share: float) -> Point:
    """Where a travelling marker is. It hops from each stop to the next."""
    index, part = divmod(share * (len(stops) - 1), 1)
    (x0, y), (x1, _y) = stops[int(index)], stops[min(int(index) + 1, len(stops) - 1)]
    return x0 + (x1 - x0) * eased(part), y


def _draw_dividend(canvas: Canvas, center: Point, radius: float) -> None:
    """Draws a coin on a space that pays."""
    canvas.disc(center, radius + 1, theme.NIGHT)
    canvas.disc(center, radius, theme.GOLD)
    pen = Pen(canvas, center, radius, theme.NIGHT)
    pen.line(
        (0.35, -0.38), (-0.1, -0.48), (-0.35, -0.22), (0.35, 0.22), (0.1, 0.48), (-0.35, 0.38), width=0.2
    )
    pen.line((0, -0.72), (0, 0.72), width=0.14)


def _draw_arrow(canvas: Canvas, place: Box, way: int, colour: Colour) -> None:
    """Draws a space that the marker leaves as an arrow to the next."""
    (x, y), half, point = place.center, place.w / 2 - 1, place.h * 0.12
    arrow = [
        (-half - point, -1),
        (half - point, -1),
        (half + point, 0),
        (half - point, 1),
        (-half - point, 1),
    ]
    arrow.append((point - half, 0))
    canvas.polygon([(x + way * along, y + side * place.h / 2) for along, side in arrow], colour)
