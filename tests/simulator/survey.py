"""How well many simulated games are followed, with true readings in place of frames.

Some careless play fits two stories, so over many games this is a figure to measure, not a test.

    python -m tests.simulator.survey [GAMES]
"""

import sys
from collections import Counter
from multiprocessing import Pool

from table_assistant.rules.setup import Setup
from table_assistant.simulator.demo.run import Demo
from table_assistant.simulator.evening.checks import Mismatch
from table_assistant.simulator.game.setups import seated
from table_assistant.simulator.game.table import Table
from table_assistant.store.games import GameStore
from tests.phones.sealed_games import sealed_setup, use_directly
from tests.simulator.perfect_reader import PerfectReader
from tests.simulator.setups import random_setup
from tests.simulator.true_record import facts

KINDS = {
    "base game with bonds": lambda seed: Setup(seated(2 + seed % 4)),
    "any modules": random_setup,
    "board alone": lambda seed: Setup(seated(2 + seed % 4)),
    "ledger, any modules": lambda seed: random_setup(seed, ledger=True),
    "sealed books, any modules": sealed_setup,
}


def tally(kind, seed):
    setup, has_cards = KINDS[kind](seed), kind != "board alone"
    reader = PerfectReader(setup, GameStore(None), cards=has_cards)
    demo = Demo(Table(setup, seed), reader, seed, use_directly(reader.controller))
    try:
        while demo.upcoming:
            demo.step(hurried=has_cards and seed % 8 < 4)
    except Mismatch:
        return Counter({"games that ended wrong or stuck": 1})
    found = Counter(
        "untold" if told is None else "right" if told == true else "wrong"
        for _round, what, told, true in facts(reader.controller, demo.table)
        if has_cards or what != "public"
    )
    games = {"games with a wrong fact": bool(found["wrong"]), "games with a lapse": bool(demo.lapses)}
    return found + Counter(games | {"honest games with a finding": bool(demo.result.get("audit"))})


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 200
    with Pool() as pool:
        for name in KINDS:
            total = sum(pool.starmap(tally, ((name, seed) for seed in range(games))), Counter())
            print(f"{name}, {games} games:", ", ".join(f"{n} {what}" for what, n in total.most_common()))
