"""Tells what covers the table, such as a hand or a mug, from cards that were laid or taken away.

Colour cannot tell, since skin is the colour of many tables. A cover is a change that neither cards nor
shade account for, with an outline that was not there before.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from table_assistant.vision.arrays import Array, grey
from table_assistant.vision.watching.glance import contrast, narrowed, patches_of, widened
from table_assistant.vision.watching.motion import Moment

# Areas, in cards.
SMALLEST_COVER = 0.25
LARGEST_OBJECT = 2.5  # what is larger counts as an arm, even if it does not reach the edge of the view
PLAINER_THAN_CARDS = 1.0  # no card is blank over so large an area
PLAIN = 0.22  # contrast, as a share of the cell's brightness
PRINTED = 8  # spots like a taught card's, to a card's area: so many are cards that could not be made out
SHARPER = 1.5  # times as much contrast is gained along a new outline as is lost
FAINTEST_OUTLINE = 0.02  # contrast gained, as a share of the brightness
SHORTEST_OUTLINE = 8  # cells on the bare table, which then speak for the whole outline
SHADE, SHADE_TINT = 0.5, 1.04  # the darkest shadow, and how unevenly it may dim the three colours
LIFELESS_SECONDS = 30.0  # no arm keeps still for so long; a box or a rulebook does


@dataclass(frozen=True, eq=False)
class Covers:
    cells: Array
    has_hand: bool


class CoverFinder:
    """Compares a moment with the glance `before`, in the same light, in which `cards` marks the cards."""

    def __init__(self, moment: Moment, before: Array, cards: Array, board: Array, card_area: float) -> None:
        self._moment, self._before, self._cards = moment, before, cards
        self._board = board
        self._card_area = card_area  # in cells

    def is_plainly_a_hand(self, change: Array) -> bool:
        """A quick test that spares a search for cards: skin and most sleeves have no print."""
        new = change & ~self._cards
        if np.count_nonzero(new) < PLAINER_THAN_CARDS * self._card_area or not _reaches_edge(change):
            return False
        glance = self._moment.glance
        plain = new & (contrast(glance) < PLAIN * grey(glance)) & ~self._shade()
        return any(
            np.count_nonzero(patch) > PLAINER_THAN_CARDS * self._card_area
            and self._is_alive(patch)
            and self._has_come(patch, change, self._cards)
            for patch in patches_of(plain)
        )

    def find(self, change: Array, cards: Array, bare: Array, spots: tuple[Array, Array]) -> Covers:
        """The covers in one connected change, given the cells of cards, bare board and loose print."""
        cells, has_hand = np.zeros_like(change), False
        rest = widened(narrowed(change & ~cards & ~bare))
        if np.count_nonzero(rest & ~self._cards) < SMALLEST_COVER * self._card_area:
            return Covers(cells, has_hand)
        solid, cards = ~self._shade(), cards | self._cards
        for patch in patches_of(rest):
            area = np.count_nonzero(patch & solid) / self._card_area
            is_print = area < LARGEST_OBJECT and np.count_nonzero(patch[spots]) > PRINTED * area
            # Cards that were taken away leave a change that lies nearly all where they lay.
            beyond_cards = np.count_nonzero(patch & solid & ~self._cards) / self._card_area
            if beyond_cards >= SMALLEST_COVER and not is_print and self._has_come(patch, change, cards):
                cells |= patch
                has_hand |= self._is_alive(patch) and bool(area > LARGEST_OBJECT or _reaches_edge(change))
        return Covers(cells, has_hand)

    def _has_come(self, patch: Array, change: Array, cards: Array) -> bool:
        """Whether its outline is new, rather than gone. Over print there are edges either way."""
        rim = widened(patch) & ~narrowed(change) & ~widened(cards)
        if np.count_nonzero(rim & ~self._board) >= SHORTEST_OUTLINE:
            rim &= ~self._board
        if not rim.any():
            return False
        glance = self._moment.glance
        gained = (contrast(glance) - contrast(self._before))[rim]
        gain, loss = gained.clip(min=0).sum(), -gained.clip(max=0).sum()
        return bool(gain > max(SHARPER * loss, FAINTEST_OUTLINE * grey(glance)[rim].sum()))

    def _shade(self) -> Array:
        blue, green, red = cv2.split(self._moment.glance / self._before)
        least, most = cv2.min(cv2.min(blue, green), red), cv2.max(cv2.max(blue, green), red)
        return np.asarray((least > SHADE) & (most < 1) & (most < SHADE_TINT * least))

    def _is_alive(self, patch: Array) -> bool:
        return bool(self._moment.now - self._moment.settled_at[patch].max() < LIFELESS_SECONDS)


def _reaches_edge(cells: Array) -> bool:
    return bool(cells[[0, -1]].any() or cells[:, [0, -1]].any())
