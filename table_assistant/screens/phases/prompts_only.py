"""A round for a table that wants reminders and enters nothing: three screens, with a line for each phase."""

from table_assistant.core.language import N_, _, joined
from table_assistant.rules.game import Game
from table_assistant.rules.phases import Phase
from table_assistant.screens.phases.bonds import bond_terms
from table_assistant.screens.phases.movement import interest_by_the_bond, passing_on
from table_assistant.screens.phases.page import Prompt, onward, phases_shown
from table_assistant.screens.screen import Screen
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import picture, turn_order

BIDDING = N_("Bid until every pile has one meeple. Pay, and pay your fees.")


def reminders(session: GameSession) -> Prompt:
    game, shown = session.game, phases_shown(session)
    if Phase.SUPPLY in shown:
        screen = Screen(
            "prompts_deal",
            _("Deal, and build {count} piles").format(count=game.piles),
            dealing(game),
            picture(game, "supply"),
        )
    elif Phase.SELLING in shown:
        lines = (
            turn_order(game),
            _(BIDDING),
            _("Play every Boom and Bust."),
            _("Sell any shares. A split card brings twice the price."),
        )
        screen = Screen("prompts_trade", _("Bid, act and sell"), lines, picture(game, "demand"))
    else:
        steps = (
            _("Reveal the pairs. Settle dividends, splits and bankruptcies."),
            *([interest_by_the_bond(session)] if game.setup.bonds else []),
            _("Leave the markers where they are.") if game.last_round else passing_on(game),
        )
        screen = Screen("prompts_move", _("Move the markers"), steps, picture(game, "movement"))
    return Prompt(screen, onward(session))


def dealing(game: Game) -> tuple[str, ...]:
    setup = game.setup
    forecasts = {
        "drawn": _("Draw six forecasts from the whole forecast deck."),
        "dice": _("Roll the six dice and take the six forecast cards that match them."),
    }
    deal = [
        *([forecasts[setup.forecasts]] if setup.forecasts in forecasts else []),
        _("Deal the secret pairs, and one face up.") if setup.public_pair else _("Deal the secret pairs."),
    ]
    if setup.bonds:
        deal.insert(len(deal) if setup.rules.bonds_after_deal else 0, joined("", (bond_terms(setup), ".")))
    goods = [_("Then each adds a commodity card, face up.")] if setup.commodities else []
    piles = _("Start each pile face up. Each then adds one card face up and one face down.")
    return (turn_order(game), *deal, piles, *goods)
