"""Watches a stream of frames and reads the table each time it has come to rest after a change."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from table_assistant.core.names import price_space
from table_assistant.core.reading import Point, Reading, SeenCard
from table_assistant.vision.arrays import Array
from table_assistant.vision.cards.pairs import with_mates
from table_assistant.vision.glance import (
    NEIGHBOURS,
    cells_under,
    differing,
    glance_at,
    in_light_of,
    is_new_light,
    widened,
)
from table_assistant.vision.lesson import Image
from table_assistant.vision.reader import BoardReading, Reader, with_cards

SETTLE_SECONDS = 0.5  # of stillness before a reading
PATIENCE_SECONDS = 2.5  # that a change which has come to rest waits for movement elsewhere to end
SMALLEST_CARD_CHANGE = 6  # cells of the nine round one; less is a blinking light or a crumb


@dataclass(frozen=True, eq=False)
class _Zone:
    """A part of the view, as it was when it was last read."""

    glance: Array
    cells: Array
    unread: Array  # cells that were moving at the time

    def changes(self, glance: Array) -> Array:
        if is_new_light(glance, self.glance):
            return self.cells
        return np.asarray((differing(glance, in_light_of(self.glance, glance)) | self.unread) & self.cells)


class Watcher:
    """Holds no thread and no clock: `now` is the caller's, in seconds."""

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.frame: Image | None = None  # the last one read
        self._shape: tuple[int, ...] = ()
        self._resting: Array = np.empty(0)  # the glance in which something last moved
        self._moved_at: Array = np.empty(0)
        self._forget()

    def _forget(self) -> None:
        self._board_reading = BoardReading(Reading())
        self._cards: tuple[SeenCard, ...] = ()
        self._board_zone: _Zone | None = None
        self._card_zone: _Zone | None = None
        self._gave_cards = False  # in the last reading, and they have been wanted ever since
        self._waiting_since: float | None = None

    def feed(self, frame: Image, now: float, *, cards: bool) -> Reading | None:
        glance = glance_at(frame)
        restless = self._restless(frame, glance, now)
        self._gave_cards &= cards
        if not self._has_news(glance, ~restless, cards):
            self._waiting_since = None
            return None
        if self._waiting_since is None:
            self._waiting_since = now
        if (restless & self._watched(cards)).any() and now - self._waiting_since < PATIENCE_SECONDS:
            return None
        self._waiting_since, self._gave_cards, self.frame = None, cards, frame
        return self._read(frame, glance, restless, cards)

    def _restless(self, frame: Image, glance: Array, now: float) -> Array:
        """The cells that have moved lately."""
        if frame.shape != self._shape:
            self._shape, self._resting = frame.shape, glance
            self._moved_at = np.full(glance.shape[:2], float(now))
            self._forget()
        self._resting = in_light_of(self._resting, glance)
        moving = differing(glance, self._resting)
        if moving.any():
            self._resting = glance
            self._moved_at[widened(moving)] = now
        return np.asarray(self._moved_at > now - SETTLE_SECONDS + 1e-6)

    def _watched(self, cards: bool) -> Array | bool:
        if self._board_zone is None or not cards:
            return self._board_zone.cells if self._board_zone else True
        return np.asarray(self._board_zone.cells | self._card_cells(self._board_zone.glance))

    def _has_news(self, glance: Array, at_rest: Array, cards: bool) -> bool:
        if self._board_zone is None or (cards and not self._gave_cards):
            return True
        if (self._board_zone.changes(glance) & at_rest).any():
            return True
        return cards and self._cards_changed(glance, at_rest)

    def _cards_changed(self, glance: Array, among: Array | bool = True) -> bool:
        if self._card_zone is None:
            return True
        changes = (self._card_zone.changes(glance) & among).astype(np.uint8)
        return bool(changes.any() and cv2.filter2D(changes, -1, NEIGHBOURS).max() >= SMALLEST_CARD_CHANGE)

    def _card_cells(self, glance: Array) -> Array:
        if self._board_reading.card_area is None or self.frame is None:
            return np.ones(glance.shape[:2], bool)
        return widened(cells_under(np.array(self._board_reading.card_area), self.frame, glance))

    def _read(self, frame: Image, glance: Array, restless: Array, cards: bool) -> Reading:
        before, self._board_reading = self._board_reading, self.reader.look(frame, self._board_reading.pose)
        pose = self._board_reading.pose
        if pose is not before.pose:
            self._card_zone = None
        # A board that was not found may turn up anywhere.
        anywhere = np.full(restless.shape, self.reader.profile.board is not None)
        cells = cells_under(pose.outline, frame, glance) if pose else anywhere
        self._board_zone = _Zone(glance, cells, restless)

        def is_moving(point: Point) -> bool:
            last = np.array(restless.shape) - 1
            row, column = np.clip(np.array(point[::-1]) * restless.shape / frame.shape[:2], 0, last)
            return bool(restless[int(row), int(column)])

        reading = self._board_reading.reading
        if restless.any():
            reading = _doubting(reading, {space for space, at in reading.centers.items() if is_moving(at)})
        if not cards:
            return reading
        if self._cards_changed(glance):
            self._cards = self.reader.cards(frame, self._board_reading)
            # A card that is still moving is in somebody's hand.
            if any(is_moving(card.center) for card in self._cards):
                self._cards = with_mates([card for card in self._cards if not is_moving(card.center)])
            self._card_zone = _Zone(glance, self._card_cells(glance), restless)
        return with_cards(reading, self._cards)


def _doubting(reading: Reading, spaces: set[str]) -> Reading:
    """A piece that is still moving may only be passing through its space."""
    markers = {
        company: None if number and price_space(company, number) in spaces else number
        for company, number in reading.markers.items()
    }
    pieces = {space: piece for space, piece in reading.pieces.items() if space not in spaces}
    return replace(reading, pieces=pieces, unsure=reading.unsure | spaces, markers=markers)
