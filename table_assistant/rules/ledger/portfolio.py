"""One player's shares, as far as the table has seen them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from types import MappingProxyType

from table_assistant.core.cards import Card, Kind
from table_assistant.core.counts import NONE, Counts
from table_assistant.rules.phases import Phase

START = 0  # the "round" in which the starting shares are dealt


class ClueKind(StrEnum):
    WON = "won"  # face up
    WON_FACE_DOWN = "won_face_down"
    NOTED = "noted"  # won face down, by a sealed note
    TURNED_OUT = "turned_out"  # face-down cards that were shown as something else
    SHOWN = "shown"
    SOLD = "sold"
    DISCARDED = "discarded"  # at a bankruptcy
    ADJUSTED = "adjusted"
    COUNTED = "counted"


@dataclass(frozen=True)
class Clue:
    round: int
    step: ClueKind
    cards: int
    company: str = ""  # empty for face-down cards


class FindingKind(StrEnum):
    KEPT = "kept"  # discarded fewer than they must have had
    EXTRA = "extra"  # showed more than they can have gained
    UNSPLIT = "unsplit"  # showed split cards of a company that has not split
    DEALT = "dealt"  # showed a card too many, unless they started with the same share as another player
    CASH = "cash"  # counted more cash than sealed books have, and no fewer shares


@dataclass(frozen=True)
class Finding:
    kind: FindingKind
    player: int
    company: str
    round: int
    phase: Phase
    cards: int  # discarded or shown
    bound: int  # the least that they held, or the most
    clues: tuple[Clue, ...]

    @property
    def gap(self) -> int:
        return abs(self.cards - self.bound)


@dataclass(frozen=True)
class FaceDown:
    round: int
    pile: int = 0
    certain: bool = True  # False: the record has a gap that such a card would fit
    turned_out: Card | None = None


@dataclass(frozen=True)
class TurnedUp:
    """A card that turned up beyond those known, and the rounds in which it can have been won."""

    card: Card
    first: int
    last: int


def might_be(card: FaceDown, company: str, bankrupt_in: Mapping[str, int]) -> bool:
    """Whether the card can still be a share of the company. A round's piles come before its bankruptcies."""
    return not card.turned_out and card.round > bankrupt_in.get(company, START - 1)


def turned_out(cards: Iterable[FaceDown]) -> list[Card]:
    return [card.turned_out for card in cards if card.turned_out]


@dataclass(frozen=True)
class Portfolio:
    """`ordinary` and `split` count known cards. `least` is how many of those are beyond doubt."""

    player: int
    now: tuple[int, Phase] = (START, Phase.SETUP)
    ordinary: Counts[str] = NONE
    split: Counts[str] = NONE
    least: Counts[str] = NONE
    face_down: tuple[FaceDown, ...] = (FaceDown(START),)  # oldest first
    # The last round in which each company was.
    bankrupt_in: Mapping[str, int] = field(default_factory=lambda: MappingProxyType({}))
    may_be_split: frozenset[str] = frozenset()
    withheld: Counts[str] = NONE  # already in a finding
    turned_up: tuple[TurnedUp, ...] = ()
    clues: tuple[Clue, ...] = (Clue(START, ClueKind.WON_FACE_DOWN, 1),)
    findings: tuple[Finding, ...] = ()

    def known(self, company: str) -> int:
        return self.ordinary[company] + self.split[company]

    @property
    def unknown(self) -> tuple[FaceDown, ...]:
        return tuple(card for card in self.face_down if not card.turned_out)

    @property
    def hidden(self) -> int:
        """How many face-down cards, at least, have never been shown. Some may have gone in a bankruptcy."""
        return max(0, sum(card.certain for card in self.face_down) - len(turned_out(self.face_down)))

    def most(self, company: str) -> int:
        return self.known(company) + sum(might_be(card, company, self.bankrupt_in) for card in self.face_down)

    def clues_about(self, company: str, *, face_down: bool) -> tuple[Clue, ...]:
        """The company's bankruptcies, and all since the last of them."""
        since = self.bankrupt_in.get(company, START - 1)
        clues = [
            clue
            for clue in self.clues
            if clue.company == company or (face_down and not clue.company)
            if clue.round > since
            or (clue.company and clue.round == self.now[0])
            or clue.step is ClueKind.DISCARDED
        ]
        shown = turned_out(card for card in self.face_down if card.round > since)
        if face_down and (others := sum(card != Card.of(Kind.SHARE, company) for card in shown)):
            after = max((at for at, clue in enumerate(clues, 1) if not clue.company), default=0)
            clues.insert(after, Clue(self.now[0], ClueKind.TURNED_OUT, others))
        return tuple(clues)
