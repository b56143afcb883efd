"""Tells the changes that have come to rest from whatever is still moving."""

from dataclasses import dataclass

import numpy as np

from table_assistant.vision.arrays import Array
from table_assistant.vision.lesson import Image
from table_assistant.vision.watching.glance import (
    brightness,
    differing,
    in_light_of,
    is_alike,
    joined_to,
    widened,
)

SETTLE_SECONDS = 0.5  # of stillness before a place is read
PATIENCE_SECONDS = 2.0  # of stillness before a place is read though it touches something that moves
NEW_LIGHT = 1.4  # times brighter or darker
INSTANT = 1e-6  # seconds; times that should be equal may differ by rounding


@dataclass(frozen=True, eq=False)
class Moment:
    """One frame of the stream, with masks of its glance."""

    frame: Image
    glance: Array
    now: float
    settled: Array  # changed, and came to rest with this frame
    moving: Array  # what moves and all that is joined to it, such as a hand, its sleeve and its shadow
    settled_at: Array  # when each cell last came to rest after a change


class Motion:
    def __init__(self, glance: Array, now: float) -> None:
        self.is_busy = True  # something has moved and not yet settled
        self._previous = glance  # in which something last moved
        self._table = glance  # each cell as it was when it last settled
        self._brightness = brightness(glance)
        self._moved_at = np.full(glance.shape[:2], float(now))
        self._settled_at = self._moved_at
        self._unknown = np.ones(glance.shape[:2], bool)  # not yet seen at rest in this light
        self._nothing = np.zeros(glance.shape[:2], bool)

    def follow(self, frame: Image, glance: Array, now: float) -> Moment:
        self._note_movement(glance, now)
        if not self.is_busy:
            return Moment(frame, glance, now, self._nothing, self._nothing, self._settled_at)
        table = in_light_of(self._table, glance)
        changed = differing(glance, table) | self._unknown
        restless = self._moved_at > now - SETTLE_SECONDS + INSTANT
        moving = joined_to(changed & restless, widened(changed & ~self._unknown) | (self._unknown & restless))
        if moving.any():
            moving &= widened(self._moved_at > now - PATIENCE_SECONDS + INSTANT)
        settled = changed & ~moving
        if settled.any():
            np.copyto(table, glance, where=(widened(settled) & ~moving)[..., None])
            self._table, self._settled_at = table, np.where(settled, now, self._settled_at)
            self._unknown &= moving
        self.is_busy = bool(moving.any())
        return Moment(frame, glance, now, settled, moving, self._settled_at)

    def _note_movement(self, glance: Array, now: float) -> None:
        if is_alike(glance, self._previous):
            return
        moved = differing(glance, in_light_of(self._previous, glance))
        if not 1 / NEW_LIGHT < brightness(glance) / self._brightness < NEW_LIGHT:
            # What was unsure may be plain in the new light, and the reverse.
            self._brightness = brightness(glance)
            self._unknown[:] = moved[:] = True
        if moved.any():
            self._previous, self.is_busy = glance, True
            self._moved_at = np.where(widened(moved), now, self._moved_at)
