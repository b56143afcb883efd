"""Our own emblems: each company has an outline and a sign of its own as well as a colour."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache

from table_assistant.display import theme
from table_assistant.display.box import Point
from table_assistant.display.canvas import Canvas
from table_assistant.display.theme import Colour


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
    """The company's sign on its coloured outline. An unknown company gets a plain disc."""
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
