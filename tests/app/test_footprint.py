"""Memory, idle load and the time from a press to the screen, with a camera at a Pi's full resolution.

These time things and play whole games, so they belong to `make soak`, on a machine with nothing else to do.
"""

import json
import os
import statistics
import subprocess
import sys
import threading
import time
from pathlib import Path

import cv2
import pytest

from table_assistant.app.tuning import tune_process
from table_assistant.controls import Press
from table_assistant.rules.setup import Setup
from table_assistant.simulator.demo import Demo
from table_assistant.simulator.lesson import make_lesson
from table_assistant.simulator.mixes import seated
from table_assistant.simulator.rig import DEMO_LOOK
from table_assistant.simulator.table import Table
from table_assistant.store.games import list_games
from table_assistant.store.profiles import save_profile
from table_assistant.vision.reader import Reader
from tests.app.puppet import memory_megabytes, puppet, until_idle
from tests.app.staged import staged

pytestmark = pytest.mark.skipif(not os.environ.get("TABLE_ASSISTANT_SOAK"), reason="a soak run")

FULL_SIZE = (2304, 1296)
FRAME_SECONDS = 1 / 60
GAMES = 10


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    """A profile of every card, and the recording of a whole game for four."""
    folder = tmp_path_factory.mktemp("evening")
    save_profile(make_lesson(DEMO_LOOK, FULL_SIZE), folder / "profile")
    with staged(folder / "data", folder / "profile", size=FULL_SIZE, record=folder / "recording") as table:
        Demo(Table(Setup(seated(4)), 1), table, 1).play()
    return folder


def in_own_process(function, *arguments):
    """So that the simulator and pytest's other tests count for nothing."""
    call = f"import {__name__} as tests; print(tests.json.dumps(tests.{function.__name__}(*{arguments!r})))"
    output = subprocess.check_output([sys.executable, "-c", call], cwd=Path(__file__).parents[2], text=True)
    return json.loads(output.splitlines()[-1])


def play_again(folder, data_dir):
    """Shows the recorded frames to a live game night, and makes the recorded presses."""
    tune_process()
    recording, after_game = Path(folder, "recording"), []
    steps = [json.loads(line) for line in (recording / "steps.jsonl").read_text().splitlines()[1:]]
    begun = next(number for number, step in enumerate(steps) if step["then"]["events"])
    with staged(Path(data_dir), Path(folder, "profile")) as table:
        for _ in range(GAMES):
            table.referee.desk.leave()
            for number, step in enumerate(steps):
                if "frame" in step:
                    table.show_frame(cv2.imread(str(recording / step["frame"])))
                elif number == begun:
                    table.referee.desk.begin(Setup(seated(4)))
                    table.press(Press.MENU)
                    table.press(Press.MENU)
                elif "press" in step and number > begun:
                    table.press(Press(step["press"]))
            after_game.append(round(memory_megabytes("VmRSS")))
    return {"after each game": after_game, "peak": round(memory_megabytes("VmHWM"))}


def test_a_whole_recorded_game_replays(evening):
    assert (
        subprocess.call([sys.executable, "-m", "table_assistant", "play", "--replay", evening / "recording"])
        == 0
    )


def test_ten_games_with_a_camera_stay_flat_and_under_300_megabytes(evening, tmp_path):
    megabytes = in_own_process(play_again, str(evening), str(tmp_path))
    print("MB:", megabytes)
    assert [game.result for game in list_games(tmp_path)] == [list_games(evening / "data")[0].result] * GAMES
    assert megabytes["peak"] < 300
    assert min(megabytes["after each game"][-3:]) - max(megabytes["after each game"][:3]) < 5


def test_an_idle_table_costs_under_five_percent_of_a_core(evening, tmp_path):
    def cpu_seconds():
        user, system = Path(f"/proc/{process.pid}/stat").read_text().rsplit(")", 1)[1].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    (tmp_path / "still").mkdir()
    (tmp_path / "still" / "1.jpg").symlink_to(sorted((evening / "recording" / "frames").iterdir())[1])
    flags = ("--camera", tmp_path / "still", "--profile", evening / "profile")
    with puppet(tmp_path / "data", *flags, presses=8) as process:
        assert until_idle(process)[-1]["game"]
        time.sleep(5)  # for the one reading of the still table
        before = cpu_seconds()
        time.sleep(20)
        share = (cpu_seconds() - before) / 20
    print(f"Idle: {share:.1%} of a core")
    assert share < 0.05


def time_presses(folder, data_dir):
    """Seconds from a key to the flip, with a reader busy all the while, and each event synced to disk."""
    tune_process()
    frame = cv2.imread(str(sorted(Path(folder, "recording", "frames").iterdir())[1]))
    with staged(Path(data_dir), Path(folder, "profile")) as table:
        reader, done, seconds = Reader(table.night.profile), threading.Event(), []

        def read_for_ever():
            while not done.is_set():
                reader.read(frame)

        table.choose("new", "4", "start")
        reading = threading.Thread(target=read_for_ever)
        reading.start()
        for _ in range(200):
            time.sleep(0.03)
            began = time.perf_counter()
            table.key(Press.NEXT if table.screen.name != "bonds" or table.screen.cursor == 4 else Press.DOWN)
            seconds.append(time.perf_counter() - began)
        done.set()
        reading.join()
    return seconds


def test_a_press_is_painted_within_a_frame_during_a_reading(evening, tmp_path):
    seconds = sorted(in_own_process(time_presses, str(evening), str(tmp_path)))
    median, slow = statistics.median(seconds), seconds[len(seconds) * 95 // 100]
    print(f"Press to screen: median {median * 1000:.1f} ms, 95% within {slow * 1000:.1f} ms")
    assert median < FRAME_SECONDS
