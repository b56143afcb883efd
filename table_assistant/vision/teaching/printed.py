"""Finds a board's printed spaces from a few examples, and compares the numerals printed in them.

It knows no artwork and reads no numeral: spaces share an outline, and equal prices bear equal numerals.
"""

import math
from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np

from table_assistant.core.geometry import Polygon, sides
from table_assistant.vision.arrays import Array, box_blur, disc, grey, halved, sampled, scaling, transformed
from table_assistant.vision.lesson import Image
from table_assistant.vision.teaching.flat import Flat, flatten

# Lengths are pixels of a flat picture in which a marker is MARKER across.
MARKER_WIDTH = 20
LONGEST_PICTURE = 1100
MARGIN = 0.04  # of the board, so that a space at its very edge is whole
RADII = (7.5, 8.3, 9.1, 10, 11, 12, 13.2, 14.5, 16, 17.5, 19.2)  # of a circle of a space's area
ASPECTS = (1.0, 1.22, 1.5)
TURN = 12  # degrees between the turns at which a shape is tried
REACH = 7  # how far an example may be from the middle of its space
WINDOW = 26
FAINT_EDGE = 0.1  # as a share of the brightness round it
NUMERAL = 0.62  # the share of a space's radius that is left to its numeral
NUMERAL_WEIGHT = 1.2
LEAST_NUMERAL, NO_NUMERAL = 0.15, 0.35  # the strength of a numeral's edges; the worth of a space with none
OUTLINE_WIDTHS = (1.15 * MARKER_WIDTH, 1.6 * MARKER_WIDTH)
CLEAR_OUTLINE = 0.3  # how well a shape must fit the print for its spaces to be trusted
LEAST_LIKENESS = 0.35  # where a usual example has 1

_DOWN, _ACROSS = np.indices((2 * WINDOW + 1,) * 2, np.float32) - WINDOW

SAMPLES = 21  # across a numeral's patch
INNER = 0.74  # of a space's radius
SLACK = 3  # samples that two numerals may be out of register
LEANS = (-24, -12, 0, 12, 24)  # degrees
LEAST_INK = 18  # grey levels between a numeral and its ground
MORE_INK = 1.25

_STEPS = np.arange(-(SAMPLES // 2) - SLACK, SAMPLES // 2 + SLACK + 1)
_PLACES = _STEPS + 1j * _STEPS[:, None]
_MIDDLE = np.abs(_PLACES) <= SAMPLES / 2
_ROUND = _MIDDLE[SLACK:-SLACK, SLACK:-SLACK]


@dataclass(frozen=True)
class Shape:
    """The outline of a space: a circle or a rectangle."""

    radius: float
    aspect: float = 0  # of a rectangle's sides; 0 for a circle

    @property
    def turns(self) -> range:
        """The angles, in degrees, at which the shape is tried."""
        return range(0, 1 if not self.aspect else 90 if self.aspect == 1 else 180, TURN)

    def outline(self, turn: float) -> Array:
        if not self.aspect:
            points = self.radius * np.exp(2j * np.pi * np.arange(12) / 12)
        else:
            x, y = self.half_sides
            points = np.array([-x - 1j * y, x - 1j * y, x + 1j * y, -x + 1j * y])
        return np.asarray(points * np.exp(1j * math.radians(turn))).view(float).reshape(-1, 2)

    @property
    def half_sides(self) -> tuple[float, float]:
        half = self.radius * math.sqrt(math.pi) / 2
        return half * math.sqrt(self.aspect), half / math.sqrt(self.aspect)


class BoardPrint:
    """The empty board, flattened so that a marker is `MARKER_WIDTH` pixels across."""

    def __init__(self, photo: Image, corners: Polygon, marker_width: float) -> None:
        side = min(round(max(sides(corners)) * MARKER_WIDTH / marker_width), LONGEST_PICTURE)
        # Twice as fine first, or thin lines would fall between the pixels.
        self.fine = flatten(photo, corners, 2 * side, MARGIN)
        self.flat = Flat(halved(self.fine.image), scaling(0.5, 0.5) @ self.fine.matrix)

    @cached_property
    def edges(self) -> Array:
        """The edge at each pixel, bold and faint alike.

        Two channels hold its direction as a doubled angle, and the third its strength.
        """
        smooth = cv2.GaussianBlur(self.flat.image.astype(np.float32), (0, 0), 0.7)
        across, down = (cv2.Sobel(smooth, -1, *way, scale=0.25) for way in ((1, 0), (0, 1)))
        xx, yy, xy = grey(across * across), grey(down * down), grey(across * down)
        level = xx + yy + (FAINT_EDGE * (box_blur(grey(smooth), 9) + 10)) ** 2
        return np.dstack(
            [(xx - yy) / level, 2 * xy / level, cv2.GaussianBlur((xx + yy) / level, (0, 0), 1.5)]
        )

    @cached_property
    def colours(self) -> Array:
        """The picture in Lab colours."""
        return cv2.cvtColor(self.flat.image.astype(np.float32) / 255, cv2.COLOR_BGR2Lab)

    def to_fine(self, points: Array) -> Array:
        return transformed(points, scaling(2, 2))


class PrintedSpaces:
    """A map of where the print looks like the spaces at or near some example points."""

    def __init__(self, board: BoardPrint, examples: Array) -> None:
        self.board = board
        self.shape, self.fit, centers, turns = _common_shape(board.edges, examples)
        pattern = _pattern(board.edges, self.shape, centers, turns)
        # A curved track's spaces lean in ways that its ends do not show.
        period = len(self.shape.turns) * TURN
        near = [
            turn
            for turn in self.shape.turns
            if any(abs((turn - shown + period / 2) % period - period / 2) <= 4 * TURN for shown in turns)
        ]
        edges = cv2.copyMakeBorder(board.edges, *(len(pattern) // 2,) * 4, cv2.BORDER_CONSTANT)
        scores = np.array([cv2.matchTemplate(edges, _turned(pattern, turn), cv2.TM_CCORR) for turn in near])
        self._turns = np.array(near)[scores.argmax(axis=0)]
        self._likeness = scores.max(axis=0)
        # The gap between two spaces has much of their outline, but no numeral.
        numeral = disc(NUMERAL * self.width).astype(np.float32)
        inked = cv2.filter2D(board.edges[..., 2], -1, numeral / numeral.sum())
        usual = float(np.median(sampled(inked, centers[None].astype(np.float32))))
        if usual > LEAST_NUMERAL:
            self._likeness *= np.minimum(NO_NUMERAL + inked / usual, 1)
        self._likeness /= max(float(np.median(self.nearest(centers, 2)[1])), 1e-3)

    @property
    def width(self) -> float:
        return 2 * self.shape.radius

    def nearest(self, points: Array, reach: float) -> tuple[Array, Array]:
        """The most space-like place within reach of each point, and how like a space it is."""
        steps = np.argwhere(disc(2 * reach + 1))[:, ::-1] - int(2 * reach + 1) // 2
        places = np.clip(
            np.rint(points).astype(int)[:, None] + steps, 0, np.array(self._likeness.shape[::-1]) - 1
        )
        likeness = self._likeness[places[..., 1], places[..., 0]]
        best = np.arange(len(points)), likeness.argmax(axis=1)
        return places[best].astype(float), likeness[best]

    def all(self) -> tuple[Array, Array]:
        """Every place that may be a space, and how like one it is."""
        is_peak = self._likeness >= cv2.dilate(self._likeness, disc(1.3 * self.width))
        is_peak &= self._likeness > LEAST_LIKENESS
        return np.argwhere(is_peak)[:, ::-1].astype(float), self._likeness[is_peak]

    def outlines(self, centers: Array) -> tuple[Polygon, ...]:
        """The outlines, in the photo, of the spaces at these centres.

        None is smaller than a marker, nor so large that a marker is lost in it.
        """
        scale = np.clip(self.width, *OUTLINE_WIDTHS) / self.width
        places = np.clip(np.rint(centers).astype(int), 0, np.array(self._turns.shape[::-1]) - 1)
        turns = self._turns[places[:, 1], places[:, 0]]
        return tuple(
            self.board.flat.to_photo(center + scale * self.shape.outline(turn))
            for center, turn in zip(centers, turns, strict=True)
        )


def _patch(planes: Array, center: Array, reach: int) -> Array:
    return cv2.getRectSubPix(planes, (2 * reach + 1,) * 2, tuple(center.tolist()))


@cache
def _stencils() -> tuple[list[tuple[Shape, int]], Array]:
    """Every shape at every turn, with a row each: the edges that its outline would make."""
    shapes = [Shape(radius, aspect) for radius in RADII for aspect in (0, *ASPECTS)]
    tried = [(shape, turn) for shape in shapes for turn in shape.turns]
    rows = []
    for shape, turn in tried:
        places = (_ACROSS + 1j * _DOWN) * np.exp(-1j * math.radians(turn))
        if shape.aspect:
            x, y = np.abs(places.real) - shape.half_sides[0], np.abs(places.imag) - shape.half_sides[1]
            gap, facing = np.maximum(x, y), np.where(x > y, 0, np.pi / 2)
        else:
            gap, facing = np.abs(places) - shape.radius, np.angle(places)
        # The far tail would be subnormal floats, which some processors multiply a hundred times slower.
        weight = np.exp(-0.5 * (gap / 0.8) ** 2) * (np.abs(gap) < 6)
        edge = np.exp(2j * (facing + math.radians(turn))) * weight / weight.sum()
        rows.append(edge.astype(np.complex64).view(np.float32).ravel())
    return tried, np.array(rows)


def _common_shape(edges: Array, examples: Array) -> tuple[Shape, float, Array, list[int]]:
    """The outline that best fits round the examples, how well from 0 to 1, and each one's middle and turn."""
    tried, stencils = _stencils()
    steps = np.array([step for step in np.argwhere(disc(2 * REACH + 1)) if step.sum() % 2 == 0])
    side = 2 * WINDOW + 1
    fits = []
    for example in examples:
        patch = _patch(edges, example, WINDOW + REACH)[..., :2]
        windows = np.array([patch[row : row + side, column : column + side].ravel() for row, column in steps])
        fits.append(windows @ stencils.T)
    fit = np.array(fits)  # examples, steps, stencils
    best = fit.max(axis=1)
    columns: dict[Shape, list[int]] = {}
    for column, (shape, _turn) in enumerate(tried):
        columns.setdefault(shape, []).append(column)
    shape = max(columns, key=lambda shape: best[:, columns[shape]].max(axis=1).mean())
    chosen = np.array(columns[shape])[best[:, columns[shape]].argmax(axis=1)]
    offsets = steps[fit[np.arange(len(examples)), :, chosen].argmax(axis=1), ::-1] - REACH
    mean = float(best[:, columns[shape]].max(axis=1).mean())
    return shape, mean, examples + offsets, [tried[column][1] for column in chosen]


def _turned(pattern: Array, degrees: float) -> Array:
    middle, side = (len(pattern) - 1) / 2, len(pattern)
    turned = cv2.warpAffine(pattern, cv2.getRotationMatrix2D((middle, middle), -degrees, 1), (side, side))
    cos, sin = math.cos(math.radians(2 * degrees)), math.sin(math.radians(2 * degrees))
    return cv2.transform(turned, np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]]))


def _pattern(edges: Array, shape: Shape, centers: Array, turns: list[int]) -> Array:
    """A template of what the examples share: their outline, and some numeral in the middle."""
    reach = min(math.ceil(np.linalg.norm(shape.outline(0), axis=1).max()) + 2, WINDOW)
    patches = [
        _turned(_patch(edges, center, reach), -turn) for center, turn in zip(centers, turns, strict=True)
    ]
    pattern: Array = np.mean(patches, axis=0)
    # A track's ends have a neighbour on one side only.
    pattern = (pattern + pattern[::-1, ::-1]) / 2
    inside = cv2.fillPoly(
        np.zeros(pattern.shape[:2], np.uint8), [np.rint(shape.outline(0) + reach).astype(np.int32)], (1,)
    )
    near = cv2.dilate(inside, disc(5)) > 0
    middle = np.hypot(*(np.indices(inside.shape) - reach)) < NUMERAL * shape.radius
    pattern[middle, :2] = 0
    pattern[..., 2] = NUMERAL_WEIGHT * (pattern[..., 2] - pattern[near, 2].mean())
    pattern[~near] = 0
    return np.asarray(pattern, np.float32)


def _inks(printed: PrintedSpaces, centers: Array, lean: float = 0) -> Array:
    """A patch for each space, from 0 on its background to 1 on its numeral, whatever their colours."""
    step = 2 * INNER * printed.width / SAMPLES * np.exp(1j * np.radians(lean))
    places = printed.board.to_fine(centers)[:, None] + (_PLACES * step).view(float).reshape(-1, 2)
    patches = sampled(printed.board.fine.image, places.astype(np.float32)).astype(np.float32)
    ground = np.median(patches[:, _MIDDLE.ravel()], axis=1, keepdims=True)
    gaps = np.abs(patches - ground).mean(axis=2)
    full = np.percentile(gaps[:, _MIDDLE.ravel()], 97, axis=1, keepdims=True)
    inks = np.minimum(gaps / (full + 1), 1) * (full > LEAST_INK)
    return np.asarray(inks, np.float32).reshape(-1, *_PLACES.shape)


def numeral_ink(printed: PrintedSpaces, centers: Array) -> Array:
    """How much of each space its numeral fills."""
    return np.asarray((_inks(printed, centers)[:, _MIDDLE] > 0.5).mean(axis=1) + 0.02)


def track_direction(printed: PrintedSpaces, ends: Array) -> int:
    """1 if these tracks' first spaces have the least ink, as a 1 has; -1 if their last do; 0 if neither."""
    inks = numeral_ink(printed, ends.reshape(-1, 2)).reshape(-1, 2)
    ratio = float(np.median(inks[:, 1] / inks[:, 0]))
    return (ratio > MORE_INK) - (ratio < 1 / MORE_INK)


def numeral_likeness(printed: PrintedSpaces, centers: Array) -> Array:
    """From -1 to 1, how alike each two spaces' numerals are. A space with no numeral is like none."""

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
