"""The final count, begun from the books and checked against them."""

from dataclasses import replace

from table_assistant.core.language import _, ngettext
from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import Counted
from table_assistant.rules.ledger.account import Account
from table_assistant.rules.ledger.books import books_before
from table_assistant.rules.ledger.events import CountBegun
from table_assistant.rules.phases import Phase
from table_assistant.screens.pages import Action
from table_assistant.screens.phases.count import CountPage
from table_assistant.screens.screen import Grid, GridRow, Notice, Screen, Tone
from table_assistant.screens.wording import company_name, money

AFTER_PLAY = (Phase.COUNT, Phase.FINALE)


class LedgerCountPage(CountPage):
    @property
    def account(self) -> Account:
        return books_before(self.game).accounts[self.seat]

    def watch(self) -> None:
        game = self.game
        # If the table went back into the round and booked more, the count begins again.
        entries = [e for when, e in game.round.entries if when not in AFTER_PLAY or isinstance(e, CountBegun)]
        begun = entries[-1:] == [CountBegun()]
        if begun or game.counted_by_hand or game.step:
            super().watch()
            return
        # Bonds and investors reach the score from the game's own record.
        known = (replace(account.holding, bonds=0, investors=()) for account in books_before(game).accounts)
        self.session.do(*(Counted(seat, held) for seat, held in enumerate(known)), CountBegun(), quietly=True)

    def unexplained(self) -> int:
        """How many more ordinary cards are counted than the books know by name."""
        return sum(self.holding.shares.values()) - self.account.portfolio.ordinary.total()

    def figure(self) -> Grid:
        books, counted = self.account.holding, self.holding
        if self.part == "goods":
            return super().figure()
        if self.part == "money":
            figures = [
                (_("Cash"), "", money(counted.cash), money(books.cash)),
                (_("Fees owed"), "", money(counted.fees_owed), money(books.fees_owed)),
            ]
        else:
            known, seen = getattr(books, self.part), getattr(counted, self.part)
            figures = [(company_name(c), c, str(seen.get(c, 0)), str(known.get(c, 0))) for c in COMPANIES]
        rows = tuple(
            GridRow((label, *both), company=company, tone=Tone.QUIET if both == ["0", "0"] else Tone.PLAIN)
            for label, company, *both in figures
        )
        return Grid(("", _("Counted"), _("Books")), rows)

    def describe(self) -> Screen:
        screen, hidden = super().describe(), self.account.portfolio.hidden
        lines = [_("The count starts from the books.")]
        if self.part == "shares" and hidden:
            text = ngettext("{count} card was never shown.", "{count} cards were never shown.", hidden)
            lines.append(text.format(count=hidden))
        if self.by_hand:
            lines.extend(screen.lines)
        else:
            lines.append(_("Spread out the cards to check it.") if self.by_camera else _("Check it, please."))
        return replace(screen, lines=tuple(lines))

    def notice(self) -> Notice | None:
        notice, difference = super().notice(), self.difference()
        if self.unchecked_cash():
            difference = _("The books may have missed a payment. Please count this money.")
        return Notice(difference) if difference and not (notice and notice.tone is Tone.BAD) else notice

    def unchecked_cash(self) -> bool:
        return self.part == "money" and not (self.account.cash_certain or self.by_hand or self.taken)

    def difference(self) -> str:
        """Says only that the figures differ. What that may mean waits until the scores are out."""
        books, counted, portfolio = self.account.holding, self.holding, self.account.portfolio
        if self.part == "money":
            same = (books.cash, books.fees_owed) == (counted.cash, counted.fees_owed)
        elif self.part == "goods":
            same = (books.commodities, books.tax_cards) == (counted.commodities, counted.tax_cards)
        elif self.part == "split":
            same = books.split == counted.split
        else:
            short = any(counted.shares.get(company, 0) < count for company, count in books.shares.items())
            if not short and not self.unexplained() and portfolio.hidden:
                return ""  # nothing has been laid out yet
            same = not short and portfolio.hidden <= self.unexplained() <= len(portfolio.unknown)
        return "" if same else _("The count differs from the books. What lies on the table counts.")

    def onward(self) -> Action:
        # Where the record is in question, so is the number of cards that it has never seen.
        hidden = 0 if self.account.portfolio.findings else self.account.portfolio.hidden
        lacking = self.part == "shares" and hidden and not self.unexplained()
        if lacking and not self.by_hand and not self.wanted(self.cards.new()):
            return Action(_("Enter the count"), lambda: self.session.stack.open(self.tally(self.finish)))
        if self.unchecked_cash():
            return Action(_("Type the cash"), self.type_cash)
        if self.untouched() and self.part != "shares" and self.account.cash_certain and not self.difference():
            return Action(_("Final score") if self.is_last else _("That is right"), self.finish)
        return super().onward()
