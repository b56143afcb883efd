"""Before the first round: investors, and the set-up checklist."""

from dataclasses import replace

from table_assistant.core.language import _, ngettext
from table_assistant.core.names import COMPANIES, MARKER
from table_assistant.rules.events import InvestorKept
from table_assistant.screens.corrections import markers as differences
from table_assistant.screens.menus import missing_figures
from table_assistant.screens.menus.help import investor_deal
from table_assistant.screens.menus.house_rules import house_rule_lines
from table_assistant.screens.pages import Action, Item
from table_assistant.screens.phases.investors import investor_items, which_investor
from table_assistant.screens.phases.page import PhaseList, PhasePage
from table_assistant.screens.screen import Grid, GridRow, Notice, Picture, Row, Screen, Tone
from table_assistant.screens.wording import money


class InvestorsPage(PhaseList):
    def seat(self) -> int | None:
        """Who has yet to name an investor."""
        game = self.game
        each = game.setup.investors_each
        return next((seat for seat in game.turn_order if len(game.investors_of(seat)) < each), None)

    def describe(self) -> Screen:
        game, seat = self.game, self.seat()
        if seat is None:
            return Screen("investors", _("Everybody has an investor"))
        lines = () if game.investors or game.setup.score_only else tuple(investor_deal(game.setup))
        return Screen("investors", which_investor(self.session, seat), lines)

    def items(self) -> list[Item]:
        seat = self.seat()
        done = Item(Row("done", _("Carry on") if seat is None else _("No more investors")), self.finish)
        return [done] if seat is None else [*investor_items(self.session, seat, self.keep), done]

    def keep(self, kept: InvestorKept) -> None:
        setup = self.game.setup
        self.point(0)
        if len(self.game.investors) + 1 == len(setup.players) * setup.investors_each:
            self.session.advance(kept)
        else:
            self.session.do(kept)


class ChecklistPage(PhasePage):
    def describe(self) -> Screen:
        game, setup = self.game, self.game.setup
        lines = [
            _(
                "Markers on their starts; round marker on the space for {players} players ({rounds} rounds)."
            ).format(players=len(setup.players), rounds=setup.rounds),
            _("Deal one share each, face down, from six different ones. Shuffle the rest into the deck."),
        ]
        if setup.side == "advanced":
            lines.insert(0, _("Turn the board to its advanced side."))
        cash = _("their starting cash") if game.investors else money(game.starting_cash(0))
        takes = ngettext(
            "Each player takes {cash} and {count} meeple.",
            "Each player takes {cash} and {count} meeples.",
            setup.meeples,
        )
        lines.append(takes.format(cash=cash, count=setup.meeples))
        lines += house_rule_lines(game.rules)
        screen = Screen("setup", _("Set up the table"), tuple(lines), Picture("setup"), notice=self.check())
        if not game.investors:
            return screen
        rows = (
            GridRow((player.name, money(game.starting_cash(seat))), colour=player.colour)
            for seat, player in enumerate(setup.players)
        )
        return replace(screen, figure=Grid((), tuple(rows)))

    def check(self) -> Notice | None:
        game, sight = self.game, self.session.sight
        if not sight.reads("price/"):
            return None
        if not sight.reads_markers(game):
            return Notice(_("The camera knows only the board's other side, so enter moves by hand."))
        if found := differences.differences(self.session):
            return Notice(found[0].text, Tone.BAD)
        if len(sight.markers(game)) < len(COMPANIES):
            return Notice(_("The camera does not see all six markers yet."))
        calendar = (
            [space for space in sight.taught.spaces if space.startswith("round/")] if sight.taught else []
        )
        start = f"round/{len(calendar) - game.setup.rounds + 1}"
        on = [space for space in calendar if sight.reading.pieces.get(space) == MARKER]
        if start in calendar and on and start not in on:
            text = _("The round marker belongs on calendar space {space}.")
            return Notice(text.format(space=start.removeprefix("round/")))
        return Notice(_("All six markers are on their starts."), Tone.GOOD)

    def watch(self) -> None:
        self.session.sight.idle_meeples = self.session.sight.meeples(self.game)

    def onward(self) -> Action:
        return Action(_("Start"), self.finish)

    def finish(self) -> None:
        if self.game.setup.commodities:
            missing_figures.ask_missing_tables(self.session, self.session.advance)
        else:
            self.session.advance()
