import json

import pytest

from table_assistant.cli import main
from table_assistant.store.games import GameStore


def result(**totals):
    players = [{"name": name, "total": total, "money": {"cash": total}} for name, total in totals.items()]
    return {"winners": [name for name in totals if totals[name] == max(totals.values())], "players": players}


@pytest.fixture
def history(tmp_path, capsys):
    with GameStore(tmp_path) as store:
        for outcome in (result(Red=90, Blue=70), result(Red=80, Blue=80), None):
            store.mark(store.start({}), finished=True, result=outcome)
        store.append(store.start({}), {})

    def run(*flags):
        return main(["history", "--data-dir", str(tmp_path), *flags]), *capsys.readouterr()

    return run


def test_json_lists_games_oldest_first(history):
    games = [(game["id"], game["finished"], game["events"]) for game in json.loads(history("--json")[1])]
    assert games == [(1, True, 1), (2, True, 1), (3, True, 1), (4, False, 2)]


def test_the_table_has_wins_and_best_scores(history):
    lines = history()[1].splitlines()
    assert lines[2].endswith("Red and Blue  Red $80, Blue $80")
    assert [line.split()[-1] for line in lines[3:5]] == ["(abandoned)", "(unfinished)"]
    assert [line.split() for line in lines[-2:]] == [["Red", "2", "2", "$90"], ["Blue", "2", "1", "$80"]]


def test_a_result_is_exported(history, tmp_path):
    history("--game", "1", "--export", str(tmp_path / "a.CSV"))
    history("--export", str(tmp_path / "last.json"))
    lines = (tmp_path / "a.CSV").read_text(encoding="utf-8-sig").splitlines()
    assert lines == ["name,winner,total,cash", "Red,yes,90,90", "Blue,no,70,70"]
    assert json.loads((tmp_path / "last.json").read_text()) == {"format": 1, **result(Red=80, Blue=80)}


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--game", "4"], "was not played to the end"),
        (["--game", "9"], "no game 9"),
        (["--export", "a.xls"], ".csv"),
    ],
)
def test_refusals(history, flags, message):
    status, out, err = history(*flags)
    assert (status, out) == (2, "")
    assert message in err


def test_with_no_games_it_lists_none_and_writes_nothing(tmp_path, capsys):
    assert main(["history", "--json", "--data-dir", str(tmp_path / "new")]) == 0
    assert capsys.readouterr().out == "[]\n"
    assert not (tmp_path / "new").exists()
