"""Pictures to work on, and the small sums that place shapes in them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np

from table_assistant.core.reading import Point
from table_assistant.vision.arrays import Array, area, moved, size_of
from table_assistant.vision.lesson import Image, Polygon

FLAT_SIDE = 1200  # pixels along the flattened board's longer side
FLAT_MARGIN = 0.02  # of that side, so that a space at the very edge stays in view
CIRCLE_POINTS = 12


def polygon(points: Any) -> Polygon:
    return tuple((round(float(x), 1), round(float(y), 1)) for x, y in points)


def middle(points: Any) -> Point:
    x, y = np.mean(points, axis=0)
    return float(x), float(y)


def rectangle(left: float, top: float, right: float, bottom: float) -> Polygon:
    return (left, top), (right, top), (right, bottom), (left, bottom)


def circle(center: Any, radius: float) -> Polygon:
    angles = np.linspace(0, math.tau, CIRCLE_POINTS, endpoint=False)
    return polygon(np.asarray(center) + radius * np.column_stack([np.cos(angles), np.sin(angles)]))


def sides(corners: Polygon) -> tuple[float, float]:
    """The width and height of a four-cornered thing."""
    top, right, bottom, left = (math.dist(corners[n], corners[(n + 1) % 4]) for n in range(4))
    return (top + bottom) / 2, (left + right) / 2


def turned(corners: Polygon) -> Polygon:
    """The same outline, with its next edge clockwise as the top."""
    return (*corners[1:], corners[0])


def upright(corners: Any) -> Polygon:
    """Four corners clockwise, starting with the edge that faces the top of the picture."""
    ordered = polygon(corners if area(corners) > 0 else corners[::-1])
    turns = [(*ordered[n:], *ordered[:n]) for n in range(4)]
    return max(turns, key=lambda turn: (turn[1][0] - turn[0][0]) / max(math.dist(*turn[:2]), 1))


def is_outline(corners: Polygon, *, least_side: float) -> bool:
    """Whether the corners run clockwise round a convex shape of some size."""
    edges = (math.dist(corner, corners[n - 1]) for n, corner in enumerate(corners))
    convex = cv2.isContourConvex(np.array(corners, np.float32))
    return convex and area(corners) >= least_side**2 and min(edges) >= least_side


def contains(outline: Polygon, point: Point) -> bool:
    return cv2.pointPolygonTest(np.array(outline, np.float32), point, False) >= 0


def within(image: Image, point: Point) -> Point:
    width, height = size_of(image)
    return min(max(point[0], 0), width - 1), min(max(point[1], 0), height - 1)


def surroundings(image: Image, outlines: Iterable[Polygon], margin: float) -> tuple[Point, Point]:
    """The top left and bottom right of the part of the picture that holds the outlines."""
    points = np.concatenate([np.array(outline) for outline in outlines])
    (left, top), (right, bottom) = points.min(axis=0) - margin, points.max(axis=0) + margin
    return within(image, (left, top)), within(image, (right, bottom))


@dataclass(frozen=True, eq=False)
class Flat:
    """A board or card as seen from straight above, and the way back to its photo."""

    image: Image
    matrix: Array  # from the photo

    def from_photo(self, points: Any) -> Array:
        return moved(points, self.matrix)

    def to_photo(self, points: Any) -> Polygon:
        return polygon(moved(points, np.linalg.inv(self.matrix)))


def flatten(photo: Image, corners: Polygon, side: int = FLAT_SIDE, margin: float = FLAT_MARGIN) -> Flat:
    width, height = np.array(sides(corners)) * side / max(sides(corners))
    edge = margin * side
    target = rectangle(edge, edge, edge + width, edge + height)
    matrix = cv2.getPerspectiveTransform(np.array(corners, np.float32), np.array(target, np.float32))
    size = max(round(width + 2 * edge), 1), max(round(height + 2 * edge), 1)
    return Flat(np.asarray(cv2.warpPerspective(photo, matrix, size), np.uint8), matrix)
