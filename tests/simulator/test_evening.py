"""Whole evenings through the real controller, with the truth in place of frames."""

import os
from dataclasses import replace

import pytest

from table_assistant.rules.setup import Setup
from table_assistant.simulator.demo.demo_archive import DemoArchive
from table_assistant.simulator.demo.run import Demo
from table_assistant.simulator.evening.host import Mismatch
from table_assistant.simulator.evening.script import Slip
from table_assistant.simulator.game import setups
from table_assistant.simulator.game.setups import seated
from table_assistant.simulator.game.table import Table
from table_assistant.store.games import GameStore
from tests.simulator.perfect_reader import PerfectReader
from tests.simulator.setups import random_setup

SOAK = bool(os.environ.get("TABLE_ASSISTANT_SOAK"))


def play(setup, seed, sight=PerfectReader, archive=None):
    demo = Demo(Table(setup, seed), sight(setup, archive or GameStore(None)), seed)
    return demo.play(), demo.table


@pytest.mark.parametrize("seed", range(200 if SOAK else 4))
def test_an_evening_with_every_slip_stays_within_its_presses(seed):
    players = 2 + seed % 4
    result, _table = play(Setup(seated(players)), seed)
    assert result["presses"] <= 7 * result["rounds"] + 4 * players + 14
    assert set(result["slips"]) == {slip.name.lower() for slip in Slip}


# In 54 and 128, a card takes a marker just where its public forecast would, and two stories fit.
@pytest.mark.parametrize("seed", range(200) if SOAK else (0, 1, 2, 3, 54, 128))
def test_any_mix_of_modules_ends_with_the_cash_that_lies_on_the_table(seed):
    result, table = play(random_setup(seed), seed)
    assert [line["money"]["cash"] for line in result["players"]] == [seat.cash for seat in table.seats]


def test_the_host_reads_korean():
    result, table = play(replace(random_setup(1), players=seated(2), first=1), 1)
    assert [line["name"] for line in result["players"]] == [seat.name for seat in table.seats]


class MissesACard(PerfectReader):
    def show(self, scene, hand=None):
        counting = self.controller.screen.name.startswith("count")
        super().show(replace(scene, cards=scene.cards[1:]) if counting else scene)


def test_the_host_corrects_a_wrong_count_and_those_presses_count():
    setup = setups.with_module_figures(Setup(seated(2), commodities=True))
    (sharp, _table), (corrected, _table) = play(setup, 1), play(setup, 1, MissesACard)
    assert corrected["players"] == sharp["players"]
    assert corrected["presses"] > sharp["presses"] + 20


class MissesActions(PerfectReader):
    def show(self, scene, hand=None):
        if self.controller.screen.name != "action":
            super().show(scene)


def test_a_price_that_differs_from_the_table_stops_the_demo():
    with pytest.raises(Mismatch, match="expected the table's prices"):
        play(Setup(seated(5)), 1, MissesActions)


def test_a_score_that_differs_from_the_table_stops_the_demo():
    setup = Setup(seated(5))
    demo = Demo(Table(setup, 1), PerfectReader(setup, GameStore(None)), 1)
    demo.table.seats[0].bonds += 1  # bought without a word to the host
    with pytest.raises(Mismatch, match="expected the table's totals"):
        demo.play()


def test_a_demo_leaves_an_unfinished_game_and_the_owners_memories_alone():
    store, setup = GameStore(None), Setup(seated(5))
    abandoned = Demo(Table(setup, 1), PerfectReader(setup, DemoArchive(store)), 1)
    for _step in range(20):
        abandoned.step()
    book = DemoArchive(store)
    play(setup, 2, archive=book)
    book.remember("house_rules", {"format": 1})
    assert [game.finished for game in store.games()] == [False, True]
    assert store.recall("table") is None
