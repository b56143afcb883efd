"""What only the ledger records.

Stored games hold these by class and field name: never rename one, and give a new field a default.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from table_assistant.core.cards import BOOM, BUST, MARKET_BACK, TAX, Card, Kind
from table_assistant.core.names import COMMODITIES, COMPANIES
from table_assistant.rules.errors import IllegalMove
from table_assistant.rules.events import BookEntry
from table_assistant.rules.game import Game, Round
from table_assistant.rules.market import Payout
from table_assistant.rules.phases import Phase
from table_assistant.rules.tables import FEE_CARDS

SHARES = tuple(Card.of(Kind.SHARE, company) for company in COMPANIES)
SPLIT_CARDS = tuple(Card.of(Kind.SPLIT, company) for company in COMPANIES)
HALF_SALES = tuple(Card.of(Kind.HALF, company) for company in COMPANIES)
FEES = tuple(Card.of(Kind.FEE, dollars) for dollars in FEE_CARDS)
ACTIONS = (BOOM, BUST)
GOODS = (*(Card.of(Kind.COMMODITY, kind) for kind in COMMODITIES), TAX)
FACE_DOWN = MARKET_BACK
UNREAD = Card("unread")  # a card that the camera could not name

PILE_CARDS = (*SHARES, *FEES, *ACTIONS, *GOODS, FACE_DOWN, UNREAD)
LAID_IN: Mapping[Phase, tuple[Card, ...]] = {
    Phase.DEMAND: FEES,
    Phase.ACTION: (*ACTIONS, *SHARES, *SPLIT_CARDS),
    Phase.SELLING: (*SHARES, *SPLIT_CARDS, *HALF_SALES),
    Phase.MOVEMENT: (*SHARES, *SPLIT_CARDS),
    Phase.ROUND_END: (*SHARES, *SPLIT_CARDS),
}
ADJUSTABLE = ("cash", "fees_owed", *SHARES, *SPLIT_CARDS, FACE_DOWN, *GOODS)
MOST_CARDS = 99  # of one name in one entry

E = TypeVar("E", bound=BookEntry)


@dataclass(frozen=True)
class Call:
    """What the holders of a company must act on in one phase. One showing serves all of it."""

    company: str
    payouts: tuple[Payout, ...]


def _require(allowed: object, reason: str) -> None:
    if not allowed:
        raise IllegalMove(reason)


def _check_cards(cards: Mapping[Card, int], allowed: Sequence[Card]) -> None:
    _require(all(name in allowed for name in cards), "that card has no place in this step")
    _require(all(0 <= count <= MOST_CARDS for count in cards.values()), "that is no number of cards")


def _check_open(game: Game, *phases: Phase) -> None:
    _require(game.keeps_books, "no books are being kept")
    _require(not phases or game.phase in phases, "that belongs to another phase")


@dataclass(frozen=True)
class PileSeen(BookEntry):
    """A pile as it lies. A later entry for the pile replaces this one."""

    pile: int  # from 1
    cards: Mapping[Card, int] = field(default_factory=dict)
    unsure: bool = False  # a card may belong to the pile beside it
    by_hand: bool = False

    def check(self, game: Game) -> None:
        _check_open(game, Phase.SUPPLY, Phase.DEMAND)
        _require(1 <= self.pile <= game.piles, "there is no such pile")
        _check_cards(self.cards, PILE_CARDS)


@dataclass(frozen=True)
class Laid(BookEntry):
    """All that a player lays open in this phase: fees, actions, sales, or shares shown or discarded.

    A later entry for the player and phase replaces this one.
    """

    player: int
    cards: Mapping[Card, int] = field(default_factory=dict)
    unsure: bool = False  # there may have been more
    by_hand: bool = False

    def check(self, game: Game) -> None:
        _check_open(game, *LAID_IN)
        _check_cards(self.cards, LAID_IN[game.phase])
        halves, limit = sum(self.cards.get(name, 0) for name in HALF_SALES), game.rules.half_sales
        _require(not limit or halves <= limit, "that is more half sales than a turn allows")


@dataclass(frozen=True)
class Glimpsed(BookEntry):
    """Shares lay in a player's place in a step that did not ask for them: a sale or discards out of turn?

    Which they were is not kept, since they may have been secret.
    """

    player: int


@dataclass(frozen=True)
class Settled(BookEntry):
    """The table agrees that everybody has laid what they had to in this phase, for these calls."""

    calls: tuple[Call, ...] = ()
    unsure: bool = False  # cards lay there that could be given to nobody

    def check(self, game: Game) -> None:
        _check_open(game, *LAID_IN)


@dataclass(frozen=True)
class Declared(BookEntry):
    """The company that an investor makes pay a dividend at this round's end; empty for none."""

    paying: str

    def check(self, game: Game) -> None:
        _check_open(game, Phase.ROUND_END)
        _require(game.able("declares_dividend"), "nobody may declare a dividend")
        _require(self.paying in ("", *COMPANIES), "there is no such company")


@dataclass(frozen=True)
class VarietyClaimed(BookEntry):
    """How many companies an investor's holder is paid for, and those of which a card was shown."""

    player: int
    count: int
    shown: tuple[str, ...] = ()
    by_hand: bool = False
    unsure: bool = False  # the camera's reading, which no press has confirmed

    def check(self, game: Game) -> None:
        _check_open(game, Phase.ROUND_END)
        _require(self.player in game.able("earns_variety"), "the player earns nothing for variety")
        _require(0 <= self.count <= len(COMPANIES), "there are six companies")
        _require(set(self.shown) <= set(COMPANIES), "there is no such company")


@dataclass(frozen=True)
class BooksAdjusted(BookEntry):
    """A correction by the players: so many dollars or cards more (or fewer) than the books had."""

    player: int
    item: str  # one of ADJUSTABLE
    change: int
    note: str = ""

    def check(self, game: Game) -> None:
        _check_open(game)
        _require(self.item in ADJUSTABLE, "the books have no such item")


@dataclass(frozen=True)
class BooksOpened(BookEntry):
    """The group chooses to see everybody's books from now on, or to stop seeing them."""

    wanted: bool = True

    def check(self, game: Game) -> None:
        _check_open(game)


@dataclass(frozen=True)
class CountBegun(BookEntry):
    """The final count has been filled in from the books."""

    def check(self, game: Game) -> None:
        _check_open(game, Phase.COUNT)


@dataclass(frozen=True)
class CountMended(BookEntry):
    """After the scores, the group has corrected a player's count of a company on the audit's word."""

    player: int
    company: str

    def check(self, game: Game) -> None:
        _require(game.phase is Phase.FINALE, "that belongs to another phase")


def entries_of(played: Round, kind: type[E], phase: Phase | None = None) -> list[E]:
    return [entry for when, entry in played.entries if isinstance(entry, kind) and phase in (None, when)]


def piles_of(played: Round) -> dict[int, PileSeen]:
    return {seen.pile: seen for seen in entries_of(played, PileSeen)}


def laid_in(played: Round, phase: Phase) -> dict[int, Laid]:
    return {laid.player: laid for laid in entries_of(played, Laid, phase)}


def laid_by(game: Game, seat: int) -> Laid:
    """In the phase that the game is in."""
    return laid_in(game.round, game.phase).get(seat) or Laid(seat)


def settled_in(played: Round, phase: Phase) -> Settled | None:
    return next(reversed(entries_of(played, Settled, phase)), None)


def claims_of(played: Round) -> dict[int, VarietyClaimed]:
    return {claim.player: claim for claim in entries_of(played, VarietyClaimed)}


def books_are_open(game: Game) -> bool:
    choices = [choice.wanted for played in game.rounds for choice in entries_of(played, BooksOpened)]
    return choices[-1] if choices else game.setup.open_books
