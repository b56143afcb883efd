import json

import cv2
import pytest

from table_assistant.cli import main
from table_assistant.commands.timing import photos as photo_timing
from table_assistant.formats.lessons import save_lesson
from table_assistant.store.profiles import save_profile
from tests.soak import only_in_soak
from tests.vision.tables import frame, lesson


@pytest.fixture
def arguments(tmp_path, monkeypatch):
    monkeypatch.setattr(photo_timing, "BASELINE_RUNS", 1)
    monkeypatch.setattr(photo_timing, "TIMES_THE_CARDS", 2)
    cv2.imwrite(str(tmp_path / "table.jpg"), cv2.pyrDown(frame()))
    return ["benchmark", "--lesson", str(save_lesson(lesson(), tmp_path)), str(tmp_path / "table.jpg")]


def test_every_time_stands_beside_the_baseline(arguments, capsys):
    assert main([*arguments, "--json"]) == 0
    rows = json.loads(capsys.readouterr().out)["timings"]
    assert [(row["what"], row["target"]) for row in rows] == [
        ("SIFT baseline", None),
        ("whole read", 4),
        ("markers, board moved", None),
        ("markers, pose known", 30),
        ("nothing has moved", 300),
        ("whole read, 4 cards for 2", None),
        ("whole read, 12 megapixels", None),
    ]
    assert all(row["ratio"] == pytest.approx(row["ms"] / rows[0]["ms"], abs=1e-4) for row in rows)


def test_the_table_says_whether_each_target_was_met(arguments, capsys):
    assert main([*arguments, "--quick"]) == 0
    assert capsys.readouterr().out.count("target 1/") == 3


def test_a_film_gives_the_readings_beside_the_baseline_and_following_beside_decoding(tmp_path, capsys):
    save_profile(lesson(), tmp_path / "profile")
    (tmp_path / "film").mkdir()
    cv2.imwrite(str(tmp_path / "film" / "1.jpg"), cv2.pyrDown(frame()))
    assert (
        main(
            ["benchmark", "--film", str(tmp_path / "film"), "--profile", str(tmp_path / "profile"), "--json"]
        )
        == 0
    )
    report = json.loads(capsys.readouterr().out)
    assert [row["target"] for row in report["timings"]] == [None, 8, 2]
    assert report["film"].keys() == {"decode_seconds", "follow_seconds", "ratio", "target"}


@pytest.mark.parametrize(
    ("given", "named"), [(["table.jpg"], "--lesson"), (["--film", "a.mp4"], "--profile")]
)
def test_photos_need_their_lesson_and_a_film_its_profile(capsys, given, named):
    assert main(["benchmark", *given]) == 2
    assert named in capsys.readouterr().err


@only_in_soak
def test_play_is_measured_and_keeps_within_its_memory(capsys):
    assert main(["benchmark", "--play", "--json"]) == 0
    costs = json.loads(capsys.readouterr().out)["play"]
    assert [cost["target"] for cost in costs[:6]] == [None, None, 2, 16, 16, 5]
    assert all(cost["amount"] <= cost["target"] for cost in costs if cost["unit"] == "MB")
