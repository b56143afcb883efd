"""One player's shares as far as the books know them, and what the audit finds in them.

Games that an earlier release kept the books of hold a `Portfolio` by field name: never rename one.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from types import MappingProxyType

from table_assistant.core.cards import Card, Kind
from table_assistant.core.counts import NONE, Counts
from table_assistant.core.names import COMPANIES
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
    PILE = "pile"  # added a share to their pile, which gives that round more cards than were dealt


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

    @property
    def topic(self) -> str:
        return f"{self.kind}/{self.company}"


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
    bankrupt_in: Mapping[str, int] = field(default_factory=lambda: MappingProxyType({}), hash=False)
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


class PortfolioKeeper:
    """Enters what a player wins, shows and sells in a working copy of their portfolio.

    A card that turns up beyond those known must be one that was won face down, and since its company was
    last bankrupt. Cards turn up in order of time, so taking the oldest that fits explains as many as any
    choice could: when none fits, no honest game looks like this one.
    """

    def __init__(self, opening: Portfolio) -> None:
        self.player, self.now = opening.player, opening.now
        self.ordinary, self.split = Counter(opening.ordinary), Counter(opening.split)
        self.least, self.withheld = Counter(opening.least), Counter(opening.withheld)
        self.face_down, self.turned_up = list(opening.face_down), list(opening.turned_up)
        self.bankrupt_in, self.may_be_split = dict(opening.bankrupt_in), set(opening.may_be_split)
        self.clues, self.findings = list(opening.clues), list(opening.findings)

    def frozen(self) -> Portfolio:
        return Portfolio(
            self.player,
            self.now,
            ordinary=Counts(self.ordinary),
            split=Counts(self.split),
            least=Counts(self.least),
            face_down=tuple(self.face_down),
            bankrupt_in=MappingProxyType(dict(self.bankrupt_in)),
            may_be_split=frozenset(self.may_be_split),
            withheld=Counts(self.withheld),
            turned_up=tuple(self.turned_up),
            clues=tuple(self.clues),
            findings=tuple(self.findings),
        )

    def known(self, company: str) -> int:
        return self.ordinary[company] + self.split[company]

    def win(self, company: str, cards: int, *, certain: bool, step: ClueKind = ClueKind.WON) -> None:
        self.ordinary[company] += cards
        self.least[company] += cards if certain else 0
        self._note(step, cards, company)

    def win_face_down(self, cards: int, pile: int = 0, *, certain: bool = True) -> None:
        self.face_down += [FaceDown(self.now[0], pile, certain) for _ in range(cards)]
        self.face_down.sort(key=lambda card: (card.round, not card.certain))
        if cards and certain:
            self._note(ClueKind.WON_FACE_DOWN, cards)

    def doubt_face_down(self, cards: int) -> None:
        """Marks face-down cards as uncertain, since the players say that there are so many fewer."""
        for index in self.unknown(lambda held: held.certain)[:cards]:
            self.face_down[index] = replace(self.face_down[index], certain=False)

    def show(
        self, company: str, ordinary: int, split: int, step: ClueKind = ClueKind.SHOWN, unlaid: int = 0
    ) -> None:
        """Enters that the player has at least these cards, and `unlaid` more."""
        cards, known, most = ordinary + split + unlaid, self.known(company), self.most(company)
        self._note(step, ordinary + split, company)
        new = max(0, cards - known)
        withheld = min(new, self.withheld[company])
        self.withheld[company] -= withheld
        first = self.bankrupt_in.get(company, START - 1) + 1
        for index in self._might_be(company)[: new - withheld]:
            self.turn_up(index, TurnedUp(Card.of(Kind.SHARE, company), first, self.now[0]))
        if cards - withheld > most:
            self.find(FindingKind.EXTRA, company, cards, most + withheld)
        elif split > self.split[company] and company not in self.may_be_split and not withheld:
            self.find(FindingKind.UNSPLIT, company, split, self.split[company])
        elif withheld:
            self._add_to_finding(company)
        held = known + new
        self.split[company] = min(max(self.split[company], split), held - ordinary)
        self.ordinary[company] = held - self.split[company]
        self.least[company] = max(self.least[company], cards)

    def sell(self, company: str, ordinary: int, split: int, half: int) -> None:
        # An ordinary card that is sold is none of the split ones that stay, if another card can explain it.
        staying = min(self.split[company], self.least[company]) - split - half
        unlaid = max(0, min(staying, self.most(company) - ordinary - split - half))
        self.show(
            company, ordinary, split + half, ClueKind.SOLD if ordinary + split else ClueKind.SHOWN, unlaid
        )
        if half and ordinary + split:
            self.clues[-1] = replace(self.clues[-1], cards=ordinary + split)
        self.ordinary[company] += half - ordinary
        self.split[company] -= half + split
        self.least[company] -= ordinary + split

    def split_up(self, company: str, cards: int) -> None:
        cards = min(cards, self.ordinary[company])
        self.ordinary[company] -= cards
        self.split[company] += cards
        self.may_be_split.add(company)

    def go_bankrupt(self, company: str) -> None:
        self.ordinary[company] = self.split[company] = self.least[company] = 0
        self.bankrupt_in[company] = self.now[0]
        self.may_be_split.discard(company)

    def lose_track(self, *companies: str) -> None:
        """Drops the lower bounds of these companies, whose cards may have been sold or discarded unseen."""
        for company in companies:
            self.least[company] = 0

    def adjust(self, card: Card, change: int) -> None:
        cards, company = self.split if card.kind is Kind.SPLIT else self.ordinary, card.company
        cards[company] = max(0, cards[company] + change)
        self.least[company] = max(0, min(self.least[company] + change, self.known(company)))
        self._note(ClueKind.ADJUSTED, change, company)

    def count(self, ordinary: Counter[str], split: Counter[str]) -> None:
        # Companies that were never bankrupt go first, so that a card too many is put down to one that was.
        for company in sorted(COMPANIES, key=lambda company: self.bankrupt_in.get(company, START)):
            if ordinary[company] + split[company]:
                self.show(company, ordinary[company], split[company], ClueKind.COUNTED)

    def _note(self, step: ClueKind, cards: int, company: str = "") -> None:
        self.clues.append(Clue(self.now[0], step, cards, company))

    def most(self, company: str) -> int:
        return self.known(company) + len(self._might_be(company))

    def _might_be(self, company: str) -> list[int]:
        return self.unknown(lambda card: might_be(card, company, self.bankrupt_in))

    def unknown(self, fits: Callable[[FaceDown], bool]) -> list[int]:
        """The places in `face_down` of the cards that fit and have not been shown."""
        return [index for index, card in enumerate(self.face_down) if not card.turned_out and fits(card)]

    def turn_up(self, index: int, turned_up: TurnedUp) -> None:
        self.face_down[index] = replace(self.face_down[index], turned_out=turned_up.card)
        self.turned_up.append(turned_up)

    def find(self, kind: FindingKind, company: str, cards: int, bound: int) -> None:
        clues = self.frozen().clues_about(company, face_down=kind is FindingKind.EXTRA)
        self.findings.append(Finding(kind, self.player, company, *self.now, cards, bound, clues))

    def _add_to_finding(self, company: str) -> None:
        """Adds withheld cards that have turned up again to their finding, rather than making a second one."""
        for index, finding in reversed(list(enumerate(self.findings))):
            if finding.kind is FindingKind.KEPT and finding.company == company:
                self.findings[index] = replace(finding, clues=(*finding.clues, self.clues[-1]))
                return
