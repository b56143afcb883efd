"""Feeds drawn frames to a watcher, four a second."""

from table_assistant.vision.watcher import Watcher
from table_assistant.vision.watching.motion import SETTLE_SECONDS
from tests.vision.tables import reader

TICK = 0.25
SETTLED = round(SETTLE_SECONDS / TICK) + 1  # frames


class Stream:
    def __init__(self, first, cards=False, reading_with=None):
        self.watcher, self.now, self.cards = Watcher(reading_with or reader()), 0.0, cards
        self.first = self.rest(first)[-1]

    def show(self, frames):
        readings = []
        for picture in frames:
            self.now += TICK
            readings.append(self.watcher.feed(picture, self.now, cards=self.cards))
        return [reading for reading in readings if reading]

    def rest(self, picture):
        """The readings of a table that is left alone until nothing is unread."""
        readings = self.show([picture])
        for _ in range(20):
            if not self.watcher.is_busy:
                return readings
            readings += self.show([picture])
        raise AssertionError("the watcher is still busy with a still table")
