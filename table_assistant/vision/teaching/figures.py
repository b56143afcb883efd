"""Compares the figures printed in spaces. It reads none: equal prices bear equal figures."""

import cv2
import numpy as np

from table_assistant.vision.arrays import Array, sampled
from table_assistant.vision.teaching.printed import PrintedSpaces

SAMPLES = 21  # across a figure's patch
INNER = 0.74  # of a space's radius
SLACK = 3  # samples that two figures may be out of register
LEANS = (-24, -12, 0, 12, 24)  # degrees
LEAST_INK = 18  # grey levels between a figure and its ground
MORE_INK = 1.25

_STEPS = np.arange(-(SAMPLES // 2) - SLACK, SAMPLES // 2 + SLACK + 1)
_PLACES = _STEPS + 1j * _STEPS[:, None]
_MIDDLE = np.abs(_PLACES) <= SAMPLES / 2
_ROUND = _MIDDLE[SLACK:-SLACK, SLACK:-SLACK]


def _inks(printed: PrintedSpaces, centers: Array, lean: float = 0) -> Array:
    """A patch a space: from 0 on its ground to 1 on its figure, whatever their colours."""
    step = 2 * INNER * printed.width / SAMPLES * np.exp(1j * np.radians(lean))
    places = printed.board.to_fine(centers)[:, None] + (_PLACES * step).view(float).reshape(-1, 2)
    patches = sampled(printed.board.fine.image, places.astype(np.float32)).astype(np.float32)
    ground = np.median(patches[:, _MIDDLE.ravel()], axis=1, keepdims=True)
    gaps = np.abs(patches - ground).mean(axis=2)
    full = np.percentile(gaps[:, _MIDDLE.ravel()], 97, axis=1, keepdims=True)
    inks = np.minimum(gaps / (full + 1), 1) * (full > LEAST_INK)
    return np.asarray(inks, np.float32).reshape(-1, *_PLACES.shape)


def ink(printed: PrintedSpaces, centers: Array) -> Array:
    """How much of each space its figure fills."""
    return np.asarray((_inks(printed, centers)[:, _MIDDLE] > 0.5).mean(axis=1) + 0.02)


def direction(printed: PrintedSpaces, ends: Array) -> int:
    """1 if these tracks' first spaces have the least ink, as a 1 has; -1 if their last do; 0 if neither."""
    inks = ink(printed, ends.reshape(-1, 2)).reshape(-1, 2)
    ratio = float(np.median(inks[:, 1] / inks[:, 0]))
    return (ratio > MORE_INK) - (ratio < 1 / MORE_INK)


def likeness(printed: PrintedSpaces, centers: Array) -> Array:
    """From -1 to 1, how alike each two spaces' figures are. A space with no figure is like none."""

    def unit(patches: Array) -> Array:
        rows = patches[:, _ROUND]
        rows = rows - rows.mean(axis=1, keepdims=True)
        return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-3))

    def smooth(lean: float) -> Array:
        return np.array([cv2.GaussianBlur(one, (0, 0), 0.7) for one in _inks(printed, centers, lean)])

    upright = unit(smooth(0)[:, SLACK:-SLACK, SLACK:-SLACK])
    best = np.full((len(centers),) * 2, -1, np.float32)
    for inks in map(smooth, LEANS):
        for row, column in np.ndindex(2 * SLACK + 1, 2 * SLACK + 1):
            shifted = unit(inks[:, row : row + SAMPLES, column : column + SAMPLES])
            np.maximum(best, upright @ shifted.T, out=best)
    return np.maximum(best, best.T)
