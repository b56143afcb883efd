"""The entries of the ledger that earlier releases kept from laid-out cards, and how they were booked.

Stored games hold these by class and field name.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from table_assistant.core.cards import Card
from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import BookEntry, Event
from table_assistant.rules.game import Game, Round
from table_assistant.rules.ledger.accounts import fees_in
from table_assistant.rules.ledger.bookkeeper import Bookkeeper
from table_assistant.rules.ledger.events import ACTIONS, FEES, BooksAdjusted, entries_of, sale_cards
from table_assistant.rules.ledger.payouts import PayoutDue, payouts_due
from table_assistant.rules.ledger.portfolio import ClueKind, FindingKind, PortfolioKeeper, TurnedUp
from table_assistant.rules.market import BANKRUPTCY, Payout
from table_assistant.rules.phases import Phase
from table_assistant.rules.tables import DECLARED_DIVIDEND


@dataclass(frozen=True)
class Laid(BookEntry):
    """All that a player lays open in this phase: fees, actions, sales, or shares shown or discarded.

    A later entry for the player and phase replaces this one.
    """

    player: int
    cards: Mapping[Card, int] = field(default_factory=dict, hash=False)
    unsure: bool = False  # there may have been more
    by_hand: bool = False


@dataclass(frozen=True)
class Glimpsed(BookEntry):
    """Shares lay in a player's place in a step that did not ask for them: a sale or discards out of turn?

    Which they were is not kept, since they may have been secret.
    """

    player: int


@dataclass(frozen=True)
class Settled(BookEntry):
    """The table agrees that everybody has laid what they had to in this phase, for these payouts."""

    calls: tuple[PayoutDue, ...] = ()
    unsure: bool = False  # cards lay there that could be given to nobody


@dataclass(frozen=True)
class Declared(BookEntry):
    """The company that an investor makes pay a dividend at this round's end; empty for none."""

    paying: str


@dataclass(frozen=True)
class VarietyClaimed(BookEntry):
    """How many companies an investor's holder is paid for, and those of which a card was shown."""

    player: int
    count: int
    shown: tuple[str, ...] = ()
    by_hand: bool = False
    unsure: bool = False  # the camera's reading, which no press has confirmed


@dataclass(frozen=True)
class CardsGiven(Event):
    """The cards that lie in nobody's lane are this player's."""

    player: int


@dataclass(frozen=True)
class AuctionOver(BookEntry):
    """The piles are taken, and their winners are laying their fees. It is never stored."""


def laid_by(played: Round, phase: Phase, seat: int) -> Laid:
    own = [laid for laid in entries_of(played, Laid, phase) if laid.player == seat]
    return own[-1] if own else Laid(seat)


def claim_of(played: Round, seat: int) -> VarietyClaimed | None:
    return next((one for one in reversed(entries_of(played, VarietyClaimed)) if one.player == seat), None)


def due_in(game: Game, number: int, phase: Phase) -> tuple[PayoutDue, ...]:
    if phase is not Phase.ROUND_END:
        return payouts_due(game, number, phase)
    declared = entries_of(game.rounds[number - 1], Declared)[-1:]
    return tuple(
        PayoutDue(one.paying, (Payout("dividend", DECLARED_DIVIDEND),)) for one in declared if one.paying
    )


class LaidBookkeeper(Bookkeeper):
    """Books the cards that were laid open. Only a step that the table settled is proof against anybody."""

    def adjustments(self) -> tuple[list[BooksAdjusted], list[BooksAdjusted]]:
        entries = entries_of(self.played, BookEntry, self.phase)
        settled = next((at for at, one in enumerate(entries) if isinstance(one, Settled)), len(entries))
        late = [one for one in entries[settled:] if isinstance(one, BooksAdjusted)]
        before, after = super().adjustments()
        return [one for one in before if one not in late], after + [one for one in before if one in late]

    def demand(self) -> None:
        if self.under_way and not (self._is_open and entries_of(self.played, AuctionOver)):
            return
        self.take_piles()
        for seat, account in enumerate(self.accounts):
            account.take_fees(fees_in(self._turn_over(seat, FEES, is_proof=self._is_proof(seat))))
            account.income_known &= self._is_complete(seat) or self.under_way

    def action(self) -> None:
        # The markers confirm Booms and Busts, unless one was laid in the wrong place.
        seats = self.game.setup.seats
        laid = sum(self._taken(seat, ACTIONS).total() for seat in seats)
        for seat in seats:
            self._turn_over(seat, ACTIONS, is_proof=self._is_proof(seat) or laid <= len(self.played.moves))
        super().action()

    def selling(self) -> None:
        for seat, account in enumerate(self.accounts):
            cards = Counter(self._laid(seat).cards)
            if self._is_proof(seat):
                self.sell(seat, cards)
            else:
                for company in COMPANIES:
                    _may_have_sold(account.portfolio, company, *(cards[name] for name in sale_cards(company)))
                self.pay_for_sale(seat, cards)
            is_whole = self._is_complete(seat) or (self.under_way and self._is_proof(seat))
            if self._is_out_of_turn(seat) or not is_whole:
                self.lose_track(seat)

    def is_declared(self) -> bool:
        return bool(entries_of(self.played, Settled, self.phase))

    def pay_for_variety(self, seat: int) -> None:
        account, claim = self.accounts[seat], claim_of(self.played, seat)
        if not claim:
            super().pay_for_variety(seat)
            return
        account.income_known &= self.under_way or not claim.unsure
        for company in () if claim.unsure else claim.shown:
            split = min(1, account.portfolio.split[company])
            account.portfolio.show(company, 1 - split, split)
        account.receive("variety", claim.count * self.game.rules.variety_bonus)

    def settle_payouts(self) -> None:
        for due in due_in(self.game, self.number, self.phase):
            for seat in self.game.setup.seats:
                if self._is_complete(seat, due) or not self.under_way:
                    self.settle(seat, due)

    def settle(self, seat: int, due: PayoutDue) -> None:
        portfolio, company = self.accounts[seat].portfolio, due.company
        ordinary, split, _half = (self._laid(seat).cards.get(name, 0) for name in sale_cards(company))
        is_complete, is_bankrupt = self._is_complete(seat, due), BANKRUPTCY in due.payouts
        if is_complete or (ordinary + split and self._is_proof(seat, due)):
            portfolio.show(company, ordinary, split, ClueKind.DISCARDED if is_bankrupt else ClueKind.SHOWN)
        if not is_complete:
            # The likeliest is that they showed all that they are known to hold.
            ordinary, split = max(ordinary, portfolio.ordinary[company]), portfolio.split[company]
            self.accounts[seat].income_known &= due.payouts == (BANKRUPTCY,)
        elif is_bankrupt and not self._is_out_of_turn(seat) and ordinary + split < portfolio.least[company]:
            portfolio.find(FindingKind.KEPT, company, ordinary + split, portfolio.least[company])
            portfolio.withheld[company] += portfolio.known(company) - ordinary - split
        self.pay_out(seat, due, ordinary, split)

    @property
    def _is_open(self) -> bool:
        return self.under_way and not self.game.ledger_closed

    def _laid(self, seat: int) -> Laid:
        return laid_by(self.played, self.phase, seat)

    def _is_out_of_turn(self, seat: int) -> bool:
        return Glimpsed(seat) in entries_of(self.played, Glimpsed)

    def _is_complete(self, seat: int, due: PayoutDue | None = None) -> bool:
        """Whether all that the player laid open in this phase is on record."""
        laid, settled = self._laid(seat), entries_of(self.played, Settled, self.phase)
        if not settled or (due and due not in settled[-1].calls):
            return False
        return not laid.unsure and (laid.by_hand or not settled[-1].unsure)

    def _is_proof(self, seat: int, due: PayoutDue | None = None) -> bool:
        """Whether the cards are surely the player's. Those that only the camera read may be anybody's."""
        laid = self._laid(seat)
        return not laid.unsure and (laid.by_hand or self._is_open or self._is_complete(seat, due))

    def _won(self, seat: int, names: Sequence[Card]) -> Counter[Card]:
        won = self.cards_won(seat)
        return +Counter({name: won[name] for name in names})

    def _taken(self, seat: int, names: Sequence[Card]) -> Counter[Card]:
        """A player's fees or actions: those won face up, or those laid open if that is more."""
        shown = Counter(
            {Card(name): count for name, count in self._laid(seat).cards.items() if name in names}
        )
        return self._won(seat, names) | shown

    def _turn_over(self, seat: int, names: Sequence[Card], *, is_proof: bool) -> Counter[Card]:
        """Puts the fees or actions that were not won face up down to this round's face-down cards."""
        cards, portfolio = self._taken(seat, names), self.accounts[seat].portfolio
        for name, count in (cards - self._won(seat, names)).items():
            if not is_proof:
                portfolio.doubt_face_down(count)
                continue
            for index in portfolio.unknown(lambda held: held.round == self.number)[:count]:
                portfolio.turn_up(index, TurnedUp(name, self.number, self.number))
        return cards


def _may_have_sold(portfolio: PortfolioKeeper, company: str, ordinary: int, split: int, half: int) -> None:
    """Takes the known cards away, but leaves room for as many to turn up again."""
    half = min(half, portfolio.split[company])
    portfolio.split[company] -= half
    portfolio.ordinary[company] += half
    for held, cards in ((portfolio.split, split), (portfolio.ordinary, ordinary)):
        known = min(cards, held[company])
        held[company] -= known
        portfolio.doubt_face_down(cards - known)
        portfolio.win_face_down(known, certain=False)
