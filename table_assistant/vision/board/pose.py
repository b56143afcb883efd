"""Where the board lies in a frame, and the frame flattened to match the taught board."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import cv2
import numpy as np

from table_assistant.vision.arrays import Array, area, halved, sampled, transformed

GRID_STEP = 8  # flat pixels between the points at which a pose is worked out exactly
BEND_REACH = 0.2  # of the board's longer side: how far one measured bend carries
BEND_STIFFNESS = 0.15
HALVE_ABOVE = 1.6  # frame pixels to a flat pixel, past which sampling would skip detail


@dataclass(frozen=True, eq=False)
class Bend:
    """A smooth shift of flat points, for lens distortion and folds: a sum of Gaussian bumps."""

    anchors: Array
    weights: Array
    reach: float

    @classmethod
    def through(cls, anchors: Array, shifts: Array, size: tuple[int, int]) -> "Bend":
        """Fits a bend that moves each anchor by about its shift."""
        bare = cls(anchors, shifts, BEND_REACH * max(size))
        kernel = bare._bumps(anchors[:, 0], 0) * bare._bumps(anchors[:, 1], 1)
        weights = cv2.solve(kernel + BEND_STIFFNESS * np.eye(len(anchors)), shifts, flags=cv2.DECOMP_CHOLESKY)
        return cls(anchors, weights[1], bare.reach)

    def _bumps(self, places: Array, axis: int) -> Array:
        return np.asarray(cv2.exp(-0.5 * ((places[:, None] - self.anchors[:, axis]) / self.reach) ** 2))

    def at(self, points: Array) -> Array:
        """The shift at each point."""
        return np.asarray((self._bumps(points[:, 0], 0) * self._bumps(points[:, 1], 1)) @ self.weights)

    def over(self, columns: Array, rows: Array) -> Array:
        """The shift at every point of a grid."""
        across, down = self._bumps(columns, 0), self._bumps(rows, 1)
        return np.dstack([(down * self.weights[:, axis]) @ across.T for axis in (0, 1)])


@dataclass(frozen=True, eq=False)
class Pose:
    """Maps the flat picture of the board to a frame: a homography, after an optional bend."""

    size: tuple[int, int]  # of the flat picture
    matrix: Array  # flat picture to frame
    bend: Bend | None = None

    def to_frame(self, points: Any) -> Array:
        flat = np.asarray(points, np.float64)
        return transformed(flat + self.bend.at(flat) if self.bend else flat, self.matrix)

    @cached_property
    def outline(self) -> Array:
        width, height = self.size
        return transformed([(0, 0), (width, 0), (width, height), (0, height)], self.matrix)

    @property
    def zoom(self) -> float:
        """How many pixels of the frame lie across one of the flat picture."""
        return float(np.sqrt(abs(area(self.outline)) / (self.size[0] * self.size[1])))

    def is_possible(self, frame: Array) -> bool:
        """Whether a camera above the table could see a board so: not mirrored, crossed, tiny or huge."""
        outline = self.outline.astype(np.float32)
        if not np.isfinite(outline).all() or not cv2.isContourConvex(outline):
            return False
        sides = np.linalg.norm(outline - np.roll(outline, -1, axis=0), axis=1) / (self.size * 2)
        share = area(outline) / (frame.shape[0] * frame.shape[1])
        return bool(0.01 < share < 4 and sides.max() < 2.5 * sides.min())

    def flatten(self, frame: Array) -> tuple[Array, Array]:
        """Warps the frame's board to the flat picture. Also returns a mask of the part that is in view."""
        columns, rows = ((np.arange(side // GRID_STEP + 3) - 0.5) * GRID_STEP - 0.5 for side in self.size)
        grid = np.dstack(np.meshgrid(columns, rows))
        grid = transformed(grid + self.bend.over(columns, rows) if self.bend else grid, self.matrix)
        limit = np.array(frame.shape[1::-1])
        x, y, across, down = cv2.boundingRect(grid.reshape(-1, 2).astype(np.float32))
        low = np.clip([x, y], 0, limit - 1)
        high = np.clip([x + across, y + down], low + 1, limit)
        part, grid, zoom = frame[low[1] : high[1], low[0] : high[0]], grid - low, self.zoom
        while zoom > HALVE_ABOVE and min(part.shape[:2]) >= 2:
            part, grid, zoom = halved(part), (grid - 0.5) / 2, zoom / 2
        places = cv2.resize(grid.astype(np.float32), None, fx=GRID_STEP, fy=GRID_STEP)
        places = places[GRID_STEP : GRID_STEP + self.size[1], GRID_STEP : GRID_STEP + self.size[0]]
        # OpenCV samples four channels several times faster than three.
        flat = cv2.cvtColor(sampled(cv2.cvtColor(part, cv2.COLOR_BGR2BGRA), places), cv2.COLOR_BGRA2BGR)
        in_view = cv2.inRange(places, np.array([-1.0, -1.0]), np.array(part.shape[1::-1], np.float64))
        return flat, in_view
