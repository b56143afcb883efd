"""Keeps the list of the cards on the table up to date, by searching only where something has changed."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import cv2
import numpy as np

from table_assistant.core.cards import Kind
from table_assistant.core.reading import SeenCard
from table_assistant.vision.arrays import Array, size_of
from table_assistant.vision.cards.deck import Deck
from table_assistant.vision.cards.pairs import with_mates
from table_assistant.vision.cards.update import KnownCard, Update, search_again, usual_size
from table_assistant.vision.reader import BoardReading
from table_assistant.vision.watching.motion import FrameMotion
from table_assistant.vision.watching.occlusion import (
    STILL_HAND_SECONDS,
    EarlierView,
    OcclusionFinder,
    Occlusions,
)
from table_assistant.vision.watching.thumbnails import (
    NEIGHBOURS,
    CellGrid,
    changed_cells,
    components,
    dilated,
    eroded,
    joined_to,
    match_lighting,
    reaches_edge,
)

STEPS_A_FEED = 16  # a step is about the work of naming one card
SMALLEST_CHANGE = 6  # cells of the nine round one; less is a blinking light or a crumb
SMALLEST_CHANGE_ON_CARD = 2  # cells
FEWEST_KEYPOINTS = 2  # in the nine cells round one; a lone keypoint is the grain of the table
NEW_VIEW = 0.5  # share of the view; when more changes at once, the earlier view is no guide
COVERED = 0.3  # share of a card
FINGERTIP = 3  # cells


@dataclass(frozen=True, eq=False)
class _Outcome:
    """The result of searching one changed patch."""

    cards: list[KnownCard]  # all on the table
    waiting: Array  # cells that are searched again when a hand has gone


class CardWatch:
    """Remembers the taught cards on the table, and searches each change that has come to rest."""

    def __init__(self, deck: Deck, grid: CellGrid, thumbnail: Array) -> None:
        self._deck, self._grid = deck, grid
        self._known: list[KnownCard] = []
        self._cards: tuple[SeenCard, ...] | None = None  # None until the first search is over
        self._table = thumbnail  # as the list describes it, with no hand in it
        self._board: BoardReading | None = None
        self._job: Iterator[None] | None = None
        self._retry_at = math.inf
        # Masks of the thumbnail.
        self._unread = np.zeros(grid.shape, bool)
        self._unseen = np.ones(grid.shape, bool)  # never searched, so there is nothing to compare with
        self._postponed = np.zeros(grid.shape, bool)  # changes that a hand was part of
        self._on_cards = np.zeros(grid.shape, bool)
        self._loose_print = np.zeros(grid.shape, bool)  # cards that could not be made out
        self._bare = np.zeros(grid.shape, bool)  # where the board's own print shows

    @property
    def is_busy(self) -> bool:
        return self._job is not None or bool(self._unread.any())

    def note(self, motion: FrameMotion, board: BoardReading) -> None:
        """Notes what has changed. Call it for every frame, even while cards are not wanted."""
        self._unread |= motion.settled
        if motion.now >= self._retry_at:
            self._unread |= self._postponed
            self._retry_at = math.inf
        if board is self._board:
            return
        if self._board and board.card_area != self._board.card_area:
            # A search under way was for an area that has since moved with the board.
            self._unread[:] = self._unseen[:] = True
            self._job = None
        was = self._board.pose if self._board else None
        self._board, self._bare = board, np.zeros_like(self._bare)
        if board.backdrop:
            self._bare = cv2.resize(board.backdrop.bare, size_of(self._bare)) > 127
        if was and board.pose and board.pose is not was:
            self._allow_for_bump(
                motion, self._grid.under([was.outline]) ^ self._grid.under([board.pose.outline])
            )

    def _allow_for_bump(self, motion: FrameMotion, rim: Array) -> None:
        """Takes the moved board into the remembered table, so that the move counts as no change.

        As one change, it would join an arm on the board to the cards beside it, and hide them too.
        """
        board = (self._bare | dilated(rim, 2)) & ~(self._on_cards | self._loose_print | motion.moving)
        self._table = np.where(
            board[..., None], motion.thumbnail, match_lighting(self._table, motion.thumbnail)
        )

    def cards_at(
        self, motion: FrameMotion, board: BoardReading, *, may_search: bool
    ) -> tuple[SeenCard, ...] | None:
        """All the cards, or None while a search is due or under way.

        A call does a bounded share of a search, which stays with the frame that it began on.
        """
        if self._job is None and self._is_search_due(motion):
            if not may_search:
                return None
            self._job = self._search(motion, board)
        if self._job and may_search and len(list(islice(self._job, STEPS_A_FEED))) < STEPS_A_FEED:
            self._job = None
        return None if self._job else self._cards

    def _is_search_due(self, motion: FrameMotion) -> bool:
        ready = self._unread & ~motion.moving
        if not ready.any():
            return False
        if (ready & (self._postponed | self._unseen)).any() or self._could_matter(ready, self._bare):
            return True
        self._unread &= motion.moving
        return False

    def _could_matter(self, change: Array, bare: Array) -> bool:
        """Whether a change may be a card's. A blinking light, or a piece taken off the board, is not."""
        if np.count_nonzero(change & self._on_cards) >= SMALLEST_CHANGE_ON_CARD:
            return True
        return bool(cv2.filter2D((change & ~bare).view(np.uint8), -1, NEIGHBOURS).max() >= SMALLEST_CHANGE)

    def _search(self, motion: FrameMotion, board: BoardReading) -> Iterator[None]:
        """Searches each changed patch that is at rest, and yields after each step of the work."""
        earlier, moving, bare = self._earlier_view(motion, board), motion.moving, self._bare
        finder = OcclusionFinder(motion, earlier)
        changed = changed_cells(motion.thumbnail, earlier.thumbnail)
        since = eroded(dilated(changed & ~moving))
        if since.mean() > NEW_VIEW:
            self._unread[:] = self._unseen[:] = True
            since[:] = False
        unseen = self._unseen & ~moving
        changed = (changed & ~self._unseen) | unseen
        due, self._unread = self._unread & ~moving, self._unread & moving
        known, taken_in = self._known, ~dilated(changed | moving, 2)
        waiting = np.zeros_like(moving)
        for patch in components(joined_to(dilated(due, 2), dilated(changed))):
            search = search_again(self._deck, motion.frame, board.card_area, board.backdrop, known, patch)
            outcome = _Outcome(known, patch)
            if (patch & unseen).any():
                update = yield from search
                arms = self._occlusions(update, since, finder, bare).arms
                outcome = self._after_first_search(update, patch, moving | arms)
            elif not (patch & changed & moving).any():
                if not self._could_matter(patch & changed, bare):
                    outcome = _Outcome(known, np.zeros_like(patch))
                elif not finder.is_plainly_a_hand(eroded(patch)):
                    outcome = self._after_change((yield from search), patch, finder, bare) or outcome
            known = outcome.cards
            waiting |= outcome.waiting
            taken_in |= patch & ~moving
        taken_in &= ~waiting
        self._table = np.where(taken_in[..., None], motion.thumbnail, earlier.thumbnail)
        self._unseen &= ~taken_in
        self._unread |= waiting & moving
        self._postponed = (self._postponed & ~taken_in) | waiting
        if waiting.any():
            self._retry_at = min(self._retry_at, motion.now + STILL_HAND_SECONDS)
        self._publish(known)

    def _earlier_view(self, motion: FrameMotion, board: BoardReading) -> EarlierView:
        return EarlierView(
            match_lighting(self._table, motion.thumbnail),
            self._on_cards,
            self._loose_print,
            board=self._grid.under([board.pose.outline] if board.pose else []),
            card_area=(usual_size(self._deck, motion.frame, self._known) / self._grid.cell) ** 2,
        )

    def _after_first_search(self, update: Update, patch: Array, hands: Array) -> _Outcome:
        """The cards after searching a patch with no earlier view, without those that a hand holds."""
        held = self._held(update.found, hands)
        hidden = [card for card in update.missing if (self._cells([card]) & hands).any()]
        self._note_print(update, patch)
        return _Outcome([*update.cards_but(held), *hidden], self._cells(held) | (patch & hands))

    def _after_change(
        self, update: Update, patch: Array, finder: OcclusionFinder, bare: Array
    ) -> _Outcome | None:
        """The cards after searching a changed patch. Those that are only covered are kept.

        None while a hand is part of the change, since it may hold or hide any of the cards.
        """
        occlusions = self._occlusions(update, eroded(patch), finder, bare)
        if occlusions.has_hand:
            return None
        held = self._held(update.found, occlusions.arms)
        waiting = dilated(self._cells(held) | occlusions.arms) if held else np.zeros_like(patch)
        hidden = [card for card in update.missing if self._is_under(card, occlusions.cells | waiting)]
        self._note_print(update, patch)
        return _Outcome([*update.cards_but(held), *hidden], waiting)

    def _occlusions(self, update: Update, change: Array, finder: OcclusionFinder, bare: Array) -> Occlusions:
        cards = self._cells([*update.found, *update.checked])
        return finder.find(change, cards, bare, self._grid.at(update.loose_keypoints))

    def _held(self, cards: list[KnownCard], hands: Array) -> list[KnownCard]:
        """The cards that touch a hand, or touch another card that does."""
        hands = hands | self._cells(filter(self._may_be_held_from_outside, cards))
        if not cards or not hands.any():
            return []
        reach = joined_to(hands, dilated(hands) | self._cells(cards))
        return [card for card in cards if (self._cells([card]) & reach).any()]

    def _may_be_held_from_outside(self, card: KnownCard) -> bool:
        """Whether this is an unnamed company or forecast card at the edge of the view.

        Only fingertips may show there. They keep a card from being named, but not from being guessed.
        """
        seen = card.seen
        if (
            seen.name
            or not seen.candidates
            or seen.candidates[0][0].kind not in (Kind.COMPANY, Kind.FORECAST)
        ):
            return False
        return reaches_edge(dilated(self._cells([card]), FINGERTIP))

    def _is_under(self, card: KnownCard, cover: Array) -> bool:
        cells = self._cells([card])
        return bool(np.count_nonzero(cells & cover) > COVERED * np.count_nonzero(cells))

    def _cells(self, cards: Iterable[KnownCard]) -> Array:
        return self._grid.under([card.quad for card in cards])

    def _note_print(self, update: Update, change: Array) -> None:
        """Remembers where print lies that belongs to no card found."""
        keypoints = np.zeros(self._grid.shape, np.uint8)
        keypoints[self._grid.at(update.loose_keypoints)] = 1
        crowded = cv2.filter2D(keypoints, -1, NEIGHBOURS) >= FEWEST_KEYPOINTS
        self._loose_print = (self._loose_print & ~change) | dilated(crowded)

    def _publish(self, known: list[KnownCard]) -> None:
        if self._cards is None or {card.seen for card in known} != {card.seen for card in self._known}:
            self._cards, self._on_cards = with_mates([card.seen for card in known]), self._cells(known)
        self._known = known
