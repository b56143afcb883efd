"""Forecast dice, Information and Supply: dealing the pairs and building the piles."""

from table_assistant.core.cards import Card, Kind
from table_assistant.core.language import _, ngettext
from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import DiceRolled, PairRevealed
from table_assistant.screens.corrections.pairs import any_forecast, enter_pair, waiting_for_clearing
from table_assistant.screens.menus.help import deal_picture
from table_assistant.screens.pages import Action, Item
from table_assistant.screens.phases.page import PhaseList, RoundPage
from table_assistant.screens.requests import Chime
from table_assistant.screens.screen import Cards, Notice, Picture, Row, Screen
from table_assistant.screens.wording import name_of, turn_order

DICE = len(COMPANIES)


class DicePage(PhaseList, RoundPage):
    def rolled(self) -> tuple[str, ...]:
        """A full roll is there only when the players came back to enter it again."""
        return self.game.round.dice if len(self.game.round.dice) < DICE else ()

    def describe(self) -> Screen:
        rolled = self.rolled()
        title = _("Roll the dice. What is die {number} of {dice}?").format(number=len(rolled) + 1, dice=DICE)
        figure = (
            Cards(tuple(Card.of(Kind.FORECAST, value) for value in rolled)) if rolled else Picture("dice")
        )
        return Screen("dice", title, figure=figure)

    def items(self) -> list[Item]:
        def item(value: str) -> Item:
            roll = DiceRolled((*self.rolled(), value))
            return Item(
                Row(value, value),
                lambda: (self.session.advance if len(roll.values) == DICE else self.session.do)(roll),
            )

        skip = Item(Row("skip", _("Skip the dice")), lambda: self.session.advance(DiceRolled(())))
        return [*map(item, any_forecast(self.session)), skip]


class DealingPage(RoundPage):
    """The public pair is read while it is dealt, and in Supply too if NEXT came first."""

    def wants_public_pair(self) -> bool:
        return self.game.setup.public_pair and self.game.round.public is None

    def lone_pair(self) -> tuple[str, str] | None:
        pairs = self.session.sight.fresh_pairs(self.game)
        return next(iter(pairs.items())) if len(pairs) == len(self.session.sight.reading.pairs) == 1 else None

    def is_dealt(self, forecast: str) -> bool:
        played = self.game.round
        unused = self.game.unused_forecasts(played, but_for=played.public or "")
        return unused is None or forecast in unused

    def watch_table(self) -> None:
        pair = self.lone_pair()
        if (
            self.wants_public_pair()
            and pair
            and pair not in self.game.round.pairs.items()
            and self.is_dealt(pair[1])
        ):
            self.session.do(PairRevealed(*pair, public=True))
            self.session.stack.ask_for(Chime.TICK)

    def notice(self) -> Notice | None:
        if notice := super().notice():
            return notice
        if waiting_for_clearing(self.session):
            return Notice(_("Last round's cards are still there. Clear them away first."))
        if not self.wants_public_pair():
            return None
        pair = self.lone_pair()
        if pair and not self.is_dealt(pair[1]):
            return Notice(_("{forecast} is not one of this round's forecasts.").format(forecast=pair[1]))
        if self.game.round.public is None and self.session.sight.reading.pairs and not pair:
            return Notice(_("The public pair is not clear. Lay it alone, or enter it."))
        return None

    def extra(self) -> Action | None:
        if self.wants_public_pair() or waiting_for_clearing(self.session):
            by_hand = Action(
                _("Enter pair"), lambda: enter_pair(self.session, public=self.game.setup.public_pair)
            )
            return self.sort_out() or by_hand
        return self.sort_out()


class InformationPage(DealingPage):
    def wants_public_pair(self) -> bool:
        return self.game.setup.public_pair  # even a known one may be put right

    def describe(self) -> Screen:
        game, setup = self.game, self.game.setup
        each = setup.private_pairs
        lines = [
            _("{player} is first player.").format(player=name_of(game, game.turn_order[0])),
            ngettext(
                "Deal {count} secret pair to each player.", "Deal {count} secret pairs to each player.", each
            ).format(count=each),
        ]
        if setup.forecasts == "drawn":
            lines.insert(1, _("Draw six forecasts from the whole forecast deck."))
        if not setup.public_pair:
            lines.append(_("No pair is public: the rest stay face down."))
        elif game.round.public is None:
            camera = self.session.sight.reads("forecast/")
            lines.append(
                _("Lay one pair face up in view.") if camera else _("Lay one pair face up, and enter it.")
            )
        if public := game.round.public:
            cards = Cards(
                (Card.of(Kind.COMPANY, public), Card.of(Kind.FORECAST, game.round.pairs[public])),
                _("The public pair"),
            )
            lines.append(_("Look at what you were dealt, and keep it secret."))
            return Screen("information", _("This forecast is public"), tuple(lines), cards)
        return Screen("information", _("Deal the forecasts"), tuple(lines), Picture(deal_picture(setup)))


class SupplyPage(DealingPage):
    def describe(self) -> Screen:
        setup = self.game.setup
        lines = [
            _("Start each pile with a face-up card."),
            _("Draw two cards each: place one face up, one face down."),
            turn_order(self.game),
        ]
        if setup.draws > 1:
            lines[1] = _("{count} times each, draw two cards: place one face up, one face down.").format(
                count=setup.draws
            )
        if setup.commodities:
            lines.insert(2, _("Then each adds a commodity card, face up."))
        return Screen(
            "supply", _("Build {count} piles").format(count=setup.piles), tuple(lines), Picture("supply")
        )

    def watch_table(self) -> None:
        super().watch_table()
        if self.session.sight.meeples(self.game) - self.session.sight.idle_meeples:
            self.bidding_began()

    def bidding_began(self) -> None:
        self.finish()
