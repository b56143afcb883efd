"""One player's money: cash, the fees that wait for it, and where every dollar came from."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from table_assistant.rules.ledger.events import FACE_DOWN, GOODS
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
    cards: Mapping[str, int], prices: Mapping[str, int], investors: tuple[str, ...], rules: Rules
) -> int:
    """A split card brings the price twice, and a half sale once."""
    dollars = 0
    for name, count in cards.items():
        kind, _, company = name.partition("/")
        dollars += count * (2 if kind == "split" else 1) * sale_price(prices[company], investors, rules)
    return dollars


def fees_in(cards: Mapping[str, int]) -> list[int]:
    """In dollars, smallest first."""
    return sorted(int(name[4:]) for name in Counter(cards).elements() if name.startswith("fee/"))


@dataclass
class Account:
    name: str
    investors: tuple[str, ...]
    rules: Rules
    portfolio: Portfolio
    flows: Counter[str] = field(default_factory=Counter)  # dollars from the bank, by reason
    debts: list[int] = field(default_factory=list)  # fee cards that wait for cash, oldest first
    bonds: int = 0
    goods: Counter[str] = field(default_factory=Counter)  # commodity and tax cards, by name
    cash_certain: bool = True  # no step that pays has been skipped or read in doubt

    @property
    def cash(self) -> int:
        """Below zero only where the table has spent what the books never saw it get."""
        return self.flows.total()

    @property
    def holding(self) -> Holding:
        """What is known; face-down cards that were never shown are not in it."""
        kinds = {name.partition("/")[2]: count for name, count in (+self.goods).items() if name != "tax"}
        return Holding(
            self.name,
            max(0, self.cash),
            dict(+self.portfolio.ordinary),
            dict(+self.portfolio.split),
            self.bonds,
            kinds,
            self.goods["tax"],
            sum(self.debts),
            self.investors,
        )

    def pay(self, reason: str, dollars: int) -> None:
        self.flows[reason] -= dollars
        self.cash_certain &= self.cash >= 0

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
        elif item in GOODS:
            self.goods[item] = max(0, self.goods[item] + change)
        elif item != FACE_DOWN:
            kind, _, company = item.partition("/")
            self.portfolio.adjust(kind, company, change)
        elif change > 0:
            self.portfolio.win_face_down(change)
        else:
            for card in [card for card in self.portfolio.unknown if card.certain][:-change]:
                card.certain = False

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
