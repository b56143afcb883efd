"""Moves roughly placed spaces on to the printed ones, since a finger misses by a third of a space.

It knows no artwork: a printed space is any shape that looks the same turned half round.
"""

from collections.abc import Collection

import cv2
import numpy as np

from table_assistant.vision.arrays import Array, shrunk
from table_assistant.vision.lesson import Image

# Lengths are pixels of a picture scaled so that neighbouring spaces are PITCH apart.
PITCH = 24
REACH = 11  # how far a space may move
WINDOW = 16  # how far from a space's middle its print is looked at
NUMERAL = 5  # and how near is left to its number
RADII = range(8, 13)
FAINT_SLOPE = 60
STIFFNESS = 0.01  # what a squared pixel of bending costs, where a clear space earns about 1
TRUST_IN_TAP = 0.0015  # and a squared pixel between a tapped end and its space
SEAM_COST, FAINT_SEAM = 3.0, 0.2  # edges across the track, past a faint share, count against a middle
LEAST_SYMMETRY = 0.3  # below it, the print shows no spaces
DISTANCES = np.hypot(*(np.indices((2 * WINDOW + 1,) * 2) - WINDOW))
RING = (DISTANCES >= NUMERAL) & (DISTANCES <= WINDOW)
OFFSETS = np.indices((2 * REACH + 1,) * 2)[::-1].reshape(2, -1).T - REACH


def snap(image: Image, centers: Array, pitch: float, fixed: Collection[int]) -> tuple[Array, float] | None:
    """The printed spaces' middles and radius, or None if there are none to see. `fixed` ones stay put."""
    scale = PITCH / pitch
    small = shrunk(image, max(round(max(image.shape[:2]) * scale), 1))[0]
    slopes = [_slopes(small, center * scale) for center in centers]
    scores = _symmetry(np.array(slopes))
    seams = [_seam(slope, way) for slope, way in zip(slopes, np.gradient(centers, axis=0), strict=True)]
    chosen = _best_path(scores - SEAM_COST * np.maximum(np.array(seams) - FAINT_SEAM, 0), fixed)
    if scores[np.arange(len(centers)), chosen].mean() < LEAST_SYMMETRY:
        return None
    radius = _radius([_window(slope, *OFFSETS[at]) for slope, at in zip(slopes, chosen, strict=True)])
    return centers + OFFSETS[chosen] / scale, radius / scale


def _slopes(small: Array, center: Array) -> Array:
    """Rows, columns, across or down, colour. Evened out, so that a bold numeral outvotes no faint outline."""
    size = (2 * (REACH + WINDOW) + 1,) * 2
    patch = cv2.getRectSubPix(small, size, tuple(center.tolist()), patchType=cv2.CV_32F)
    patch = cv2.GaussianBlur(patch, (0, 0), 0.8)
    slopes = np.stack([cv2.Sobel(patch, cv2.CV_32F, 1, 0), cv2.Sobel(patch, cv2.CV_32F, 0, 1)], axis=2)
    return np.asarray(slopes / np.sqrt((slopes**2).sum(axis=(2, 3), keepdims=True) + FAINT_SLOPE**2))


def _window(slopes: Array, x: int, y: int) -> Array:
    return slopes[REACH + y : REACH + y + 2 * WINDOW + 1, REACH + x : REACH + x + 2 * WINDOW + 1]


def _symmetry(slopes: Array) -> Array:
    """For each space and offset, how well the print there matches itself turned half round, from -1 to 1."""
    planes = np.ascontiguousarray(slopes.reshape(*slopes.shape[:3], -1).transpose(3, 0, 1, 2))
    energy = (planes**2).sum(axis=0)
    matched, total = np.zeros((2, len(slopes), 2 * REACH + 1, 2 * REACH + 1), np.float32)
    # Each point is paired with its opposite, so half the window will do; and so will every other pixel.
    for row, column in np.argwhere(RING[: WINDOW + 1])[::2]:
        here = np.s_[..., row : row + 2 * REACH + 1, column : column + 2 * REACH + 1]
        top, left = 2 * WINDOW - row, 2 * WINDOW - column
        opposite = np.s_[..., top : top + 2 * REACH + 1, left : left + 2 * REACH + 1]
        matched -= 2 * (planes[here] * planes[opposite]).sum(axis=0)
        total += energy[here] + energy[opposite]
    return np.asarray(matched / (total + 1)).reshape(len(slopes), -1)


def _seam(slopes: Array, way: Array) -> Array:
    """For each offset, the edges that cross the track there: the seam between two spaces is symmetric too."""
    x, y = way / max(float(np.linalg.norm(way)), 1e-6)
    down, across = np.indices(DISTANCES.shape) - WINDOW
    strip = (np.abs(across * x + down * y) <= 2) & RING & np.less_equal(DISTANCES, RADII[1])
    crossing = ((slopes[:, :, 0] * x + slopes[:, :, 1] * y) ** 2).sum(axis=2).astype(np.float32)
    return np.ravel(cv2.matchTemplate(crossing, (strip / strip.sum()).astype(np.float32), cv2.TM_CCORR))


def _radius(windows: list[Array]) -> float:
    """Where the outline that the spaces share lies, straight across and straight down."""
    shared = np.linalg.norm(np.mean(windows, axis=0), axis=3)
    band, radii = slice(WINDOW - 2, WINDOW + 3), np.array(RADII)
    profiles = shared[band, :, 0].sum(axis=0), shared[:, band, 1].sum(axis=1)
    return float(
        np.mean([radii[(along[WINDOW + radii] + along[WINDOW - radii]).argmax()] for along in profiles])
    )


def _best_path(scores: Array, fixed: Collection[int]) -> list[int]:
    """An offset for each space, such that neighbours move alike (Viterbi)."""
    squared = (OFFSETS**2).sum(axis=1)
    bending = (STIFFNESS * (squared[:, None] + squared - 2 * OFFSETS @ OFFSETS.T)).astype(np.float32)
    gains = scores.astype(np.float32)
    gains[[0, -1]] -= TRUST_IN_TAP * squared
    for space in fixed:
        gains[space, squared > 0] = -np.inf
    total, came_from = gains[0], []
    for gain in gains[1:]:
        ways = total - bending
        came_from.append(ways.argmax(axis=1))
        total = gain + ways.max(axis=1)
    path = [int(total.argmax())]
    for before in reversed(came_from):
        path.append(int(before[path[-1]]))
    return path[::-1]
