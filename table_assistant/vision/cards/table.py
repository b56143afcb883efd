"""A frame, and which parts of it are spoken for as cards are lifted from it one by one."""

import cv2
import numpy as np

from table_assistant.vision.cards.backdrop import Backdrop
from table_assistant.vision.cards.poses import CORNERS, HEIGHT, WIDTH, Floats, Pose, Pyramid, Quad, scaling
from table_assistant.vision.cards.spots import Points
from table_assistant.vision.lesson import Image, Polygon

MAP_SIDE = 1200
RIM = 3  # pixels of the standard card; corners are rounded, and a pose is never exact
_INNER = np.pad(np.ones((HEIGHT - 2 * RIM, WIDTH - 2 * RIM), np.float32), RIM)
_OUTER = CORNERS + np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * 2.5


class Table:
    def __init__(self, frame: Image, area: Polygon | None, backdrop: Backdrop | None) -> None:
        self.pyramid = Pyramid(frame)
        self._scale = min(1.0, MAP_SIDE / max(frame.shape[:2]))
        size = max(1, round(frame.shape[1] * self._scale)), max(1, round(frame.shape[0] * self._scale))
        self._open = np.full(size[::-1], 255, np.uint8)
        self._bare = np.zeros_like(self._open)
        if backdrop is not None:
            self._bare = np.asarray(cv2.resize(backdrop.bare, size, interpolation=cv2.INTER_NEAREST))
        self._area = None if area is None else np.array(area, np.float32)

    def take(self, pose: Pose) -> None:
        outline = cv2.perspectiveTransform(_OUTER[None], scaling(self._scale) @ pose)[0]
        cv2.fillConvexPoly(self._open, np.rint(outline * 8).astype(np.int32), 0, shift=3)

    def _under(self, mask: Image, pose: Pose) -> Floats:
        flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
        cut = cv2.warpPerspective(mask, scaling(self._scale) @ pose, (WIDTH, HEIGHT), flags=flags)
        return np.asarray((cut > 127) * _INNER)

    def showing(self, pose: Pose) -> Floats:
        """1 for each pixel of a card at this pose that is in the frame and under no card taken so far."""
        return self._under(self._open, pose)

    def bare_share(self, pose: Pose) -> float:
        return float(self._under(self._bare, pose).mean())

    def open_count(self, points: Points) -> int:
        x = np.minimum((points.real * self._scale).astype(np.intp), self._open.shape[1] - 1)
        y = np.minimum((points.imag * self._scale).astype(np.intp), self._open.shape[0] - 1)
        return int(np.count_nonzero(self._open[y, x]))

    def unexplained(self) -> Image:
        """A mask, spanning the frame, of where a card may yet be found."""
        return np.asarray(cv2.subtract(self._open, self._bare))

    def in_area(self, quad: Quad) -> bool:
        x, y = quad.mean(axis=0)
        return self._area is None or cv2.pointPolygonTest(self._area, (float(x), float(y)), False) >= 0
