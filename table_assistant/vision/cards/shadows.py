"""Evens out a shadow across a card, which would otherwise pass for print that should not be there."""

from dataclasses import dataclass

import cv2
import numpy as np

from table_assistant.vision.arrays import Array, halved, scaling
from table_assistant.vision.cards.faces import LOG, LOG_FLOOR, Face
from table_assistant.vision.cards.poses import HEIGHT, WIDTH, CardPose, Floats, Pyramid
from table_assistant.vision.lesson import Image

ANGLES = np.radians(np.arange(0, 180, 4))
LEAST_STEP = 0.1  # in the logarithm of lightness
LEAST_EXPLAINED = 0.4  # of the difference from the taught card
PENUMBRA = 3.5  # pixels of the standard card, each side of the edge
WIDEST_PRINT = 19  # pixels of the standard card, on one that is mostly bare
PAPER = 220
UNEVEN = 1.3  # the paper's lighter parts over its darker
_SPAN = (WIDTH + HEIGHT) // 2


def _distances(line: Array, rows: int, columns: int) -> Floats:
    """Each pixel's signed distance from a line."""
    across, down, offset = (line / np.hypot(*line[:2])).astype(np.float32)
    return np.asarray(np.add.outer(down * np.arange(rows), across * np.arange(columns) + offset), np.float32)


_STRIPES = (
    np.array(
        [_distances(np.array([np.cos(a), np.sin(a), _SPAN]), HEIGHT // 2, WIDTH // 2).ravel() for a in ANGLES]
    ).astype(np.intp)
    + 2 * _SPAN * np.arange(len(ANGLES))[:, None]
)


class _EvenShadow(Pyramid):
    """A frame with one side of a line dimmed to match the other."""

    def __init__(self, frame: Pyramid, line: Array, gains: Array) -> None:
        super().__init__(frame.level(1)[0])
        self._frame, self._line, self._gains = frame, line, gains.astype(np.float32)

    def cut(self, pose: CardPose, zoom: float = 1.0, size: tuple[int, int] = (WIDTH, HEIGHT)) -> Image:
        cut = self._frame.cut(pose, zoom, size)
        beyond = _distances(self._line @ pose @ scaling(1 / zoom, 1 / zoom), *cut.shape[:2]) / zoom
        lit = np.clip(0.5 + beyond / PENUMBRA, 0, 1)[..., None]
        dimmed = (cut + np.float32(LOG_FLOOR)) / (1 + lit * (self._gains - 1)) - LOG_FLOOR
        return np.asarray(np.clip(dimmed, 0, 255), np.uint8)


class EvenPaper(Pyramid):
    """A frame in which bare paper is of one brightness, under soft shadows and sheen of any shape."""

    def __init__(self, frame: Pyramid) -> None:
        super().__init__(frame.level(1)[0])
        self._frame = frame

    def cut(self, pose: CardPose, zoom: float = 1.0, size: tuple[int, int] = (WIDTH, HEIGHT)) -> Image:
        cut = self._frame.cut(pose, zoom, size)
        return np.asarray(cv2.divide(cut, _paper(cut, zoom), scale=PAPER), np.uint8)


def _paper(cut: Image, zoom: float) -> Array:
    """The colour of the card's paper at each pixel, with the print closed over."""
    side = round(WIDEST_PRINT * zoom) | 1
    paper = cv2.morphologyEx(cv2.blur(cut, (3, 3)), cv2.MORPH_CLOSE, np.ones((side, side), np.uint8))
    return np.asarray(np.maximum(cv2.blur(paper, (3, 3)), 1))


def is_unevenly_lit(pyramid: Pyramid, pose: CardPose, visible: Floats) -> bool:
    levels = _paper(pyramid.cut(pose, 0.5), 0.5).mean(axis=2)[halved(visible) > 0.5]
    return bool(len(levels) and np.percentile(levels, 90) > UNEVEN * np.percentile(levels, 10))


@dataclass(frozen=True, eq=False)
class Shadow:
    """A straight shadow edge across a card."""

    evened: Pyramid  # the frame, as if all in shadow
    clear: Floats  # 0 along the edge, where the light is not known


def find_shadow(pyramid: Pyramid, face: Face, pose: CardPose, visible: Floats) -> Shadow | None:
    """The straight edge that best explains how the card here is lighter or darker than this face."""
    ratios = (cv2.LUT(pyramid.cut(pose, 0.5), LOG) - cv2.LUT(halved(face.picture), LOG)).reshape(-1, 3)
    weights = halved(visible).ravel()
    light = ratios.mean(axis=1)
    light -= weights @ light / (weights.sum() + 1e-3)
    counts, sums = (
        np.bincount(_STRIPES.ravel(), np.tile(values, len(ANGLES)), 2 * _SPAN * len(ANGLES))
        .reshape(len(ANGLES), -1)
        .cumsum(axis=1)
        for values in (weights, weights * light)
    )
    explained = sums**2 * counts[0, -1] / (counts * (counts[0, -1] - counts) + 1)
    turn, stripe = np.unravel_index(np.argmax(explained), explained.shape)
    if explained[turn, stripe] <= LEAST_EXPLAINED * (weights @ light**2):
        return None
    near = _STRIPES[turn] % (2 * _SPAN) <= stripe
    step = np.subtract(
        *(weights[side] @ ratios[side] / (weights[side].sum() + 1e-3) for side in (~near, near))
    )
    if abs(step.mean()) < LEAST_STEP:
        return None
    way = np.sign(step.mean())
    line = (
        way * np.array([np.cos(ANGLES[turn]), np.sin(ANGLES[turn]), _SPAN - stripe - 1]) @ scaling(0.5, 0.5)
    )
    clear = (np.abs(_distances(line, HEIGHT, WIDTH)) > PENUMBRA).astype(np.float32)
    return Shadow(_EvenShadow(pyramid, line @ np.linalg.inv(pose), np.exp(way * step)), clear)
