"""Price tracks, each with its marker's way from where it stood to where it must go."""

from itertools import pairwise

from table_assistant.core.language import _
from table_assistant.display import icons, theme
from table_assistant.display.band import Band
from table_assistant.display.box import Box
from table_assistant.display.canvas import Canvas
from table_assistant.display.emblems import short_name
from table_assistant.display.theme import Colour
from table_assistant.screens.screen import Mark, Path, Paths

LEAST_PITCH = 34
LONE_HEIGHT = 44
_MOST_PITCH = 58
_GAP = 3
_NAMES_FROM_WIDTH = 620
_NOTE_SIZE = 20


def legs(path: Path) -> list[tuple[int, int]]:
    """The runs of the way, from space to space. Leaving the track runs to space 0 or one past the last."""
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
    for path, place in zip(paths, box.rows(len(paths), _GAP), strict=True):
        _ROWS.paint(canvas, place, path, wide, notes, len(paths) > 1)


def _draw_row(canvas: Canvas, place: Box, path: Path, wide: bool, notes: float, several: bool) -> None:
    wrong = path.mark is Mark.WRONG
    canvas.panel(place, theme.mix(theme.PANEL, theme.BAD, 0.2 * wrong), 8)
    rest = icons.draw_owner(canvas, place.inset(6, 0), path.company, "")
    if wide:
        name, rest = rest.cut_left(96, 6)
        canvas.text(short_name(path.company), name, 19, bold=True, lines=1)
    if path.forecast or several:
        chip, rest = rest.cut_left(44, 6)
        icons.draw_forecast(canvas, path.forecast, chip.at_most(44, min(place.h - 6, 28)))
    mark, rest = rest.cut_right(26, 4)
    icons.draw_mark(canvas, path.mark, mark.center, min(12, place.h * 0.4))
    note, track = rest.cut_right(notes, 4)
    if notes:
        canvas.text(path.note or _from_and_to(path), note, _NOTE_SIZE, _note_colour(path))
    draw_track(canvas, track, path)


_ROWS = Band(_draw_row, keep=12)  # a press changes one track of the six


def _from_and_to(path: Path) -> str:
    runs = legs(path)
    if not path.steps or not runs:
        return ""
    before, after = (icons.money(path.prices[space - 1]) for space in (runs[0][0], runs[-1][1]))
    return _("{before} to {after}").format(before=before, after=after)


def _note_colour(path: Path) -> Colour:
    ends = {end for _start, end in legs(path)}
    if path.mark is Mark.WRONG or 0 in ends:
        return theme.BAD
    return theme.GOLD if len(path.prices) + 1 in ends or "$" in path.forecast else theme.TEXT


def draw_track(canvas: Canvas, box: Box, path: Path) -> None:
    """The marker starts on the ring and ends on the disc; a cross and a star stand beyond the ends."""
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
            _draw_step(canvas, places[space], way, theme.mix(theme.BACKGROUND, colour, 0.5))
    ends = {last for _first, last in runs}
    for space, sign, lit in ((0, icons.cross, theme.BAD), (top + 1, icons.star, theme.GOLD)):
        if space in ends:
            canvas.disc(places[space].center, radius * 0.8, lit)
        sign(canvas, places[space].center, radius * 0.52, theme.NIGHT if space in ends else theme.EDGE)
    target = path.steps[-1] if path.steps else path.start if path.forecast else None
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


def _draw_step(canvas: Canvas, place: Box, way: int, colour: Colour) -> None:
    """A space that the marker leaves, as an arrow to the next."""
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
