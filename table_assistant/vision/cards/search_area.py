"""Keeps track of which parts of a frame may still hold a card."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from table_assistant.core.geometry import Polygon
from table_assistant.vision.arrays import Array, scaling, shifting, size_of, transformed
from table_assistant.vision.cards.faces import LOG, local_contrast
from table_assistant.vision.cards.keypoints import Points
from table_assistant.vision.cards.poses import (
    CORNERS,
    HEIGHT,
    WHOLE_CARD,
    WIDTH,
    CardPose,
    Floats,
    Pyramid,
    Quad,
    middle_of,
)
from table_assistant.vision.lesson import Image

MAP_SIDE = 1200
AREA_MARGIN = 0.06  # of the frame; a card whose middle is in the area may reach this far out of it
BOLDEST = 0.015  # of a card
COLOUR_STEP = 0.2  # in the logarithm of each channel
RARER = 5
NARROWEST_PART = 0.36  # card sizes, with the rim that a change has round it
_INNER = WHOLE_CARD.astype(np.uint8)
_OUTER = CORNERS + np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * 2.5
_SLIVER = np.ones((7, 7), np.uint8)

Window = tuple[int, int, int, int]  # left, top, right, bottom


@dataclass(frozen=True, eq=False)
class Backdrop:
    """What the board reader knows of a frame, which spares the card reader work and mistakes."""

    # One channel, of any size, spanning the whole frame: 255 where the empty board's own print shows.
    bare: Image
    # How many times larger the board is in this frame than in the lesson's photo of it.
    scale: float = 1.0


class SearchArea:
    """A frame, with masks of where cards are looked for and of where they have been found.

    With a window, only that part of the frame is kept, and all places are measured from its corner.
    """

    def __init__(
        self, frame: Image, area: Polygon | None, backdrop: Backdrop | None, window: Window | None = None
    ) -> None:
        self._frame_size = size_of(frame)
        self.frame_side = max(self._frame_size)
        left, top, right, bottom = window or (0, 0, *self._frame_size)
        self._to_window = shifting(-left, -top)
        self.pyramid = Pyramid(frame[top:bottom, left:right])
        self.is_whole = (self.pyramid.width, self.pyramid.height) == self._frame_size
        self._scale = min(1.0, MAP_SIDE / self.frame_side)
        size = max(1, round((right - left) * self._scale)), max(1, round((bottom - top) * self._scale))
        self._open = np.ones(size[::-1], np.uint8)
        self._bare = np.zeros_like(self._open)  # where no card is looked for
        self._changed: Image | None = None
        self._area = None if area is None else transformed(area, self._to_window).astype(np.float32)
        if self._area is not None:
            outline = np.rint(self._area * self._scale).astype(np.int32)
            self._bare[:] = 1
            cv2.fillPoly(self._bare, [outline], 0)
            margin = round(2 * AREA_MARGIN * round(self.frame_side * self._scale))
            cv2.polylines(self._bare, [outline], True, 0, 1 + margin)
        if backdrop is not None:
            self._bare |= self._mapped(backdrop.bare) > 127

    def _mapped(self, mask: Image) -> Image:
        """Converts a mask that spans the whole frame to the size and place of this area's masks."""
        if self.is_whole:
            return np.asarray(cv2.resize(mask, size_of(self._open), interpolation=cv2.INTER_NEAREST))
        to_frame = scaling(self._frame_size[0] / mask.shape[1], self._frame_size[1] / mask.shape[0])
        matrix = (scaling(self._scale, self._scale) @ self._to_window @ to_frame)[:2]
        return np.asarray(cv2.warpAffine(mask, matrix, size_of(self._open), flags=cv2.INTER_NEAREST))

    def look_only_at(self, change: Array, poses: Sequence[CardPose]) -> None:
        """Keeps the search to a mask that spans the frame, and to where cards lay at these poses."""
        wanted = self._mapped(change.view(np.uint8))
        self._changed = wanted & (1 - self._bare)
        for pose in poses:
            self._fill(wanted, pose, 1)
        self._bare |= 1 - wanted

    def has_room(self, size: float) -> bool:
        """Whether enough of the change is left for a part of a card of this size to show in it."""
        if self._changed is None:
            return True
        width = max(1, round(NARROWEST_PART * size * self._scale))
        left = cv2.erode(self._changed & self._open, np.ones((width, width), np.uint8), borderValue=(0,))
        return cv2.countNonZero(left) > 0

    def take(self, pose: CardPose) -> None:
        """Marks the card at this pose as found."""
        self._fill(self._open, pose, 0)

    def _fill(self, mask: Image, pose: CardPose, value: int) -> None:
        outline = cv2.perspectiveTransform(_OUTER[None], scaling(self._scale, self._scale) @ pose)[0]
        cv2.fillConvexPoly(mask, np.rint(outline * 8).astype(np.int32), value, shift=3)

    def _under(self, mask: Image, pose: CardPose, size: tuple[int, int]) -> Image:
        flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
        return np.asarray(
            cv2.warpPerspective(mask, scaling(self._scale, self._scale) @ pose, size, flags=flags)
        )

    def open_at(self, pose: CardPose, size: tuple[int, int]) -> Image:
        """A mask, flattened by this pose, of what is in the frame and under no card found so far."""
        return self._under(self._open, pose, size)

    def visible(self, pose: CardPose) -> Floats:
        """A mask of the part of a card at this pose that can be seen.

        Slivers are left out, since a small error of pose makes them.
        """
        inner = self.open_at(pose, (WIDTH, HEIGHT)) & _INNER
        return cv2.morphologyEx(inner, cv2.MORPH_OPEN, _SLIVER).astype(np.float32)

    def bare_share(self, pose: CardPose, visible: Floats) -> float:
        """How much of the visible part of a card at this pose lies where no card is looked for."""
        return float(np.vdot(self._under(self._bare, pose, (WIDTH, HEIGHT)), visible) / (visible.sum() + 1))

    def boldness(self, pose: CardPose) -> float:
        """The local contrast of the boldest print on the visible part of a card at this pose."""
        inner = cv2.erode(self.visible(pose), _SLIVER) > 0
        heights = np.sort(np.abs(local_contrast(self.pyramid.cut(pose))[inner]))
        return float(heights[int(len(heights) * (1 - BOLDEST))]) if len(heights) else 0.0

    def foreign_share(self, pose: CardPose) -> float:
        """How much of what shows at this pose has colours that are rare on the table around it."""
        size = WIDTH * 3 // 4, HEIGHT * 3 // 4
        around = pose @ shifting(-WIDTH, -HEIGHT) @ scaling(4, 4)
        picture = self.pyramid.cut(pose @ shifting(-WIDTH, -HEIGHT), 0.25, (3 * WIDTH, 3 * HEIGHT))
        levels = ((cv2.LUT(picture, LOG) - LOG[0]) / COLOUR_STEP).astype(np.intp)
        count = int(levels.max()) + 1
        colours = levels @ (count * count, count, 1)
        outside = cv2.erode(self.open_at(around, size), np.ones((3, 3), np.uint8)) > 0
        card = slice(HEIGHT // 4, HEIGHT // 2), slice(WIDTH // 4, WIDTH // 2)
        inside = colours[card][1:-1, 1:-1][outside[card][1:-1, 1:-1]]
        outside[card] = False
        own, table = (
            np.bincount(part, minlength=count**3) / (len(part) + 1) for part in (inside, colours[outside])
        )
        return float(own[own > RARER * table + 0.005].sum())

    def in_frame(self, quad: Quad) -> bool:
        return bool((quad > 0).all() and (quad < (self.pyramid.width, self.pyramid.height)).all())

    def still_open(self, points: Points) -> Points:
        """Those of the points that lie on no card found so far."""
        x = np.minimum((points.real * self._scale).astype(np.intp), self._open.shape[1] - 1)
        y = np.minimum((points.imag * self._scale).astype(np.intp), self._open.shape[0] - 1)
        return np.asarray(points[self._open[y, x] > 0])

    def unexplained(self) -> Image:
        """A mask, spanning the frame, of where a card may yet be found."""
        return np.asarray(cv2.compare(self._open, self._bare, cv2.CMP_GT))

    def in_area(self, quad: Quad) -> bool:
        return self._area is None or cv2.pointPolygonTest(self._area, middle_of(quad), False) >= 0
