"""What really lies in front of one player."""

from collections import Counter
from dataclasses import dataclass, field

from table_assistant.core.cards import Card
from table_assistant.rules.scoring import Holding


@dataclass
class Seat:
    name: str
    fee_order: str
    cash: int = 0
    fees: list[int] = field(default_factory=list)  # waiting for cash, oldest first
    bonds: int = 0
    ordinary: Counter[str] = field(default_factory=Counter)
    split: Counter[str] = field(default_factory=Counter)
    commodities: Counter[str] = field(default_factory=Counter)
    tax_cards: int = 0
    actions: list[Card] = field(default_factory=list)
    investors: tuple[str, ...] = ()
    known: dict[str, str] = field(default_factory=dict)  # the pairs that they have seen this round
    # Cards won face up, less those sold since: what everybody can prove that they hold.
    proven: Counter[str] = field(default_factory=Counter)
    unseen: Counter[str] = field(default_factory=Counter)  # ordinary cards won face down and never shown

    def cards(self, company: str) -> int:
        return self.ordinary[company] + self.split[company]

    def shares(self, company: str) -> int:
        return self.ordinary[company] + 2 * self.split[company]

    def show(self, company: str, ordinary: int) -> None:
        """Shows cards, first those that everybody knows of."""
        self.unseen[company] = min(self.unseen[company], self.ordinary[company] - ordinary)

    def receive(self, dollars: int) -> None:
        self.cash += dollars
        self.pay_fees()

    def pay_fees(self) -> None:
        if self.fee_order == "smallest":
            self.fees.sort()
        while self.fees and self.fees[0] <= self.cash:
            self.cash -= self.fees.pop(0)
        if self.fees and self.fee_order == "partly":
            self.fees[0] -= self.cash
            self.cash = 0

    @property
    def holding(self) -> Holding:
        return Holding(
            self.name,
            self.cash,
            dict(+self.ordinary),
            dict(+self.split),
            self.bonds,
            dict(+self.commodities),
            self.tax_cards,
            sum(self.fees),
            self.investors,
        )
