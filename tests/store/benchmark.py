"""How long a stored game takes to open, and what a press costs among many games.

Run `python -m tests.store.benchmark`, on a quiet machine.
"""

import cProfile
import json
import pstats
import statistics
import time

from table_assistant.core.codec import encode
from table_assistant.core.inputs import Press, Tap
from table_assistant.rules.events import Jumped
from table_assistant.rules.phases import Phase
from table_assistant.rules.setup import Player, Setup
from table_assistant.screens.controller import Controller
from table_assistant.screens.records import Records
from table_assistant.store.database import GameRecord
from table_assistant.store.games import GameStore
from table_assistant.tracking.log import GameLog
from tests.simulator.survey import KINDS, demo_of

GAMES = 4
LEFT_AT = range(20, 80, 10)  # per cent of the log


def log_of(kind, seed):
    store = GameStore(None)
    _reader, demo = demo_of(kind, seed, store)
    while demo.upcoming:
        demo.step()
    return store.entries(1)


def as_format_2(entries):
    opening, *rest = ({key: one[key] for key in one.keys() - {"state", "fact", "back"}} for one in entries)
    return [opening | {"format": 2}, *rest]


def timed(logs):
    times = []
    for entries in logs:
        began = time.process_time()
        GameLog.replay(entries)
        times.append(time.process_time() - began)
    return f"{statistics.median(times):.2f} s, at most {max(times):.2f}"


def with_games(count):
    """A start page over so many finished games, each with a renamed player."""
    controller = Controller(store := GameStore(None))
    controller.begin(
        Setup(tuple(map(Player, ("Ann", "Bob", "Cy", "Di"), ("red", "blue", "green", "yellow"))))
    )
    controller.session.do(Jumped(Phase.COUNT))
    while not store.game(1).result:
        controller.press(Press.NEXT)
    (first,) = store.contents().games
    copies = [GameRecord(**vars(first) | {"id": at, "token": str(at)}) for at in range(2, count + 1)]
    store.take_in(copies, [])
    Records(store).rename("Ann", "Anna")
    return Controller(store)


def press_costs(games, *, counting=False):
    """By press: the CPU's milliseconds, or with `counting` Python's calls; and the bytes of the screen.

    The first round works out what the others remember, so its time comes third.
    """
    controller, costs = with_games(games), {}
    walk = {
        "open Past games": "past",
        "down": Press.DOWN,
        "open a game": 1,
        "close it": Press.BACK,
        "back to the start": Press.BACK,
        "open the league": "league",
        "open a player": 0,
        "same person as": "merge",
        **{f"back {number}": Press.BACK for number in (1, 2, 3)},
        "new game": "new",
        "four players": "4",
        "a seat": "player:0",
    }
    for _round in range(2 if counting else 8):
        for name, given in walk.items():
            keys = [row.key for row in controller.screen.rows]
            pressed = (
                given if isinstance(given, Press) else Tap(keys.index(given) if given in keys else given)
            )
            profile, began = cProfile.Profile(), time.process_time()
            if counting:
                profile.enable()
            controller.press(pressed)
            screen = controller.screen
            profile.disable()
            cost = pstats.Stats(profile).total_calls if counting else 1000 * (time.process_time() - began)
            costs.setdefault(name, []).append((cost, len(json.dumps(encode(screen, texts=True)))))
        controller.session.stack.clear()
    if counting:
        return {name: rounds[-1] for name, rounds in costs.items()}
    return {name: (*sorted(rounds[1:])[3], rounds[0][0]) for name, rounds in costs.items()}


if __name__ == "__main__":
    for count in (10, 1000):
        for name, (usual, size, first) in press_costs(count).items():
            print(f"{count} games, {name}: {usual:.2f} ms ({first:.1f} the first time), {size} bytes")
    for name in KINDS:
        games = [log_of(name, seed) for seed in range(GAMES)]
        left = (game[: len(game) * share // 100] for game in games for share in LEFT_AT)
        print(f"{name}: finished {timed(games)}; unfinished {timed(left)};", end=" ")
        print(f"migrated {timed(map(as_format_2, games))}")
