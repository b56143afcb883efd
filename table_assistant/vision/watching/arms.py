"""Arms at rest over the board: what came in from the edge of the view, and is still joined to it.

One frame cannot tell skin from wood, or a sleeve and its shadow from a crowd of dark pieces. Time can.
"""

import cv2
import numpy as np

from table_assistant.vision.arrays import Array, disc
from table_assistant.vision.watching.covers import LIFELESS_SECONDS
from table_assistant.vision.watching.glance import (
    differing,
    in_lamplight_of,
    joined_to,
    patches_of,
    widened,
)
from table_assistant.vision.watching.motion import Moment

IN_DOUBT = 0.25  # of the spaces under an arm; under a new light or a bumped board, fewer are


class Arms:
    def __init__(self) -> None:
        self._table: Array | None = None  # each cell as it was last seen with no arm on it

    def over(self, moment: Moment, centers: tuple[Array, Array], is_unsure: Array, reach: int) -> Array:
        """The cells of arms. `centers` are the spaces' cells, and `reach` the cells to a space's rim."""
        glance = moment.glance
        table = in_lamplight_of(glance if self._table is None else self._table, glance)
        # Skin may match the board here and there.
        changed = _morphed(differing(glance, table), cv2.MORPH_CLOSE, reach)
        edge = np.ones_like(changed)
        edge[1:-1, 1:-1] = False
        arms, unsettled = np.zeros_like(changed), moment.moving.copy()
        for patch in patches_of(joined_to(edge, changed)):
            # A piece that lies beside an arm is no part of it.
            body = widened(_morphed(patch, cv2.MORPH_OPEN, reach), reach) & widened(patch)
            under = body[centers]
            is_alive = moment.now - moment.settled_at[patch].max() < LIFELESS_SECONDS
            if is_alive and is_unsure[under].sum() >= IN_DOUBT * under.sum():
                arms |= body
                unsettled |= widened(patch)
        self._table = np.where(unsettled[..., None], table, glance)
        return arms


def _morphed(cells: Array, operation: int, reach: int) -> Array:
    return cv2.morphologyEx(cells.view(np.uint8), operation, disc(2 * max(reach, 1) + 1)).view(bool)
