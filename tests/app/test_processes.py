"""`play` as a real process: killed, doubled, starved of disk, left alone and run for a long time."""

import itertools
import json
import os
import random
import shutil
import subprocess
import sys
import threading
from collections import Counter

import pytest

from table_assistant.store.games import GameStore
from table_assistant.store.stored_games import list_games
from table_assistant.tracking.log import GameLog
from tests.app.puppet import puppet, reports, state_of, until_idle
from tests.soak import SOAK
from tests.store.small_disk import run_on_small_disk

KILLS = 200 if SOAK else 3
GAMES = 10 if SOAK else 3
NO_CAMERA = ("--camera", "none")

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")


def command(*arguments, **environment):
    return subprocess.run(
        [sys.executable, "-m", "table_assistant", *map(str, arguments)],
        env={key: value for key, value in (os.environ | environment).items() if value},
        capture_output=True,
        text=True,
        timeout=120,
    )


def test_kills_lose_nothing_that_was_shown_and_play_resumes_on_the_same_screen(tmp_path):
    dice, tally, last, stored = random.Random(4), Counter(), None, None
    for kill in range(KILLS):
        with puppet(tmp_path / "data", *NO_CAMERA, seed=kill) as process:
            shown = list(itertools.islice(reports(process), dice.randrange(5, 30)))
            threading.Timer(dice.random() * 0.03, process.kill).start()
            shown += reports(process)
            assert process.wait() == -9
        if last:
            resumed = shown[1]  # after the start screen, and one NEXT
            assert (resumed["game"], resumed["events"]) == (last["game"], stored.events)
            if stored.events == last["events"]:
                assert resumed["state"] == last["state"]
                assert last["is_dialog"] or resumed["look"] == last["look"]
                tally["in a dialog" if last["is_dialog"] else "on the same screen"] += 1
            else:
                tally["stored but not yet shown"] += 1
        last = next(report for report in reversed(shown) if report["game"])
        # A copy, so that the next process is the one that recovers from the kill.
        shutil.rmtree(tmp_path / "copy", ignore_errors=True)
        with GameStore(shutil.copytree(tmp_path / "data", tmp_path / "copy")) as store:
            assert store.warning == ""
            assert (
                state_of(GameLog.replay(store.entries(last["game"])[: last["events"]]).game) == last["state"]
            )
            stored = store.games()[-1]
        if stored.finished or stored.id != last["game"]:
            last = None
    print(f"{KILLS} kills: {dict(tally)}")
    assert tally


def test_a_second_instance_is_turned_away_while_history_works_and_sigterm_quits(tmp_path):
    with puppet(tmp_path, *NO_CAMERA, presses=20) as process:
        before = until_idle(process)[-1]
        second = command("play", *NO_CAMERA, "--data-dir", tmp_path)
        assert (second.returncode, "already running" in second.stderr) == (2, True)
        (game,) = json.loads(command("history", "--json", "--data-dir", tmp_path).stdout)
        assert (game["finished"], game["events"]) == (False, before["events"])
        print("\n" * 20, file=process.stdin, flush=True)
        after = next(report for report in reports(process) if report.get("events", 0) > before["events"])
        process.terminate()
        assert process.wait(30) == 0
    assert list_games(tmp_path)[0].events >= after["events"]


def plays_on_a_bad_disk(disk, fault, warning):
    getattr(disk, fault)()
    with puppet(disk.folder / "data", *NO_CAMERA, presses=20) as process:
        shown = until_idle(process)
        assert warning in shown[0]["notice"]
        assert shown[-1]["events"] > 3
        disk.mend()
        process.terminate()
        assert process.wait(30) == 0
    assert [game.events for game in list_games(disk.folder / "data")] == [shown[-1]["events"]]


@pytest.mark.parametrize(("fault", "warning"), [("fill", "is full"), ("make_read_only", "is read-only")])
def test_a_bad_disk_warns_and_the_game_goes_on_and_is_saved_later(tmp_path, fault, warning):
    run_on_small_disk(plays_on_a_bad_disk, tmp_path, fault, warning)


def test_with_no_display_play_says_so_and_stores_nothing(tmp_path):
    done = command("play", *NO_CAMERA, "--data-dir", tmp_path / "data", SDL_VIDEODRIVER="offscreen")
    assert (done.returncode, "no usable display" in done.stderr) == (3, True)
    assert not (tmp_path / "data").exists()


def test_memory_stays_flat_from_game_to_game(tmp_path):
    after_game = {}
    (tmp_path / "rules.toml").write_text("" if SOAK else "rounds = [1, 1, 1, 1]")
    with puppet(tmp_path, *NO_CAMERA, "--rules", tmp_path / "rules.toml") as process:
        for report in reports(process):
            if report["game"] > GAMES:
                break
            after_game[report["game"]] = round(report["megabytes"], 1)
    print("MB after each game:", [after_game[game] for game in range(1, GAMES + 1)])
    assert all(game.finished for game in list_games(tmp_path)[:GAMES])
    # The painter's caches fill during the first games.
    assert after_game[GAMES] - after_game[(GAMES + 1) // 2] < 4
