"""Bonds and Demand, with the books' knowledge of what each player can pay."""

from dataclasses import replace

from table_assistant.core.language import _
from table_assistant.rules import auction
from table_assistant.rules.ledger.books import books_before
from table_assistant.screens.ledger.looking import lanes_in_view, next_step
from table_assistant.screens.ledger.piles import watch_piles
from table_assistant.screens.ledger.showing import ShowingPage
from table_assistant.screens.pages import Action
from table_assistant.screens.phases.bonds import BondsPage
from table_assistant.screens.phases.demand import DemandPage
from table_assistant.screens.screen import Notice, Screen, Tone
from table_assistant.screens.wording import money, name_of


class LedgerBondsPage(BondsPage):
    def notice(self) -> Notice | None:
        for seat, count in self.game.round.bonds.items():
            account, cost = books_before(self.game).accounts[seat], count * self.game.setup.bond_price
            if account.cash_certain and cost > account.cash:
                text = _("{player}: can you pay {money} for bonds?")
                return Notice(text.format(player=name_of(self.game, seat), money=money(cost)), Tone.BAD)
        return super().notice()


class LedgerDemandPage(DemandPage):
    def cash(self, player: int) -> int | None:
        account = books_before(self.game).accounts[player]
        return account.cash if account.cash_certain else None

    def watch_table(self) -> None:
        watch_piles(self.session, only_whole=True)  # a card may still be moved once Supply is over
        super().watch_table()

    def describe(self) -> Screen:
        screen = super().describe()
        if auction.still_to_bid(self.game) or not lanes_in_view(self.session):
            return screen
        return replace(screen, lines=(_("Leave every fee face up where your pile lay."),))

    def onward(self) -> Action:
        if auction.still_to_bid(self.game):
            return Action(_("Enter a bid"), self.enter_bid)
        return Action(_("Fees"), lambda: next_step(self.session))

    def extra(self) -> Action:
        if auction.still_to_bid(self.game) and not self.follow_meeples()[1] and not self.sort_out():
            return Action(_("Skip bids"), self.finish)
        return super().extra()


class FeesPage(ShowingPage):
    def describe(self) -> Screen:
        title = _("Leave your fees where your pile lay") if self.laying.lanes() else _("Who has which fees?")
        return Screen("ledger_fees", title, (_("Pay fees at once, or as soon as you can."),))

    def nobody(self) -> str:
        return _("No fees")
