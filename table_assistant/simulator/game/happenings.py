"""What happens at the simulated table, in order. Where the rules have an event for it, that is used."""

from dataclasses import dataclass

from table_assistant.core.cards import MARKET_BACK, Card
from table_assistant.rules.events import Bid, BondsBought, DiceRolled, InvestorKept, Moved, PairRevealed
from table_assistant.rules.market import Payout
from table_assistant.rules.phases import Phase


@dataclass(frozen=True)
class PhaseBegan:
    phase: Phase


@dataclass(frozen=True)
class PileCard:
    name: Card
    face_up: bool = True
    player: int | None = None  # who laid it, and so knows it
    laid_on: int = 0  # the pile, from 1; an investor may have moved it since

    @property
    def visible(self) -> Card:
        return self.name if self.face_up else MARKET_BACK


@dataclass(frozen=True)
class PilesBuilt:
    piles: tuple[tuple[PileCard, ...], ...]


@dataclass(frozen=True)
class PileWon:
    bid: Bid
    cost: int
    cards: tuple[PileCard, ...]


@dataclass(frozen=True)
class ActionPlayed:
    player: int
    card: Card | None  # None for an investor's single step
    move: Moved


@dataclass(frozen=True)
class Sale:
    """Cards of one company: sold from the ordinary portfolio, sold from the split one, and half sold."""

    company: str
    ordinary: int = 0
    split: int = 0
    half: int = 0


@dataclass(frozen=True)
class Sold:
    """One player's turn in Selling, even if they sold nothing."""

    player: int
    sales: tuple[Sale, ...]
    dollars: int


@dataclass(frozen=True)
class DividendDeclared:
    player: int
    company: str


@dataclass(frozen=True)
class Shown:
    """The cards that one player shows for a split or a dividend, or discards at a bankruptcy."""

    player: int
    ordinary: int
    split: int
    dollars: int


@dataclass(frozen=True)
class PaidOut:
    company: str
    payout: Payout
    shown: tuple[Shown, ...]  # every player, in turn order


@dataclass(frozen=True)
class VarietyShown:
    """An investor's holder shows one card of each company held."""

    player: int
    companies: tuple[str, ...]


Happening = (
    PhaseBegan
    | InvestorKept
    | BondsBought
    | DiceRolled
    | PairRevealed
    | PilesBuilt
    | Bid
    | PileWon
    | ActionPlayed
    | Sold
    | DividendDeclared
    | PaidOut
    | VarietyShown
)
