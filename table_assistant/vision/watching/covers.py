"""Tells what covers the table, such as a hand or a mug, from cards that were laid or taken away.

Colour cannot tell, since skin is the colour of many tables. A cover is a change that neither cards nor
light account for, with an outline that was not there before.
"""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from table_assistant.vision.arrays import Array, box, grey
from table_assistant.vision.watching.glance import contrast, narrowed, patches_of, reaches_edge, widened
from table_assistant.vision.watching.motion import INSTANT, Moment

# Areas, in cards.
SMALLEST_COVER = 0.25
LARGEST_OBJECT = 6.0  # with its shadow; what is larger counts as an arm, even away from the edge of the view
LARGEST_BLANK = 1.0  # no card is plain over a larger area
LARGEST_HEAP = 2.5  # of cards that could not be made out
PLAIN = 0.22  # contrast, as a share of the cell's brightness
PRINTED = 8  # spots like a taught card's, to a card's area
SHARPER = 1.5  # times as much contrast is gained along a new outline as is lost
FAINTEST_OUTLINE = 0.02  # contrast gained, as a share of the brightness
SHORTEST_OUTLINE = 8  # cells off the board, which then speak for the whole outline
SHADE, SHADE_TINT = 0.5, 1.04  # the darkest shadow, and how unevenly it may dim the three colours
SAME_GRAIN = 0.8  # a correlation
LIFELESS_SECONDS = 30.0  # no arm keeps still for so long; a box or a patch of sun does


@dataclass(frozen=True, eq=False)
class EarlierView:
    """The table as it was last read, with masks of its glance."""

    glance: Array  # in the present light
    cards: Array
    loose_print: Array  # cards that could not be made out
    board: Array
    card_area: float  # of one card, in cells


@dataclass(frozen=True, eq=False)
class Covers:
    cells: Array
    arms: Array  # those of the cells that belong to something of an arm's reach
    has_hand: bool  # an arm that has moved lately


class CoverFinder:
    def __init__(self, moment: Moment, earlier: EarlierView) -> None:
        self._moment, self._earlier = moment, earlier

    def is_plainly_a_hand(self, change: Array) -> bool:
        """A quick test that spares a search for cards: skin and most sleeves have no print."""
        new = change & ~self._earlier.cards
        if self._area(new) < LARGEST_BLANK or not reaches_edge(change):
            return False
        plain = new & (self._contrast < PLAIN * grey(self._moment.glance)) & ~self._light
        return any(
            self._area(patch) > LARGEST_BLANK
            and self._is_alive(patch)
            and self._has_come(patch, change, self._earlier.cards)
            for patch in patches_of(plain)
        )

    def find(self, change: Array, cards: Array, bare: Array, spots: tuple[Array, Array]) -> Covers:
        """The covers in one connected change, given the cells of cards, bare board and loose print."""
        cells, arms, has_hand = np.zeros_like(change), np.zeros_like(change), False
        rest = widened(narrowed(change & ~cards & ~bare))
        # Cards that were taken away leave a change that lies nearly all where they lay.
        beyond_cards = rest & ~self._earlier.cards
        for patch in patches_of(rest) if self._area(beyond_cards) >= SMALLEST_COVER else ():
            solid = patch & ~self._light
            area = self._area(solid)
            is_print = area < LARGEST_HEAP and np.count_nonzero(patch[spots]) > PRINTED * area
            if is_print or self._area(solid & beyond_cards) < SMALLEST_COVER:
                continue
            if self._has_come(patch, change, cards | self._earlier.cards):
                cells |= patch
                if area > LARGEST_OBJECT or reaches_edge(change):
                    arms |= solid
                    has_hand |= self._is_alive(patch)
        return Covers(cells, arms, has_hand)

    def _has_come(self, patch: Array, change: Array, cards: Array) -> bool:
        """Whether its outline is new, rather than gone. Over print there are edges either way."""
        rim = widened(patch) & ~narrowed(change) & ~widened(cards | self._earlier.loose_print)
        if np.count_nonzero(rim & ~self._earlier.board) >= SHORTEST_OUTLINE:
            rim &= ~self._earlier.board
        gained = (self._contrast - contrast(self._earlier.glance))[rim]
        gain, loss = gained[gained > 0].sum(), -gained[gained < 0].sum()
        return bool(gain > max(SHARPER * loss, FAINTEST_OUTLINE * grey(self._moment.glance)[rim].sum()))

    @cached_property
    def _contrast(self) -> Array:
        return contrast(self._moment.glance)

    @cached_property
    def _light(self) -> Array:
        """Where only the light has changed: all colours are dimmed alike, or the grain still shows."""
        now, then = self._moment.glance, self._earlier.glance
        blue, green, red = cv2.split(now / then)
        least, most = cv2.min(cv2.min(blue, green), red), cv2.max(cv2.max(blue, green), red)
        is_shade = (least > SHADE) & (most < 1) & (most < SHADE_TINT * least)
        one, other = _grain(now), _grain(then)
        is_same = box(one * other, 3) > SAME_GRAIN * np.sqrt(box(one * one, 3) * box(other * other, 3) + 1e-9)
        return np.asarray(is_shade | widened(narrowed(is_same)))

    def _area(self, cells: Array) -> float:
        return float(np.count_nonzero(cells) / self._earlier.card_area)

    def _is_alive(self, patch: Array) -> bool:
        return bool(self._moment.now - self._moment.settled_at[patch].max() + INSTANT < LIFELESS_SECONDS)


def _grain(glance: Array) -> Array:
    level = cv2.log(grey(glance))
    return np.asarray(level - box(level, 3))
