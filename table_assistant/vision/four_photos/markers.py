"""Finds the markers, by comparing photos with one of the empty board. It knows only that they are alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from table_assistant.core.geometry import Polygon
from table_assistant.vision.arrays import Array, grey, halved, ramp, sampled, size_of
from table_assistant.vision.board.change import Change, compare, print_tolerance
from table_assistant.vision.board.layout import lay_out
from table_assistant.vision.board.light import RelitBoard
from table_assistant.vision.board.locate import BoardLocator
from table_assistant.vision.board.pose import Pose
from table_assistant.vision.lesson import BoardLesson, Image, Photo
from table_assistant.vision.lesson_checks.board import check_outlines, check_picture, no_print

FLAT_SIDE = 520  # pixels along the board; all lengths here are of that picture
RADII = tuple(5.5 * 1.1**step for step in range(15))
HOLE, RIM, CORE, CLEAR = (0, 0.45), (0.7, 0.97), (0, 0.8), (1.2, 1.5)  # in radii
LEAST_MARKER = 0.3  # where a whole one on a clear ground scores 1
MOST_MARKERS = 10
USUAL_MARKERS = 6
SAME_PLACE = 1.1  # radii
DARKNESS = 0.3
BLACK = 8  # added to every level, so that ratios of dark print mean something
LIGHT_WINDOW = 15  # quarter-size pixels
LARGER = 1.5  # the round marker may be so many times as wide
# The corners may take in some table, whose pattern moves against a board that is nudged.
RIM_OF_TABLE, NO_MARKERS = 36, 18
WHOLE = 0.6  # of a marker's rim or middle


@dataclass(frozen=True, eq=False)
class Markers:
    """The markers found in one photo."""

    places: Array
    amounts: Array  # how much of its circle each changes
    covers: Array  # a row a marker: how much it covers of its middle and of its rim
    is_new: Array  # False for a thing that is in the empty board's photo, and gone from this one


class EmptyBoard:
    """The photo of the empty board, ready for comparing others with."""

    def __init__(self, photo: Photo, corners: Polygon) -> None:
        lesson = BoardLesson(photo, corners, {})
        check_outlines(lesson)
        self.photo, self.corners, self.layout = photo, corners, lay_out(lesson, FLAT_SIDE)
        check_picture(photo.name, self.layout.picture)
        self._locator = BoardLocator(self.layout, photo.image)
        self._print = _softened(self.layout.picture)
        self._tolerance = print_tolerance(self.layout.picture)
        if not self._locator.has_landmarks:
            raise no_print(photo.name)

    def change(self, image: Image) -> tuple[Change, Pose] | None:
        """How an image differs from the empty board, and the board's pose in it. None if it is not there."""
        fit = self._locator.find(image, self.layout.home)
        if fit is None:
            return None
        # The light hardly changes within a minute, so it is fitted too broadly to swallow a faint marker.
        seen = _softened(fit.flat)
        gain = np.mean(self._print, axis=(0, 1)) / (np.mean(seen, axis=(0, 1)) + 1)
        ratio = cv2.log(halved(halved(self._print + BLACK)) / halved(halved(seen * gain + BLACK)))
        levels = cv2.medianBlur(cv2.convertScaleAbs(ratio.clip(-1, 1), alpha=127, beta=128), LIGHT_WINDOW)
        seen *= gain * cv2.resize(cv2.exp((levels.astype(np.float32) - 128) / 127), size_of(seen))
        nothing = np.zeros(seen.shape[:2], np.float32)
        noise = nothing + np.median(grey(cv2.absdiff(seen, self._print))[::4, ::4])
        blind = (fit.in_view == 0).astype(np.float32)
        return compare(RelitBoard(seen, self._print, blind, nothing, None, noise), self._tolerance), fit.pose


def _softened(flat: Array) -> Array:
    return cv2.GaussianBlur(flat.astype(np.float32), (3, 3), 0.6)


def find_markers(changes: Sequence[Change]) -> tuple[list[Markers], float]:
    """The markers of each photo, and their radius."""
    masks = _masks(changes)

    def fit(radius: float) -> float:
        peaks = (_peaks(_filtered(mask, radius, RIM), radius, USUAL_MARKERS, 0) for mask in masks)
        return sum(score for found in peaks for _place, score in found)

    coarse = max(range(0, len(RADII), 2), key=lambda at: fit(RADII[at]))
    radius = max(RADII[max(coarse - 1, 0) : coarse + 2], key=fit)
    return [_markers(mask, change, radius) for mask, change in zip(masks, changes, strict=True)], radius


def _masks(changes: Sequence[Change]) -> list[Array]:
    """For each photo, how likely each pixel is to be part of a marker.

    A change that could be a shadow counts if it has the markers' colour, as a ring on dark print does.
    """
    middle = np.s_[RIM_OF_TABLE:-RIM_OF_TABLE, RIM_OF_TABLE:-RIM_OF_TABLE]
    solid = np.concatenate([change.seen[middle][change.solid[middle] > 0.9] for change in changes])
    colour = np.median(solid, axis=0) if len(solid) else np.zeros(3, np.float32)
    masks = []
    for change in changes:
        gap = colour - change.expected
        towards = grey(gap * (change.seen - change.expected)) / (grey(gap * gap) + 1)
        mask = np.maximum(0.8 * change.solid, change.changed * ramp(towards, 0.3, 0.55))
        masks.append(mask * (1 - change.blind))
    return masks


@cache
def _ring(radius: float, inner: float, outer: float) -> Array:
    """A kernel that averages over a ring. `inner` and `outer` are in radii."""
    reach = int(CLEAR[1] * radius) + 1
    distances = np.hypot(*(np.indices((2 * reach + 1,) * 2) - reach))
    weights = np.clip(distances - inner * radius + 0.5, 0, 1) * np.clip(
        outer * radius + 0.5 - distances, 0, 1
    )
    return np.asarray(weights / weights.sum(), np.float32)


def _filtered(mask: Array, radius: float, part: tuple[float, float]) -> Array:
    """At each pixel, how much more of this part of a marker is covered than of the ground round it."""
    return cv2.filter2D(
        mask, -1, _ring(radius, *part) - _ring(radius, *CLEAR), borderType=cv2.BORDER_CONSTANT
    )


def _peaks(scores: Array, radius: float, most: int, least: float) -> list[tuple[tuple[int, int], float]]:
    """The highest places in `scores`, a marker's width apart. It overwrites `scores`."""
    peaks = []
    scores[:NO_MARKERS] = scores[-NO_MARKERS:] = scores[:, :NO_MARKERS] = scores[:, -NO_MARKERS:] = 0
    for _ in range(most):
        _low, score, _at, (x, y) = cv2.minMaxLoc(scores)
        if score <= least:
            break
        peaks.append(((x, y), score))
        cv2.circle(scores, (x, y), round(1.7 * radius), (0,), -1)
    return peaks


def _markers(mask: Array, change: Change, radius: float) -> Markers:
    """Finds and measures the markers of this radius in one photo."""
    shapes = ((1, RIM, 1), (1, CORE, 0.9), (LARGER, CORE, 0.8))
    scores = np.max([worth * _filtered(mask, size * radius, part) for size, part, worth in shapes], axis=0)
    peaks = _peaks(scores, radius, MOST_MARKERS, LEAST_MARKER)
    places = np.array([place for place, _score in peaks], float).reshape(-1, 2)
    if not peaks:
        return Markers(places, np.zeros(0), np.zeros((0, 2)), np.zeros(0, bool))

    def samples(image: Array, inner: float, outer: float) -> Array:
        ring = _ring(radius, inner, outer)
        steps = np.argwhere(ring > ring.max() / 2)[:, ::-1] - len(ring) // 2
        return sampled(image, (places[:, None] + steps).astype(np.float32))

    # What is neither ring nor disc may be larger, and is placed by its weight.
    is_other = (samples(mask, *RIM).mean(axis=1) < 0.9) & (samples(mask, *HOLE).mean(axis=1) > WHOLE)
    rows, columns = np.indices(mask.shape)
    for at in np.repeat(np.flatnonzero(is_other & (samples(mask, *CLEAR).mean(axis=1) > 0.05)), 3):
        near = mask * (np.hypot(columns - places[at, 0], rows - places[at, 1]) < 2 * radius)
        places[at] = np.vdot(near, columns) / near.sum(), np.vdot(near, rows) / near.sum()
    is_first = ~np.tril(np.linalg.norm(places[:, None] - places, axis=2) < SAME_PLACE * radius, -1).any(
        axis=1
    )
    places = places[is_first]
    # A marker is plainer than the print that it hides, and by the rules it is black.
    weights = samples(mask, 0, 0.9) ** 2 + 1e-4
    looks = []
    for image in (change.seen, change.expected):
        levels = samples(grey(image), 0, 0.9)
        level = np.average(levels, 1, weights)
        looks.append(np.average(np.abs(levels - level[:, None]), 1, weights) + DARKNESS * level)
    covers = [samples(mask, *part).mean(axis=1) for part in (HOLE, RIM)]
    amounts = samples(mask, 0, 1).mean(axis=1)
    return Markers(places, amounts, np.column_stack(covers), looks[0] < looks[1])


def shared(one: Markers, other: Markers, reach: float) -> Array:
    """For each marker of one photo, whether the other has a marker within reach of it."""
    gaps = np.linalg.norm(one.places[:, None] - other.places, axis=2)
    return np.asarray((gaps < reach).any(axis=1))
