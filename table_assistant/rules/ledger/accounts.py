"""The books as data: each player's cash, the fees that wait for it, and their cards.

Games that an earlier release kept the books of hold `Books` by field name: never rename one.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from table_assistant.core.cards import TAX, Card, Kind
from table_assistant.core.counts import NONE, Counts
from table_assistant.rules.events import Bid
from table_assistant.rules.ledger.events import FACE_DOWN, FEES, GOODS, UNREAD, BooksAdjusted
from table_assistant.rules.ledger.portfolio import Portfolio, PortfolioKeeper
from table_assistant.rules.market import BANKRUPTCY, SPLIT, Payout, shares_in
from table_assistant.rules.scoring import Holding, sale_price
from table_assistant.rules.tables import Rules


def payout_dollars(payouts: Iterable[Payout], ordinary: int, split: int, rules: Rules) -> int:
    """What the bank pays for these cards, held before the first of the payouts."""
    dollars = 0
    for payout in payouts:
        if payout == BANKRUPTCY:
            break
        if payout == SPLIT:
            dollars += split * rules.split_bonus
            ordinary, split = 0, ordinary + split
        else:
            dollars += shares_in(ordinary, split) * payout.dollars
    return dollars


def sale_dollars(
    cards: Mapping[Card, int], prices: Mapping[str, int], investors: tuple[str, ...], rules: Rules
) -> int:
    """What the bank pays for a sale. A split card brings the price twice, and a half sale once."""
    dollars = 0
    for card in map(Card, cards):
        shares = shares_in(0, cards[card]) if card.kind is Kind.SPLIT else cards[card]
        dollars += shares * sale_price(prices[card.company], investors, rules)
    return dollars


def fees_in(cards: Mapping[Card, int]) -> list[int]:
    """The fees among these cards, in dollars, smallest first."""
    return sorted(fee.amount for fee in FEES for _ in range(cards.get(fee, 0)))


@dataclass(frozen=True)
class Account:
    name: str
    investors: tuple[str, ...]
    portfolio: Portfolio
    flows: Counts[str] = NONE  # dollars from the bank, by reason
    debts: tuple[int, ...] = ()  # fee cards that wait for cash, oldest first
    bonds: int = 0
    goods: Counts[Card] = NONE  # commodity and tax cards
    income_known: bool = True  # nothing that pays has gone unrecorded
    cash_agrees: bool = True  # it was never overdrawn, no dividend is unclaimed, and no sale too large

    @property
    def cash_certain(self) -> bool:
        return self.income_known and self.cash_agrees

    @property
    def cash(self) -> int:
        """In dollars. It is below zero only where the player has spent what the books never saw them get."""
        return self.flows.total()

    @property
    def holding(self) -> Holding:
        """What is known; face-down cards that were never shown are not in it."""
        kinds = {card.value: count for card, count in self.goods.items() if card.kind is Kind.COMMODITY}
        return Holding(
            self.name,
            max(0, self.cash),
            dict(self.portfolio.ordinary),
            dict(self.portfolio.split),
            self.bonds,
            kinds,
            self.goods[TAX],
            sum(self.debts),
            self.investors,
        )


@dataclass(frozen=True)
class Pile:
    number: int
    cards: Counts[Card]
    certain: bool  # that it holds these cards
    room: int  # how many more it may hold
    bid: Bid | None
    noted: Counts[Card] = NONE  # those of its cards that only a note has named

    @property
    def is_known(self) -> bool:
        return self.certain and not (self.room or self.cards[FACE_DOWN] or self.cards[UNREAD])


@dataclass(frozen=True)
class Books:
    accounts: tuple[Account, ...]
    positions: tuple[tuple[Account, ...], ...] = ()  # the accounts as each finished round ended
    piles: tuple[tuple[Pile, ...], ...] = ()  # of each finished round
    adjustments: tuple[tuple[int, BooksAdjusted], ...] = ()  # each with its round


class AccountKeeper:
    """Enters payments, fees and adjustments in a working copy of a player's account."""

    def __init__(self, opening: Account, rules: Rules) -> None:
        self.name, self.investors, self.rules = opening.name, opening.investors, rules
        self.portfolio = PortfolioKeeper(opening.portfolio)
        self.flows, self.debts = Counter(opening.flows), list(opening.debts)
        self.bonds, self.goods = opening.bonds, Counter(opening.goods)
        self.income_known, self.cash_agrees = opening.income_known, opening.cash_agrees

    def frozen(self) -> Account:
        return Account(
            self.name,
            self.investors,
            self.portfolio.frozen(),
            flows=Counts(self.flows),
            debts=tuple(self.debts),
            bonds=self.bonds,
            goods=Counts(self.goods),
            income_known=self.income_known,
            cash_agrees=self.cash_agrees,
        )

    @property
    def cash(self) -> int:
        return self.flows.total()

    def pay(self, reason: str, dollars: int) -> None:
        self.flows[reason] -= dollars
        self.cash_agrees &= self.cash >= 0

    def receive(self, reason: str, dollars: int) -> None:
        self.flows[reason] += dollars
        self._pay_debts()

    def take_fees(self, fees: list[int]) -> None:
        if "receives_fees" in self.rules.abilities(self.investors):
            self.receive("fees", sum(fees))
        else:
            self.debts += fees
            self._pay_debts()

    def adjust(self, item: str, change: int) -> None:
        if item == "cash":
            self.receive("adjustments", change)
        elif item == "fees_owed":
            self._adjust_debts(change)
        elif (card := Card(item)) in GOODS:
            self.goods[card] = max(0, self.goods[card] + change)
        elif card != FACE_DOWN:
            self.portfolio.adjust(card, change)
        elif change > 0:
            self.portfolio.win_face_down(change)
        else:
            self.portfolio.doubt_face_down(-change)

    def _adjust_debts(self, change: int) -> None:
        if change > 0:
            self.debts.append(change)
        while change < 0 and self.debts:
            change += self.debts.pop()
            if change > 0:
                self.debts.append(change)

    def _pay_debts(self) -> None:
        if self.rules.fee_order == "smallest":
            self.debts.sort()
        while self.debts and self.debts[0] <= self.cash:
            self.flows["fees"] -= self.debts.pop(0)
        if self.debts and self.rules.fee_order == "partly" and self.cash > 0:
            self.debts[0] -= self.cash
            self.flows["fees"] -= self.cash
