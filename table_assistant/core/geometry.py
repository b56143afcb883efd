"""Points and convex outlines in a picture, with y running downwards."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

from table_assistant.core.reading import Point

Polygon = tuple[Point, ...]
Size = tuple[int, int]


def polygon(points: Iterable[Iterable[float]]) -> Polygon:
    """The points as plain floats, rounded to a tenth of a pixel."""
    return tuple((round(float(x), 1), round(float(y), 1)) for x, y in points)


def middle(points: Sequence[Point]) -> Point:
    return sum(x for x, _y in points) / len(points), sum(y for _x, y in points) / len(points)


def rectangle(left: float, top: float, right: float, bottom: float) -> Polygon:
    return (left, top), (right, top), (right, bottom), (left, bottom)


def sides(corners: Polygon) -> tuple[float, float]:
    """The width and height of a four-cornered outline."""
    top, right, bottom, left = map(math.dist, corners, turned(corners))
    return (top + bottom) / 2, (left + right) / 2


@lru_cache(4096)  # the wizard asks it of every two cards, for each screen
def are_level(one: Polygon, other: Polygon) -> bool:
    """Whether two four-cornered outlines lie in one row."""
    return abs(middle(one)[1] - middle(other)[1]) < max(sides(one)) / 2


def turned(corners: Polygon) -> Polygon:
    """The same outline, with its next edge clockwise as the top."""
    return (*corners[1:], corners[0])


def _cross(start: Point, end: Point, point: Point) -> float:
    """Twice the triangle's area: positive if its corners run clockwise."""
    return (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])


def is_outline(corners: Polygon, *, least_side: float) -> bool:
    """Whether four corners run clockwise round a convex shape of some size."""
    bends = list(map(_cross, corners, turned(corners), turned(turned(corners))))
    shortest = min(map(math.dist, corners, turned(corners)))
    return min(bends) > 0 and sum(bends) / 4 >= least_side**2 and shortest >= least_side


def contains(outline: Polygon, point: Point) -> bool:
    """Whether a point lies in or on a convex outline."""
    crosses = [_cross(start, end, point) for start, end in zip(outline, turned(outline), strict=True)]
    return min(crosses) >= 0 or max(crosses) <= 0


def within(size: Size, point: Point) -> Point:
    """The nearest point of a picture of that size."""
    return min(max(point[0], 0), size[0] - 1), min(max(point[1], 0), size[1] - 1)


def surroundings(size: Size, outlines: Iterable[Polygon], margin: float) -> tuple[Point, Point]:
    """The top left and bottom right of the part of a picture that holds the outlines."""
    xs, ys = zip(*(point for outline in outlines for point in outline), strict=True)
    low, high = (min(xs) - margin, min(ys) - margin), (max(xs) + margin, max(ys) + margin)
    return within(size, low), within(size, high)
