"""Whole evenings through the real screens, with a perfect reader."""

import json

import pytest

from table_assistant.cli import main
from table_assistant.rules.phases import round_phases
from table_assistant.rules.setup import GameKind
from table_assistant.simulator.demo.run import Demo
from table_assistant.simulator.game.table import Table
from table_assistant.store.games import GameStore
from tests.simulator.perfect_reader import PerfectReader
from tests.simulator.setups import random_setup
from tests.soak import SOAK, only_in_soak

PRESSES_A_ROUND = 8
ENTRIES = (
    "bonds_tally",
    "more",
    "bonds",
    "dice",
    "question",
    "pick_company",
    "pick_forecast",
    "ledger_variety",
)


def evening(table, seed):
    rig = PerfectReader(table.setup, GameStore(None))
    return Demo(table, rig, seed), rig.controller


def presses_by_round(setup, seed):
    """Those that go on from step to step, and not those that enter what no camera can see."""
    demo, controller = evening(Table(setup, seed), seed)
    presses = [0] * setup.rounds
    while demo.upcoming:
        game = controller.game
        if demo.upcoming.press and game and game.phase in round_phases(setup):
            presses[game.round_number - 1] += controller.screen.name not in ENTRIES
        demo.step()
    return presses


@pytest.mark.parametrize("seed", range(2))
def test_an_honest_evening_ends_with_the_tables_books_and_no_finding(seed):
    # The demo itself raises where the books or the score differ from the table.
    demo, _controller = evening(Table(random_setup(seed, kind=GameKind.BOOKS), seed), seed)
    assert demo.play()["audit"] == []


MISCOUNT_LIKE_A_BANKRUPTCY = pytest.param(
    2, marks=pytest.mark.xfail(reason="a miscounted Boom, then mended, looks just like a Bust and a Boom")
)


# 18: the cheat ends with no ordinary card
@pytest.mark.parametrize("seed", [0, 1, MISCOUNT_LIKE_A_BANKRUPTCY, *range(3, 40)] if SOAK else [18])
def test_the_demos_cheat_is_found(seed):
    result = evening(Table(random_setup(seed, kind=GameKind.BOOKS), seed, cheat=True), seed)[0].play()
    assert {finding["player"] for finding in result["audit"]} == set(result["cheats"]) != set()


@pytest.mark.parametrize("seed", range(40 if SOAK else 1))
def test_the_ledger_takes_few_presses_however_many_play(seed):
    assert max(presses_by_round(random_setup(seed, kind=GameKind.BOOKS), seed)) <= PRESSES_A_ROUND


@only_in_soak
@pytest.mark.parametrize("seed", range(4, 20))
def test_the_demo_keeps_the_books_from_rendered_frames(seed, capsys):
    flags = ["--players", str(2 + seed % 4), "--seed", str(seed), *["--cheat"] * (seed // 4 % 2)]
    modules = ["--commodities", "--investors", "--side", "advanced", "--forecasts", "drawn"] * (seed % 3 == 0)
    assert main(["demo", "--headless", "--json", "--ledger", *flags, *modules]) == 0
    result = json.loads(capsys.readouterr().out)
    assert {finding["player"] for finding in result["audit"]} == set(result["cheats"])
    assert bool(result["cheats"]) == ("--cheat" in flags)
