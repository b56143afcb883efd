"""Small drawings that many screens share: company emblems, meeples, ticks, arrows and chips.

Each emblem has an outline and a sign of its own, so that no company is told by colour alone.
"""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache

from table_assistant.display import theme
from table_assistant.display.box import Box, Point
from table_assistant.display.canvas import Canvas
from table_assistant.display.theme import Colour
from table_assistant.screens.screen import Mark

RIGHTWARDS, DOWNWARDS, LEFTWARDS, UPWARDS = 0, 90, 180, 270

MARK_COLOURS = {
    Mark.NONE: theme.EDGE,
    Mark.WAITING: theme.QUIET,
    Mark.ARRIVED: theme.GOOD,
    Mark.UNSURE: theme.WARN,
    Mark.WRONG: theme.BAD,
}


class Pen:
    """Draws round a centre, in units of a radius, y downwards."""

    def __init__(self, canvas: Canvas, center: Point, radius: float, colour: Colour) -> None:
        self._canvas, self._center, self._radius, self._colour = canvas, center, radius, colour

    def _place(self, points: Sequence[Point]) -> list[Point]:
        return [(self._center[0] + x * self._radius, self._center[1] + y * self._radius) for x, y in points]

    def fill(self, *points: Point, colour: Colour | None = None) -> None:
        self._canvas.polygon(self._place(points), colour or self._colour)

    def line(self, *points: Point, width: float, colour: Colour | None = None) -> None:
        self._canvas.line(self._place(points), colour or self._colour, width * self._radius)

    def dot(self, center: Point, radius: float, colour: Colour | None = None) -> None:
        self.fill(*arc(center, radius, radius), colour=colour)

    def bar(self, left: float, top: float, right: float, bottom: float, colour: Colour | None = None) -> None:
        self.fill((left, top), (right, top), (right, bottom), (left, bottom), colour=colour)


@lru_cache(maxsize=128)
def arc(center: Point, across: float, down: float, start: float = 0, end: float = 360) -> Sequence[Point]:
    """Points along an ellipse, between angles in degrees, clockwise from the right."""
    count = max(round(abs(end - start) / 10), 2)
    angles = (math.radians(start + (end - start) * step / count) for step in range(count + 1))
    return tuple((center[0] + across * math.cos(a), center[1] + down * math.sin(a)) for a in angles)


def turned(points: Sequence[Point], degrees: float) -> list[Point]:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return [(x * cos - y * sin, x * sin + y * cos) for x, y in points]


def mirrored(*right_half: Point) -> list[Point]:
    return [*right_half, *((-x, y) for x, y in reversed(right_half))]


def _planet(pen: Pen, ground: Colour) -> None:
    pen.line(*turned(arc((0, 0), 0.76, 0.24), -25), width=0.11)
    pen.dot((0, 0), 0.46)
    pen.line(*turned(arc((0, -0.1), 0.76, 0.24, 45, 135), -25), width=0.09, colour=ground)


def _bank(pen: Pen, ground: Colour) -> None:
    pen.fill((0, -0.66), (0.66, -0.24), (-0.66, -0.24))
    for x in (-0.38, 0, 0.38):
        pen.bar(x - 0.1, -0.14, x + 0.1, 0.34)
    pen.bar(-0.62, 0.42, 0.62, 0.6)


def _flask(pen: Pen, ground: Colour) -> None:
    pen.fill(
        *mirrored((0.26, -0.66), (0.26, -0.52), (0.16, -0.52), (0.16, -0.18), (0.54, 0.44), (0.44, 0.58))
    )
    pen.dot((-0.12, 0.32), 0.11, ground)
    pen.dot((0.12, 0.1), 0.07, ground)


def _car(pen: Pen, ground: Colour) -> None:
    pen.fill(*mirrored((0.36, -0.56), (0.5, -0.2), (0.62, -0.1), (0.62, 0.42), (0.36, 0.42), (0.36, 0.26)))
    pen.fill(*mirrored((0.27, -0.44), (0.36, -0.2)), colour=ground)
    for x in (-0.39, 0.39):
        pen.dot((x, 0.04), 0.1, ground)


def _girder(pen: Pen, ground: Colour) -> None:
    pen.fill(*mirrored((0.48, -0.52), (0.48, -0.3), (0.13, -0.22), (0.13, 0.22), (0.48, 0.3), (0.48, 0.52)))


def _bolt(pen: Pen, ground: Colour) -> None:
    pen.fill((0.16, -0.72), (-0.42, 0.12), (-0.05, 0.12), (-0.16, 0.72), (0.42, -0.14), (0.05, -0.14))


def rounded_polygon(corners: int, reach: float, rounding: float, turn: float) -> list[Point]:
    """A regular polygon with round corners, the first of them `turn` degrees from the right."""
    half = 180 / corners
    corner = arc((reach - rounding, 0), rounding, rounding, -half, half)
    return [point for number in range(corners) for point in turned(corner, turn + 2 * half * number)]


_SHIELD = mirrored((0, -1), (0.88, -0.8), *arc((-0.22, -0.02), 1.1, 1.1, 0, 78))
_EMBLEMS: dict[str, tuple[Sequence[Point], Callable[[Pen, Colour], None]]] = {
    "cosmic": (arc((0, 0), 0.98, 0.98), _planet),
    "bottomline": (rounded_polygon(4, 1.18, 0.22, 45), _bank),
    "leading": (rounded_polygon(6, 1.04, 0.14, 90), _flask),
    "american": (_SHIELD, _car),
    "stanford": (mirrored((0.62, -0.86), (0.69, -0.8), (1.02, 0.78), (0.96, 0.86)), _girder),
    "epic": (rounded_polygon(4, 1.08, 0.24, 0), _bolt),
}
_MEEPLE = [
    *arc((0, -0.56), 0.36, 0.38, 140, 400),
    *(
        (0.84, -0.08),
        (0.92, 0.06),
        (0.84, 0.2),
        (0.44, 0.22),
        (0.76, 0.82),
        (0.7, 0.92),
        (0.24, 0.92),
        (0, 0.56),
    ),
    *((-0.24, 0.92), (-0.7, 0.92), (-0.76, 0.82), (-0.44, 0.22), (-0.84, 0.2), (-0.92, 0.06), (-0.84, -0.08)),
]


def short_name(company: str) -> str:
    return company.capitalize()


def draw_emblem(canvas: Canvas, company: str, center: Point, radius: float) -> None:
    """Draws the company's sign on its coloured outline. An unknown company gets a plain disc."""
    colour = theme.company_colour(company)
    if company not in _EMBLEMS:
        canvas.disc(center, radius, colour)
        return
    outline, sign = _EMBLEMS[company]
    pen = Pen(canvas, center, radius, theme.NIGHT)
    pen.fill(*outline, colour=colour)
    sign(pen, colour)


def draw_meeple(canvas: Canvas, colour: str, center: Point, radius: float) -> None:
    fill = theme.player_colour(colour)
    pen = Pen(canvas, center, radius, fill)
    pen.line(*_MEEPLE, _MEEPLE[0], width=0.12, colour=theme.mix(fill, theme.TEXT, 0.45))
    pen.fill(*_MEEPLE)


def triangle(canvas: Canvas, center: Point, radius: float, colour: Colour, towards: float) -> None:
    Pen(canvas, center, radius, colour).fill(*turned([(0.85, 0), (-0.7, 0.9), (-0.7, -0.9)], towards))


def tick(canvas: Canvas, center: Point, radius: float, colour: Colour) -> None:
    Pen(canvas, center, radius, colour).line((-0.8, 0.05), (-0.25, 0.6), (0.8, -0.55), width=0.4)


def cross(canvas: Canvas, center: Point, radius: float, colour: Colour) -> None:
    pen = Pen(canvas, center, radius, colour)
    pen.line((-0.65, -0.65), (0.65, 0.65), width=0.4)
    pen.line((-0.65, 0.65), (0.65, -0.65), width=0.4)


def star(canvas: Canvas, center: Point, radius: float, colour: Colour) -> None:
    points = [turned([(0.48 if number % 2 else 1, 0)], 36 * number - 90)[0] for number in range(10)]
    Pen(canvas, center, radius, colour).fill(*points)


def crown(canvas: Canvas, center: Point, radius: float) -> None:
    pen = Pen(canvas, center, radius, theme.GOLD)
    pen.fill(*mirrored((0, -0.7), (0.42, 0), (0.95, -0.45), (0.72, 0.65)))
    for tip in ((0, -0.7), (0.92, -0.45), (-0.92, -0.45)):
        pen.dot(tip, 0.15)


def exclamation(canvas: Canvas, center: Point, radius: float, colour: Colour) -> None:
    pen = Pen(canvas, center, radius, colour)
    pen.line((0, -0.85), (0, 0.2), width=0.42)
    pen.dot((0, 0.85), 0.25)


def question(canvas: Canvas, center: Point, radius: float, colour: Colour) -> None:
    pen = Pen(canvas, center, radius, colour)
    hook = [
        (-0.5, -0.5),
        (-0.35, -0.8),
        (0, -0.92),
        (0.35, -0.8),
        (0.5, -0.5),
        (0.38, -0.2),
        (0, 0.08),
        (0, 0.3),
    ]
    pen.line(*hook, width=0.36)
    pen.dot((0, 0.88), 0.23)


def draw_mark(canvas: Canvas, mark: Mark, center: Point, radius: float) -> None:
    """Draws what the camera makes of a marker. Each sign differs in shape as well as colour."""
    signs = {Mark.ARRIVED: tick, Mark.UNSURE: question, Mark.WRONG: cross}
    if mark in signs:
        canvas.disc(center, radius, MARK_COLOURS[mark])
        signs[mark](canvas, center, radius * 0.62, theme.NIGHT)
    elif mark is Mark.WAITING:
        canvas.disc(center, radius, theme.EDGE)
        for x in (-0.5, 0, 0.5):
            Pen(canvas, center, radius, theme.TEXT).dot((x, 0), 0.16)


def draw_meter(canvas: Canvas, box: Box, level: float, colour: Colour) -> None:
    canvas.panel(box, theme.NIGHT, box.h / 2)
    canvas.panel(box._replace(w=max(box.w * level, box.h)), colour, box.h / 2)


def forecast_colour(forecast: str) -> Colour:
    return {"+": theme.GOOD, "-": theme.BAD, "$": theme.GOLD}.get(forecast[:1], theme.QUIET)


def draw_forecast(canvas: Canvas, forecast: str, box: Box) -> None:
    """Draws a chip such as +4 or $$, or an empty slot for a forecast that is not yet known."""
    if forecast:
        canvas.panel(box, forecast_colour(forecast), box.h / 4)
        canvas.label(forecast, box.inset(2, 0), box.h, theme.NIGHT)
    else:
        canvas.panel(box, theme.EDGE, box.h / 4, 1.5)
        question(canvas, box.center, box.h * 0.26, theme.QUIET)


def draw_owner(canvas: Canvas, box: Box, company: str, colour: str) -> Box:
    """Draws a player's meeple, a company's emblem or both at the left of a line, and returns the rest."""
    radius = min(box.h * 0.42, 16)
    for draw, name in ((draw_meeple, colour), (draw_emblem, company)):
        if name:
            place, box = box.cut_left(2 * radius, 8)
            draw(canvas, name, place.center, radius)
    return box


def draw_event_badge(canvas: Canvas, event: str, center: Point, radius: float) -> None:
    """Draws a doubling sign for a split, or a cross for a bankruptcy."""
    if event == "split":
        canvas.disc(center, radius, theme.GOLD)
        canvas.label("×2", Box.around(center, 1.9 * radius, 1.7 * radius), 1.35 * radius, theme.NIGHT)
    else:
        canvas.panel(Box.around(center, 1.8 * radius, 1.8 * radius), theme.BAD, radius / 3)
        cross(canvas, center, radius * 0.62, theme.NIGHT)
