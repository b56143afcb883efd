"""Action and Selling: prices are pushed, then shares are sold at them."""

from table_assistant.core.language import _, ngettext
from table_assistant.rules.events import Moved
from table_assistant.rules.tables import BOOM_CARDS, BUST_CARDS
from table_assistant.screens.corrections import markers as differences
from table_assistant.screens.corrections.moves import MovesPage, add_move, way_taken
from table_assistant.screens.pages import Action
from table_assistant.screens.phases.page import RoundPage
from table_assistant.screens.requests import Chime
from table_assistant.screens.screen import Grid, GridRow, Notice, Picture, Screen, Tone
from table_assistant.screens.wording import company_name, holders_must, money, move_made, turn_order

MOVES_SHOWN = 5


class ActionPage(RoundPage):
    def describe(self) -> Screen:
        game = self.game
        told = game.action(game.round)
        title = _("Play every Boom and Bust")
        if not told:
            watched = self.session.sight.reads_markers(game)
            how = (
                _("Move the markers; the camera follows.")
                if watched
                else _("Move the markers, and enter each move.")
            )
            return Screen("action", title, (turn_order(game), how), Picture("action"))
        rows = tuple(
            GridRow(
                (
                    company_name(made.company),
                    move_made(made, game.rules),
                    way_taken(game, made.company, journey),
                ),
                company=made.company,
                tone=Tone.WARN if journey.payouts else Tone.PLAIN,
            )
            for made, journey in told[-MOVES_SHOWN:]
        )
        return Screen("action", title, (turn_order(game),), Grid((), rows))

    def notice(self) -> Notice | None:
        if differences.differences(self.session):
            return super().notice()
        game = self.game
        duties = [
            holders_must(made.company, journey, game.rules) for made, journey in game.action(game.round)
        ]
        duty = next((Notice(duty) for duty in reversed(duties) if duty), None)
        return (duty if duties and duties[-1] else None) or self.too_many() or duty or super().notice()

    def too_many(self) -> Notice | None:
        game = self.game
        moves = [made for played in game.rounds for made in played.moves]
        steps = [made.steps for made in moves if isinstance(made, Moved) and not made.note]
        booms, busts = steps.count(game.rules.action_steps), steps.count(-game.rules.action_steps)
        if not game.round.moves or (booms <= BOOM_CARDS and busts <= BUST_CARDS):
            return None
        text = _("Booms so far: {booms}. Busts: {busts}. That is more than the box has.")
        return Notice(text.format(booms=booms, busts=busts))

    def watch_table(self) -> None:
        for found in differences.fresh_differences(self.session):
            if story := found.evident_story():
                self.session.do(*found.told_as(story))
                self.session.stack.ask_for(Chime.TICK)
                return

    def extra(self) -> Action:
        if not self.game.round.moves:
            return self.sort_out() or Action(_("Add a move"), lambda: add_move(self.session))
        return Action(_("Edit moves"), lambda: self.session.stack.open(MovesPage(self.session)))


class SellingPage(RoundPage):
    # A marker that moves now is nearly always early for its forecast, and Movement will check it.
    asks_about_markers = False

    def describe(self) -> Screen:
        game = self.game
        rows = tuple(
            GridRow((company_name(company), money(price), money(2 * price), money(price)), company=company)
            for company, price in game.prices.items()
        )
        lines = [turn_order(game)]
        if limit := game.rules.half_sales:
            lines.append(
                ngettext("{count} half sale a turn.", "{count} half sales a turn.", limit).format(count=limit)
            )
        grid = Grid(("", _("Ordinary"), _("Split card"), _("Half sale")), rows)
        return Screen("selling", _("Sell any shares"), tuple(lines), grid)

    def notice(self) -> Notice | None:
        for found in differences.differences(self.session):
            text = _("{company}'s marker has moved, but it still sells at {price}.")
            price = money(self.game.prices[found.company])
            return Notice(text.format(company=company_name(found.company), price=price), Tone.BAD)
        return super().notice()
