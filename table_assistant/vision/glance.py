"""Tiny pictures of a frame, and which of their cells differ. Cheap enough for every frame of the stream."""

import cv2
import numpy as np

from table_assistant.vision.arrays import Array, grey, halved, moved, scaling
from table_assistant.vision.lesson import Image

CELLS_ACROSS = 128
# A cell has changed when it differs by a few grey levels, by a share of the picture's brightness and by
# many times the usual cell; and further by a share of the contrast round it, for a stand that trembles.
LEAST_CHANGE, OF_BRIGHTNESS, OVER_NOISE, OF_CONTRAST = 3.0, 0.05, 5.0, 0.15
NOISIEST = 2.0  # times the least change; when the usual cell differs by more, everything has moved
NEW_LIGHT = 1.4  # times brighter or darker
NEIGHBOURS = np.ones((3, 3), np.uint8)


def glance_at(frame: Image) -> Array:
    """Each cell is the mean of 64 of its pixels: to read them all would cost too much."""
    scale = CELLS_ACROSS / max(frame.shape[:2])
    rows, columns = (max(1, round(side * scale)) for side in frame.shape[:2])
    return halved(halved(cv2.resize(frame, (columns * 4, rows * 4)))).astype(np.float32)


def in_light_of(glance: Array, other: Array) -> Array:
    """Flicker and exposure change whole rows alike, and they are no change to the table."""
    ratios = (other[:, ::8] + 4) / (glance[:, ::8] + 4)
    middle = ratios.shape[1] // 2
    gains = np.repeat(np.sort(ratios, axis=1)[:, middle : middle + 1], glance.shape[1], axis=1)
    return np.asarray((glance + 4) * gains - 4)


def differing(glance: Array, before: Array) -> Array:
    """The cells that have changed, between glances in the same light."""
    gap = grey(cv2.absdiff(glance, before))
    least = max(LEAST_CHANGE, OF_BRIGHTNESS * cv2.mean(glance)[1])
    if gap.max() <= least:
        return np.zeros(gap.shape, bool)
    least = np.clip(OVER_NOISE * float(np.median(gap[::3, ::3])), least, NOISIEST * least)
    contrast = grey(cv2.morphologyEx(glance, cv2.MORPH_GRADIENT, NEIGHBOURS))
    return np.asarray(gap > least + OF_CONTRAST * contrast)


def is_new_light(glance: Array, before: Array) -> bool:
    return not 1 / NEW_LIGHT < (cv2.mean(glance)[1] + 5) / (cv2.mean(before)[1] + 5) < NEW_LIGHT


def widened(cells: Array) -> Array:
    return cv2.dilate(cells.astype(np.uint8), NEIGHBOURS) > 0


def cells_under(polygon: Array, frame: Image, glance: Array) -> Array:
    """The cells that a polygon of the frame touches."""
    cells = np.zeros(glance.shape[:2], np.uint8)
    to_cells = scaling(glance.shape[1] / frame.shape[1], glance.shape[0] / frame.shape[0])
    cv2.fillPoly(cells, [np.round(moved(polygon, to_cells)).astype(np.int32)], (1,))
    return cells > 0
