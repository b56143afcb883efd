"""Enters payments, fees and adjustments in a working copy of a player's account."""

from collections import Counter

from table_assistant.core.cards import Card
from table_assistant.core.counts import Counts
from table_assistant.rules.ledger.account import Account
from table_assistant.rules.ledger.events import FACE_DOWN, GOODS
from table_assistant.rules.ledger.portfolio_keeper import PortfolioKeeper
from table_assistant.rules.tables import Rules


class AccountKeeper:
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
