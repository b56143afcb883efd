"""What the table enters in the books in the open, and the cards that the books know.

Stored games hold these by class and field name: never rename one, and give a new field a default.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar

from table_assistant.core.cards import BOOM, BUST, MARKET_BACK, TAX, Card, Kind
from table_assistant.core.names import COMMODITIES, COMPANIES
from table_assistant.rules.errors import require
from table_assistant.rules.events import BookEntry
from table_assistant.rules.phases import Phase
from table_assistant.rules.tables import FEE_CARDS

if TYPE_CHECKING:
    from table_assistant.rules.game import Game, Round

SHARES = tuple(Card.of(Kind.SHARE, company) for company in COMPANIES)
SPLIT_CARDS = tuple(Card.of(Kind.SPLIT, company) for company in COMPANIES)
HALF_SALES = tuple(Card.of(Kind.HALF, company) for company in COMPANIES)
FEES = tuple(Card.of(Kind.FEE, dollars) for dollars in FEE_CARDS)
ACTIONS = (BOOM, BUST)
GOODS = (*(Card.of(Kind.COMMODITY, kind) for kind in COMMODITIES), TAX)
FACE_DOWN = MARKET_BACK
UNREAD = Card("unread")  # a card that the camera could not name

PILE_CARDS = (*SHARES, *FEES, *ACTIONS, *GOODS, FACE_DOWN, UNREAD)
ADJUSTABLE = ("cash", "fees_owed", *SHARES, *SPLIT_CARDS, FACE_DOWN, *GOODS)
MOST_CARDS = 99  # of one name in one entry

E = TypeVar("E", bound=BookEntry)


@dataclass(frozen=True)
class PileSeen(BookEntry):
    """A pile as it lies. A later entry for the pile replaces this one."""

    pile: int  # from 1
    cards: Mapping[Card, int] = field(default_factory=dict, hash=False)
    unsure: bool = False  # a card may belong to the pile beside it
    by_hand: bool = False

    def check(self, game: Game) -> None:
        require(game.keeps_books, "no books are being kept")
        require(game.phase in (Phase.SUPPLY, Phase.DEMAND), "that belongs to another phase")
        require(1 <= self.pile <= game.piles, "there is no such pile")
        require(all(name in PILE_CARDS for name in self.cards), "that card has no place in a pile")
        require(all(0 <= count <= MOST_CARDS for count in self.cards.values()), "that is no number of cards")


@dataclass(frozen=True)
class BooksAdjusted(BookEntry):
    """A correction by the players: so many dollars or cards more (or fewer) than the books had."""

    player: int
    item: str  # one of ADJUSTABLE
    change: int
    note: str = ""

    def check(self, game: Game) -> None:
        require(game.keeps_books, "no books are being kept")
        require(self.item in ADJUSTABLE, "the books have no such item")


@dataclass(frozen=True)
class CountMended(BookEntry):
    """After the scores, the group has corrected a player's count of a company on the audit's word."""

    player: int
    company: str

    def check(self, game: Game) -> None:
        require(game.phase is Phase.FINALE, "that belongs to another phase")


def sale_cards(company: str) -> tuple[Card, Card, Card]:
    """The three ways to sell a company's card: an ordinary one, a split one, and half of a split one."""
    return Card.of(Kind.SHARE, company), Card.of(Kind.SPLIT, company), Card.of(Kind.HALF, company)


def entries_of(played: Round, kind: type[E], phase: Phase | None = None) -> list[E]:
    return [entry for when, entry in played.entries if isinstance(entry, kind) and phase in (None, when)]


def piles_of(played: Round) -> dict[int, PileSeen]:
    return {seen.pile: seen for seen in entries_of(played, PileSeen)}
