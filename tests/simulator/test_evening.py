"""Whole evenings through the real controller, with the truth in place of frames."""

from dataclasses import replace
from functools import partial

import pytest

from table_assistant.rules.ledger.events import PILE_CARDS
from table_assistant.rules.setup import Setup
from table_assistant.simulator.demo.demo_archive import DemoArchive
from table_assistant.simulator.demo.run import Demo
from table_assistant.simulator.evening.checks import Mismatch
from table_assistant.simulator.evening.habits import Habit
from table_assistant.simulator.game import setups
from table_assistant.simulator.game.setups import seated
from table_assistant.simulator.game.table import Table
from table_assistant.store.games import GameStore
from table_assistant.tracking.statements import MarkerMisread
from tests.simulator.perfect_reader import PerfectReader
from tests.simulator.setups import random_setup
from tests.simulator.true_record import wrong_facts
from tests.soak import SOAK

BONDS = {"bonds", "more", "bonds_tally"}


def play(setup, seed, reader=PerfectReader, archive=None):
    demo = Demo(Table(setup, seed), reader(setup, archive or GameStore(None)), seed)
    return demo.play(), demo.table


def followed(setup, seed, *, hurried=True, cards=True):
    """The demo once it is over, and each press with the screen that it was made on. The record is right."""
    reader, presses = PerfectReader(setup, GameStore(None), lesson="full" if cards else "photos"), []
    demo = Demo(Table(setup, seed), reader, seed)
    while step := demo.upcoming:
        presses += [(reader.controller.screen.name, step.counts)] if step.press else []
        demo.step(hurried=hurried)
    assert wrong_facts(reader.controller, demo.table) == []
    assert demo.lapses == [] or not cards
    return demo, presses


def after_start(screens):
    return len(screens) - screens[::-1].index("new_game")


@pytest.mark.parametrize("seed", range(8) if SOAK else (0, 2, 5, 7))
def test_a_guide_game_needs_no_press_from_start_to_the_count(seed):
    players = 2 + seed % 4
    demo, presses = followed(Setup(seated(players)), seed, hurried=seed % 8 < 4)
    screens = [screen for screen, _counts in presses]
    assert set(screens[after_start(screens) : screens.index("count_shares")]) <= BONDS
    assert {screen for screen, counts in presses if not counts} <= BONDS | {"count_bonds_held", "count_entry"}
    assert demo.result["presses"] == sum(counts for _screen, counts in presses)
    turning_bonds_on = screens.count("new_game") - 1  # which a group does once, since it is remembered
    assert turning_bonds_on == 3
    assert demo.result["presses"] - turning_bonds_on <= 16 + 3 * players


@pytest.mark.parametrize("seed", range(8) if SOAK else (0, 3, 6, 7))  # between them, every module
def test_any_mix_of_modules_ends_with_the_cash_that_lies_on_the_table(seed):
    demo, _presses = followed(random_setup(seed), seed)
    assert [line["money"]["cash"] for line in demo.result["players"]] == [s.cash for s in demo.table.seats]


@pytest.mark.parametrize("seed", range(4 if SOAK else 2))
def test_the_board_alone_is_enough_to_follow_a_game(seed):
    _demo, presses = followed(Setup(seated(2 + seed % 4)), seed, hurried=False, cards=False)
    screens = [screen for screen, _counts in presses]
    in_play = [
        name for name in screens[after_start(screens) : screens.index("count_shares")] if name not in BONDS
    ]
    # Where a forecast undoes a Boom or Bust, no marker shows that the last round is over.
    assert in_play in ([], ["movement"], ["movement", "round_end"])


def test_two_evenings_show_every_habit():
    setup = Setup(seated(3), forecasts="dice")
    shown = {habit for seed in (3, 5) for habit in play(setup, seed)[0]["slips"]}
    assert shown == {habit.name.lower() for habit in Habit}


def test_the_host_reads_korean():
    setup = replace(random_setup(1), players=seated(2, "ko"), first=1)
    result, _table = play(setup, 1, partial(PerfectReader, language="ko"))
    assert [line["name"] for line in result["players"]] == ["빨강", "노랑"]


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


class MissesPiles(PerfectReader):
    def show(self, scene, hand=None):
        super().show(replace(scene, cards=tuple(card for card in scene.cards if card.name not in PILE_CARDS)))


class OverrulesAlarms(PerfectReader):
    def show(self, scene, hand=None):
        super().show(scene)
        if self.controller.alert and self.controller.screen.name == "movement":
            self.controller.session.do(MarkerMisread(self.controller.alert))
            self.controller.see(self.controller.session.camera.reading)


class SeesAMarkerAstray(PerfectReader):
    def show(self, scene, hand=None):
        if self.controller.screen.name == "supply":
            pieces = [
                replace(p, space="price/epic/10") if p.space == "price/epic/5" else p for p in scene.pieces
            ]
            scene = replace(scene, pieces=tuple(pieces))
        super().show(scene)


@pytest.mark.parametrize(
    ("reader", "complaint"),
    [
        (MissesActions, "expected the table's prices"),
        (MissesPiles, "expected the action screen"),
        (OverrulesAlarms, "expected an alarm"),
        (SeesAMarkerAstray, "expected no alarm"),
    ],
)
def test_the_demo_notes_an_assistant_that_is_out_of_step(reader, complaint):
    setup = Setup(seated(5))
    demo = Demo(Table(setup, 1), reader(setup, GameStore(None)), 1)
    while demo.upcoming and not demo.lapses:
        demo.step(hurried=True)
    assert complaint in demo.lapses[0]


def test_a_score_that_differs_from_the_table_stops_the_demo():
    setup = Setup(seated(5))
    demo = Demo(Table(setup, 1), PerfectReader(setup, GameStore(None)), 1)
    demo.table.seats[0].investors += ("Golden Graham",)  # taken without a word to the host
    with pytest.raises(Mismatch, match=r"the table's totals|on the table lies"):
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
