"""Tells an occlusion, such as a hand or a mug, from cards that were laid or taken away.

Colour cannot tell, since skin is the colour of many tables. An occlusion is a change that neither cards nor
light account for, with an outline that was not there before.
"""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from table_assistant.vision.arrays import Array, box_blur, edge_strength, grey
from table_assistant.vision.watching.motion import INSTANT, FrameMotion
from table_assistant.vision.watching.thumbnails import components, dilated, eroded, reaches_edge

# Areas, in cards.
SMALLEST_OCCLUSION = 0.25
LARGEST_OBJECT = 6.0  # with its shadow; what is larger counts as an arm, even away from the edge of the view
LARGEST_BLANK = 1.0  # no card is plain over a larger area
LARGEST_HEAP = 2.5  # of cards that could not be made out
PLAIN = 0.22  # contrast, as a share of the cell's brightness
PRINTED = 8  # keypoints like a taught card's, to a card's area
SHARPER = 1.5  # times as much contrast is gained along a new outline as is lost
FAINTEST_OUTLINE = 0.02  # contrast gained, as a share of the brightness
SHORTEST_OUTLINE = 8  # cells off the board, which then speak for the whole outline
SHADE, SHADE_TINT = 0.5, 1.04  # the darkest shadow, and how unevenly it may dim the three colours
SAME_GRAIN = 0.8  # a correlation
STILL_HAND_SECONDS = 30.0  # no arm keeps still for so long; a box or a patch of sun does


@dataclass(frozen=True, eq=False)
class EarlierView:
    """The table as it was last read, with masks of its thumbnail."""

    thumbnail: Array  # in the present light
    cards: Array
    loose_print: Array  # cards that could not be made out
    board: Array
    card_area: float  # of one card, in cells


@dataclass(frozen=True, eq=False)
class Occlusions:
    """What hides the table in one changed patch."""

    cells: Array
    arms: Array  # those of the cells that belong to something of an arm's reach
    has_hand: bool  # an arm that has moved lately


class OcclusionFinder:
    """Finds occlusions by comparing one frame with the table as it was last read."""

    def __init__(self, motion: FrameMotion, earlier: EarlierView) -> None:
        self._moment, self._earlier = motion, earlier

    def is_plainly_a_hand(self, change: Array) -> bool:
        """Whether a change is large, plain and reaches in from the edge, as skin and sleeves do.

        This quick test spares a search for cards.
        """
        new = change & ~self._earlier.cards
        if self._area(new) < LARGEST_BLANK or not reaches_edge(change):
            return False
        plain = new & (self._contrast < PLAIN * grey(self._moment.thumbnail)) & ~self._light
        return any(
            self._area(patch) > LARGEST_BLANK
            and self._moved_lately(patch)
            and self._is_new(patch, change, self._earlier.cards)
            for patch in components(plain)
        )

    def find(self, change: Array, cards: Array, bare: Array, keypoints: tuple[Array, Array]) -> Occlusions:
        """The occlusions in one connected change, given the cells of cards, bare board and loose print."""
        cells, arms, has_hand = np.zeros_like(change), np.zeros_like(change), False
        rest = dilated(eroded(change & ~cards & ~bare))
        # Cards that were taken away leave a change that lies nearly all where they lay.
        beyond_cards = rest & ~self._earlier.cards
        for patch in components(rest) if self._area(beyond_cards) >= SMALLEST_OCCLUSION else ():
            solid = patch & ~self._light
            area = self._area(solid)
            is_print = area < LARGEST_HEAP and np.count_nonzero(patch[keypoints]) > PRINTED * area
            if is_print or self._area(solid & beyond_cards) < SMALLEST_OCCLUSION:
                continue
            if self._is_new(patch, change, cards | self._earlier.cards):
                cells |= patch
                if area > LARGEST_OBJECT or reaches_edge(change):
                    arms |= solid
                    has_hand |= self._moved_lately(patch)
        return Occlusions(cells, arms, has_hand)

    def _is_new(self, patch: Array, change: Array, cards: Array) -> bool:
        """Whether a patch's outline has appeared, not vanished. Edges over print are left out."""
        rim = dilated(patch) & ~eroded(change) & ~dilated(cards | self._earlier.loose_print)
        if np.count_nonzero(rim & ~self._earlier.board) >= SHORTEST_OUTLINE:
            rim &= ~self._earlier.board
        gained = (self._contrast - edge_strength(self._earlier.thumbnail))[rim]
        gain, loss = gained[gained > 0].sum(), -gained[gained < 0].sum()
        return bool(gain > max(SHARPER * loss, FAINTEST_OUTLINE * grey(self._moment.thumbnail)[rim].sum()))

    @cached_property
    def _contrast(self) -> Array:
        return edge_strength(self._moment.thumbnail)

    @cached_property
    def _light(self) -> Array:
        """A mask of where only the light has changed: all colours are dimmed alike, or the grain shows."""
        now, then = self._moment.thumbnail, self._earlier.thumbnail
        blue, green, red = cv2.split(now / then)
        least, most = cv2.min(cv2.min(blue, green), red), cv2.max(cv2.max(blue, green), red)
        is_shade = (least > SHADE) & (most < 1) & (most < SHADE_TINT * least)
        one, other = _grain(now), _grain(then)
        is_same = box_blur(one * other, 3) > SAME_GRAIN * np.sqrt(
            box_blur(one * one, 3) * box_blur(other * other, 3) + 1e-9
        )
        return np.asarray(is_shade | dilated(eroded(is_same)))

    def _area(self, cells: Array) -> float:
        """The area of these cells, in cards."""
        return float(np.count_nonzero(cells) / self._earlier.card_area)

    def _moved_lately(self, patch: Array) -> bool:
        return bool(self._moment.now - self._moment.settled_at[patch].max() + INSTANT < STILL_HAND_SECONDS)


def _grain(thumbnail: Array) -> Array:
    level = cv2.log(grey(thumbnail))
    return np.asarray(level - box_blur(level, 3))
