import json

import pytest

from table_assistant.cli import main
from table_assistant.formats.photos import load_photo
from tests.soak import SOAK, only_in_soak

TURNING_BONDS_ON = 3  # presses


def printed(capsys, *arguments):
    assert main([str(argument) for argument in arguments]) == 0
    return capsys.readouterr()


def test_with_no_display_it_plays_a_whole_game_and_says_where_the_screens_are(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rules.toml").write_text("" if SOAK else "rounds = [2, 2, 2, 2]")
    flags = "--players 2 --seed 3 --rules rules.toml --json --data-dir data"
    out, err = printed(capsys, "demo", *flags.split())
    result = json.loads(out)
    assert result["rounds"] == (6 if SOAK else 2)
    assert result["lapses"] == []

    folder = tmp_path / "screens" / "demo"
    screens = sorted(folder.glob("*.png"))
    assert f"{len(screens)} screens are saved in {folder}" in err
    assert {"start", "movement", "demand", "count_entry", "winner"} <= {path.stem[4:] for path in screens}
    assert len({path.read_bytes() for path in screens}) == len(screens)
    assert load_photo(screens[-1]).image.shape == (480, 800, 3)

    (tmp_path / "sheet.json").write_text(json.dumps(result["sheet"]))
    scored = json.loads(printed(capsys, "score", "sheet.json", "--json").out)
    assert scored == {"winners": result["winners"], "players": result["players"]}
    (stored,) = json.loads(printed(capsys, "history", "--json", "--data-dir", "data").out)
    assert stored["finished"]


@only_in_soak
@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize(
    "modules", ["", "--side advanced --forecasts dice --commodities --investors auction"]
)
def test_every_table_size_through_frames(players, modules, capsys):
    result = json.loads(
        printed(capsys, "demo", "--headless", "--json", "--players", players, *modules.split()).out
    )
    assert len(result["players"]) == players
    assert ("tax_totals" in result.get("made_up", ())) == bool(modules)


@only_in_soak
def test_with_the_full_lesson_the_camera_counts_and_few_presses_are_left(capsys):
    flags = "--full-lesson --players 2 --seed 3"
    result = json.loads(printed(capsys, "demo", "--headless", "--json", *flags.split()).out)
    assert result["presses"] - TURNING_BONDS_ON <= 16 + 3 * 2


@only_in_soak
def test_movement_ends_though_a_marker_followed_its_forecast_early(capsys):
    flags = "--phones --cheat --side advanced --forecasts dice --commodities --investors auction --seed 5"
    result = json.loads(printed(capsys, "demo", "--headless", "--json", *flags.split()).out)
    assert result["lapses"] == []
    assert {finding["player"] for finding in result["audit"]} == set(result["cheats"])


def test_bad_input_is_refused_before_anything_is_written(tmp_path, capsys):
    (tmp_path / "file").touch()
    (tmp_path / "rules.toml").write_text("bids = [0, 2, 4]")
    data = tmp_path / "data"
    for flag, name, cause in (
        ("--screens", "file", "cannot be written"),
        ("--rules", "rules.toml", "bid spaces"),
    ):
        assert main(["demo", "--headless", "--data-dir", str(data), flag, str(tmp_path / name)]) == 2
        out, err = capsys.readouterr()
        assert not out
        assert name in err
        assert cause in err
        assert not data.exists()
