"""Keeps the board's reading up to date, and says which spaces a hand hides."""

from itertools import compress

import numpy as np

from table_assistant.core.reading import Reading
from table_assistant.vision.arrays import Array
from table_assistant.vision.board.spaces import NO_VERDICTS, Verdicts
from table_assistant.vision.reader import BoardReading, Reader, with_verdicts
from table_assistant.vision.watching.arms import Arms
from table_assistant.vision.watching.glance import GlanceCells, joined_to, widened
from table_assistant.vision.watching.motion import INSTANT, PATIENCE_SECONDS, Moment

GRACE_SECONDS = 0.5  # that a change waits for a hand to leave the spaces, which saves a second reading
REFRESH_SECONDS = 1.0  # between readings that only say that some empty spaces are in view again


class BoardWatch:
    def __init__(self, reader: Reader, grid: GlanceCells) -> None:
        self.latest = BoardReading(Reading())
        self.reading = Reading()  # as last given
        self._reader, self._grid = reader, grid
        # A board that has not been found may turn up anywhere.
        self._watched = np.ones(grid.shape, bool)
        self._unread = np.zeros(grid.shape, bool)
        self._unread_since: float | None = None
        self._given_at = 0.0
        self._is_lost = False
        self._arms = Arms()
        self._known = NO_VERDICTS  # each space as last seen with no hand on it
        self._under_hand: frozenset[str] = frozenset()  # in the reading last given
        self._centers = grid.at([])
        self._reach = 0  # cells from a space's centre to its rim

    @property
    def is_busy(self) -> bool:
        return bool(self._under_hand or self._unread.any())

    @property
    def unread(self) -> Array:
        """The cells of a board in view that have changed since `latest`."""
        return self._unread if self.latest.pose else np.zeros_like(self._unread)

    def update(self, moment: Moment) -> Reading | None:
        self._unread |= moment.settled & self._watched
        if not self.is_busy:
            return None
        hidden = self._near(moment.moving)
        if not (self._unread & ~hidden).any():
            self._unread_since = None
            return self._uncover(moment, hidden)
        if self._unread_since is None:
            self._unread_since = moment.now
        waited = moment.now - self._unread_since + INSTANT
        in_the_way = self._spaces_in(hidden) if self.latest.pose else hidden.any()
        # The search for a board that was lost is slow, and a hand may be why it was lost.
        if in_the_way and waited < (PATIENCE_SECONDS if self._is_lost else GRACE_SECONDS):
            return None
        self._unread_since = None
        return self._read(moment)

    def _read(self, moment: Moment) -> Reading:
        before, self.latest = self.latest, self._reader.look(moment.frame, self.latest.pose)
        self._is_lost = self.latest.pose is None
        has_moved = self.latest.pose is not before.pose
        if has_moved:
            self._locate()
        hidden = self._near(moment.moving)
        under_hand = self._spaces_in(hidden)
        seen = self.latest.verdicts
        if self.latest.pose:
            is_unsure = np.isin(list(self.latest.reading.centers), list(seen.unsure))
            seen = seen.hiding(
                self._spaces_in(self._arms.over(moment, self._centers, is_unsure, self._reach))
            )
        if has_moved:
            self._unread = moment.moving & self._watched
        else:
            seen = seen.hiding(self._under_resting_hand(seen)).with_spaces_of(self._known, under_hand)
            self._unread &= hidden
        self._known = seen
        return self._give(moment, under_hand)

    def _locate(self) -> None:
        pose, board = self.latest.pose, self._reader.profile.board
        self._centers = self._grid.at(list(self.latest.reading.centers.values()))
        self._watched = self._grid.under([pose.outline]) if pose else np.ones(self._grid.shape, bool)
        if pose and board:
            self._reach = int(board.layout.space_width * pose.zoom / 2 / self._grid.cell)

    def _under_resting_hand(self, seen: Verdicts) -> frozenset[str]:
        """A finger can pass for a shadow on an empty space. The hand that it is joined to cannot."""
        gone = self._known.pieces.keys() - seen.pieces.keys()
        if not gone or not seen.hidden:
            return frozenset()
        covered = np.zeros(self._grid.shape, bool)
        is_hidden = [space in seen.hidden for space in self.latest.reading.centers]
        covered[self._centers[0][is_hidden], self._centers[1][is_hidden]] = True
        return self._spaces_in(joined_to(covered, self._unread)) & gone

    def _uncover(self, moment: Moment, hidden: Array) -> Reading | None:
        """Spaces that look as they did before a hand passed need no new reading."""
        under_hand = self._under_hand & self._spaces_in(hidden)
        cleared = self._under_hand - under_hand
        is_due = not under_hand or moment.now - self._given_at + INSTANT >= REFRESH_SECONDS
        if cleared and (is_due or not cleared.isdisjoint(self._known.pieces)):
            return self._give(moment, under_hand)
        return None

    def _give(self, moment: Moment, under_hand: frozenset[str]) -> Reading:
        self._under_hand, self._given_at = under_hand, moment.now
        self.reading = self.latest.reading
        if self.reading.board:
            self.reading = with_verdicts(self.reading, self._known.hiding(under_hand))
        return self.reading

    def _near(self, cells: Array) -> Array:
        return widened(cells, self._reach) if self._reach else cells

    def _spaces_in(self, cells: Array) -> frozenset[str]:
        return frozenset(compress(self.latest.reading.centers, cells[self._centers].tolist()))
