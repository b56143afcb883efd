"""What an opened game shows, as plain JSON to compare with what an earlier release made of it."""

import json
from dataclasses import asdict

from table_assistant.core.codec import encode
from table_assistant.rules.ledger.audit import findings_json
from table_assistant.rules.ledger.books import books_of
from table_assistant.screens.controller import Controller
from table_assistant.store.games import GameStore
from table_assistant.tracking import record

ROUND_PARTS = ("opening", "bonds", "dice", "public", "pairs", "bids", "moves", "closing")


def store_with(entries, *, finished=False, result=None, folder=None):
    """The game's id is 1."""
    store, (opening, *rest) = GameStore(folder), entries
    game_id = store.start(opening)
    for entry in rest:
        store.append(game_id, entry)
    store.mark(game_id, finished=finished, result=result)
    return store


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
    if game.setup.ledger:
        told["books"] = [asdict(account.holding) for account in books_of(game).accounts]
        told["audit"] = findings_json(game)
    if with_doubts and game.setup.follows_prices:
        told["record"] = list(record.rounds(controller.session.now))
    return json.loads(json.dumps(told))
