"""How long a stored game takes to open: `python -m tests.store.benchmark`, on a quiet machine."""

import statistics
import time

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


if __name__ == "__main__":
    for name in KINDS:
        games = [log_of(name, seed) for seed in range(GAMES)]
        left = (game[: len(game) * share // 100] for game in games for share in LEFT_AT)
        print(f"{name}: finished {timed(games)}; unfinished {timed(left)};", end=" ")
        print(f"migrated {timed(map(as_format_2, games))}")
