"""Spots: small blobs of print, each with a direction and a description that light does not change.

They are looked for at a known card size, which makes them far cheaper than SIFT's keypoints.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from table_assistant.vision.arrays import Array, sampled
from table_assistant.vision.cards.faces import LOG, lightness
from table_assistant.vision.cards.poses import Floats

CARD_SIZE = 64.0  # pixels, in the images where spots are looked for
FAINTEST = 0.028  # contrast, as a share of the brightness nearby
OVER_NOISE = 14  # in a noisy frame a spot needs this many times the contrast of the plainest fifth
NOISIEST = 0.065  # but never more than this
RINGS = np.array([1.8, 3.8, 6.0, 8.5], np.float32)
SPOKES = 16
DIRECTIONS = 24
SECOND_BEST = 0.8
TILE = 32
STRAIGHTEST = 0.85  # a spot on a plain edge could lie anywhere along it

Points = Array  # x + iy, so that a product turns and scales


def _slopes() -> tuple[Points, Floats, Floats]:
    """A grid round a spot, and the matrices that turn its samples into gradients within a disc."""
    line = np.arange(-7, 8, 2)
    grid = (line + 1j * line[:, None]).ravel()
    cells = grid + 1 + 1j
    offsets = grid[:, None] - cells[np.abs(cells) <= 6.5]
    corner = np.abs(offsets) < 1.5
    across, down = ((part * corner).astype(np.float32) for part in (offsets.real, offsets.imag))
    return grid.astype(np.complex64), across, down


_GRID, _ACROSS, _DOWN = _slopes()
_SMOOTHING = sum(
    weight * np.roll(np.eye(DIRECTIONS), step - 2, 0) for step, weight in enumerate((1, 4, 6, 4, 1))
)


@dataclass(frozen=True, eq=False)
class Spots:
    places: Points
    directions: Points  # of length 1
    looks: Floats


_NO_SPOTS = Spots(
    np.zeros(0, np.complex64), np.zeros(0, np.complex64), np.zeros((0, len(RINGS) * SPOKES * 3), np.float32)
)


def find_spots(image: Array, where: Array, most: int, *, teaching: bool = False) -> Spots:
    """When teaching, faint spots are kept, and each is listed for every likely direction."""
    smooth = cv2.GaussianBlur(image, (5, 5), 1.1)
    grey = lightness(smooth)
    strength = cv2.absdiff(grey, cv2.GaussianBlur(grey, (9, 9), 1.8))
    faintest = FAINTEST
    if not teaching:
        usual = np.sort(strength[::7, ::7], axis=None)
        faintest = min(max(faintest, OVER_NOISE * float(usual[len(usual) // 5])), NOISIEST)
    highest = cv2.max(cv2.dilate(strength, np.ones((5, 5), np.uint8)), faintest)
    found: Array | None = cv2.findNonZero(cv2.bitwise_and(cv2.compare(strength, highest, cv2.CMP_GE), where))
    if found is None:
        return _NO_SPOTS
    x, y = found.reshape(-1, 2).T
    chosen = _evenly(x, y, strength[y, x])[:most]
    places = (x + 1j * y)[chosen].astype(np.complex64)
    which, directions = _directions(np.asarray(grey), places, SECOND_BEST if teaching else 1.0)
    if not len(which):
        return _NO_SPOTS
    places = places[which]
    rings = places[:, None] + directions[:, None] * _rings(RINGS, SPOKES)
    around: Floats = cv2.LUT(_sample(smooth, rings), LOG)
    around -= np.ones((1, around.shape[1]), np.float32) @ around / around.shape[1]
    looks = around.reshape(len(places), -1)
    looks /= np.sqrt(np.einsum("ij,ij->i", looks, looks))[:, None] + 1e-3
    return Spots(places, directions, looks)


def _evenly(x: NDArray[np.int32], y: NDArray[np.int32], strength: Floats) -> NDArray[np.intp]:
    """Each tile's strongest, then each one's second, so that a bold cloth cannot crowd out a pale card."""
    tiles = y // TILE * (x.max() + 1) + x // TILE
    order = np.lexsort((-strength, tiles))
    ranks = np.arange(len(order)) - np.searchsorted(tiles[order], tiles[order])
    return order[np.argsort(ranks, kind="stable")]


def _rings(radii: Floats, spokes: int) -> Points:
    return np.outer(radii, np.exp(2j * np.pi * np.arange(spokes) / spokes)).ravel().astype(np.complex64)


def _sample(image: Array, points: Points) -> Array:
    pairs = np.ascontiguousarray(points, np.complex64).view(np.float32)
    return sampled(image, pairs.reshape(*points.shape, 2))


def _directions(grey: Floats, places: Points, second_best: float) -> tuple[NDArray[np.intp], Points]:
    """The peaks of each spot's histogram of gradient directions."""
    values = _sample(grey, places[:, None] + _GRID)
    dx, dy = values @ _ACROSS, values @ _DOWN
    xx, yy, xy = (np.einsum("ij,ij->i", a, b) for a, b in ((dx, dx), (dy, dy), (dx, dy)))
    cornered = np.flatnonzero(np.hypot(xx - yy, 2 * xy) < STRAIGHTEST * (xx + yy))
    dx, dy = dx[cornered], dy[cornered]
    steepness, angle = np.sqrt(dx * dx + dy * dy), np.arctan2(dy, dx)
    bins = (angle * (DIRECTIONS / (2 * np.pi)) + (DIRECTIONS + 0.5)).astype(np.int32) % DIRECTIONS
    bins += np.arange(len(dx), dtype=np.int32)[:, None] * DIRECTIONS
    totals = np.bincount(bins.ravel(), steepness.ravel(), len(dx) * DIRECTIONS)
    counts = totals.reshape(-1, DIRECTIONS) @ _SMOOTHING
    before, after = np.roll(counts, 1, axis=1), np.roll(counts, -1, axis=1)
    tops = (counts > before) & (counts >= after) & (counts >= second_best * counts.max(axis=1, keepdims=True))
    which, peak = np.nonzero(tops)
    left, middle, right = before[tops], counts[tops], after[tops]
    exact = peak + (left - right) / (2 * (left - 2 * middle + right))
    return cornered[which], np.exp(2j * np.pi * exact / DIRECTIONS).astype(np.complex64)
