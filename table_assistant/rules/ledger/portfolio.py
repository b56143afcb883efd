"""One player's shares, as far as the table has seen them.

A card that turns up beyond those known must be one that was won face down, and since its company was
last bankrupt. Cards turn up in order of time, so taking the oldest that fits explains as many as any
choice could: when none fits, no honest game looks like this one.
"""

from collections import Counter
from dataclasses import dataclass, field, replace
from enum import StrEnum

from table_assistant.core.names import COMPANIES
from table_assistant.rules.phases import Phase

START = 0  # the "round" in which the starting shares are dealt


class Step(StrEnum):
    WON = "won"  # face up
    WON_FACE_DOWN = "won_face_down"
    TURNED_OUT = "turned_out"  # face-down cards that were shown as something else
    SHOWN = "shown"
    SOLD = "sold"
    DISCARDED = "discarded"  # at a bankruptcy
    ADJUSTED = "adjusted"
    COUNTED = "counted"


@dataclass(frozen=True)
class Clue:
    round: int
    step: Step
    cards: int
    company: str = ""  # empty for face-down cards


class Doubt(StrEnum):
    KEPT = "kept"  # discarded fewer than they must have had
    EXTRA = "extra"  # showed more than they can have gained
    UNSPLIT = "unsplit"  # showed split cards of a company that has not split
    DEALT = "dealt"  # showed a card too many, unless they started with the same share as another player


@dataclass(frozen=True)
class Finding:
    kind: Doubt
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


@dataclass
class FaceDown:
    round: int
    pile: int = 0
    certain: bool = True  # False: the record has a gap that such a card would fit
    turned_out: str = ""  # a card's name


@dataclass(frozen=True)
class Surprise:
    """A card that turned up beyond those known, and the rounds in which it can have been won."""

    name: str
    first: int
    last: int


@dataclass
class Portfolio:
    """`ordinary` and `split` count known cards. `least` is how many of those are beyond doubt."""

    player: int
    now: tuple[int, Phase] = (START, Phase.SETUP)
    ordinary: Counter[str] = field(default_factory=Counter)
    split: Counter[str] = field(default_factory=Counter)
    least: Counter[str] = field(default_factory=Counter)
    face_down: list[FaceDown] = field(default_factory=lambda: [FaceDown(START)])  # oldest first
    bankrupt_in: dict[str, int] = field(default_factory=dict)  # the last round in which each was
    may_be_split: set[str] = field(default_factory=set)
    withheld: Counter[str] = field(default_factory=Counter)  # already in a finding
    surprises: list[Surprise] = field(default_factory=list)
    clues: list[Clue] = field(default_factory=lambda: [Clue(START, Step.WON_FACE_DOWN, 1)])
    findings: list[Finding] = field(default_factory=list)

    def known(self, company: str) -> int:
        return self.ordinary[company] + self.split[company]

    @property
    def unknown(self) -> list[FaceDown]:
        return [card for card in self.face_down if not card.turned_out]

    @property
    def hidden(self) -> int:
        """How many face-down cards have never been shown. Some may have gone in a bankruptcy unseen."""
        return sum(card.certain for card in self.unknown)

    def might_be(self, company: str) -> list[FaceDown]:
        # A round's piles are won before any of its bankruptcies.
        return [card for card in self.unknown if card.round > self.bankrupt_in.get(company, START - 1)]

    def most(self, company: str) -> int:
        return self.known(company) + len(self.might_be(company))

    def note(self, step: Step, cards: int, company: str = "") -> None:
        self.clues.append(Clue(self.now[0], step, cards, company))

    def win(self, company: str, cards: int, *, certain: bool) -> None:
        self.ordinary[company] += cards
        self.least[company] += cards if certain else 0
        self.note(Step.WON, cards, company)

    def win_face_down(self, cards: int, pile: int = 0, *, certain: bool = True) -> None:
        self.face_down += [FaceDown(self.now[0], pile, certain) for _ in range(cards)]
        self.face_down.sort(key=lambda card: (card.round, not card.certain))
        if cards and certain:
            self.note(Step.WON_FACE_DOWN, cards)

    def turn_over(self, name: str, cards: int) -> None:
        """Fees or actions that were among this round's face-down cards."""
        for card in [card for card in self.unknown if card.round == self.now[0]][:cards]:
            card.turned_out = name
            self.surprises.append(Surprise(name, card.round, card.round))

    def show(self, company: str, ordinary: int, split: int, step: Step = Step.SHOWN, unlaid: int = 0) -> None:
        """The player has at least these cards, and `unlaid` more."""
        cards, known, most = ordinary + split + unlaid, self.known(company), self.most(company)
        self.note(step, ordinary + split, company)
        new = max(0, cards - known)
        withheld = min(new, self.withheld[company])
        self.withheld[company] -= withheld
        for card in self.might_be(company)[: new - withheld]:
            card.turned_out = f"share/{company}"
            first = self.bankrupt_in[company] + 1 if company in self.bankrupt_in else START
            self.surprises.append(Surprise(card.turned_out, first, self.now[0]))
        if cards - withheld > most:
            self._find(Doubt.EXTRA, company, cards, most + withheld)
        elif split > self.split[company] and company not in self.may_be_split and not withheld:
            self._find(Doubt.UNSPLIT, company, split, self.split[company])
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
        self.show(company, ordinary, split + half, Step.SOLD if ordinary + split else Step.SHOWN, unlaid)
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

    def go_bankrupt(self, company: str, discarded: int | None) -> None:
        """`discarded` is None where it was not seen for sure."""
        if discarded is not None and discarded < self.least[company]:
            self._find(Doubt.KEPT, company, discarded, self.least[company])
            self.withheld[company] += self.known(company) - discarded
        self.ordinary[company] = self.split[company] = self.least[company] = 0
        self.bankrupt_in[company] = self.now[0]
        self.may_be_split.discard(company)

    def lose_track(self, *companies: str) -> None:
        """Any of these may have been sold or discarded unseen."""
        for company in companies:
            self.least[company] = 0

    def adjust(self, kind: str, company: str, change: int) -> None:
        cards = self.split if kind == "split" else self.ordinary
        cards[company] = max(0, cards[company] + change)
        self.least[company] = max(0, min(self.least[company] + change, self.known(company)))
        self.note(Step.ADJUSTED, change, company)

    def count(self, ordinary: Counter[str], split: Counter[str]) -> None:
        # Companies that were never bankrupt go first, so that a card too many is put down to one that was.
        for company in sorted(COMPANIES, key=lambda company: self.bankrupt_in.get(company, START)):
            if ordinary[company] + split[company]:
                self.show(company, ordinary[company], split[company], Step.COUNTED)

    def clues_about(self, company: str, *, face_down: bool) -> tuple[Clue, ...]:
        """The company's bankruptcies, and all since the last of them."""
        since = self.bankrupt_in.get(company, START - 1)
        clues = [
            clue
            for clue in self.clues
            if clue.company == company or (face_down and not clue.company)
            if clue.round > since
            or (clue.company and clue.round == self.now[0])
            or clue.step is Step.DISCARDED
        ]
        names = [card.turned_out for card in self.face_down if card.round > since]
        if face_down and (others := sum(name not in ("", f"share/{company}") for name in names)):
            after = max((at for at, clue in enumerate(clues, 1) if not clue.company), default=0)
            clues.insert(after, Clue(self.now[0], Step.TURNED_OUT, others))
        return tuple(clues)

    def _find(self, kind: Doubt, company: str, cards: int, bound: int) -> None:
        clues = self.clues_about(company, face_down=kind is Doubt.EXTRA)
        self.findings.append(Finding(kind, self.player, company, *self.now, cards, bound, clues))

    def _add_to_finding(self, company: str) -> None:
        """Withheld cards have turned up again: more for the same finding, rather than a second one."""
        for index, finding in reversed(list(enumerate(self.findings))):
            if finding.kind is Doubt.KEPT and finding.company == company:
                self.findings[index] = replace(finding, clues=(*finding.clues, self.clues[-1]))
                return
