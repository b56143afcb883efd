"""Places rows of spaces on the flattened board from an owner's taps, and snaps them to the print.

A finger misses by a third of a space. No artwork is known: a printed space is any shape that looks the same
turned half round.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from table_assistant.core.geometry import Polygon, rectangle, within
from table_assistant.core.reading import Point
from table_assistant.core.teaching import SpaceRow
from table_assistant.vision.arrays import Array, area, shrunk, size_of
from table_assistant.vision.lesson import Image
from table_assistant.vision.teaching.flat import Flat
from table_assistant.vision.teaching.printed import CLEAR_OUTLINE, MARKER_WIDTH, BoardPrint, PrintedSpaces

LEAST_PITCH = 14  # pixels of the flattened board
PLAIN_RADIUS = 0.42  # of the pitch, where the print does not say
CIRCLE_POINTS = 12
LEAST_LIKENESS = 0.5  # between two bid tracks, as a correlation
SAME_PRINT = 0.7  # the same, for one that nobody has pointed to
APART = 0.9  # of a bid track's size
MOST_COPY_PIXELS = 160  # along a bid track while its copy is sought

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


@dataclass(frozen=True)
class FlatBoard:
    """The flattened board on which the owner marks spaces. It is the wizard's `TrackFinder`."""

    flat: Flat

    def track_between(
        self, names: Sequence[str], first: Point, last: Point, *, in_block: bool = False
    ) -> SpaceRow | None:
        """A row of spaces between two taps. None if they are too close to hold that many."""
        pitch = math.dist(first, last) / max(len(names) - 1, 1)
        if pitch < LEAST_PITCH:
            return None
        row = SpaceRow(tuple(names), _points(np.linspace(first, last, len(names))), PLAIN_RADIUS * pitch)
        return self._in_block(row) if in_block else self.snapped(row)

    def taught_track(self, names: Sequence[str], spaces: Mapping[str, Polygon]) -> SpaceRow | None:
        """The row as the lesson already has it, or None if it lacks any of these spaces."""
        if not all(name in spaces for name in names):
            return None
        outlines = [self.flat.from_photo(spaces[name]) for name in names]
        radius = float(np.median([math.sqrt(abs(area(outline)) / math.pi) for outline in outlines]))
        return SpaceRow(
            tuple(names), _points(np.array([outline.mean(axis=0) for outline in outlines])), radius
        )

    def bent(self, track: SpaceRow, index: int, point: Point) -> SpaceRow:
        """Moves one space. Those that were never dragged follow, on a smooth curve between the ends."""
        dragged = track.dragged | {index}
        pins = sorted({0, len(track.names) - 1, *dragged})
        shifts = np.array([np.subtract(point, track.centers[pin]) * (pin == index) for pin in pins])
        return replace(
            track, centers=_points(np.array(track.centers) + _spline(pins, shifts)), dragged=dragged
        )

    def snapped(self, track: SpaceRow) -> SpaceRow:
        """Moves a row on to the printed spaces, if any show."""
        pitch = pitch_of(track)
        found = (
            _snap(self.flat.image, np.array(track.centers), pitch, track.dragged)
            if pitch >= LEAST_PITCH
            else None
        )
        return replace(track, centers=_points(found[0]), radius=found[1]) if found else track

    def _in_block(self, row: SpaceRow) -> SpaceRow:
        """Snaps a straight row within a block of spaces, where `snapped` may settle between two rows."""
        pitch, (width, height) = pitch_of(row), size_of(self.flat.image)
        board = BoardPrint(self.flat.image, rectangle(0, 0, width, height), pitch)
        marked = board.flat.from_photo(row.centers)
        printed = PrintedSpaces(board, marked)
        if printed.fit < CLEAR_OUTLINE:
            return self.snapped(row)
        found = np.array(board.flat.to_photo(printed.nearest(marked, 0.5 * MARKER_WIDTH)[0]))
        steps = np.arange(len(found))
        line = np.polynomial.polynomial.polyval(steps, np.polynomial.polynomial.polyfit(steps, found, 1)).T
        return replace(row, centers=_points(line), radius=min(printed.width / MARKER_WIDTH, 1) * pitch / 2)

    def spaces(self, track: SpaceRow) -> dict[str, Polygon]:
        """The outline of each space of a row, in the photo."""
        angles = np.linspace(0, math.tau, CIRCLE_POINTS, endpoint=False)
        ring = track.radius * np.column_stack([np.cos(angles), np.sin(angles)])
        return {
            name: self.flat.to_photo(ring + within(size_of(self.flat.image), center))
            for name, center in zip(track.names, track.centers, strict=True)
        }

    def find_copies(self, rows: Sequence[SpaceRow], most: int) -> list[Point]:
        """Finds up to `most` other places with the print of these rows, and returns where each starts."""
        centers, pitch = np.vstack([row.centers for row in rows]), pitch_of(rows[0])
        scale = min(MOST_COPY_PIXELS / float(np.ptp(centers, axis=0).max() + pitch), 1)
        board = cv2.resize(self.flat.image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        low, high = np.maximum(
            scale * np.array([centers.min(axis=0) - pitch / 2, centers.max(axis=0) + pitch / 2]), 0
        ).astype(int)
        model = board[low[1] : high[1], low[0] : high[0]]
        scores = cv2.matchTemplate(board, model, cv2.TM_CCOEFF_NORMED)
        place, found = low, []
        for _ in range(most):
            reach = (high - low) * APART
            cv2.rectangle(
                scores, (place - reach).astype(int).tolist(), (place + reach).astype(int).tolist(), (0,), -1
            )
            _, likeness, _, peak = cv2.minMaxLoc(scores)
            if likeness < SAME_PRINT:
                break
            place = np.array(peak)
            found.append(centers[0] + (place - low) / scale)
        ordered = [centers[0]]
        while found:
            ordered.append(found.pop(int(np.linalg.norm(found - ordered[-1], axis=1).argmin())))
        return list(_points(np.array(ordered)))[1:]

    def copies(self, rows: Sequence[SpaceRow], first_space: Point) -> list[Polygon]:
        """The centres of `rows` on the matching print that starts near that point, at any quarter turn."""
        board, anchor, pitch = self.flat.image, np.array(rows[0].centers[0]), pitch_of(rows[0])
        offsets = [np.array(row.centers) - anchor for row in rows]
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
        return [_points(np.clip(origin + offset @ turn.T, 0, size_of(board))) for offset in offsets]


def pitch_of(track: SpaceRow) -> float:
    """The usual distance between neighbouring spaces of a row."""
    steps = list(map(math.dist, track.centers, track.centers[1:]))
    return float(np.median(steps)) if steps else track.radius / PLAIN_RADIUS


def _points(array: Array) -> Polygon:
    return tuple((x, y) for x, y in array.tolist())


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


def _snap(image: Image, centers: Array, pitch: float, fixed: Collection[int]) -> tuple[Array, float] | None:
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
    """The gradients round a point, by row, column, direction and colour.

    They are evened out, so that a bold numeral does not outweigh a faint outline.
    """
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
    """The radius of the outline that the spaces share, measured straight across and straight down."""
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
