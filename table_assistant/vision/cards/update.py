"""Searches the part of a frame that has changed, given the cards that lay there before."""

import math
import statistics
from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from itertools import compress

import cv2
import numpy as np

from table_assistant.vision.arrays import Array, moved, shifting, size_of
from table_assistant.vision.cards import poses
from table_assistant.vision.cards.backdrop import Backdrop
from table_assistant.vision.cards.deck import Deck
from table_assistant.vision.cards.find import run_search, seen_card, taught_sizes
from table_assistant.vision.cards.memory import KnownCard, altered_share, look_of
from table_assistant.vision.cards.search import LEAST_SHOWING, FoundCard, Search
from table_assistant.vision.cards.table import SearchArea
from table_assistant.vision.lesson import Image, Polygon

MARGIN = 0.6  # card sizes round a change, for the part of a card that looks like what it covers
CARDS_ACROSS = 12  # the frame's longer side, in card sizes, until one has been seen
NEWLY_SHOWING = 0.08  # of a card; more, and whatever lay on it has gone or is still to be found
UNALTERED, MOSTLY_UNALTERED = 0.0, 0.4  # shares of a card's print
SAME_PLACE = 0.85  # overlap
UNMOVED = 0.03  # card sizes
_STEPS = np.linspace(0.15, 0.85, 6)
# A grid of places inside a card, as weights of its four corners.
_INNER_PLACES = np.array(
    [((1 - x) * (1 - y), x * (1 - y), x * y, (1 - x) * y) for x in _STEPS for y in _STEPS]
)


@dataclass(frozen=True, eq=False)
class Update:
    found: list[KnownCard]  # new, or read afresh
    kept: list[KnownCard]
    checked: list[KnownCard]  # those of the kept that lie in the change, and were seen to be the same
    missing: list[KnownCard]  # gone, or covered
    loose_spots: Array  # places of print that is on no card

    def cards_but(self, held: Sequence[KnownCard]) -> list[KnownCard]:
        return [*(card for card in self.found if card not in held), *self.kept]


def usual_size(deck: Deck, frame: Image, known: Sequence[KnownCard]) -> float:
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
    """`change` is a small mask that spans the frame. Yields after each step of the work."""
    touched = _touched(frame, known, change)
    left, top, right, bottom = _window(frame, change, touched, usual_size(deck, frame, known))
    to_window = shifting(-left, -top)
    table = SearchArea(frame, area, backdrop, window=(left, top, right, bottom))
    table.look_only_at(change, [to_window @ card.pose for card in touched])
    corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom)], float)
    nearby = [card for card in known if card in touched or poses.shared_area(card.quad, corners) > 0]
    recall = _Recall(table, to_window, nearby, touched)
    search = Search(deck, table, recall.lift_unaltered)
    search.sizes += [card.size for card in known if card.seen.name]
    recall.lift_unaltered()
    yield from run_search(deck, table, search, backdrop)

    back = np.linalg.inv(to_window)
    found = [_known(card, table, back) for card in search.cards if table.in_area(card.quad)]
    found, missing = recall.settle(found)
    checked = [card for card in recall.same.values() if table.in_area(moved(card.quad, to_window))]
    spots = search.loose_spots + complex(left, top)
    return Update(
        found,
        kept=[*checked, *(card for card in known if card not in touched)],
        checked=checked,
        missing=missing,
        loose_spots=np.column_stack([spots.real, spots.imag]),
    )


class _Recall:
    """Lifts the cards that were known to lie here, as each turns out to be the same as before."""

    def __init__(
        self, table: SearchArea, to_window: Array, nearby: list[KnownCard], touched: list[KnownCard]
    ) -> None:
        self.same: dict[KnownCard, KnownCard] = {}  # the touched cards, with what shows of them now
        self._table, self._to_window = table, to_window
        self._waiting = nearby
        self._looks = {card: look_of(table.pyramid, to_window @ card.pose) for card in touched}

    def lift_unaltered(self) -> None:
        count = None
        while count != len(self._waiting):
            count = len(self._waiting)
            self._waiting = [card for card in self._waiting if not self._lift_if_unaltered(card)]

    def _lift_if_unaltered(self, card: KnownCard) -> bool:
        pose = self._to_window @ card.pose
        showing = self._table.showing(pose)
        if (showing > card.showing).mean() > NEWLY_SHOWING:
            return False
        if card in self._looks:
            # A card with no name gets another chance, now that something about it has changed.
            if not card.seen.name or altered_share(card, self._looks[card], showing) != UNALTERED:
                return False
            self.same[card] = replace(card, showing=showing * card.showing)
        self._table.take(pose)
        return True

    def settle(self, found: list[KnownCard]) -> tuple[list[KnownCard], list[KnownCard]]:
        """The new cards and the missing ones, once the search is over."""
        missing = []
        for card in self._waiting:
            twin = next((new for new in found if _overlap(card, new) > SAME_PLACE), None)
            if card not in self._looks:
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
        """A shadow, or a piece put down on it, can keep a card from being found again."""
        showing = card.showing if twin else self._table.showing(self._to_window @ card.pose)
        altered = altered_share(card, self._looks[card], showing)
        if altered is None or showing.mean() < LEAST_SHOWING:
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
    quad = moved(card.quad, to_frame)
    seen = seen_card(replace(card, quad=quad))
    return KnownCard(seen, to_frame @ card.pose, quad, look_of(table.pyramid, card.pose), card.showing)


def _overlap(one: KnownCard, other: KnownCard) -> float:
    return poses.shared_area(one.quad, other.quad) / max(one.size, other.size) ** 2


def _is_unmoved(one: KnownCard, other: KnownCard) -> bool:
    return math.dist(one.seen.center, other.seen.center) < UNMOVED * one.size
