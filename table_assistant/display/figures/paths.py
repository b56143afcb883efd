"""Price tracks, each with its marker's way from where it stood to where it must go."""

from itertools import pairwise

from table_assistant.display import icons, theme
from table_assistant.display.box import Box, Point
from table_assistant.display.canvas import Canvas
from table_assistant.display.emblems import short_name
from table_assistant.display.theme import Colour
from table_assistant.referee.screen import Mark, Path, Paths

LEAST_PITCH = 34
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
    notes = box.w * 0.22 if wide or any(path.note for path in paths) else 0
    for path, place in zip(paths, box.rows(len(paths), _GAP), strict=True):
        wrong = path.mark is Mark.WRONG
        canvas.panel(place, theme.mix(theme.PANEL, theme.BAD, 0.2 * wrong), 8)
        rest = icons.draw_owner(canvas, place.inset(6, 0), path.company, "")
        if wide:
            name, rest = rest.cut_left(96, 2)
            canvas.text(short_name(path.company), name, 19, bold=True, lines=1)
        chip, rest = rest.cut_left(44, 6)
        icons.draw_forecast(canvas, path.forecast, chip.at_most(44, min(place.h - 6, 28)))
        mark, rest = rest.cut_right(26, 4)
        icons.draw_mark(canvas, path.mark, mark.center, min(12, place.h * 0.4))
        note, track = rest.cut_right(notes, 6)
        canvas.text(path.note, note, _NOTE_SIZE, _note_colour(path))
        draw_track(canvas, track, path)


def _note_colour(path: Path) -> Colour:
    ends = {end for _start, end in legs(path)}
    if path.mark is Mark.WRONG or 0 in ends:
        return theme.BAD
    return theme.GOLD if len(path.prices) + 1 in ends or "$" in path.forecast else theme.TEXT


def draw_track(canvas: Canvas, box: Box, path: Path) -> None:
    """The marker starts on the ring and ends on the disc; a cross and a star stand beyond the ends."""
    top, colour = len(path.prices), theme.company_colour(path.company)
    places = box.columns([0.75, *[1] * top, 0.75])
    radius = min(box.h / 2 - 1.5, box.w / (top + 1.5) / 2, 19)
    runs = legs(path)
    canvas.panel(Box.around(box.center, box.w - 2 * places[0].w, 2 * radius - 6), theme.BACKGROUND, radius)
    for start, end in runs:
        _draw_run(canvas, places[start].center, places[end].center, radius, colour)
    ends = {end for _start, end in runs}
    for space, sign, lit in ((0, icons.cross, theme.BAD), (top + 1, icons.star, theme.GOLD)):
        if space in ends:
            canvas.disc(places[space].center, radius * 0.85, lit)
        sign(canvas, places[space].center, radius * 0.55, theme.NIGHT if space in ends else theme.EDGE)
    target = path.steps[-1] if path.steps else path.start if path.forecast else None
    for space, price in enumerate(path.prices, 1):
        center = places[space].center
        ink = theme.TEXT if space == path.start or space in path.steps else theme.QUIET
        if space == target:
            canvas.disc(center, radius + 0.5, colour)
            ink = theme.NIGHT
        elif space == path.start:
            canvas.disc(center, radius, theme.NIGHT)
            canvas.disc(center, radius, theme.SOFT, 2)
        if space == path.seen:
            canvas.disc(center, radius + 1, theme.BAD, 3)
        size = radius * (1.5 if space == target else 1.25)
        canvas.label(str(price), Box.around(center, 1.7 * radius, 2 * radius), size, ink)


def _draw_run(canvas: Canvas, start: Point, end: Point, radius: float, colour: Colour) -> None:
    middle = ((start[0] + end[0]) / 2, start[1])
    ribbon = Box.around(middle, abs(end[0] - start[0]) + 2 * radius - 6, 2 * radius - 6)
    canvas.panel(ribbon, theme.mix(theme.BACKGROUND, colour, 0.45), radius)
    if start != end:
        way = 1 if end[0] > start[0] else -1
        tip = (end[0] - way * (radius + 3), end[1])
        icons.triangle(
            canvas, tip, radius * 0.4, theme.TEXT, icons.RIGHTWARDS if way > 0 else icons.LEFTWARDS
        )
