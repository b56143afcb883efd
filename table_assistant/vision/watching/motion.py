"""Tells the changes that have come to rest from whatever is still moving."""

from dataclasses import dataclass

import numpy as np

from table_assistant.vision.arrays import Array
from table_assistant.vision.lesson import Image
from table_assistant.vision.watching.thumbnails import (
    brightness,
    changed_cells,
    dilated,
    is_alike,
    joined_to,
    match_exposure,
)

SETTLE_SECONDS = 0.5  # of stillness before a place is read
PATIENCE_SECONDS = 2.0  # of stillness before a place is read though it touches something that moves
NEW_LIGHT = 1.4  # times brighter or darker
INSTANT = 1e-6  # seconds; times that should be equal may differ by rounding


@dataclass(frozen=True, eq=False)
class FrameMotion:
    """One frame of the stream, with masks of what moves in its thumbnail and what has come to rest."""

    frame: Image
    thumbnail: Array
    now: float
    settled: Array  # changed, and came to rest with this frame
    moving: Array  # what moves and all that is joined to it, such as a hand, its sleeve and its shadow
    settled_at: Array  # when each cell last came to rest after a change


class MotionDetector:
    """Follows the thumbnails of a stream, and notes when each cell last moved."""

    def __init__(self, thumbnail: Array, now: float) -> None:
        self.is_busy = True  # something has moved and not yet settled
        self._previous = thumbnail  # in which something last moved
        self._table = thumbnail  # each cell as it was when it last settled
        self._brightness = brightness(thumbnail)
        self._moved_at = np.full(thumbnail.shape[:2], float(now))
        self._settled_at = self._moved_at
        self._unknown = np.ones(thumbnail.shape[:2], bool)  # not yet seen at rest in this light
        self._nothing = np.zeros(thumbnail.shape[:2], bool)

    def follow(self, frame: Image, thumbnail: Array, now: float) -> FrameMotion:
        """Takes the next frame, and says what is moving and what has just settled."""
        self._note_movement(thumbnail, now)
        if not self.is_busy:
            return FrameMotion(frame, thumbnail, now, self._nothing, self._nothing, self._settled_at)
        table = match_exposure(self._table, thumbnail)
        changed = changed_cells(thumbnail, table) | self._unknown
        restless = self._moved_at > now - SETTLE_SECONDS + INSTANT
        moving = joined_to(changed & restless, dilated(changed & ~self._unknown) | (self._unknown & restless))
        if moving.any():
            moving &= dilated(self._moved_at > now - PATIENCE_SECONDS + INSTANT)
        settled = changed & ~moving
        if settled.any():
            np.copyto(table, thumbnail, where=(dilated(settled) & ~moving)[..., None])
            self._table, self._settled_at = table, np.where(settled, now, self._settled_at)
            self._unknown &= moving
        self.is_busy = bool(moving.any())
        return FrameMotion(frame, thumbnail, now, settled, moving, self._settled_at)

    def _note_movement(self, thumbnail: Array, now: float) -> None:
        if is_alike(thumbnail, self._previous):
            return
        moved = changed_cells(thumbnail, match_exposure(self._previous, thumbnail))
        if not 1 / NEW_LIGHT < brightness(thumbnail) / self._brightness < NEW_LIGHT:
            # What was unsure may be plain in the new light, and the reverse.
            self._brightness = brightness(thumbnail)
            self._unknown[:] = moved[:] = True
        if moved.any():
            self._previous, self.is_busy = thumbnail, True
            self._moved_at = np.where(dilated(moved), now, self._moved_at)
