"""A row of spaces on the flattened board: straight between its ends, bending through dragged spaces."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from table_assistant.core.reading import Point
from table_assistant.vision.arrays import Array, area, size_of
from table_assistant.vision.lesson import Image, Polygon
from table_assistant.wizard.geometry import Flat, circle, within
from table_assistant.wizard.snapping import snap

LEAST_PITCH = 14  # pixels of the flattened board
PLAIN_RADIUS = 0.42  # of the pitch, where the print does not say
WELL_WITHIN = 0.9  # of the radius
RADIUS_LIMITS = (5.0, 120.0)
LEAST_LIKENESS = 0.5  # between two bid tracks, as a correlation
MOST_COPY_PIXELS = 160  # along a bid track while its copy is sought


@dataclass(frozen=True, eq=False)
class Track:
    names: tuple[str, ...]
    centers: Array
    radius: float
    dragged: frozenset[int] = frozenset()

    @property
    def pitch(self) -> float:
        steps = np.linalg.norm(np.diff(self.centers, axis=0), axis=1)
        return float(np.median(steps)) if len(steps) else self.radius / PLAIN_RADIUS

    def covers(self, point: Point) -> bool:
        """Whether the point is well within a space: a tap on a close neighbour may stray over its edge."""
        return bool(np.linalg.norm(self.centers - point, axis=1).min() < WELL_WITHIN * self.radius)

    def with_space_at(self, index: int, point: Point) -> "Track":
        """Spaces that were never dragged follow, on a smooth curve between the ends."""
        dragged = self.dragged | {index}
        pins = sorted({0, len(self.names) - 1, *dragged})
        shifts = np.array([np.subtract(point, self.centers[pin]) * (pin == index) for pin in pins])
        return replace(self, centers=self.centers + _spline(pins, shifts), dragged=dragged)

    def snapped(self, board: Image) -> "Track":
        found = snap(board, self.centers, self.pitch, self.dragged) if self.pitch >= LEAST_PITCH else None
        return replace(self, centers=found[0], radius=found[1]) if found else self

    def resized(self, factor: float) -> "Track":
        return replace(self, radius=float(np.clip(self.radius * factor, *RADIUS_LIMITS)))

    def spaces(self, flat: Flat) -> dict[str, Polygon]:
        return {
            name: flat.to_photo(circle(within(flat.image, center), self.radius))
            for name, center in zip(self.names, self.centers, strict=True)
        }


def track_between(names: Sequence[str], first: Point, last: Point, board: Image) -> Track | None:
    """None if the ends are too close together to hold that many spaces."""
    pitch = math.dist(first, last) / max(len(names) - 1, 1)
    if pitch < LEAST_PITCH:
        return None
    return Track(tuple(names), np.linspace(first, last, len(names)), PLAIN_RADIUS * pitch).snapped(board)


def taught_track(names: Sequence[str], spaces: Mapping[str, Polygon], flat: Flat) -> Track | None:
    """A track that an earlier lesson holds, whole."""
    if not all(name in spaces for name in names):
        return None
    outlines = [flat.from_photo(spaces[name]) for name in names]
    radius = float(np.median([math.sqrt(abs(area(outline)) / math.pi) for outline in outlines]))
    return Track(tuple(names), np.array([outline.mean(axis=0) for outline in outlines]), radius)


def _spline(pins: Sequence[int], values: Array) -> Array:
    """The natural cubic spline through `values` at `pins`, at every whole number up to the last pin."""
    if len(pins) == 1:
        return values

    def terms(places: Array) -> Array:
        return np.column_stack([np.abs(places[:, None] - np.array(pins)) ** 3, np.ones(len(places)), places])

    at_pins = terms(np.array(pins))
    system = np.vstack([at_pins, np.column_stack([at_pins[:, -2:].T, np.zeros((2, 2))])])
    weights = np.linalg.solve(system, np.vstack([values, np.zeros((2, 2))]))
    return np.asarray(terms(np.arange(pins[-1] + 1)) @ weights)


def copy_near(rows: Sequence[Track], first_space: Point, board: Image) -> list[Array]:
    """The centres of `rows` on the like print whose first space is near that point, at any quarter turn."""
    anchor, pitch = rows[0].centers[0], rows[0].pitch
    offsets = [row.centers - anchor for row in rows]
    low, high = np.vstack(offsets).min(axis=0) - pitch / 2, np.vstack(offsets).max(axis=0) + pitch / 2
    scale = min(MOST_COPY_PIXELS / float((high - low).max()), 1)

    def view(origin: Array, turn: Array, margin: float) -> Array:
        size = np.ceil((high - low + 2 * margin) * scale).astype(int)
        to_board = np.column_stack([turn / scale, origin + turn @ (low - margin)])
        return cv2.warpAffine(
            board, to_board, tuple(size.tolist()), flags=cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
        )

    tapped, reach = np.array(first_space), 0.6 * pitch
    model = view(anchor, np.eye(2), 0)
    best = (LEAST_LIKENESS, tapped, np.eye(2))
    for quarters in range(4):
        turn = np.linalg.matrix_power(np.array([[0.0, -1], [1, 0]]), quarters)
        _, likeness, _, place = cv2.minMaxLoc(
            cv2.matchTemplate(view(tapped, turn, reach), model, cv2.TM_CCOEFF_NORMED)
        )
        if likeness > best[0]:
            best = (likeness, tapped + turn @ (np.array(place) / scale - reach), turn)
    _, origin, turn = best
    return [np.clip(origin + offset @ turn.T, 0, size_of(board)) for offset in offsets]
