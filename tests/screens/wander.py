"""Random presses and readings."""

import random
from dataclasses import replace

from table_assistant.core.inputs import Scroll, Select, Tap, Typed
from table_assistant.core.names import COLOURS, COMPANIES, SIDES
from table_assistant.rules.setup import FORECAST_MODES, INVESTOR_MODES, GameKind, Setup
from table_assistant.rules.tables import Rules
from table_assistant.screens.screen import Entry
from tests.screens.evening import BACK, CARDS, DOWN, MENU, NEXT, UP, laid, players


def any_setup(chance: random.Random, **fixed):
    coin = lambda: chance.random() < 0.5  # noqa: E731
    rules = replace(Rules(), bonds_after_deal=coin(), two_player_public_pair=coin())
    setup = Setup(
        players(chance.randint(2, 5)),
        side=chance.choice(SIDES),
        forecasts=chance.choice(FORECAST_MODES),
        bonds=coin(),
        commodities=coin(),
        investors=chance.choice(INVESTOR_MODES),
        kind=chance.choices(list(GameKind), (6, 3, 1))[0],
        first_game=chance.random() < 0.2,
        rules=rules,
    )
    return replace(setup, **fixed)


def change_table(evening, chance):
    company, game = chance.choice(COMPANIES), evening.game
    match chance.randrange(10):
        case 0:
            evening.markers[company] = chance.choice([None, *range(1, 12)])
        case 1:
            evening.markers[company] = max(1, (evening.markers[company] or 5) + chance.choice((2, -2)))
        case 2 | 3 if game:
            evening.markers = dict(game.spaces)
        case 4:
            evening.pairs[company] = chance.choice([None, "+3", "odd", *Rules().fixed_forecasts])
        case 5:
            evening.pairs = dict(zip(COMPANIES, chance.sample(Rules().fixed_forecasts, 6), strict=True))
        case 6:
            spaces = [f"bid/{chance.randint(1, 5)}/{chance.choice([2, *Rules().bids])}" for _ in range(5)]
            evening.meeples = {space: chance.choice(COLOURS[:6]) for space in spaces[: chance.randint(0, 5)]}
        case 7:
            names = chance.choices([None, "back/market", "odd", *CARDS], k=chance.randint(1, 12))
            evening.cards = laid(*names, row=chance.randint(0, 2))
        case _:
            evening.pairs, evening.cards, evening.meeples = {}, [], {}
    evening.look()


def wander(evening, chance):
    """One random press or change of the table."""
    roll, screen = chance.random(), evening.screen
    targets = len(screen.figure.keys) if isinstance(screen.figure, Entry) else len(screen.rows)
    if roll < 0.2:
        change_table(evening, chance)
    elif roll < 0.203:
        evening.controller.camera_lost(chance.random() < 0.3)
    elif roll < 0.26 and screen.values:
        evening.press(Select(chance.choice(screen.values)))
    elif roll < 0.35:
        evening.press(Tap(chance.randint(0, targets), chance.choice((0, 0, 0, 1, -1))))
    elif roll < 0.37:
        evening.press(Scroll(chance.randint(0, targets + 1)))
    elif roll < 0.42:
        evening.press(Typed(chance.choice(["1", "7", "23", "\b", "가", "x", " "])))
    else:
        evening.press(chance.choices((NEXT, BACK, UP, DOWN, MENU), (10, 3, 1.5, 3, 0.6))[0])
