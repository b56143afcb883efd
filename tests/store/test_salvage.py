"""A damaged or emptied games database keeps all that can be read, and the backup makes up the rest."""

import json
import sqlite3
from contextlib import closing

import pytest

from table_assistant.cli import main
from table_assistant.core.inputs import Press
from table_assistant.store import pages
from table_assistant.store.games import GameStore
from table_assistant.store.stored_games import list_games
from tests.screens.evening import Evening

PAGE = 4096
LOG = [{"setup": "x" * 6000}, *({"step": number, "text": "y" * 90} for number in range(150))]


def result(number):
    return {"winners": ["A"], "players": [{"name": "A", "total": number, "money": {"cash": number}}]}


@pytest.fixture
def file(tmp_path):
    """Three finished games, and a fourth begun after the last backup."""
    with GameStore(tmp_path) as store:
        for game in (1, 2, 3, 4):
            store.start(LOG[0])
            for entry in LOG[1:]:
                store.append(game, entry)
            if game < 4:
                store.mark(game, finished=True, result=result(game))
    return tmp_path / "games.sqlite3"


def spoil(file, page):
    with file.open("r+b") as opened:
        opened.seek((page - 1) * PAGE)
        opened.write(bytes(PAGE))


def reopened(file):
    for _start in range(2):
        with GameStore(file.parent) as store:
            games, warning = [(game.result, store.entries(game.id)) for game in store.games()], store.warning
    assert warning == ""
    return games


def test_the_pages_give_every_row_that_sqlite_does(file):
    with closing(sqlite3.connect(file)) as database:
        events = set(database.execute("SELECT * FROM events"))
    assert {tuple(values) for rowid, values in pages.rows(file.read_bytes()) if len(values) == 4} == events


@pytest.mark.parametrize("page", [1, 3, 4, 5])
def test_a_bad_page_of_the_schema_or_a_root_loses_no_result_even_with_no_backup(file, page):
    file.with_name("games-backup.sqlite3").unlink()
    spoil(file, page)
    games = reopened(file)
    assert [kept for kept, _log in games] == [result(1), result(2), result(3), None]
    assert all(log == LOG[: len(log)] for _result, log in games) and any(log for _result, log in games)


def test_a_file_that_is_cut_short_keeps_the_results_of_games_whose_logs_have_gone(file, capsys):
    file.with_name("games-backup.sqlite3").unlink()
    file.write_bytes(file.read_bytes()[: 6 * PAGE + 100])
    assert main(["history", "--json", "--data-dir", str(file.parent)]) == 0
    out, err = capsys.readouterr()
    assert ([game["events"] for game in json.loads(out)], "damaged" in err) == ([0] * 4, True)
    assert reopened(file) == [(result(1), []), (result(2), []), (result(3), []), (None, [])]


@pytest.mark.parametrize("content", [b"", bytes(3 * PAGE)])
def test_an_emptied_file_is_told_of_and_restored_to_the_last_finished_game(file, content):
    file.write_bytes(content)
    warned = []
    assert (len(list_games(file.parent, warned.append)), len(warned)) == (3, 1)
    with GameStore(file.parent) as store:
        assert ("damaged" if content else "was empty. Games restored from the backup: 3.") in store.warning
    assert reopened(file) == [(result(number), LOG) for number in (1, 2, 3)]


def test_a_damaged_backup_is_made_anew(file):
    file.with_name("games-backup.sqlite3").write_text("rubbish" * 100)
    with GameStore(file.parent) as store:
        store.mark(4, finished=True, result=result(4))
    file.write_bytes(b"")
    assert reopened(file) == [(result(number), LOG) for number in (1, 2, 3, 4)]


def test_deleting_the_file_is_a_fresh_start_and_keeps_the_old_backup_aside(file):
    file.unlink()
    assert reopened(file) == []
    assert file.with_name("games-backup-earlier.sqlite3").exists()


def test_a_database_that_was_dumped_and_restored_with_other_spelling_is_sound(file):
    with closing(sqlite3.connect(file)) as old:
        lines = [
            " ".join(line.lower().split()) if line.startswith("CREATE") else line for line in old.iterdump()
        ]
    file.unlink()
    with closing(sqlite3.connect(file)) as new:
        new.executescript("\n".join(lines).replace("create table games", 'CREATE TABLE "games"'))
    with GameStore(file.parent) as store:
        store.append(4, {})
        assert (store.warning, store.entries(4), len(store.games())) == ("", [*LOG, {}], 4)
    assert not list(file.parent.glob("*damaged*"))


def test_a_result_whose_log_stops_short_is_shown_and_never_taken_back():
    evening = Evening(camera=False)
    evening.store.mark(1, finished=True, result=result(7))
    evening.boot()
    evening.choose("resume")
    assert [(row.label, row.value) for row in evening.screen.rows[:-1]] == [("A", "$7")]
    evening.press(Press.BACK)
    assert evening.store.games()[0].result == result(7)
