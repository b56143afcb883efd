"""Whole games with a camera at a Pi's full resolution. They take minutes, so they belong to `make soak`."""

import json
import subprocess
import sys
from pathlib import Path

import cv2
import pytest

from table_assistant.app.tuning import tune_process
from table_assistant.core.inputs import Press
from table_assistant.rules.setup import Setup
from table_assistant.simulator.demo.rig import DEMO_LOOK
from table_assistant.simulator.demo.run import Demo
from table_assistant.simulator.game.setups import seated
from table_assistant.simulator.game.table import Table
from table_assistant.simulator.view.lesson import make_lesson
from table_assistant.store.profiles import save_profile
from table_assistant.store.stored_games import list_games
from tests.app.puppet import memory_megabytes
from tests.app.staged import FULL_SIZE, staged
from tests.soak import only_in_soak

pytestmark = only_in_soak

GAMES = 10


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    """A profile of every card, and the recording of a whole game for four."""
    folder = tmp_path_factory.mktemp("evening")
    save_profile(make_lesson(DEMO_LOOK, FULL_SIZE), folder / "profile")
    with staged(folder / "data", folder / "profile", size=FULL_SIZE, record=folder / "recording") as table:
        Demo(Table(Setup(seated(4)), 1), table, 1).play()
    return folder


def play_again(folder, data_dir):
    """Shows the recorded frames to a live game night, and makes the recorded presses."""
    tune_process()
    recording, after_game = Path(folder, "recording"), []
    steps = [json.loads(line) for line in (recording / "steps.jsonl").read_text().splitlines()[1:]]
    begun = next(number for number, step in enumerate(steps) if step["then"]["events"])
    with staged(Path(data_dir), Path(folder, "profile")) as table:
        for _ in range(GAMES):
            table.controller.session.leave()
            for number, step in enumerate(steps):
                if "frame" in step:
                    table.show_frame(cv2.imread(str(recording / step["frame"])))
                elif number == begun:
                    table.controller.session.begin(Setup(seated(4)))
                    table.press(Press.MENU)
                    table.press(Press.MENU)
                elif "press" in step and number > begun:
                    table.press(Press(step["press"]))
            after_game.append(round(memory_megabytes("VmRSS")))
    print(json.dumps({"after each game": after_game, "peak": round(memory_megabytes("VmHWM"))}))


def test_a_whole_recorded_game_replays(evening):
    assert (
        subprocess.call([sys.executable, "-m", "table_assistant", "play", "--replay", evening / "recording"])
        == 0
    )


def test_ten_games_with_a_camera_stay_flat_and_under_300_megabytes(evening, tmp_path):
    # In a process of its own, so that the simulator and the other tests count for nothing.
    call = f"import {__name__} as tests; tests.play_again({str(evening)!r}, {str(tmp_path)!r})"
    output = subprocess.check_output([sys.executable, "-c", call], cwd=Path(__file__).parents[2], text=True)
    megabytes = json.loads(output.splitlines()[-1])
    print("MB:", megabytes)
    assert [game.result for game in list_games(tmp_path)] == [list_games(evening / "data")[0].result] * GAMES
    assert megabytes["peak"] < 300
    assert min(megabytes["after each game"][-3:]) - max(megabytes["after each game"][:3]) < 5
