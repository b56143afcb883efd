import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from table_assistant.core.errors import InputError
from table_assistant.store.games import GameStore
from table_assistant.store.stored_games import list_games

RESULT = {"winners": ["'); DROP TABLE games; --"], "players": []}
LOG = [{"step": number, "text": "노랑" * 20} for number in range(60)]


@pytest.fixture
def folder(tmp_path):
    """Holds a finished game and an unfinished one."""
    with GameStore(tmp_path / "data") as store:
        for _ in range(2):
            game = store.start(LOG[0])
            for entry in LOG[1:]:
                store.append(game, entry)
        store.mark(1, finished=True, result=RESULT)
        store.remember("language", {"code": "ko"})
    (tmp_path / "data" / "games-backup.sqlite3").unlink()  # which has tests of its own
    return tmp_path / "data"


def run_sql(folder, statement):
    with closing(sqlite3.connect(folder / "games.sqlite3")) as database, database:
        database.execute(statement)


def test_all_that_was_stored_comes_back(folder):
    with GameStore(folder) as store:
        games = [(game.id, game.finished, game.events, game.result) for game in store.games()]
        assert games == [(1, True, 60, RESULT), (2, False, 60, None)]
        assert store.entries(1) == store.entries(2) == LOG
        assert (store.recall("language"), store.recall("other"), store.warning) == ({"code": "ko"}, None, "")


def test_with_no_folder_it_works_in_memory():
    store = GameStore(None)
    first, second = store.start(LOG[0]), store.start(LOG[1])
    store.append(first, LOG[2])
    assert (store.entries(first), store.entries(second)) == ([LOG[0], LOG[2]], [LOG[1]])


def test_a_reader_sees_each_event_as_soon_as_it_is_appended(folder):
    with GameStore(folder) as store:
        for count in (61, 62):
            store.append(2, {})
            assert list_games(folder)[1].events == count


def test_a_second_instance_is_refused_until_the_first_has_gone(folder):
    with GameStore(folder) as first:
        with pytest.raises(InputError, match="already running"):
            GameStore(folder)
        first.append(2, {})
    with GameStore(folder) as second:
        assert second.entries(2) == [*LOG, {}]


def test_a_later_format_is_refused_by_name_and_left_alone(folder):
    run_sql(folder, "PRAGMA user_version = 2")
    before = (folder / "games.sqlite3").read_bytes()
    for attempt in (GameStore, list_games, GameStore):
        with pytest.raises(InputError, match=r"games\.sqlite3: format 2 is later"):
            attempt(folder)
    assert (folder / "games.sqlite3").read_bytes() == before


def test_damaged_databases_are_set_aside_and_never_overwritten(tmp_path):
    for attempt, aside in enumerate(["games-damaged.sqlite3", "games-damaged-2.sqlite3"]):
        (tmp_path / "games.sqlite3").write_text(f"rubbish {attempt}" * 50)
        with pytest.raises(InputError, match="damaged"):
            list_games(tmp_path)
        with GameStore(tmp_path) as store:
            assert aside in store.warning
            store.start({})
            assert store.warning == ""
        assert len(list_games(tmp_path)) == 1
    assert (tmp_path / "games-damaged.sqlite3").read_text() == "rubbish 0" * 50
    assert (tmp_path / "games-damaged-2.sqlite3").read_text() == "rubbish 1" * 50


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE events SET entry = '{\"step\": 99}' WHERE game = 2 AND number = 41",
        "DELETE FROM events WHERE game = 2 AND number = 41",
    ],
)
def test_a_changed_or_missing_event_is_noticed_and_the_rest_is_kept(folder, statement):
    run_sql(folder, statement)
    with GameStore(folder) as store:
        assert "damaged" in store.warning
    with GameStore(folder) as store:
        assert (store.entries(1), store.entries(2), store.warning) == (LOG, LOG[:40], "")
        assert store.recall("language") == {"code": "ko"}


@pytest.mark.parametrize("statement", ["UPDATE games SET result = '{}'", "UPDATE memories SET value = '{}'"])
def test_a_changed_result_or_memory_is_noticed(folder, statement):
    run_sql(folder, statement)
    with pytest.raises(InputError, match="damaged"):
        list_games(folder)


def test_random_damage_never_yields_a_wrong_event_or_stops_play(folder, tmp_path):
    sound, dice, noticed = (folder / "games.sqlite3").read_bytes(), random.Random(1), 0
    for attempt in range(60):
        copy = tmp_path / str(attempt)
        copy.mkdir()
        start, length = dice.randrange(100, len(sound)), dice.choice([1, 30, 4096])
        rest = sound[start + length :] if attempt % 5 else b""
        (copy / "games.sqlite3").write_bytes(sound[:start] + dice.randbytes(length) + rest)
        with GameStore(copy) as store:
            noticed += bool(store.warning)
            for game in store.games():
                assert store.entries(game.id) == LOG[: game.events]
            store.start({})
            assert store.warning == ""
        assert list_games(copy)[-1].events == 1
    assert noticed > 20


def test_a_database_that_is_deleted_during_a_game_is_written_again(folder):
    with GameStore(folder) as store:
        store.entries(2)
        shutil.rmtree(folder)
        store.append(2, {})
        assert [(game.id, game.events) for game in list_games(folder)] == [(2, 61)]


def test_another_program_holding_the_database_only_delays_saving(folder):
    with GameStore(folder) as store, closing(sqlite3.connect(folder / "games.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        store.append(2, {})
        assert store.is_behind
        assert store.entries(2) == [*LOG, {}]
        other.rollback()
        store.save()
        assert (store.warning, list_games(folder)[1].events) == ("", 61)


def test_a_game_begun_while_the_folder_was_away_takes_no_other_game_s_place(folder, tmp_path):
    drive = tmp_path / "drive"
    drive.touch()  # a file where the folder's parent should be
    with GameStore(drive / "data") as store:
        game = store.start({"new": 1})
        assert store.is_behind
        drive.unlink()
        shutil.copytree(folder, drive / "data")
        store.append(game, {"new": 2})
        assert sorted(game.events for game in store.games()) == [2, 60, 60]
    with GameStore(drive / "data") as store:
        assert [store.entries(game) for game in (1, 2, 3)] == [LOG, LOG, [{"new": 1}, {"new": 2}]]
