"""Action, Selling and Movement: shares are shown, sold and discarded, and the bank pays."""

from table_assistant.core.language import _
from table_assistant.rules.events import Moved
from table_assistant.rules.ledger.books import books_before
from table_assistant.rules.ledger.events import ACTIONS, Call
from table_assistant.rules.market import Journey
from table_assistant.screens.ledger.laying import Laying
from table_assistant.screens.ledger.looking import next_step
from table_assistant.screens.ledger.showing import ShowingPage
from table_assistant.screens.pages import Action
from table_assistant.screens.phases.action import ActionPage, SellingPage
from table_assistant.screens.phases.movement import MovementPage
from table_assistant.screens.phases.page import RoundPage
from table_assistant.screens.screen import Notice, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import company_name, holders_must, outcome


def calls_line(calls: tuple[Call, ...]) -> str:
    return " · ".join(
        f"{company_name(call.company)}: {outcome(Journey(0, (), call.payouts))}" for call in calls
    )


class BeforeShowing(RoundPage):
    """The phase's own page. Cards that are laid while markers still move are read at once."""

    duty_tone = Tone.WARN  # of the guide's notice on what holders must do, which ours replaces

    def __init__(self, session: GameSession) -> None:
        super().__init__(session)
        self.laying = Laying(session)

    def has_more_to_ask(self) -> bool:
        return bool(self.laying.calls)

    def watch_table(self) -> None:
        self.laying.watch()
        super().watch_table()

    def finish(self) -> None:
        if self.has_more_to_ask():
            self.laying.note_glimpses()
            next_step(self.session)
        else:
            self.laying.spend()
            super().finish()

    def onward(self) -> Action:
        onward = super().onward()
        asks = onward.run == self.finish and self.has_more_to_ask()
        return Action(_("Show cards"), self.finish) if asks else onward

    def notice(self) -> Notice | None:
        notice, calls = super().notice(), self.laying.calls
        if not calls or (notice and notice.tone is not self.duty_tone):
            return notice
        if self.laying.lanes():
            text = _("{calls}. Lay those shares where your pile lay, and leave them.")
        else:
            text = _("{calls}. Keep those shares at hand: they are entered next.")
        return Notice(text.format(calls=calls_line(calls)))


class LedgerActionPage(BeforeShowing, ActionPage):
    def describe(self) -> Screen:
        screen = super().describe()
        if self.game.round.moves or not self.laying.lanes():
            return screen
        lines = (*screen.lines, _("Lay each card that you play where your pile lay."))
        return Screen(screen.name, screen.title, lines, screen.figure)

    def has_more_to_ask(self) -> bool:
        game = self.game
        moves = (made for made in game.round.moves if isinstance(made, Moved) and not made.note)
        played = sum(abs(made.steps) == game.rules.action_steps for made in moves)
        owned = sum(self.laying.cards(seat).get(name, 0) for seat in game.setup.seats for name in ACTIONS)
        return played > owned or super().has_more_to_ask()


class LedgerMovementPage(BeforeShowing, MovementPage):
    duty_tone = Tone.PLAIN


class CallsPage(ShowingPage):
    """After the markers have moved, in Action or in Movement."""

    def __init__(self, session: GameSession) -> None:
        super().__init__(session)
        self.asks_about_markers = not self.game.forecasts_applied

    def describe(self) -> Screen:
        calls = self.laying.calls
        if not calls:
            where = self.where(_("Lay each card that you played where your pile lay."))
            return Screen("ledger_show", _("Who played the Booms and Busts?"), where)
        title = (
            _("Lay the shares where your pile lay") if self.laying.lanes() else _("Who shows which shares?")
        )
        if len(calls) > 1:
            return Screen("ledger_show", title, (f"{calls_line(calls)}.",))
        duty = holders_must(calls[0].company, Journey(0, (), calls[0].payouts), self.game.rules)
        return Screen("ledger_show", title, (duty,))


class SalesPage(ShowingPage, SellingPage):
    def describe(self) -> Screen:
        if not self.laying.lanes():
            return Screen("ledger_sales", _("Sell any shares, in turn"))
        # That a company has split is on the board's record; who holds it is not for the screen to say.
        split = any(account.portfolio.may_be_split for account in books_before(self.game).accounts)
        how = _("Point ordinary cards at the track. Split: crosswise. Half sale: slanted.")
        return Screen("ledger_sales", _("To sell, lay shares where your pile lay"), (how,) if split else ())

    def nobody(self) -> str:
        return _("Nobody sells")
