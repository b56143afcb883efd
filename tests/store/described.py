"""Stored samples, and what an opened game shows, to compare with what an earlier release made of it."""

import gzip
import json
from dataclasses import asdict
from pathlib import Path

from table_assistant.core.codec import encode
from table_assistant.rules.ledger.audit import findings_json
from table_assistant.rules.ledger.books import books_of
from table_assistant.screens.controller import Controller
from table_assistant.store.games import GameStore
from table_assistant.tracking import record

SAMPLES = Path(__file__).parents[1] / "samples"
RETIRED_SCREENS = {"ledger_fees": "action"}
ROUND_PARTS = ("opening", "bonds", "dice", "public", "pairs", "bids", "moves", "closing")


def store_with(entries, *, finished=False, result=None):
    """The game's id is 1."""
    store, (opening, *rest) = GameStore(None), entries
    game_id = store.start(opening)
    for entry in rest:
        store.append(game_id, entry)
    store.mark(game_id, finished=finished, result=result)
    return store


def samples(name):
    """By name: each game's `entries`, whether it is `finished`, its `result`, and what is `expected`."""
    return json.loads(gzip.decompress((SAMPLES / f"{name}.json.gz").read_bytes()))


def store_of(sample):
    return store_with(sample["entries"], finished=sample["finished"], result=sample["result"])


def unsighted(entries, *parts):
    """As a tracker that makes nothing of these parts of an observation would read the log."""
    return [
        entry | {"seen": {key: seen for key, seen in entry["seen"].items() if key not in parts}}
        if "seen" in entry
        else entry
        for entry in entries
    ]


def as_expected(told, expected):
    """Whether it is what an earlier release showed, but for screens that are gone and rounds that are new."""
    expected = expected | {"screen": RETIRED_SCREENS.get(expected["screen"], expected["screen"])}
    return {key: part for key, part in told.items() if key != "record" or key in expected} == expected


def described(store, game_id, *, with_doubts=False):
    controller = Controller(store, language="en")
    controller.session.resume(game_id, controller.session.stored(game_id))
    controller.set_camera(None)
    game = controller.game
    told = {
        "phase": game.phase.value,
        "screen": controller.screen.name,
        "prices": game.prices,
        "sheet": asdict(game.sheet),
        "rounds": [{part: encode(getattr(played, part)) for part in ROUND_PARTS} for played in game.rounds],
    }
    if game.has_books:
        told["books"] = [asdict(account.holding) for account in books_of(game).accounts]
        told["audit"] = findings_json(game)
    if with_doubts and game.setup.has_rounds:
        told["record"] = list(record.rounds(controller.session.now))
    return json.loads(json.dumps(told))
