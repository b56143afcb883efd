"""Movement and the round's end: forecasts come true, and bonds pay."""

from table_assistant.core.language import _
from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import PairRevealed
from table_assistant.rules.market import Journey
from table_assistant.rules.phases import Phase
from table_assistant.screens.corrections import markers as differences
from table_assistant.screens.corrections.markers import Difference
from table_assistant.screens.corrections.pairs import enter_pair, waiting_for_clearing
from table_assistant.screens.pages import Action
from table_assistant.screens.phases.page import RoundPage
from table_assistant.screens.requests import Chime
from table_assistant.screens.screen import Grid, GridRow, Mark, Notice, Path, Paths, Picture, Screen, Tone
from table_assistant.screens.wording import company_name, holders_must, money, name_of, outcome

DUTIES_IN_FULL = 1


class MovementPage(RoundPage):
    # Markers are on their way all through this phase, so a wrong one is flagged and not asked about.
    asks_about_markers = False

    def hidden(self) -> list[str]:
        known = self.game.forecasts(self.game.round)
        return [company for company in COMPANIES if company not in known]

    def marks(self) -> dict[str, Mark]:
        game = self.game
        if not self.session.sight.reads_markers(game):
            return dict.fromkeys(COMPANIES, Mark.NONE)
        seen, targets, hidden = self.session.sight.markers(game), game.spaces, self.hidden()
        starts = game.after_action(game.round)

        def mark(company: str) -> Mark:
            if company not in seen:
                return Mark.UNSURE
            if company in hidden:
                return Mark.NONE if seen[company] == targets[company] else Mark.UNSURE
            if seen[company] == targets[company]:
                return Mark.ARRIVED
            return Mark.WAITING if seen[company] == starts[company] else Mark.WRONG

        return {company: mark(company) for company in COMPANIES}

    def describe(self) -> Screen:
        game, marks = self.game, self.marks()
        seen = self.session.sight.markers(game)
        starts, journeys = game.after_action(game.round), game.movement(game.round)
        forecasts = game.forecasts(game.round)

        def path(company: str) -> Path:
            journey = journeys.get(company, Journey(starts[company]))
            corrected = game.round.closing.get(company)
            astray = company in seen and marks[company] in (Mark.WRONG, Mark.UNSURE)
            return Path(
                company,
                game.setup.tracks[company].prices,
                journey.start,
                (corrected.space,) if corrected else journey.visited,
                forecasts.get(company, ""),
                outcome(journey),
                marks[company],
                seen[company] if astray else None,
            )

        title = _("Reveal the pairs, move the markers") if self.hidden() else _("Move the markers")
        return Screen("movement", title, (), Paths(tuple(map(path, COMPANIES))))

    def conflict(self) -> tuple[str, str] | None:
        """A pair that the camera reads clearly and that the record cannot take."""
        known = self.game.forecasts(self.game.round)
        seen = self.session.sight.fresh_pairs(self.game)
        return next(
            ((company, value) for company, value in seen.items() if known.get(company) != value), None
        )

    def notice(self) -> Notice | None:
        game, marks = self.game, self.marks()
        if waiting_for_clearing(self.session):
            return Notice(_("Last round's cards were never cleared, so none are read."))
        if (conflict := self.conflict()) and not self.session.sight.paused:
            text = _("The camera reads {forecast} for {company}. Please check the pairs.")
            return Notice(text.format(company=company_name(conflict[0]), forecast=conflict[1]), Tone.BAD)
        astray = differences.differences(self.session)
        for found in astray:
            if marks[found.company] is Mark.WRONG:
                return Notice(found.text, Tone.BAD)
        for found in astray:
            if marks[found.company] is Mark.UNSURE:
                text = _("{company} has moved. Lay its pair in view, or enter it.")
                return Notice(text.format(company=company_name(found.company)))
        if doubted := self.moved_for_its_forecast():
            text = _("Was {company}'s last move this forecast, and no Boom or Bust? Sort it out.")
            return Notice(text.format(company=company_name(doubted.company)))
        # There is room for one: a marker still on its way comes first, then one that takes most explaining.
        journeys = sorted(
            game.movement(game.round).items(),
            key=lambda pair: (marks[pair[0]] is Mark.WAITING, pair[1].splits > 0 or pair[1].bankrupt),
        )
        duties = [holders_must(company, journey, game.rules) for company, journey in journeys]
        return next((Notice(duty, Tone.PLAIN) for duty in reversed(duties) if duty), None)

    def moved_for_its_forecast(self) -> Difference | None:
        """Moves made while the screen still showed Action pass for Booms and Busts."""
        if any(
            game.phase is Phase.SELLING and game.round_number == self.game.round_number
            for game in self.session.log.states
        ):
            return None
        return next(
            (found for found in differences.fresh_differences(self.session) if found.mistaken_moves()), None
        )

    def watch_table(self) -> None:
        game = self.game
        for company, forecast in self.session.sight.fresh_pairs(game).items():
            unused = game.unused_forecasts(game.round)
            if company in self.hidden() and (unused is None or forecast in unused):
                self.session.do(PairRevealed(company, forecast))
                self.session.stack.ask_for(Chime.TICK)
                return
        if set(self.marks().values()) == {Mark.ARRIVED} and not self.conflict():
            self.finish()

    def unsettled(self) -> list[Difference]:
        """Markers that are seen elsewhere than their forecast puts them."""
        return [
            found for found in differences.differences(self.session) if found.company not in self.hidden()
        ]

    def onward(self) -> Action:
        if self.hidden():
            return Action(_("Enter pair"), lambda: enter_pair(self.session))
        fresh = differences.fresh_differences(self.session)
        if any(found in fresh for found in self.unsettled()) and (ask := self.sort_out()):
            return ask if Mark.WRONG in self.marks().values() else Action(_("We have moved them"), ask.run)
        return super().onward()

    def sort_out(self) -> Action | None:
        marks, fresh = self.marks(), differences.fresh_differences(self.session)
        doubted = self.moved_for_its_forecast()
        found = sorted(
            self.unsettled(),
            key=lambda one: (one not in fresh, marks[one.company] is not Mark.WRONG, one != doubted),
        )
        if not found:
            return None
        return Action(
            _("Sort it out"), lambda: self.session.stack.open(differences.ask_about(self.session, found[0]))
        )

    def extra(self) -> Action:
        # With all pairs known, NEXT sorts out a wrong marker.
        astray = (self.hidden() and Mark.WRONG in self.marks().values()) or self.moved_for_its_forecast()
        return (self.sort_out() if astray else None) or Action(
            _("Edit pairs"), lambda: enter_pair(self.session)
        )


class RoundEndPage(RoundPage):
    def notice(self) -> Notice | None:
        played = self.game.round
        unknown = [c for c in COMPANIES if c not in self.game.forecasts(played) and c not in played.closing]
        text = _("Forecasts not entered: {count}. Those prices have not moved; the menu can correct that.")
        return super().notice() or (Notice(text.format(count=len(unknown)), Tone.BAD) if unknown else None)

    def describe(self) -> Screen:
        game = self.game
        # Movement ends by itself as the last marker arrives, perhaps before everybody has been paid.
        due = {company: journey for company, journey in game.movement(game.round).items() if journey.payouts}
        if len(due) > DUTIES_IN_FULL:
            duties = " · ".join(f"{company_name(company)}: {outcome(due[company])}" for company in due)
        else:
            duties = " ".join(holders_must(company, journey, game.rules) for company, journey in due.items())
        lines = [_("Only if not settled yet: {duties}").format(duties=duties)] if due else []
        if not game.last_round:
            following = name_of(game, game.turn_order[1])
            lines.append(_("Move the round marker. {player} is first next.").format(player=following))
        rows = tuple(
            GridRow((player.name, str(game.bonds(seat)), money(game.interest(seat))), colour=player.colour)
            for seat, player in enumerate(game.setup.players)
        )
        if not any(map(game.bonds, game.setup.seats)):
            return Screen("round_end", _("Clear the cards away"), tuple(lines), Picture("round_end"))
        grid = Grid(("", _("Bonds"), _("Interest")), rows)
        return Screen("round_end", _("Take interest, clear the cards"), tuple(lines), grid)
