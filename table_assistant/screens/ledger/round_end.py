"""The round's end, for the investors who make the bank pay then."""

from dataclasses import replace

from table_assistant.core.language import _
from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import Event, Stepped
from table_assistant.rules.ledger.events import (
    SHARES,
    Declared,
    VarietyClaimed,
    claims_of,
    entries_of,
    settled_in,
)
from table_assistant.rules.phases import Phase
from table_assistant.screens.ledger.laying import Laying
from table_assistant.screens.ledger.looking import fresh_cards, spend_cards
from table_assistant.screens.ledger.showing import ShowingPage
from table_assistant.screens.pages import Action, Item, pick
from table_assistant.screens.phases.movement import RoundEndPage
from table_assistant.screens.screen import Notice, Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import company_name, money, name_of


class DeclaredDividendPage(ShowingPage):
    """The first shares that are laid say which company pays."""

    def describe(self) -> Screen:
        if calls := self.laying.calls:
            title = _("{company} pays {money} a share shown")
            title = title.format(
                company=company_name(calls[0].company), money=money(calls[0].payouts[0].dollars)
            )
            return Screen("ledger_declared", title)
        where = self.where(_("Holders lay its shares where their pile lay."))
        return Screen("ledger_declared", _("Does a company pay a dividend?"), where)

    def following(self) -> Event:
        return Stepped(1)

    def onward(self) -> Action:
        return Action(_("Round end"), self.finish)

    def watch_table(self) -> None:
        laid = {card.name for card in fresh_cards(self.session, SHARES) if card.name}
        if len(laid) == 1 and not entries_of(self.game.round, Declared):
            self.session.do(Declared(laid.pop().removeprefix("share/")), quietly=True)
        super().watch_table()

    def items(self) -> list[Item]:
        done, *rest = super().items()
        calls = self.laying.calls
        paying = company_name(calls[0].company) if calls else _("None")
        company = Item(Row("company", _("Company"), paying), self.choose_company, verb=_("Change"))
        return [done, *rest, company] if calls else [done, company]

    def nobody(self) -> str:
        return super().nobody() if self.laying.calls else _("No dividend")

    def choose_company(self) -> None:
        options = [(Row(company, company_name(company), company=company), company) for company in COMPANIES]
        options.append((Row("none", _("No dividend")), ""))
        screen = Screen("ledger_declare", _("Which company pays?"))
        pick(self.session.stack, screen, options, lambda company: self.session.do(Declared(company)))


class LedgerRoundEndPage(RoundEndPage):
    def __init__(self, session: GameSession) -> None:
        super().__init__(session)
        self.laying = Laying(session)

    def describe(self) -> Screen:
        """The guide begins by repeating what Movement pays, which would now be paid twice."""
        screen, game = super().describe(), self.game
        if not settled_in(game.round, Phase.MOVEMENT):
            return screen
        return replace(screen, lines=() if game.last_round else screen.lines[-1:])

    def watch_table(self) -> None:
        super().watch_table()
        self.laying.glimpse()
        own, _doubtful, strays = self.laying.places(SHARES)
        for seat in self.game.able("earns_variety"):
            old = claims_of(self.game.round).get(seat, VarietyClaimed(seat, 0))
            names = {card.name for card in (own[seat] if self.laying.lanes() else strays)}
            shown = tuple(c for c in COMPANIES if c in old.shown or f"share/{c}" in names)
            if shown != old.shown and not old.by_hand:
                self.session.do(VarietyClaimed(seat, len(shown), shown), quietly=True)

    def notice(self) -> Notice | None:
        notice, claims = super().notice(), claims_of(self.game.round)
        for seat in [] if notice else self.game.able("earns_variety"):
            player = name_of(self.game, seat)
            if seat in claims:
                dollars = money(claims[seat].count * self.game.rules.variety_bonus)
                text = _("The bank pays {player} {money} for variety.")
                return Notice(text.format(player=player, money=dollars), Tone.GOOD)
            if self.laying.lanes():
                text = _("{player}: lay one card of each company where your pile lay.")
                return Notice(text.format(player=player), Tone.PLAIN)
        return notice

    def unclaimed(self) -> list[int]:
        return [seat for seat in self.game.able("earns_variety") if seat not in claims_of(self.game.round)]

    def onward(self) -> Action:
        if waiting := self.unclaimed():
            return Action(_("Enter variety"), lambda: self.enter_variety(waiting[0]))
        return super().onward()

    def extra(self) -> Action | None:
        earners = self.game.able("earns_variety")
        if self.sort_out() or not earners or self.unclaimed():
            return super().extra()
        return Action(_("Enter variety"), lambda: self.enter_variety(earners[0]))

    def enter_variety(self, seat: int) -> None:
        bonus = self.game.rules.variety_bonus
        options = [(Row(str(n), str(n), money(n * bonus)), n) for n in range(len(COMPANIES) + 1)]
        title = _("How many companies does {player} hold?").format(player=name_of(self.game, seat))
        screen = Screen("ledger_variety", title)
        pick(
            self.session.stack,
            screen,
            options,
            lambda count: self.session.do(VarietyClaimed(seat, count, by_hand=True)),
        )

    def finish(self) -> None:
        self.laying.note_glimpses()
        spend_cards(self.session, SHARES)
        super().finish()
