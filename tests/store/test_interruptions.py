"""A repair, a migration and a restore lose nothing, whichever of their writes fails or is the last."""

import itertools
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from table_assistant.app.backups import CheckedBackup, finish_restore
from table_assistant.core.errors import InputError
from table_assistant.rules.tables import Rules
from table_assistant.screens.records import Records
from table_assistant.screens.session import HOUSE_RULES, GameSession
from table_assistant.store import database
from table_assistant.store.database import GameRecord
from table_assistant.store.games import GameStore
from table_assistant.store.stored_games import StoredGames, list_games
from tests.store.failing_writes import each_write
from tests.store.test_history import result

SETUP = {"players": [{"name": name, "colour": "red"} for name in "AB"]}
LOG = [{"format": 2, "setup": SETUP}, {"do": [{"kind": "Advanced"}]}]


def stored(folder):
    with GameStore(folder) as store:
        for total in (1, 2, 3):
            store.append(game := store.start(LOG[0]), LOG[1])
            store.mark(game, finished=True, result=result(A=total, B=0))
    return folder / "games.sqlite3"


def held(library):
    games = [(game.result, library.entries(game.id)) for game in Records(library).games()]
    return games, library.recall(HOUSE_RULES)


def flip_a_bit(file):
    file.with_name("games-backup.sqlite3").unlink()  # so that the file alone must do
    content = bytearray(file.read_bytes())
    content[content.index(b"CREATE TABLE memories") + 3] ^= 1
    file.write_bytes(content)


def empty(file):
    file.write_bytes(b"")


def start(_store):
    pass


def migrate(store):
    GameSession(store, Rules(), None).stored(1)


def restore(store):
    first = store.contents().games[0]
    log = [json.dumps(entry) for entry in (LOG[0], {"note": []}, LOG[1], {"undo": True})]
    longer = GameRecord(1, first.token, first.started, True, json.dumps(result(A=0, B=9)), 4, log)
    new = GameRecord(2, "new", "2020-01-01T20:00:00+00:00", False, None, 4, log)
    notes = {"1": {"started": first.started, "names": {"B": "Bea"}}}
    finish_restore(CheckedBackup([longer, new], notes, {"changes": {"half_sales": 2}}, 0), store)


@pytest.mark.parametrize(("harm", "job"), [(flip_a_bit, start), (empty, start), (id, migrate), (id, restore)])
def test_each_write_in_turn_is_the_last_or_fails(tmp_path, harm, job):
    file, numbers = stored(tmp_path / "first"), itertools.count()
    before = held(StoredGames(file.parent))
    harm(file)

    def copy_of(folder):
        return shutil.copytree(folder, tmp_path / str(next(numbers)))

    def run(folder, must_fail):
        with each_write(must_fail), GameStore(folder) as store:
            job(store)
            assert held(store) == after, "the evening goes on in memory"
        return store.has_unsaved

    def reopened(folder):
        listed = held(StoredGames(folder, lambda _fault: None))
        assert listed in (before, after)
        with GameStore(folder) as store:
            assert (held(store), store.is_behind) == (listed, False)
        assert len(list_games(folder)) == len(listed[0])
        return listed

    with GameStore(copy_of(file.parent)) as store:
        job(store)
        after = held(store)
    assert (after == before) == (job is start)

    killed, folder = [], copy_of(file.parent)
    run(folder, lambda: killed.append(copy_of(folder)))
    assert len(killed) > 10
    for left in killed:
        reopened(left)
    for at, stays_full in itertools.product(range(len(killed)), (False, True)):
        calls, folder = itertools.count(-at), copy_of(file.parent)
        is_told = run(folder, lambda calls=calls, on=stays_full: next(calls) in range(10**6 if on else 1))
        assert reopened(folder) == after or is_told


def test_a_first_start_that_is_killed_at_any_write_leaves_a_folder_that_works(tmp_path):
    (folder := tmp_path / "new").mkdir()
    killed = []
    with each_write(lambda: killed.append(shutil.copytree(folder, tmp_path / str(len(killed))))):
        GameStore(folder).close()
    for left in killed:
        assert len(list_games(stored(left).parent)) == 3


def test_games_that_an_earlier_release_s_repair_lost_come_back_from_the_backup(tmp_path):
    file = stored(tmp_path)
    database.set_aside(file)
    database.open_to_write(file).close()
    with GameStore(tmp_path) as store:
        assert (len(store.games()), bool(store.warning)) == (3, True)


@pytest.mark.parametrize(
    ("path", "uri"),
    [(r"\\nas\games\a b#.db", "file:////nas/games/a%20b%23.db"), (r"C:\games\a.db", "file:///C:/games/a.db")],
)
def test_the_host_of_a_windows_share_goes_into_the_path(path, uri):
    assert database.uri_of(PureWindowsPath(path)) == uri


def test_sqlite_takes_such_a_path(tmp_path):
    share = PureWindowsPath(f"/{stored(tmp_path)}")  # //tmp/..., which is the same file here
    with closing(sqlite3.connect(f"{database.uri_of(share)}?mode=ro", uri=True)) as opened:
        assert opened.execute("SELECT count(*) FROM games").fetchone() == (3,)


def test_a_failure_to_open_is_not_damage(tmp_path, monkeypatch):
    file = stored(tmp_path)
    content = file.read_bytes()
    monkeypatch.setattr(database, "uri_of", lambda path: f"file://nas{path}")
    with pytest.raises(InputError, match=r"cannot be read: .*authority"):
        list_games(tmp_path)
    with GameStore(tmp_path) as store:
        assert "cannot be saved" in store.warning
    assert (file.read_bytes(), list(tmp_path.glob("*damaged*"))) == (content, [])
