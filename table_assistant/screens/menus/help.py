"""Each phase explained in a few lines, with a picture."""

from collections.abc import Callable

from table_assistant.core.inputs import Press
from table_assistant.core.language import _
from table_assistant.core.money import money
from table_assistant.rules.phases import Phase, evening_phases
from table_assistant.rules.setup import Setup
from table_assistant.screens.pages import Action, Page
from table_assistant.screens.screen import Picture, Screen
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import phase_name

NOT_EXPLAINED = (Phase.INVESTORS, Phase.PRICES, Phase.FINALE)

Topic = tuple[str, str, list[str]]  # title, picture, lines


def topics(setup: Setup, phase: Phase) -> list[Topic]:
    """The pages that explain a phase of a game with this set-up."""
    rules, title = setup.rules, phase_name(phase)
    match phase:
        case Phase.SETUP:
            aim = [
                _("You trade shares in six companies for {rounds} rounds.").format(rounds=setup.rounds),
                _("Each round you learn in secret how a price will move, bid for cards, and sell."),
                _("Keep your shares face down: ordinary on your left, split on your right."),
                _("The richest player at the end wins."),
            ]
            return [(_("How to win"), "setup", aim)]
        case Phase.INVESTORS:
            return [(title, "setup", investor_deal(setup))]
        case Phase.BONDS:
            lines = [
                _("You may buy up to {limit} bonds a round, at {price} each.").format(
                    limit=rules.bond_limit, price=money(setup.bond_price)
                ),
                _("Each pays {interest} at the end of every round.").format(
                    interest=money(rules.bond_interest)
                ),
                _("You get their price back at the end, but cannot bid with it until then."),
            ]
            return [(title, "bonds", lines)]
        case Phase.DICE:
            lines = [
                _("Roll the six dice and take the six forecast cards that match them."),
                _("Everybody knows the six values, but not which company gets which."),
            ]
            return [(title, "dice", lines)]
        case Phase.INFORMATION:
            lines = [
                _("Shuffle the company cards and the forecasts apart, and pair them face down."),
                _("A pair says how that company's price will move at the end of this round."),
                _("Look at what you are dealt and keep it secret. You may bluff about it."),
            ]
            return [(title, deal_picture(setup), lines)]
        case Phase.SUPPLY:
            lines = [
                _("Start each pile with one market card, face up."),
                _("In turn, draw two cards and add one face up and one face down, to any piles."),
                _("Shares, Booms and Busts make a pile tempting. Fees cost its winner money."),
            ]
            return [(title, "supply", lines)]
        case Phase.DEMAND:
            lines = [
                _("In turn, put your meeple on a pile's bid track, above any bid there."),
                _("Bid only what you can pay. If you are outbid, bid again on any pile."),
                _("When every pile has one meeple, pay the bank and take your cards."),
                _("Pay fees at once, or keep them until you have the cash."),
            ]
            return [(title, "demand", lines)]
        case Phase.ACTION:
            lines = [
                _("In turn, play and discard every Boom and Bust that you have just won."),
                _("A Boom moves any marker {steps} spaces up, a Bust {steps} down.").format(
                    steps=rules.action_steps
                ),
            ]
            return [(title, "action", lines), *_track_ends(setup)]
        case Phase.SELLING:
            lines = [
                _("In turn, sell as many cards as you like to the bank, and discard them."),
                _("A split card brings twice the price."),
                _("A half sale brings the price once, and the split card becomes ordinary."),
                _("Sell what you know will fall: prices move next."),
            ]
            return [(title, "selling", lines)]
        case Phase.MOVEMENT:
            lines = [
                _("Reveal the pairs, from the first player on, then those on the table."),
                _("A number moves that company's marker so many spaces."),
                _("Dollar signs are a dividend: $1 a sign for each share that you choose to show."),
            ]
            return [(title, "movement", lines)]
        case Phase.ROUND_END:
            lines = [
                _("Gather the company and forecast cards, and take back your meeples."),
                _("Move the round marker on. The first player passes to the left."),
            ]
            return [(title, "round_end", lines)]
        case _:
            lines = [
                _("Most shares in a company earn {bonus}; tied leaders get {tied} each.").format(
                    bonus=money(rules.majority_bonus), tied=money(rules.tied_majority_bonus)
                ),
                _("Then every share is sold at its price. A split card is two shares."),
                _("Fees that you still owe are paid. The most money wins."),
            ]
            if setup.commodities:
                lines.append(_("Commodities pay by sets of different kinds; tax cards cost money."))
            return [(_("Final score"), "count", lines)]


def _track_ends(setup: Setup) -> list[Topic]:
    split = [
        _("A step past the top of a track is a split: the marker drops back and goes on."),
        _("Show your cards of that company. Each that was already split earns {bonus}.").format(
            bonus=money(setup.rules.split_bonus)
        ),
        _("The ordinary ones go to your split portfolio, where each is two shares."),
    ]
    bankruptcy = [
        _("A step below the bottom of a track is bankruptcy."),
        _("Everybody discards that company's cards, split ones too."),
        _("The marker returns to its start and stops there."),
    ]
    return [(_("Stock split"), "split", split), (_("Bankruptcy"), "bankruptcy", bankruptcy)]


def deal_picture(setup: Setup) -> str:
    return "information" if setup.public_pair else "secret_pairs"


def investor_deal(setup: Setup) -> list[str]:
    if setup.investors == "auction":
        return [
            _("Deal each player {count} investors.").format(count=2 * setup.investors_each),
            _("Put half of yours under the bid tracks, and bid for them as in Demand."),
            _("You start with your investor's cash less your bid, so never bid more than that."),
        ]
    return [
        _("Deal each player {dealt} investors, to keep {kept}.").format(
            dealt=2 * setup.investors_each, kept=setup.investors_each
        ),
        _("An investor sets your starting cash, and may give you an ability."),
    ]


class HelpPage(Page):
    """Opens on one phase, and leafs through the whole game from there. NEXT leads through `phases`."""

    outlasts_round = True

    def __init__(self, setup: Setup, *phases: Phase, stands: Callable[[], bool] | None = None) -> None:
        self.setup, self._stands = setup, stands
        own = [topic for phase in phases for topic in topics(setup, phase)]
        book = self.book()
        self.at = book.index(own[0]) if own[0] in book else 0
        self.last = self.at + len(own) - 1 if stands else 0

    def stands(self) -> bool:
        return not self._stands or self._stands()

    def book(self) -> list[Topic]:
        phases = [phase for phase in evening_phases(self.setup) if phase not in (Phase.PRICES, Phase.FINALE)]
        return [topic for phase in phases for topic in topics(self.setup, phase)]

    def describe(self) -> Screen:
        title, picture, lines = self.book()[self.at]
        return Screen("help", title, tuple(lines), Picture(picture))

    def actions(self) -> dict[Press, Action]:
        more = self.at < self.last
        return {
            Press.NEXT: Action(_("Next"), lambda: self.leaf(1)) if more else Action(_("Got it"), self.close),
            Press.BACK: Action(_("Back"), self.close),
            Press.UP: Action(_("Previous"), lambda: self.leaf(-1)),
            Press.DOWN: Action(_("More help"), lambda: self.leaf(1)),
        }

    def leaf(self, step: int) -> None:
        self.at = (self.at + step) % len(self.book())


def explain_in_passing(session: GameSession, *phases: Phase) -> None:
    """In a first game, as each phase first comes up. It goes by itself once the table gets on with it."""
    game, place = session.game, session.story.place
    is_first_time = game.round_number == 1 or game.phase is Phase.COUNT
    if game.setup.first_game and is_first_time and game.phase not in NOT_EXPLAINED:

        def stands() -> bool:
            return session.story.place == place and (session.game.round, session.game.holdings) == (
                game.round,
                game.holdings,
            )

        session.stack.open(HelpPage(game.setup, *phases, stands=stands))
