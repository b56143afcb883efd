"""Enters what a player wins, shows and sells in a working copy of their portfolio.

A card that turns up beyond those known must be one that was won face down, and since its company was
last bankrupt. Cards turn up in order of time, so taking the oldest that fits explains as many as any
choice could: when none fits, no honest game looks like this one.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from types import MappingProxyType

from table_assistant.core.cards import Card, Kind
from table_assistant.core.counts import Counts
from table_assistant.core.names import COMPANIES
from table_assistant.rules.ledger.portfolio import (
    START,
    Clue,
    ClueKind,
    FaceDown,
    Finding,
    FindingKind,
    Portfolio,
    TurnedUp,
    might_be,
)


class PortfolioKeeper:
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

    def turn_over(self, card: Card, count: int) -> None:
        """Fees or actions that were among this round's face-down cards."""
        this_round = self.now[0]
        for index in self._unknown(lambda held: held.round == this_round)[:count]:
            self._turn_up(index, TurnedUp(card, this_round, this_round))

    def doubt_face_down(self, cards: int) -> None:
        """The players say that there are so many fewer."""
        for index in self._unknown(lambda held: held.certain)[:cards]:
            self.face_down[index] = replace(self.face_down[index], certain=False)

    def show(
        self, company: str, ordinary: int, split: int, step: ClueKind = ClueKind.SHOWN, unlaid: int = 0
    ) -> None:
        """The player has at least these cards, and `unlaid` more."""
        cards, known, most = ordinary + split + unlaid, self.known(company), self.most(company)
        self._note(step, ordinary + split, company)
        new = max(0, cards - known)
        withheld = min(new, self.withheld[company])
        self.withheld[company] -= withheld
        first = self.bankrupt_in.get(company, START - 1) + 1
        for index in self._might_be(company)[: new - withheld]:
            self._turn_up(index, TurnedUp(Card.of(Kind.SHARE, company), first, self.now[0]))
        if cards - withheld > most:
            self._find(FindingKind.EXTRA, company, cards, most + withheld)
        elif split > self.split[company] and company not in self.may_be_split and not withheld:
            self._find(FindingKind.UNSPLIT, company, split, self.split[company])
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

    def may_have_sold(self, company: str, ordinary: int, split: int, half: int) -> None:
        """Proves nothing: the known cards go, but leave room for as many to turn up again."""
        half = min(half, self.split[company])
        self.split[company] -= half
        self.ordinary[company] += half
        for held, cards in ((self.split, split), (self.ordinary, ordinary)):
            known = min(cards, held[company])
            held[company] -= known
            self.doubt_face_down(cards - known)
            self.win_face_down(known, certain=False)

    def split_up(self, company: str, cards: int) -> None:
        cards = min(cards, self.ordinary[company])
        self.ordinary[company] -= cards
        self.split[company] += cards
        self.may_be_split.add(company)

    def go_bankrupt(self, company: str, discarded: int | None) -> None:
        """`discarded` is None where it was not seen for sure."""
        if discarded is not None and discarded < self.least[company]:
            self._find(FindingKind.KEPT, company, discarded, self.least[company])
            self.withheld[company] += self.known(company) - discarded
        self.ordinary[company] = self.split[company] = self.least[company] = 0
        self.bankrupt_in[company] = self.now[0]
        self.may_be_split.discard(company)

    def lose_track(self, *companies: str) -> None:
        """Any of these may have been sold or discarded unseen."""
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
        return self._unknown(lambda card: might_be(card, company, self.bankrupt_in))

    def _unknown(self, fits: Callable[[FaceDown], bool]) -> list[int]:
        """The places in `face_down` of the cards that fit and have not been shown."""
        return [index for index, card in enumerate(self.face_down) if not card.turned_out and fits(card)]

    def _turn_up(self, index: int, turned_up: TurnedUp) -> None:
        self.face_down[index] = replace(self.face_down[index], turned_out=turned_up.card)
        self.turned_up.append(turned_up)

    def _find(self, kind: FindingKind, company: str, cards: int, bound: int) -> None:
        clues = self.frozen().clues_about(company, face_down=kind is FindingKind.EXTRA)
        self.findings.append(Finding(kind, self.player, company, *self.now, cards, bound, clues))

    def _add_to_finding(self, company: str) -> None:
        """Withheld cards have turned up again: more for the same finding, rather than a second one."""
        for index, finding in reversed(list(enumerate(self.findings))):
            if finding.kind is FindingKind.KEPT and finding.company == company:
                self.findings[index] = replace(finding, clues=(*finding.clues, self.clues[-1]))
                return
