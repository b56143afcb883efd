"""Set-ups for simulated games."""

import random
from dataclasses import replace

from table_assistant.core.names import COLOURS, SIDES
from table_assistant.rules.setup import FORECAST_MODES, INVESTOR_MODES, Player, Setup
from table_assistant.rules.tables import FEE_ORDERS, PLAYER_COUNTS, Rules
from table_assistant.screens.wording import colour_name
from table_assistant.simulator.game.box import with_made_up_figures


def seated(count: int) -> tuple[Player, ...]:
    return tuple(Player(colour_name(colour), colour) for colour in COLOURS[:count])


def random_setup(seed: int, *, ledger: bool = False) -> Setup:
    """Any number of players and any mix of modules; one game in three has house rules."""
    dice = random.Random(f"setup {seed}")
    count, rules = dice.choice(PLAYER_COUNTS), with_made_up_figures(Rules())
    if dice.random() < 1 / 3:
        rules = replace(
            rules,
            half_sales=dice.choice((0, 1)),
            fee_order=dice.choice(FEE_ORDERS),
            bonds_after_deal=dice.random() < 0.5,
            starting_cash=dice.choice((5, 20)),
            two_player_public_pair=dice.random() < 0.5,
        )
    return Setup(
        seated(count),
        first=dice.randrange(count),
        side=dice.choice(SIDES),
        forecasts=dice.choice(FORECAST_MODES),
        bonds=dice.random() < 0.5,
        commodities=dice.random() < 0.5,
        investors=dice.choice(INVESTOR_MODES),
        ledger=ledger,
        rules=rules,
    )
