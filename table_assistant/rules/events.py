"""Everything that can happen in a game. Players are seats, counted from 0.

Stored games hold these by class and field name: never rename one, and give a new field a default.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import TYPE_CHECKING

from table_assistant.core.codec import Tagged
from table_assistant.rules.phases import Phase
from table_assistant.rules.scoring import Holding
from table_assistant.rules.setup import Player
from table_assistant.rules.tables import Rules

if TYPE_CHECKING:
    from table_assistant.rules.game import Game


class Event(Tagged):
    """Anything that a game's log can hold."""


@dataclass(frozen=True)
class Advanced(Event):
    """On to the next phase, or the next round."""


@dataclass(frozen=True)
class Jumped(Event):
    """To any phase of this round, or to the count."""

    phase: Phase


@dataclass(frozen=True)
class RulesChanged(Event):
    """The owner supplied figures from the box: investors, commodity sets or taxes."""

    rules: Rules


@dataclass(frozen=True)
class PlayersChanged(Event):
    """Names and colours were put right. The seats stay as they are."""

    players: tuple[Player, ...]


@dataclass(frozen=True)
class SeatsSwapped(Event):
    """Two players change places, and all that is on record of them goes with them."""

    player: int
    other: int

    def moved(self, seat: int) -> int:
        return {self.player: self.other, self.other: self.player}.get(seat, seat)


@dataclass(frozen=True)
class FirstPlayerChanged(Event):
    """For this round. It passes on from there."""

    player: int


@dataclass(frozen=True)
class SeatRetired(Event):
    """The player has gone home, and takes no part in the rounds or the score."""

    player: int
    retired: bool = True  # False: they are back


@dataclass(frozen=True)
class InvestorKept(Event):
    player: int
    name: str
    bid: int = 0


@dataclass(frozen=True)
class InvestorReturned(Event):
    name: str


@dataclass(frozen=True)
class BondsBought(Event):
    """How many the player buys this round, in all."""

    player: int
    count: int
    round: int | None = None  # an earlier round's number, to put that one right


@dataclass(frozen=True)
class BondsNoted(BondsBought):
    """Bonds that a player entered on their phone. If the table undoes the round, they wait for it."""


@dataclass(frozen=True)
class BondsHeld(Event):
    """How many the player has at the count, whatever purchases are on record."""

    player: int
    count: int


@dataclass(frozen=True)
class DiceRolled(Event):
    values: tuple[str, ...]  # those entered so far


@dataclass(frozen=True)
class PairRevealed(Event):
    company: str
    forecast: str
    public: bool = False


@dataclass(frozen=True)
class PairWithdrawn(Event):
    company: str


@dataclass(frozen=True)
class Bid(Event):
    player: int
    pile: int  # from 1
    amount: int


@dataclass(frozen=True)
class BidsStand(Event):
    """The table's bids, taken as they lie."""

    bids: tuple[Bid, ...]


@dataclass(frozen=True)
class Moved(Event):
    """A Boom, a Bust, an investor's single step, or with a note a card that the rules do not know."""

    company: str
    steps: int
    note: str = ""


@dataclass(frozen=True)
class MarkerSet(Event):
    """A marker put on a space, with no split, bankruptcy or dividend on the way."""

    company: str
    space: int
    note: str = ""


@dataclass(frozen=True)
class MoveWithdrawn(Event):
    index: int  # into this round's moves


@dataclass(frozen=True)
class ScoreAdjusted(Event):
    player: int
    dollars: int
    note: str = ""


@dataclass(frozen=True)
class Counted(Event):
    player: int
    holding: Holding
    by_hand: bool = False
    parts: tuple[str, ...] = ()  # of the count, that it speaks for; with none, the part that is being counted


class CountState(StrEnum):
    AWAITED = auto()  # they have a phone, and have entered nothing on it
    BEGUN = auto()
    FINISHED = auto()  # on their own word


@dataclass(frozen=True)
class PhoneCount(Event):
    """How far a player has come with the count on their own phone."""

    player: int
    state: CountState


@dataclass(frozen=True)
class LedgerClosed(Event):
    """The group carries on with the guide. What the books hold so far is kept."""


@dataclass(frozen=True)
class SealedNote(Event):
    """The base of what a player tells the sealed books. Nobody else may learn it until the game is over."""

    player: int
    is_late: bool = field(default=False, kw_only=True)  # it was made or changed after its moment

    @property
    def round_number(self) -> int:
        """The round that it is about; 0 for the start of the game."""
        return int(getattr(self, "round", 0))


@dataclass(frozen=True)
class BookEntry(Event):
    """The base of what only the books record. The game files each one under its round and phase."""

    def check(self, game: Game) -> None:
        """Raises IllegalMove if the books cannot take this entry."""
