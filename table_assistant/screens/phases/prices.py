"""The closing prices of a game that is only being scored."""

from functools import partial

from table_assistant.core.language import _
from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import MarkerSet
from table_assistant.screens.pages import Action
from table_assistant.screens.phases.page import PhasePage
from table_assistant.screens.screen import Grid, GridRow, Notice, Row, Screen, Tone
from table_assistant.screens.tally import Count, Tally
from table_assistant.screens.wording import company_name, money, place


class PricesPage(PhasePage):
    def unknown(self) -> list[str]:
        return [company for company in COMPANIES if company not in self.game.round.closing]

    def describe(self) -> Screen:
        unknown = self.unknown()
        rows = tuple(
            GridRow(
                (company_name(company), "?" if company in unknown else money(price)),
                company=company,
                tone=Tone.WARN if company in unknown else Tone.PLAIN,
            )
            for company, price in self.game.prices.items()
        )
        doubt = unknown and self.session.sight.reads_markers(self.game)
        notice = Notice(_("The camera does not see all six markers yet.")) if doubt else None
        return Screen("prices", _("Where are the markers?"), figure=Grid((), rows), notice=notice)

    def watch(self) -> None:
        sight, closing = self.session.sight, self.game.round.closing
        for company, space in sight.markers(self.game).items():
            seen = MarkerSet(company, space)
            if closing.get(company) != seen and sight.held_markers.get(company) != space:
                self.session.do(seen, quietly=True)

    def counts(self) -> list[Count]:
        def count(company: str, space: int) -> Count:
            track = self.game.setup.tracks[company]
            plain = track.prices == tuple(range(1, len(track.prices) + 1))
            row = Row(company, company_name(company), "" if plain else place(track, space), company=company)
            return Count(row, space, len(track.prices), partial(self.correct, company), least=1)

        return [count(company, space) for company, space in self.game.spaces.items()]

    def correct(self, company: str, space: int) -> None:
        self.session.do(MarkerSet(company, space))
        if seen := self.session.sight.markers(self.game).get(company):
            self.session.sight.held_markers[company] = seen

    def enter(self) -> None:
        def confirmed() -> None:
            if unknown := self.unknown():
                self.session.advance(*(MarkerSet(company, self.game.spaces[company]) for company in unknown))

        self.session.stack.open(
            Tally(lambda: Screen("prices_tally", _("Closing prices")), self.counts, confirmed)
        )

    def onward(self) -> Action:
        return (
            Action(_("Enter the prices"), self.enter)
            if self.unknown()
            else Action(_("That is right"), self.finish)
        )

    def extra(self) -> Action:
        return Action(_("Correct"), self.enter)
