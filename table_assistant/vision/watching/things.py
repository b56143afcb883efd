"""Keeps up with what is laid on the table and taken from it, with no card taught."""

import math

import numpy as np

from table_assistant.core.names import bid_of
from table_assistant.core.reading import Things
from table_assistant.vision.arrays import Array, transformed
from table_assistant.vision.board.pose import Pose
from table_assistant.vision.cards.learned import KnownFaces
from table_assistant.vision.reader import BoardReading
from table_assistant.vision.watching.layers import Layer, Layers
from table_assistant.vision.watching.motion import FrameMotion
from table_assistant.vision.watching.occlusion import STILL_HAND_SECONDS
from table_assistant.vision.watching.sorting import Role, Sorter, longest_side
from table_assistant.vision.watching.thumbnails import CellGrid, changed_cells, components, dilated, joined_to

PUSHED = 1.0  # pixels of the layers' picture


class ThingWatch:
    """Follows what comes and goes on the table.

    It begins when the board is first seen, and takes all that lies there then for the bare table.
    """

    def __init__(self, known_faces: KnownFaces, grid: CellGrid, motion: FrameMotion, pose: Pose) -> None:
        self._grid = grid
        self._layers = Layers(motion.frame, motion.thumbnail, longest_side(pose.outline))
        self._sorter = Sorter(self._layers, known_faces, transformed(pose.outline, self._layers.from_frame))
        self.things: Things = self._sorter.things
        self._pose: Pose | None = None
        self._unread = np.zeros(grid.shape, bool)
        self._postponed = np.zeros(grid.shape, bool)  # what may be a hand
        self._retry_at = math.inf

    def update(self, motion: FrameMotion, board: BoardReading) -> bool:
        """Takes in one frame's motion, and returns whether `things` has changed.

        The caller marks the board's unread cells as moving.
        """
        self._unread |= motion.settled
        if motion.now >= self._retry_at:
            self._unread, self._retry_at = self._unread | self._postponed, math.inf
        due, before = self._unread & ~motion.moving, self.things
        if board.pose and board.pose is not self._pose:
            self._follow_board(motion, board, board.pose)
        if board.pose and due.any():
            self._unread &= motion.moving
            self._read(motion, due)
            self.things = self._sorter.things
        return self.things != before

    def _read(self, motion: FrameMotion, due: Array) -> None:
        """Works out what came and went in each changed patch that is at rest."""
        layers, sorter = self._layers, self._sorter
        thumbnail = layers.relit(motion.thumbnail)
        changed = changed_cells(thumbnail, layers.thumbnail)
        self._postponed &= changed
        recent = motion.now - motion.settled_at < STILL_HAND_SECONDS  # no arm keeps still for longer
        paired = [
            n for thing in sorter.lying if thing.role in (Role.BACKS, Role.FACES) for n in thing.numbers
        ]
        lying = [self._cells(thing.hull) for thing in sorter.lying]
        came: list[Layer] = []
        went: set[int] = set()
        for patch in components(joined_to(dilated(due), dilated(changed))):
            own = patch & changed
            if (own & motion.moving).any():
                self._unread |= own & motion.moving
                continue
            # What is touched is looked at whole, since it may have been nudged.
            touched = np.any([own, *(cells for cells in lying if (cells & own).any())], axis=0)
            whole = (patch | (dilated(np.asarray(touched)) & ~changed)) & ~motion.moving
            change = layers.read(motion.frame, whole, recent, sorter.card, paired)
            taken_in = patch & ~change.arms
            layers.thumbnail[taken_in] = thumbnail[taken_in]
            self._postponed = (self._postponed & ~patch) | change.arms
            came, went = came + change.came, went | change.went
        if self._postponed.any():
            self._retry_at = min(self._retry_at, motion.now + STILL_HAND_SECONDS)
        sorter.sort([layer for layer in came if layer.number not in went], went, motion.frame)

    def _follow_board(self, motion: FrameMotion, board: BoardReading, pose: Pose) -> None:
        """Notes the board's new pose, and moves what lies on it along with it."""
        layers, sorter, was = self._layers, self._sorter, self._sorter.board
        self._pose, sorter.board = pose, transformed(pose.outline, layers.from_frame)
        tracks = [at for space, at in board.reading.centers.items() if not bid_of(space)]
        sorter.tracks = transformed(tracks, layers.from_frame)
        if np.abs(sorter.board - was).max() > PUSHED:
            layers.move(motion.frame, was, sorter.board)
            cells = dilated(self._cells(was) | self._cells(sorter.board)) & ~motion.moving
            layers.thumbnail[cells] = layers.relit(motion.thumbnail)[cells]

    def _cells(self, outline: Array) -> Array:
        return self._grid.under([transformed(outline, np.linalg.inv(self._layers.from_frame))])
