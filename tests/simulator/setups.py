"""Seeded set-ups for simulated games."""

import random
from dataclasses import replace

from table_assistant.core.names import SIDES
from table_assistant.rules.setup import FORECAST_MODES, INVESTOR_MODES, GameKind, Setup
from table_assistant.rules.tables import FEE_ORDERS, PLAYER_COUNTS, Rules
from table_assistant.simulator.game.setups import seated, with_made_up_figures


def random_setup(seed: int, *, kind: GameKind = GameKind.GUIDE) -> Setup:
    """Any number of players and any mix of modules; one game in three has house rules."""
    rng = random.Random(f"setup {seed}")
    count, rules = rng.choice(PLAYER_COUNTS), with_made_up_figures(Rules())
    if rng.random() < 1 / 3:
        rules = replace(
            rules,
            half_sales=rng.choice((0, 1)),
            fee_order=rng.choice(tuple(FEE_ORDERS)),
            bonds_after_deal=rng.random() < 0.5,
            starting_cash=rng.choice((5, 20)),
            two_player_public_pair=rng.random() < 0.5,
        )
    return Setup(
        seated(count),
        first=rng.randrange(count),
        side=rng.choice(SIDES),
        forecasts=rng.choice(FORECAST_MODES),
        bonds=rng.random() < 0.5,
        commodities=rng.random() < 0.5,
        investors=rng.choice(INVESTOR_MODES),
        kind=kind,
        rules=rules,
    )


def sealed_setup(seed: int) -> Setup:
    return random_setup(seed, kind=GameKind.BOOKS)
