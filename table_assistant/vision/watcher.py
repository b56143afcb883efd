"""Watches a stream of frames and reads the table each time it has come to rest after a change."""

import cv2
import numpy as np

from table_assistant.reading import Reading
from table_assistant.vision.arrays import Array, grey, halved
from table_assistant.vision.lesson import Image
from table_assistant.vision.reader import Reader, Sight, with_cards

SETTLE_SECONDS = 0.5  # of stillness before a reading
PATIENCE_SECONDS = 3.0  # that a change which has come to rest waits for movement elsewhere
GLANCE_WIDTH = 144  # cells across the picture in which change is looked for
# A cell has changed when it differs by this many grey levels, and by this many times the usual cell.
LEAST_CHANGE, OVER_NOISE = 7.0, 6.0
NEW_LIGHT = 1.4  # a change of brightness that is worth a new reading by itself


class Watcher:
    """Holds no thread and no clock: `now` is the caller's, in seconds."""

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.frame: Image | None = None  # the last one read
        self._sight: Sight | None = None
        self._has_cards = False  # whether they were read, and have been wanted ever since
        self._read = np.empty(0)  # the glance at the frame last read
        self._resting = np.empty(0)  # each cell as it was when it last moved
        self._moved_at = np.empty(0)
        self._waiting_since: float | None = None

    def feed(self, frame: Image, now: float, *, cards: bool) -> Reading | None:
        glance = _glance(frame)
        self._has_cards &= cards
        if glance.shape != self._resting.shape:
            self._resting, self._moved_at = glance, np.full(glance.shape[:2], now)
            self._sight, self._waiting_since = None, now
            return None
        moving = _changed(glance, self._resting)
        self._resting = _in_light_of(self._resting, glance)
        if moving.any():
            self._resting[moving] = glance[moving]
            self._moved_at[cv2.dilate(moving.astype(np.uint8), np.ones((3, 3), np.uint8)) > 0] = now
        restless = now - self._moved_at < SETTLE_SECONDS - 1e-6
        if not self._has_news(glance, restless, cards):
            self._waiting_since = None
            return None
        if self._waiting_since is None:
            self._waiting_since = now
        if restless.any() and now - self._waiting_since < PATIENCE_SECONDS:
            return None
        return self._read_now(frame, glance, restless, cards)

    def _has_news(self, glance: Array, restless: Array, cards: bool) -> bool:
        if self._sight is None or (cards and not self._has_cards):
            return True
        brightness = (cv2.mean(glance)[1] + 5) / (cv2.mean(self._read)[1] + 5)
        if not 1 / NEW_LIGHT < brightness < NEW_LIGHT:
            return True
        return bool((_changed(glance, self._read) & ~restless).any())

    def _read_now(self, frame: Image, glance: Array, restless: Array, cards: bool) -> Reading:
        sight = self.reader.look(frame, self._sight.pose if self._sight else None)
        reading = with_cards(sight.reading, self.reader.cards(frame, sight)) if cards else sight.reading
        self.frame, self._sight, self._read = frame, sight, glance.copy()
        self._has_cards, self._waiting_since = cards, None
        return reading


def _glance(frame: Image) -> Array:
    """A tiny picture, each cell the mean of 64 pixels: reading every pixel would cost too much."""
    rows = max(1, round(GLANCE_WIDTH * frame.shape[0] / frame.shape[1]))
    picked = cv2.resize(frame, (GLANCE_WIDTH * 4, rows * 4))
    return halved(halved(picked)).astype(np.float32)


def _in_light_of(glance: Array, other: Array) -> Array:
    """Flicker and exposure change whole rows alike, and they are no change to the table."""
    ratios = (other[:, ::6] + 4) / (glance[:, ::6] + 4)
    middle = ratios.shape[1] // 2
    return np.asarray((glance + 4) * np.partition(ratios, middle, axis=1)[:, middle : middle + 1] - 4)


def _changed(glance: Array, before: Array) -> Array:
    gap = grey(cv2.absdiff(glance, _in_light_of(before, glance)))
    return np.asarray(gap > max(LEAST_CHANGE, OVER_NOISE * float(np.median(gap[::3, ::3]))))
