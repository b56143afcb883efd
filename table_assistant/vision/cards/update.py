"""Searches only the part of a frame that has changed, given the cards that lay there before."""

import math
import statistics
from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import cv2
import numpy as np

from table_assistant.core.geometry import Polygon
from table_assistant.core.reading import SeenCard
from table_assistant.vision.arrays import Array, halved, shifting, size_of, transformed
from table_assistant.vision.cards.deck import Deck
from table_assistant.vision.cards.faces import local_contrast
from table_assistant.vision.cards.find import run_search, seen_card, taught_sizes
from table_assistant.vision.cards.poses import CardPose, Floats, Pyramid, Quad, quad_size, shared_area
from table_assistant.vision.cards.search import LEAST_VISIBLE, FoundCard, Search
from table_assistant.vision.cards.search_area import Backdrop, SearchArea
from table_assistant.vision.lesson import Image

REACH = 2  # half-size pixels: so short that a card laid on one end does not alter the other end
SMALLEST_PART = 0.06  # of a card, that can be recognised
NO_PRINT = 0.02  # mean squared local contrast, below which a place has no print to compare
ALTERED = 0.3  # squared difference, as a share of the print on both pictures
_PLACE = (5, 5)

MARGIN = 0.6  # card sizes round a change, for the part of a card that looks like what it covers
CARDS_ACROSS = 12  # the frame's longer side, in card sizes, until one has been seen
NEWLY_VISIBLE = 0.08  # of a card; more, and whatever lay on it has gone or is still to be found
UNALTERED, MOSTLY_UNALTERED = 0.0, 0.4  # shares of a card's print
SAME_PLACE = 0.85  # overlap
UNMOVED = 0.03  # card sizes
_STEPS = np.linspace(0.15, 0.85, 6)
# A grid of places inside a card, as weights of its four corners.
_INNER_PLACES = np.array(
    [((1 - x) * (1 - y), x * (1 - y), x * y, (1 - x) * y) for x in _STEPS for y in _STEPS]
)


@dataclass(frozen=True, eq=False)
class KnownCard:
    """A card that was found in an earlier frame, with what is needed to see that it is still there."""

    seen: SeenCard
    pose: CardPose
    quad: Quad
    detail: Floats  # its local contrast when it was found, at half size
    visible: Floats  # 1 where no other card lay on it

    @cached_property
    def size(self) -> float:
        return quad_size(self.quad)


def detail_at(pyramid: Pyramid, pose: CardPose) -> Floats:
    """The local contrast of a card at this pose, at half size."""
    return local_contrast(pyramid.cut(pose, 0.5), REACH)


def altered_share(card: KnownCard, detail: Floats, visible: Floats) -> float | None:
    """How much of the print that showed both then and now is different; None when too little did."""
    part = cv2.erode(halved(card.visible * visible), np.ones((3, 3), np.uint8)) > 0.9
    if part.mean() < SMALLEST_PART:
        return None
    then, now = card.detail * part, detail * part
    energy = cv2.blur(then * then + now * now, _PLACE)
    altered = cv2.blur((then - now) ** 2, _PLACE) > ALTERED * (energy + NO_PRINT)
    printed = np.count_nonzero((energy > NO_PRINT) & part)
    return np.count_nonzero(altered & part) / printed if printed else None


@dataclass(frozen=True, eq=False)
class Update:
    """The result of searching one changed part of the frame."""

    found: list[KnownCard]  # new, or read afresh
    kept: list[KnownCard]
    checked: list[KnownCard]  # those of the kept that lie in the change, and were seen to be the same
    missing: list[KnownCard]  # gone, or covered
    loose_keypoints: Array  # places of print that is on no card

    def cards_but(self, held: Sequence[KnownCard]) -> list[KnownCard]:
        """All the cards now known, without those that a hand holds."""
        return [*(card for card in self.found if card not in held), *self.kept]


def usual_size(deck: Deck, frame: Image, known: Sequence[KnownCard]) -> float:
    """The size that a card probably has in this frame."""
    side = max(frame.shape[:2])
    sizes = [card.size for card in known if card.seen.name] or taught_sizes(deck, side, None)
    return statistics.median(sizes or [side / CARDS_ACROSS])


def search_again(
    deck: Deck,
    frame: Image,
    area: Polygon | None,
    backdrop: Backdrop | None,
    known: Sequence[KnownCard],
    change: Array,
) -> Generator[None, None, Update]:
    """Searches where `change` is set, which is a small mask that spans the frame.

    It yields after each step of the work, and returns the result.
    """
    touched = _touched(frame, known, change)
    left, top, right, bottom = _window(frame, change, touched, usual_size(deck, frame, known))
    to_window = shifting(-left, -top)
    table = SearchArea(frame, area, backdrop, window=(left, top, right, bottom))
    table.look_only_at(change, [to_window @ card.pose for card in touched])
    corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom)], float)
    nearby = [card for card in known if card in touched or shared_area(card.quad, corners) > 0]
    earlier = _KnownCards(table, to_window, nearby, touched)
    search = Search(deck, table, earlier.accept_unaltered)
    search.sizes += [card.size for card in known if card.seen.name]
    earlier.accept_unaltered()
    yield from run_search(deck, table, search, backdrop)

    back = np.linalg.inv(to_window)
    found = [_known(card, table, back) for card in search.cards if table.in_area(card.quad)]
    found, missing = earlier.settle(found)
    checked = [card for card in earlier.same.values() if table.in_area(transformed(card.quad, to_window))]
    keypoints = search.loose_keypoints + complex(left, top)
    return Update(
        found,
        kept=[*checked, *(card for card in known if card not in touched)],
        checked=checked,
        missing=missing,
        loose_keypoints=np.column_stack([keypoints.real, keypoints.imag]),
    )


class _KnownCards:
    """Accepts the cards that were known to lie here without naming them again, if they look the same."""

    def __init__(
        self, table: SearchArea, to_window: Array, nearby: list[KnownCard], touched: list[KnownCard]
    ) -> None:
        self.same: dict[KnownCard, KnownCard] = {}  # the touched cards, with what shows of them now
        self._table, self._to_window = table, to_window
        self._waiting = nearby
        self._details = {card: detail_at(table.pyramid, to_window @ card.pose) for card in touched}

    def accept_unaltered(self) -> None:
        """Accepts every known card that is unchanged, from the top of each fan down."""
        count = None
        while count != len(self._waiting):
            count = len(self._waiting)
            self._waiting = [card for card in self._waiting if not self._accept_if_unaltered(card)]

    def _accept_if_unaltered(self, card: KnownCard) -> bool:
        pose = self._to_window @ card.pose
        visible = self._table.visible(pose)
        if (visible > card.visible).mean() > NEWLY_VISIBLE:
            return False
        if card in self._details:
            # A card with no name gets another chance, now that something about it has changed.
            if not card.seen.name or altered_share(card, self._details[card], visible) != UNALTERED:
                return False
            self.same[card] = replace(card, visible=visible * card.visible)
        self._table.take(pose)
        return True

    def settle(self, found: list[KnownCard]) -> tuple[list[KnownCard], list[KnownCard]]:
        """Matches what was found with what was known. Returns the new cards and the missing ones."""
        missing = []
        for card in self._waiting:
            twin = next((new for new in found if _overlap(card, new) > SAME_PLACE), None)
            if card not in self._details:
                if twin and twin.seen.name in (None, card.seen.name):
                    found.remove(twin)
            elif twin and twin.seen.name:
                if twin.seen.name == card.seen.name and _is_unmoved(card, twin):
                    found[found.index(twin)] = replace(twin, seen=card.seen)
            elif self._is_mostly_there(card, twin):
                self.same[card] = card
                found = [new for new in found if new is not twin]
            elif not twin:
                missing.append(card)
        return found, missing

    def _is_mostly_there(self, card: KnownCard, twin: KnownCard | None) -> bool:
        """Whether a card that was not named again still has most of its print.

        A shadow, or a piece put down on it, can keep it from being found.
        """
        visible = card.visible if twin else self._table.visible(self._to_window @ card.pose)
        altered = altered_share(card, self._details[card], visible)
        if altered is None or visible.mean() < LEAST_VISIBLE:
            return False
        if twin and twin.seen.candidates and twin.seen.candidates[0][0] != card.seen.name:
            return altered == UNALTERED
        return altered < MOSTLY_UNALTERED


def _touched(frame: Image, known: Sequence[KnownCard], change: Array) -> list[KnownCard]:
    """The cards that the change reaches well into. Its mask is a little wider than what has changed."""
    if not known:
        return []
    places = _INNER_PLACES @ np.array([card.quad for card in known]) * size_of(change) / size_of(frame)
    columns, rows = np.moveaxis(places.astype(int).clip(0, np.array(size_of(change)) - 1), -1, 0)
    return list(compress(known, change[rows, columns].any(axis=1)))


def _window(frame: Image, change: Array, touched: list[KnownCard], size: float) -> tuple[int, int, int, int]:
    """Left, top, right and bottom of the part of the frame that is searched."""
    x, y, across, down = cv2.boundingRect(change.view(np.uint8))
    box = np.array([(x, y), (x + across, y + down)]) * size_of(frame) / size_of(change)
    points = np.vstack([box, *(card.quad for card in touched)])
    left, top = np.maximum(points.min(axis=0) - MARGIN * size, 0).astype(int).tolist()
    right, bottom = np.minimum(points.max(axis=0) + MARGIN * size, size_of(frame)).astype(int).tolist()
    return left, top, right, bottom


def _known(card: FoundCard, table: SearchArea, to_frame: Array) -> KnownCard:
    quad = transformed(card.quad, to_frame)
    seen = seen_card(replace(card, quad=quad))
    return KnownCard(seen, to_frame @ card.pose, quad, detail_at(table.pyramid, card.pose), card.visible)


def _overlap(one: KnownCard, other: KnownCard) -> float:
    return shared_area(one.quad, other.quad) / max(one.size, other.size) ** 2


def _is_unmoved(one: KnownCard, other: KnownCard) -> bool:
    return math.dist(one.seen.center, other.seen.center) < UNMOVED * one.size
