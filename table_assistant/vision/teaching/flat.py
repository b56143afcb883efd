"""Flattens a board or a card, as if seen from straight above."""

import math
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np

from table_assistant.core.geometry import Polygon, polygon, rectangle, sides
from table_assistant.vision.arrays import Array, area, transformed
from table_assistant.vision.lesson import Image

FLAT_SIDE = 1200  # pixels along the flattened board's longer side
FLAT_MARGIN = 0.02  # of that side, so that a space at the very edge stays in view


def upright(corners: Any) -> Polygon:
    """Four corners clockwise, starting with the edge that faces the top of the picture."""
    ordered = polygon(corners if area(corners) > 0 else corners[::-1])
    turns = [(*ordered[n:], *ordered[:n]) for n in range(4)]
    return max(turns, key=lambda turn: (turn[1][0] - turn[0][0]) / max(math.dist(*turn[:2]), 1))


@dataclass(frozen=True, eq=False)
class Flat:
    """A flattened image, and the homography that made it from the photo."""

    image: Image
    matrix: Array  # from the photo

    def from_photo(self, points: Any) -> Array:
        return transformed(points, self.matrix)

    def to_photo(self, points: Any) -> Polygon:
        return polygon(transformed(points, np.linalg.inv(self.matrix)))


def flatten(photo: Image, corners: Polygon, side: int = FLAT_SIDE, margin: float = FLAT_MARGIN) -> Flat:
    """Flattens what lies within the corners, to `side` pixels along its longer side.

    `margin` is added all round, as a share of that side.
    """
    width, height = np.array(sides(corners)) * side / max(sides(corners))
    edge = margin * side
    target = rectangle(edge, edge, edge + width, edge + height)
    matrix = cv2.getPerspectiveTransform(np.array(corners, np.float32), np.array(target, np.float32))
    size = max(round(width + 2 * edge), 1), max(round(height + 2 * edge), 1)
    return Flat(np.asarray(cv2.warpPerspective(photo, matrix, size), np.uint8), matrix)
