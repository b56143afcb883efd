"""Keeps the list of the cards on the table up to date, by searching only where something has changed."""

from collections.abc import Iterator
from itertools import islice

import cv2
import numpy as np

from table_assistant.core.reading import SeenCard
from table_assistant.vision.arrays import Array, size_of
from table_assistant.vision.cards.deck import Deck
from table_assistant.vision.cards.memory import KnownCard
from table_assistant.vision.cards.pairs import with_mates
from table_assistant.vision.cards.update import Update, search_again, usual_size
from table_assistant.vision.reader import BoardReading
from table_assistant.vision.watching.covers import CoverFinder
from table_assistant.vision.watching.glance import (
    NEIGHBOURS,
    Grid,
    differing,
    in_lamplight_of,
    joined_to,
    narrowed,
    patches_of,
    widened,
)
from table_assistant.vision.watching.motion import Moment

STEPS_A_FEED = 24  # a step is about the work of naming one card
SMALLEST_CHANGE = 6  # cells of the nine round one; less is a blinking light or a crumb
SMALLEST_CHANGE_ON_CARD = 2  # cells
FEWEST_SPOTS = 2  # in the nine cells round one; a lone spot is the grain of the table


class CardWatch:
    def __init__(self, deck: Deck, grid: Grid) -> None:
        self._cards: tuple[SeenCard, ...] | None = None  # None until the whole view has been searched
        self._deck, self._grid = deck, grid
        self._known: list[KnownCard] = []
        self._on_cards = np.zeros(grid.shape, bool)
        self._loose_print = np.zeros(grid.shape, bool)  # cards that could not be made out
        self._table: Array | None = None  # the glance that the list describes, with no hand in it
        self._unread = np.zeros(grid.shape, bool)
        self._unseen = np.ones(grid.shape, bool)  # never searched, so it cannot be compared with anything
        self._postponed = np.zeros(grid.shape, bool)  # changes that a hand was part of
        self._board: BoardReading | None = None
        self._bare = np.zeros(grid.shape, bool)  # where the board's own print shows
        self._job: Iterator[None] | None = None

    @property
    def is_busy(self) -> bool:
        return self._job is not None or bool(self._unread.any())

    def note(self, moment: Moment, board: BoardReading) -> None:
        """Called for every frame, also while cards are not wanted."""
        self._unread |= moment.settled
        if self._table is None:
            self._table = moment.glance
        if board is self._board:
            return
        if self._board and board.card_area != self._board.card_area:
            self._unread[:] = self._unseen[:] = True
        self._board = board
        self._bare[:] = False
        if board.backdrop:
            self._bare = (
                cv2.resize(board.backdrop.bare, size_of(self._bare), interpolation=cv2.INTER_AREA) > 127
            )

    def cards_at(
        self, moment: Moment, board: BoardReading, *, may_search: bool
    ) -> tuple[SeenCard, ...] | None:
        """All the cards, or None while a search is due or under way.

        A call does a bounded share of a search, which stays with the frame that it began on.
        """
        if self._job is None and self._has_news(moment):
            if not may_search:
                return None
            self._job = self._search(moment, board)
        if self._job and may_search and len(list(islice(self._job, STEPS_A_FEED))) < STEPS_A_FEED:
            self._job = None
        return None if self._job else self._cards

    def _has_news(self, moment: Moment) -> bool:
        ready = self._unread & ~moment.moving
        if not ready.any():
            return False
        if self._cards is None or self._could_matter(ready, self._bare) or (ready & self._postponed).any():
            return True
        self._unread &= moment.moving
        return False

    def _search(self, moment: Moment, board: BoardReading) -> Iterator[None]:
        assert self._table is not None
        before = in_lamplight_of(self._table, moment.glance)
        unseen = self._unseen & ~moment.moving
        changed = (differing(moment.glance, before) & ~self._unseen) | unseen
        due, self._unread = self._unread & ~moment.moving, self._unread & moment.moving
        card_area = (usual_size(self._deck, moment.frame, self._known) / self._grid.cell) ** 2
        on_board = self._grid.under(*([board.pose.outline] if board.pose else []))
        finder = CoverFinder(moment, before, self._on_cards | self._loose_print, on_board, card_area)
        known, taken_in, bare = self._known, ~widened(changed | moment.moving, 2), self._bare
        for patch in patches_of(joined_to(widened(due, 2), widened(changed))):
            search = search_again(self._deck, moment.frame, board.card_area, board.backdrop, known, patch)
            cards: list[KnownCard] | None = known
            if (patch & unseen).any():
                cards = self._at_rest((yield from search), patch, moment.moving)
            elif (patch & changed & moment.moving).any():
                self._unread |= patch & moment.moving
                cards = None
            elif self._could_matter(patch & changed, bare):
                change = narrowed(patch)
                is_hand = finder.is_plainly_a_hand(change)
                cards = None if is_hand else self._uncovered((yield from search), finder, change, bare)
            if cards is None:
                self._postponed |= patch
            else:
                known = cards
                taken_in |= patch & ~moment.moving
        self._table = np.where(taken_in[..., None], moment.glance, before)
        self._unseen &= ~taken_in
        self._postponed &= widened(changed) & ~taken_in
        self._publish(known)

    def _could_matter(self, change: Array, bare: Array) -> bool:
        """A blinking light, or a piece taken off the board, is no reason to look for cards."""
        if np.count_nonzero(change & self._on_cards) >= SMALLEST_CHANGE_ON_CARD:
            return True
        return bool(cv2.filter2D((change & ~bare).view(np.uint8), -1, NEIGHBOURS).max() >= SMALLEST_CHANGE)

    def _at_rest(self, update: Update, patch: Array, moving: Array) -> list[KnownCard]:
        """The list after a first search, in which only movement tells that a card is in a hand."""
        self._note_print(update, patch)
        held = [card for card in update.found if self._touches(card, moving)]
        self._unread |= self._grid.under(*(card.quad for card in held)) & moving
        hidden = [card for card in update.missing if self._touches(card, moving)]
        return [*(card for card in update.found if card not in held), *update.kept, *hidden]

    def _uncovered(
        self, update: Update, finder: CoverFinder, change: Array, bare: Array
    ) -> list[KnownCard] | None:
        """The list after this change; None while a hand is part of it, which may hold or hide any card."""
        cards = self._grid.under(*(card.quad for card in (*update.found, *update.checked)))
        covers = finder.find(change, cards, bare, self._grid.at(update.loose_spots))
        if covers.has_hand:
            return None
        self._note_print(update, change)
        return [
            *update.found,
            *update.kept,
            *(card for card in update.missing if self._is_under(card, covers.cells)),
        ]

    def _note_print(self, update: Update, change: Array) -> None:
        spots = np.zeros(self._grid.shape, np.uint8)
        spots[self._grid.at(update.loose_spots)] = 1
        crowded = cv2.filter2D(spots, -1, NEIGHBOURS) >= FEWEST_SPOTS
        self._loose_print = (self._loose_print & ~change) | widened(crowded)

    def _touches(self, card: KnownCard, cells: Array) -> bool:
        return bool((self._grid.under(card.quad) & cells).any())

    def _is_under(self, card: KnownCard, cells: Array) -> bool:
        return bool(cells.any() and cells[self._grid.under(card.quad)].mean() > 0.3)

    def _publish(self, known: list[KnownCard]) -> None:
        if self._cards is None or {card.seen for card in known} != {card.seen for card in self._known}:
            self._cards = with_mates([card.seen for card in known])
            self._on_cards = self._grid.under(*(card.quad for card in known))
        self._known = known
