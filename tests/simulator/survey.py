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
from tests.simulator.perfect_reader import PerfectReader
from tests.simulator.setups import random_setup, sealed_setup
from tests.simulator.true_record import facts

KINDS = {  # each with its lesson
    "four photos, base game with bonds": ("photos", lambda seed: Setup(seated(2 + seed % 4))),
    "four photos, any modules": ("photos", random_setup),
    "four photos, only the board in view": ("board", lambda seed: Setup(seated(2 + seed % 4))),
    "full lesson, base game with bonds": ("full", lambda seed: Setup(seated(2 + seed % 4))),
    "full lesson, any modules": ("full", random_setup),
    "sealed books, any modules": ("full", sealed_setup),
}


def demo_of(kind, seed, store):
    lesson, setup = KINDS[kind][0], KINDS[kind][1](seed)
    reader = PerfectReader(setup, store, lesson=lesson)
    return reader, Demo(Table(setup, seed), reader, seed, sees_table=lesson != "board")


def tally(kind, seed):
    lesson, (reader, demo) = KINDS[kind][0], demo_of(kind, seed, GameStore(None))
    try:
        while demo.upcoming:
            demo.step(hurried=lesson == "full" and seed % 8 < 4)
    except Mismatch:
        return Counter({"games that ended wrong or stuck": 1})
    found = Counter(
        "untold" if told is None else "right" if told == true else "wrong"
        for _round, what, told, true in facts(reader.controller, demo.table)
        if lesson == "full" or not (what.startswith("bids") or (what == "public" and told is None))
    )
    games = {"games with a wrong fact": bool(found["wrong"]), "games with a lapse": bool(demo.lapses)}
    return found + Counter(games | {"honest games with a finding": bool(demo.result.get("audit"))})


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 200
    with Pool() as pool:
        for name in KINDS:
            total = sum(pool.starmap(tally, ((name, seed) for seed in range(games))), Counter())
            print(f"{name}, {games} games:", ", ".join(f"{n} {what}" for what, n in total.most_common()))
