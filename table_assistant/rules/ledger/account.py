"""One player's money: cash, the fees that wait for it, and where every dollar came from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from table_assistant.core.cards import TAX, Card, Kind
from table_assistant.core.counts import NONE, Counts
from table_assistant.rules.ledger.events import FEES
from table_assistant.rules.ledger.portfolio import Portfolio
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
    """A split card brings the price twice, and a half sale once."""
    dollars = 0
    for card in map(Card, cards):
        shares = shares_in(0, cards[card]) if card.kind is Kind.SPLIT else cards[card]
        dollars += shares * sale_price(prices[card.company], investors, rules)
    return dollars


def fees_in(cards: Mapping[Card, int]) -> list[int]:
    """In dollars, smallest first."""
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
    income_known: bool = True  # no step that pays has been skipped or read in doubt
    cash_agrees: bool = True  # it was never overdrawn, and no dividend is entered that nobody claimed

    @property
    def cash_certain(self) -> bool:
        return self.income_known and self.cash_agrees

    @property
    def cash(self) -> int:
        """Below zero only where the table has spent what the books never saw it get."""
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
