"""Describes where a card lies, and cuts it out of a frame.

A card's pose is a homography from the pixels of a standard upright card to the frame's.
"""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from table_assistant.core.reading import Point
from table_assistant.vision.arrays import Array, halved, scaling
from table_assistant.vision.lesson import Image

Floats = Array  # of float32
CardPose = NDArray[np.float64]
Quad = NDArray[np.float64]  # four points, clockwise

# Every card is stretched to this size, long side upright, whatever its own shape.
WIDTH, HEIGHT = 64, 96
CORNERS = np.array([[0, 0], [WIDTH, 0], [WIDTH, HEIGHT], [0, HEIGHT]], np.float64) - 0.5
RIM = 3  # pixels that are not compared: corners are rounded, and a pose is never exact
WHOLE_CARD = np.pad(np.ones((HEIGHT - 2 * RIM, WIDTH - 2 * RIM), np.float32), RIM)
NEARLY_SQUARE = 1.2  # a tilted camera can make either side look the longer
HALF_TURN = np.array([[-1, 0, WIDTH - 1], [0, -1, HEIGHT - 1], [0, 0, 1]], np.float64)


def pose_of(quad: Quad) -> CardPose:
    return np.asarray(cv2.getPerspectiveTransform(CORNERS.astype(np.float32), quad.astype(np.float32)))


def quad_of(pose: CardPose) -> Quad:
    return np.asarray(cv2.perspectiveTransform(CORNERS[None], pose)[0], np.float64)


def sides_of(quad: Quad) -> tuple[float, float]:
    """The mean length of the top and bottom, and of the left and right."""
    top, right, bottom, left = np.hypot(*(quad[[1, 2, 3, 0]] - quad).T)
    return float(top + bottom) / 2, float(left + right) / 2


def middle_of(quad: Quad) -> Point:
    x, y = quad.sum(axis=0) / 4
    return float(x), float(y)


def quad_size(quad: Quad) -> float:
    """The size of a card: the side of a square of the same area."""
    return float(np.sqrt(cv2.contourArea(quad.astype(np.float32))))


def shared_area(one: Quad, other: Quad) -> float:
    return float(cv2.intersectConvexConvex(one.astype(np.float32), other.astype(np.float32))[0])


class Pyramid:
    """A frame and its halvings, made when first needed, so that a large frame costs little more."""

    def __init__(self, frame: Image) -> None:
        self._levels = [frame]
        self.height, self.width = frame.shape[:2]

    def level(self, shrink: float) -> tuple[Image, float]:
        """The smallest level that is shrunk by no more than this, and its scale."""
        index = int(math.log2(max(1.0, min(shrink, self.width, self.height))))
        while len(self._levels) <= index:
            self._levels.append(halved(self._levels[-1]))
        return self._levels[index], 0.5**index

    def resized(self, scale: float) -> Image:
        image, own = self.level(1 / scale)
        if own == scale:
            return image
        return np.asarray(cv2.resize(image, None, fx=scale / own, fy=scale / own))

    def cut(self, pose: CardPose, zoom: float = 1.0, size: tuple[int, int] = (WIDTH, HEIGHT)) -> Image:
        """Flattens the card at this pose to the standard size times the zoom."""
        (a, b, c), (d, e, f), (g, h, i) = pose.tolist()
        volume = a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)
        step = math.sqrt(abs(volume / (g * WIDTH / 2 + h * HEIGHT / 2 + i) ** 3)) / zoom
        image, scale = self.level(step * 1.25)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        matrix, size = (
            scaling(scale, scale) @ pose @ scaling(1 / zoom, 1 / zoom),
            (round(size[0] * zoom), round(size[1] * zoom)),
        )
        return np.asarray(
            cv2.warpPerspective(image, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
        )

    def picture(self, pose: CardPose) -> Image:
        """Like `cut`, but supersampled, so that fine hatching comes out as a tint and not as moiré."""
        return halved(self.cut(pose, 2))
