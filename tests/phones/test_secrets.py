"""Nothing that one seat, the table's screen or its voice is given depends on another seat's secrets."""

import json
from dataclasses import replace

import pytest

from table_assistant.core.names import COMPANIES
from table_assistant.rules.ledger.books import books_of
from table_assistant.rules.phases import Phase
from table_assistant.simulator.demo.run import Demo
from table_assistant.simulator.game.table import Table
from table_assistant.store.games import GameStore
from table_assistant.tracking.log import without_notes
from table_assistant.web.state import Snapshot
from tests.simulator.perfect_reader import PerfectReader
from tests.simulator.setups import sealed_setup
from tests.soak import SOAK

HOLDERS = {seat: f"phone {seat}" for seat in range(5)}


def with_other_secrets(use, table):
    """Other starting shares, other cards on piles that seat 0 will not win, other sales and claims."""
    values = dict(use.values)
    key = next(iter(values))
    if key == "start":
        values[key] = COMPANIES[COMPANIES.index(values[key]) - 1]
    elif key.startswith("note/"):
        bids = table.game.rounds[int(key.split("/")[1]) - 1].bids
        if all(bid.player or str(bid.pile) != values[key.replace("card", "pile")] for bid in bids):
            values[key] = "fee/3" if values[key] == "share/epic" else "share/epic"
    elif key.startswith(("pile/", "sell/", "payout/")):
        values = {
            name: value + 1 if isinstance(value, int) else value for name, value in list(values.items())[:2]
        }
    return replace(use, values=values)


def all_that_others_get(seed, *, is_varied):
    table = Table(sealed_setup(seed), seed)
    store, sent = GameStore(None), []
    reader = PerfectReader(table.setup, store)
    controller, demo = reader.controller, Demo(table, reader, seed)
    while not controller.game or (
        controller.game.phase is not Phase.COUNT and (SOAK or controller.game.round_number < 3)
    ):
        if is_varied and (use := demo.upcoming.phone) and use.seat:
            demo.upcoming = replace(demo.upcoming, phone=with_other_secrets(use, table))
        demo.step(hurried=True)
        stories = tuple(map(controller.session.story_for, table.setup.seats)) if controller.game else ()
        snapshot = Snapshot("", 0, controller.screen, "en", 1, stories, HOLDERS if stories else {})
        states = [snapshot.state(holder, "en") for holder in (HOLDERS[0], "somebody who only watches")]
        sent.append((json.dumps(states), controller.take_requests()))
    return sent, without_notes(store.entries(1)), books_of(controller.game).accounts


@pytest.mark.parametrize("seed", range(20) if SOAK else [3])
def test_other_seats_secrets_change_nothing_for_a_seat_a_watcher_the_voice_or_a_backup(seed):
    *given, accounts = all_that_others_get(seed, is_varied=False)
    *varied, other_accounts = all_that_others_get(seed, is_varied=True)
    assert given == varied
    assert accounts[0] == other_accounts[0] and accounts[1].holding != other_accounts[1].holding
