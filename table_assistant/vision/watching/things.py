"""Keeps up with what is laid on the table and taken from it, with no card taught."""

import math

import numpy as np

from table_assistant.core.names import bid_of
from table_assistant.core.reading import Things
from table_assistant.vision.arrays import Array, moved
from table_assistant.vision.board.pose import Pose
from table_assistant.vision.cards.looks import Looks
from table_assistant.vision.reader import BoardReading
from table_assistant.vision.watching.covers import LIFELESS_SECONDS
from table_assistant.vision.watching.glance import GlanceCells, differing, joined_to, patches_of, widened
from table_assistant.vision.watching.layers import Layer, Layers
from table_assistant.vision.watching.motion import Moment
from table_assistant.vision.watching.sorting import Role, Sorter, longest_side

PUSHED = 1.0  # pixels of the layers' picture


class ThingWatch:
    """It begins as the board is first seen, and takes all that lies there then for the bare table."""

    def __init__(self, looks: Looks, grid: GlanceCells, moment: Moment, pose: Pose) -> None:
        self._grid = grid
        self._layers = Layers(moment.frame, moment.glance, longest_side(pose.outline))
        self._sorter = Sorter(self._layers, looks, moved(pose.outline, self._layers.from_frame))
        self.things: Things = self._sorter.things
        self._pose: Pose | None = None
        self._unread = np.zeros(grid.shape, bool)
        self._postponed = np.zeros(grid.shape, bool)  # what may be a hand
        self._retry_at = math.inf

    def update(self, moment: Moment, board: BoardReading) -> bool:
        """Whether `things` has changed. What moves in the moment includes all of the board that is unread."""
        self._unread |= moment.settled
        if moment.now >= self._retry_at:
            self._unread, self._retry_at = self._unread | self._postponed, math.inf
        due, before = self._unread & ~moment.moving, self.things
        if board.pose and board.pose is not self._pose:
            self._follow_board(moment, board, board.pose)
        if board.pose and due.any():
            self._unread &= moment.moving
            self._look(moment, due)
            self.things = self._sorter.things
        return self.things != before

    def _look(self, moment: Moment, due: Array) -> None:
        layers, sorter = self._layers, self._sorter
        glance = layers.relit(moment.glance)
        changed = differing(glance, layers.glance)
        self._postponed &= changed
        young = moment.now - moment.settled_at < LIFELESS_SECONDS  # no arm keeps still for longer
        paired = [
            n for thing in sorter.lying if thing.role in (Role.BACKS, Role.FACES) for n in thing.numbers
        ]
        lying = [self._cells(thing.hull) for thing in sorter.lying]
        came: list[Layer] = []
        went: set[int] = set()
        for patch in patches_of(joined_to(widened(due), widened(changed))):
            own = patch & changed
            if (own & moment.moving).any():
                self._unread |= own & moment.moving
                continue
            # What is touched is looked at whole, since it may have been nudged.
            touched = np.any([own, *(cells for cells in lying if (cells & own).any())], axis=0)
            whole = (patch | (widened(np.asarray(touched)) & ~changed)) & ~moment.moving
            change = layers.read(moment.frame, whole, young, sorter.card, paired)
            taken_in = patch & ~change.arms
            layers.glance[taken_in] = glance[taken_in]
            self._postponed = (self._postponed & ~patch) | change.arms
            came, went = came + change.came, went | change.went
        if self._postponed.any():
            self._retry_at = min(self._retry_at, moment.now + LIFELESS_SECONDS)
        sorter.sort([layer for layer in came if layer.number not in went], went, moment.frame)

    def _follow_board(self, moment: Moment, board: BoardReading, pose: Pose) -> None:
        layers, sorter, was = self._layers, self._sorter, self._sorter.board
        self._pose, sorter.board = pose, moved(pose.outline, layers.from_frame)
        tracks = [at for space, at in board.reading.centers.items() if not bid_of(space)]
        sorter.tracks = moved(tracks, layers.from_frame)
        if np.abs(sorter.board - was).max() > PUSHED:
            layers.move(moment.frame, was, sorter.board)
            cells = widened(self._cells(was) | self._cells(sorter.board)) & ~moment.moving
            layers.glance[cells] = layers.relit(moment.glance)[cells]

    def _cells(self, outline: Array) -> Array:
        return self._grid.under([moved(outline, np.linalg.inv(self._layers.from_frame))])
