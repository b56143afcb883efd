"""The store on a disk that is really full, or really read-only."""

import os

import pytest

from table_assistant.store.games import GameStore
from table_assistant.store.stored_games import list_games
from tests.app.test_processes import NO_CAMERA, puppet, until_idle
from tests.store.small_disk import run_on_small_disk

LOG = [{"step": number} for number in range(40)]
WARNINGS = {"fill": "full", "make_read_only": "read-only"}


def fills_during_a_game(disk):
    with GameStore(disk.folder) as store:
        game = store.start(LOG[0])
        disk.fill()
        for entry in LOG[1:]:
            store.append(game, entry)
        store.mark(game, finished=True, result={"winners": []})
        store.remember("rematch", {"players": 3})
        store.start(LOG[0])
        assert "full" in store.warning
        assert store.entries(game) == LOG
        assert [game.events for game in list_games(disk.folder)] == [1]
        disk.mend()
        store.save()
        assert store.warning == ""
        assert [(game.events, game.finished) for game in list_games(disk.folder)] == [(40, True), (1, False)]
    assert GameStore(disk.folder).recall("rematch") == {"players": 3}


def is_bad_from_the_start(disk, fault, before):
    if before != "nothing":
        if os.fork() == 0:
            store = GameStore(disk.folder / "data")
            store.start(LOG[0])
            if before == "a clean exit":
                store.close()
            os._exit(0)
        os.wait()
    getattr(disk, fault)()
    with GameStore(disk.folder / "data") as store:
        assert WARNINGS[fault] in store.warning or (fault, before) == ("fill", "a power cut"), store.warning
        if before == "nothing":
            store.start(LOG[0])
        else:
            assert [game.events for game in list_games(disk.folder / "data")] == [1]
        assert store.entries(1) == LOG[:1]
        for entry in LOG[1:]:
            store.append(1, entry)
        assert WARNINGS[fault] in store.warning, store.warning
        disk.mend()
        store.save()
        assert store.warning == "", store.warning
    assert GameStore(disk.folder / "data").entries(1) == LOG
    assert not list(disk.folder.rglob("*damaged*"))


def test_a_disk_that_fills_during_a_game_loses_nothing_once_there_is_room(tmp_path):
    run_on_small_disk(fills_during_a_game, tmp_path)


@pytest.mark.parametrize("before", ["nothing", "a clean exit", "a power cut"])
@pytest.mark.parametrize("fault", WARNINGS)
def test_a_game_starts_or_resumes_on_a_bad_disk_and_is_saved_once_it_is_mended(tmp_path, fault, before):
    run_on_small_disk(is_bad_from_the_start, tmp_path, fault, before)


def quits_on_a_full_disk(disk):
    disk.fill()
    with puppet(disk.folder / "data", *NO_CAMERA, presses=20) as process:
        assert until_idle(process)[-1]["events"] > 3
        process.terminate()
        assert process.wait(30) == 2


def test_quitting_with_steps_that_the_disk_refused_is_a_failure(tmp_path):
    run_on_small_disk(quits_on_a_full_disk, tmp_path)
