"""Tells what covers the table, such as a hand or a mug, from cards that were laid or taken away.

Colour cannot tell, since skin is the colour of many tables. A cover is a change that no card accounts
for, with an outline that was not there before.
"""

from dataclasses import dataclass

import numpy as np

from table_assistant.vision.arrays import Array
from table_assistant.vision.watching.glance import contrast, narrowed, patches_of, widened
from table_assistant.vision.watching.motion import Moment

# Areas, in cards.
SMALLEST_COVER = 0.25
LARGEST_OBJECT = 2.5  # what is larger counts as an arm, even if it does not reach the edge of the view
PRINTED = 8  # spots like a taught card's, to a card's area: so many are cards that could not be made out
SHARPER, FAINTEST_OUTLINE = 1.6, 6.0  # times, and grey levels
LEAST_OUTLINE = 0.2  # share of a patch's rim
LIFELESS_SECONDS = 60.0  # no arm keeps still for so long; a box or a rulebook does


@dataclass(frozen=True, eq=False)
class Covers:
    cells: Array
    has_hand: bool


def find_covers(
    moment: Moment,
    before: Array,
    change: Array,
    explained: Array,
    spots: tuple[Array, Array],
    card_area: float,
) -> Covers:
    """The covers within one connected change since the glance `before`, which is in this moment's light.

    `explained` marks cards and bare board, `spots` are the cells of loose print, `card_area` is in cells.
    """
    cells, has_hand = np.zeros_like(change), False
    rest = widened(narrowed(change & ~explained))
    if np.count_nonzero(rest) < SMALLEST_COVER * card_area:
        return Covers(cells, has_hand)
    now, then = contrast(moment.glance), contrast(before)
    gained, lost = now > SHARPER * then + FAINTEST_OUTLINE, then > SHARPER * now + FAINTEST_OUTLINE
    outline = change & ~narrowed(narrowed(change))
    reaches_in = change[[0, -1]].any() or change[:, [0, -1]].any()
    for patch in patches_of(rest):
        area, rim = np.count_nonzero(patch) / card_area, patch & outline
        has_come = np.count_nonzero(gained & rim) > max(
            2 * np.count_nonzero(lost & rim), LEAST_OUTLINE * np.count_nonzero(rim)
        )
        is_print = area < LARGEST_OBJECT and np.count_nonzero(patch[spots]) > PRINTED * area
        if area >= SMALLEST_COVER and has_come and not is_print:
            cells |= patch
            is_alive = moment.now - moment.moved_at[narrowed(patch)].max() < LIFELESS_SECONDS
            has_hand |= bool(is_alive and (reaches_in or area > LARGEST_OBJECT))
    return Covers(cells, has_hand)
