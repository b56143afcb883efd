"""Keeps the board's reading up to date, and says which spaces a hand hides."""

from itertools import compress

import cv2
import numpy as np

from table_assistant.core.reading import Reading
from table_assistant.vision.arrays import Array, disc
from table_assistant.vision.board.spaces import NO_VERDICTS, SpaceVerdicts
from table_assistant.vision.reader import BoardReading, Reader, with_verdicts
from table_assistant.vision.watching.motion import INSTANT, PATIENCE_SECONDS, FrameMotion
from table_assistant.vision.watching.occlusion import STILL_HAND_SECONDS
from table_assistant.vision.watching.thumbnails import (
    CellGrid,
    changed_cells,
    components,
    dilated,
    joined_to,
    match_lighting,
)

GRACE_SECONDS = 0.5  # that a change waits for a hand to leave the spaces, which saves a second reading
REFRESH_SECONDS = 1.0  # between readings that only say that some empty spaces are in view again

IN_DOUBT = 0.25  # of the spaces under an arm; under a new light or a bumped board, fewer are


class BoardWatch:
    """Reads the board again whenever a part of it has changed and come to rest."""

    def __init__(self, reader: Reader, grid: CellGrid) -> None:
        self.latest = BoardReading(Reading())
        self.reading = Reading()  # as last given
        self._reader, self._grid = reader, grid
        # A board that has not been found may turn up anywhere.
        self._watched = np.ones(grid.shape, bool)
        self._unread = np.zeros(grid.shape, bool)
        self._unread_since: float | None = None
        self._published_at = 0.0
        self._is_lost = False
        self._arms = ArmFinder()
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

    def update(self, motion: FrameMotion) -> Reading | None:
        """Takes in one frame's motion, and returns a reading if there is a new one."""
        self._unread |= motion.settled & self._watched
        if not self.is_busy:
            return None
        hidden = self._near(motion.moving)
        if not (self._unread & ~hidden).any():
            self._unread_since = None
            return self._uncover(motion, hidden)
        if self._unread_since is None:
            self._unread_since = motion.now
        waited = motion.now - self._unread_since + INSTANT
        in_the_way = self._spaces_in(hidden) if self.latest.pose else hidden.any()
        # The search for a board that was lost is slow, and a hand may be why it was lost.
        if in_the_way and waited < (PATIENCE_SECONDS if self._is_lost else GRACE_SECONDS):
            return None
        self._unread_since = None
        return self._read(motion)

    def _read(self, motion: FrameMotion) -> Reading:
        """Reads the board. Spaces under a moving hand are reported unsure, and their verdicts are kept."""
        before, self.latest = self.latest, self._reader.read_board(motion.frame, self.latest.pose)
        self._is_lost = self.latest.pose is None
        has_moved = self.latest.pose is not before.pose
        if has_moved:
            self._locate()
        hidden = self._near(motion.moving)
        under_hand = self._spaces_in(hidden)
        seen = self.latest.verdicts
        if self.latest.pose:
            is_unsure = np.isin(list(self.latest.reading.centers), list(seen.unsure))
            seen = seen.hiding(
                self._spaces_in(self._arms.over(motion, self._centers, is_unsure, self._reach))
            )
        if has_moved:
            self._unread = motion.moving & self._watched
        else:
            seen = seen.hiding(self._under_resting_hand(seen)).with_spaces_of(self._known, under_hand)
            self._unread &= hidden
        self._known = seen
        return self._publish(motion, under_hand)

    def _locate(self) -> None:
        """Notes which cells the board and its spaces now lie in."""
        pose, board = self.latest.pose, self._reader.profile.board
        self._centers = self._grid.at(list(self.latest.reading.centers.values()))
        self._watched = self._grid.under([pose.outline]) if pose else np.ones(self._grid.shape, bool)
        if pose and board:
            self._reach = int(board.layout.space_width * pose.zoom / 2 / self._grid.cell)

    def _under_resting_hand(self, seen: SpaceVerdicts) -> frozenset[str]:
        """The spaces whose piece seems gone, but which are joined to a hidden part of the board.

        A finger can pass for a shadow on an empty space. The hand that it is joined to cannot.
        """
        gone = self._known.pieces.keys() - seen.pieces.keys()
        if not gone or not seen.hidden:
            return frozenset()
        covered = np.zeros(self._grid.shape, bool)
        is_hidden = [space in seen.hidden for space in self.latest.reading.centers]
        covered[self._centers[0][is_hidden], self._centers[1][is_hidden]] = True
        return self._spaces_in(joined_to(covered, self._unread)) & gone

    def _uncover(self, motion: FrameMotion, hidden: Array) -> Reading | None:
        """Reports spaces as in view again, without reading them, if they look as before a hand passed."""
        under_hand = self._under_hand & self._spaces_in(hidden)
        cleared = self._under_hand - under_hand
        is_due = not under_hand or motion.now - self._published_at + INSTANT >= REFRESH_SECONDS
        if cleared and (is_due or not cleared.isdisjoint(self._known.pieces)):
            return self._publish(motion, under_hand)
        return None

    def _publish(self, motion: FrameMotion, under_hand: frozenset[str]) -> Reading:
        self._under_hand, self._published_at = under_hand, motion.now
        self.reading = self.latest.reading
        if self.reading.board:
            self.reading = with_verdicts(self.reading, self._known.hiding(under_hand))
        return self.reading

    def _near(self, cells: Array) -> Array:
        return dilated(cells, self._reach) if self._reach else cells

    def _spaces_in(self, cells: Array) -> frozenset[str]:
        return frozenset(compress(self.latest.reading.centers, cells[self._centers].tolist()))


class ArmFinder:
    """Finds arms at rest over the board: what came in from the edge of the view, and is still joined to it.

    One frame cannot tell skin from wood, or a sleeve and its shadow from a crowd of dark pieces.
    """

    def __init__(self) -> None:
        self._table: Array | None = None  # each cell as it was last seen with no arm on it

    def over(self, motion: FrameMotion, centers: tuple[Array, Array], is_unsure: Array, reach: int) -> Array:
        """A mask of the cells under arms. `centers` are the spaces' cells, and `reach` their radius."""
        thumbnail = motion.thumbnail
        table = match_lighting(thumbnail if self._table is None else self._table, thumbnail)
        # Skin may match the board here and there.
        changed = _morphed(changed_cells(thumbnail, table), cv2.MORPH_CLOSE, reach)
        edge = np.ones_like(changed)
        edge[1:-1, 1:-1] = False
        arms, unsettled = np.zeros_like(changed), motion.moving.copy()
        for patch in components(joined_to(edge, changed)):
            # A piece that lies beside an arm is no part of it.
            body = dilated(_morphed(patch, cv2.MORPH_OPEN, reach), reach) & dilated(patch)
            under = body[centers]
            moved_lately = motion.now - motion.settled_at[patch].max() < STILL_HAND_SECONDS
            if moved_lately and is_unsure[under].sum() >= IN_DOUBT * under.sum():
                arms |= body
                unsettled |= dilated(patch)
        self._table = np.where(unsettled[..., None], table, thumbnail)
        return arms


def _morphed(cells: Array, operation: int, reach: int) -> Array:
    return cv2.morphologyEx(cells.view(np.uint8), operation, disc(2 * max(reach, 1) + 1)).view(bool)
