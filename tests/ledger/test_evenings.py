"""Whole evenings with the books, on the real screens. The demo raises where they differ from the table."""

import json

import pytest

from table_assistant.cli import main
from table_assistant.rules.phases import round_phases
from table_assistant.rules.setup import GameKind, Setup
from table_assistant.simulator.demo.run import Demo
from table_assistant.simulator.game.setups import seated
from table_assistant.simulator.game.table import Table
from table_assistant.store.games import GameStore
from tests.simulator.perfect_reader import PerfectReader
from tests.simulator.setups import sealed_setup
from tests.soak import SOAK, only_in_soak

PRESSES_A_ROUND = 8
ENTRIES = ("bonds_tally", "more", "bonds", "dice", "dice_entry", "question", "pairs")


def evening(table, seed):
    """The result, and by round the presses that go on, without those that enter what no camera can see."""
    rig, setup = PerfectReader(table.setup, GameStore(None)), table.setup
    demo, presses = Demo(table, rig, seed), [0] * setup.rounds
    while demo.upcoming:
        game = rig.controller.game
        if demo.upcoming.press and game and game.phase in round_phases(setup):
            presses[game.round_number - 1] += rig.controller.screen.name not in ENTRIES
        demo.step(hurried=seed % 2 == 1)
    return demo.result, presses


def base_game(seed):
    return Setup(seated(2 + seed % 4), kind=GameKind.BOOKS)


@pytest.mark.parametrize(
    ("setup_of", "seed"),
    [(of, seed) for of in (base_game, sealed_setup) for seed in range(40)]
    if SOAK
    else [(base_game, 0), (sealed_setup, 1)],
)
def test_an_honest_evening_takes_few_presses_and_ends_with_the_tables_books(setup_of, seed):
    result, presses = evening(Table(setup_of(seed), seed), seed)
    assert result["audit"] == []
    assert max(presses) <= PRESSES_A_ROUND


def accuses_only_the_cheats(result):
    return {finding["player"] for finding in result["audit"]} == set(result["cheats"])


@pytest.mark.parametrize("face_down", [False, True])
@pytest.mark.parametrize("seed", range(40) if SOAK else [3])
def test_the_demos_cheat_is_found(seed, face_down):
    result, _presses = evening(Table(base_game(seed), seed, cheat=True, face_down=face_down), seed)
    assert result["cheats"] and accuses_only_the_cheats(result)


@only_in_soak
@pytest.mark.parametrize("seed", range(4, 20))
def test_the_demo_keeps_the_books_from_rendered_frames(seed, capsys):
    flags = ["--players", str(2 + seed % 4), "--seed", str(seed), *["--cheat"] * (seed // 4 % 2)]
    modules = ["--commodities", "--investors", "--side", "advanced", "--forecasts", "drawn"] * (seed % 3 == 0)
    assert main(["demo", "--headless", "--json", "--ledger", *flags, *modules]) == 0
    result = json.loads(capsys.readouterr().out)
    assert accuses_only_the_cheats(result)
    assert bool(result["cheats"]) == ("--cheat" in flags)
