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
        for outcome in (result(Ann=90, Bob=70), result(Ann=80, Bob=80), None):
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
    assert lines[2].endswith("Ann and Bob   Ann $80, Bob $80")
    assert [line.split()[-1] for line in lines[3:5]] == ["(abandoned)", "(unfinished)"]
    assert [line.split()[:5] for line in lines[-2:]] == [
        ["Ann", "2", "2", "$90", "$85"],
        ["Bob", "2", "1", "$80", "$75"],
    ]


def test_a_result_is_exported(history, tmp_path):
    history("--game", "1", "--export", str(tmp_path / "a.CSV"))
    history("--export", str(tmp_path / "last.json"))
    lines = (tmp_path / "a.CSV").read_text(encoding="utf-8-sig").splitlines()
    assert lines == ["name,winner,total,cash", "Ann,yes,90,90", "Bob,no,70,70"]
    assert json.loads((tmp_path / "last.json").read_text()) == {"format": 1, **result(Ann=80, Bob=80)}


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--game", "4"], "was not played to the end"),
        (["--game", "9"], "no game 9"),
        (["--export", "a.xls"], ".csv"),
        (["--remove", "9"], "no game 9"),
        (["--restore", "9"], "no game 9"),
        (["--rename", "Anne", "Jo"], "no player 'Anne'"),
        (["--rename", "Ann", "bob"], "both played in game 1"),
        (["--rename", "Ann", "Red"], "is not a colour"),
        (["--player", "Bobb"], "Bob"),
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


def test_a_game_is_left_out_of_the_list_and_the_records_and_put_back(history):
    whole = history("--json")[1], history("--player", "ann", "--json")[1]
    assert history("--remove", "1")[0] == 0
    assert [game["id"] for game in json.loads(history("--json")[1])] == [2, 3, 4]
    assert [game["id"] for game in json.loads(history("--removed", "--json")[1])] == [1]
    assert json.loads(history("--player", "Ann", "--json")[1])["best"] == 80
    assert "--restore 1" in history("--game", "1")[2]
    history("--restore", "1")
    assert (history("--json")[1], history("--player", "ann", "--json")[1]) == whole


def test_a_renamed_player_keeps_the_record(history):
    history("--rename", "ann", "Anna")
    assert json.loads(history("--player", "Anna", "--json")[1]) == {
        "rating": 1085,
        "provisional": True,
        "streak": 2,
        "longest_streak": 2,
        "name": "Anna",
        "games": 2,
        "wins": 2,
        "average": 85,
        "best": 90,
        "head_to_head": {"Bob": {"ahead": 1, "behind": 0, "level": 1}},
    }
    assert json.loads(history("--game", "1", "--json")[1])["winners"] == ["Anna"]
