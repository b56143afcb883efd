"""Compares thumbnails: copies of frames small enough to check at every frame. Their pixels are cells."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import cv2
import numpy as np

from table_assistant.vision.arrays import Array, edge_strength, grey, halved, scaling, size_of, transformed
from table_assistant.vision.lesson import Image

CELLS_ACROSS = 128
SMALL_FRAME = 1600  # pixels
# A cell has changed when it differs by a few grey levels, by a share of the picture's brightness and by
# many times the usual cell; and further by a share of the contrast round it, for a stand that trembles.
LEAST_CHANGE, OF_BRIGHTNESS, OVER_NOISE, OF_CONTRAST = 3.0, 0.05, 5.0, 0.15
NOISIEST = 2.0  # times the least change; when the usual cell differs by more, everything has moved
BLACK = 4  # added to every level, so that ratios of dark cells mean something
EVEN_ROW = 1.06  # between the quartiles of a row's gains; more, and something lies along the row
# A lamp's light is fitted at every fourth cell, leaving out those that misfit by three times the usual.
LAMP_STEP, LAMP_DEGREE, LAMP_ROUNDS, OUTLIER = 4, 4, 3, 3.0
NEIGHBOURS = np.ones((3, 3), np.uint8)


def thumbnail_of(frame: Image) -> Array:
    """A tiny copy of a frame. Each cell is the mean of 16 samples: all its pixels would cost too much."""
    scale = CELLS_ACROSS / max(frame.shape[:2])
    rows, columns = (max(2, round(side * scale)) for side in frame.shape[:2])
    # A small frame is sharp from one pixel to the next, so single pixels would show every tremble.
    sampling = cv2.INTER_NEAREST if max(frame.shape[:2]) > SMALL_FRAME else cv2.INTER_LINEAR
    samples = cv2.resize(frame, (columns * 4, rows * 4), interpolation=sampling)
    cells = halved(halved(samples)).astype(np.float32)
    cells += BLACK
    return cells


def is_alike(thumbnail: Array, before: Array) -> bool:
    """Whether no cell differs noticeably. This quick test settles most frames of a still table."""
    return cv2.norm(thumbnail, before, cv2.NORM_INF) <= _least_change(thumbnail)


def match_exposure(thumbnail: Array, other: Array) -> Array:
    """Scales each row of a thumbnail to the other's brightness, which removes flicker and exposure."""
    step = max(1, thumbnail.shape[1] // 16)
    ratios = np.sort(other[:, ::step] / thumbnail[:, ::step], axis=1)
    count = ratios.shape[1]
    gains = ratios[:, count // 2]
    uneven = ratios[:, count * 3 // 4, 1] > EVEN_ROW * ratios[:, count // 4, 1]
    if uneven.any():
        gains[uneven] = np.sort(gains, axis=0)[len(gains) // 2]
    return np.asarray(
        thumbnail * cv2.resize(gains[:, None], size_of(thumbnail), interpolation=cv2.INTER_NEAREST)
    )


def match_lighting(thumbnail: Array, other: Array) -> Array:
    """Like `match_exposure`, but also allows for a lamp that lights one part more than another."""
    rows, columns = (max(2, side // LAMP_STEP) for side in thumbnail.shape[:2])
    ratios = cv2.log(cv2.resize(other / thumbnail, (columns, rows))).reshape(-1, 3)
    terms = _smooth_terms(rows, columns)
    fitted = np.sort(ratios, axis=0)[len(ratios) // 2]
    for _ in range(LAMP_ROUNDS):
        # Arms and cards fit no smooth light, so they are left out.
        errors = np.abs(ratios - fitted) @ np.ones(3, np.float32)
        weighted = terms.T * (errors <= OUTLIER * np.sort(errors)[len(errors) // 2])
        fitted = terms @ np.linalg.solve(weighted @ terms + 0.01 * np.eye(len(weighted)), weighted @ ratios)
    gains = cv2.resize(np.exp(fitted).astype(np.float32).reshape(rows, columns, 3), size_of(thumbnail))
    return match_exposure(thumbnail * gains, other)


@lru_cache(maxsize=2)
def _smooth_terms(rows: int, columns: int) -> Array:
    """The terms of a polynomial in x and y, with a row for each place of a grid."""
    x, y = np.meshgrid(np.linspace(-1, 1, columns), np.linspace(-1, 1, rows))
    powers = [(across, down) for across in range(LAMP_DEGREE + 1) for down in range(LAMP_DEGREE + 1 - across)]
    return np.column_stack([(x**across * y**down).ravel() for across, down in powers]).astype(np.float32)


def changed_cells(thumbnail: Array, before: Array) -> Array:
    """A mask of the cells that differ between two thumbnails in the same light."""
    gap = grey(cv2.absdiff(thumbnail, before))
    least = _least_change(thumbnail)
    if gap.max() <= least:
        return np.zeros(gap.shape, bool)
    some = np.sort(gap[::4, ::4], axis=None)
    least = min(max(OVER_NOISE * float(some[len(some) // 2]), least), NOISIEST * least)
    return np.asarray(gap > least + OF_CONTRAST * edge_strength(thumbnail))


def _least_change(thumbnail: Array) -> float:
    return max(LEAST_CHANGE, OF_BRIGHTNESS * brightness(thumbnail))


def brightness(thumbnail: Array) -> float:
    return float(cv2.mean(thumbnail[::8])[1])


def dilated(cells: Array, by: int = 1) -> Array:
    return cv2.dilate(cells.view(np.uint8), NEIGHBOURS, iterations=by).view(bool)


def eroded(cells: Array) -> Array:
    return cv2.erode(cells.view(np.uint8), NEIGHBOURS).view(bool)


def reaches_edge(cells: Array) -> bool:
    return bool(cells[[0, -1]].any() or cells[:, [0, -1]].any())


def joined_to(seeds: Array, cells: Array) -> Array:
    """The connected patches of these cells that hold a seed."""
    count, labels = cv2.connectedComponents(cells.view(np.uint8))
    numbers: Array = labels
    chosen = np.zeros(count, bool)
    chosen[numbers[seeds & cells]] = True
    return np.asarray(chosen.take(numbers))


def components(cells: Array) -> list[Array]:
    """A mask for each connected patch."""
    count, labels = cv2.connectedComponents(cells.view(np.uint8))
    return [labels == label for label in range(1, count)]


class CellGrid:
    """Converts places in a frame to cells of its thumbnail."""

    def __init__(self, frame: Image, thumbnail: Array) -> None:
        self.shape = thumbnail.shape[:2]
        self.cell = frame.shape[1] / thumbnail.shape[1]  # in pixels
        self._to_cells = scaling(1 / self.cell, thumbnail.shape[0] / frame.shape[0])

    def under(self, quads: Sequence[Array]) -> Array:
        """The cells that these four-cornered shapes touch."""
        cells = np.zeros(self.shape, np.uint8)
        for quad in np.rint(transformed(quads, self._to_cells)).astype(np.int32) if quads else ():
            cv2.fillConvexPoly(cells, quad, 1)
        return cells.view(bool)

    def at(self, points: Any) -> tuple[Array, Array]:
        """The row and column of each point, or of the nearest cell in view."""
        places = transformed(points, self._to_cells) if len(points) else np.zeros((0, 2))
        columns, rows = np.round(places).astype(int).T
        return rows.clip(0, self.shape[0] - 1), columns.clip(0, self.shape[1] - 1)
