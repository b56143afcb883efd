import json
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import cv2
import pytest

from table_assistant.cli import main
from table_assistant.commands.read import describe
from table_assistant.core.reading import Reading, Taught
from table_assistant.formats.lessons import save_lesson
from table_assistant.rules.tables import Rules
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.lesson import setup_scene
from table_assistant.simulator.view.render import Look, render
from table_assistant.store import profile_archive
from tests.profiles.test_store import SAMPLE, card_names, contents, small_lesson
from tests.teaching.tables import SIZE

EXAMPLE = Path(__file__).parents[2] / "calibration" / "example"


def run(capsys, *arguments):
    status = main([str(argument) for argument in arguments])
    return status, *capsys.readouterr()


@pytest.fixture
def photo(tmp_path):
    scene = replace(setup_scene(), cards=layout.spread(["forecast/+4"]))
    cv2.imwrite(str(tmp_path / "table.png"), render(scene, Look(), SIZE))
    return tmp_path / "table.png"


def test_the_example_lesson_teaches_a_profile_that_reads_the_example_table(capsys, tmp_path):
    assert run(capsys, "calibrate", "--from", EXAMPLE / "lesson.json", "--data-dir", tmp_path)[0] == 0
    status, out, err = run(capsys, "read", "--data-dir", tmp_path, "--json", EXAMPLE / "table.jpg")
    line = json.loads(out)
    assert (status, err, line["board"], line["unsure"]) == (0, "", True, [])
    assert line["prices"] == {
        "cosmic": 7,
        "bottomline": 3,
        "leading": 5,
        "american": 10,
        "stanford": 1,
        "epic": 6,
    }
    assert line["pairs"] == {"epic": "+4", "cosmic": "-2"}
    assert line["ms"] > 0
    assert all(
        len(card["corners"]) == 4 and card["candidates"][0]["name"] == card["name"] for card in line["cards"]
    )


def test_an_unreadable_photo_gets_its_line_and_the_rest_are_read(capsys, folder, photo, tmp_path):
    (tmp_path / "broken.jpg").write_text("no picture")
    status, out, err = run(capsys, "read", "--profile", folder, "--json", tmp_path / "broken.jpg", photo)
    broken, good = map(json.loads, out.splitlines())
    assert (status, set(broken), good["photo"], good["board"]) == (2, {"photo", "error"}, str(photo), True)
    assert "broken.jpg" in err


def test_without_json_the_reading_is_in_words_and_overlays_spare_the_photo(capsys, folder, photo):
    before = photo.read_bytes()
    status, out, _ = run(capsys, "read", "--profile", folder, "--overlay", photo.parent, photo, photo)
    assert status == 0
    assert "cosmic $5" in out and "forecast/+4" in out
    assert photo.read_bytes() == before
    assert sorted(path.name for path in photo.parent.glob("*-overlay*")) == [
        "table-overlay-2.png",
        "table-overlay.png",
    ]


def test_prices_are_dollars_of_the_taught_side_and_null_off_the_track():
    taught = Taught("advanced", frozenset({"price/american/7", "price/cosmic/6", "price/epic/1", "road/1"}))
    reading = Reading(board=True, markers={"american": 7, "cosmic": 6, "epic": None})
    assert describe(reading, taught, Rules())["prices"] == {"cosmic": None, "american": 13, "epic": None}


def test_reading_needs_a_profile_and_the_side_that_is_asked_for(capsys, folder, photo, tmp_path):
    status, out, err = run(capsys, "read", "--profile", tmp_path / "none", "--json", photo)
    assert (status, out) == (2, "") and "no profile here" in err
    status, out, err = run(capsys, "read", "--profile", folder, "--side", "advanced", photo)
    assert (status, out) == (2, "") and "advanced side was not taught" in err


def test_progress_shows_on_a_terminal_alone(capsys, monkeypatch, tmp_path):
    lesson = save_lesson(small_lesson("fee/1", "fee/2"), tmp_path / "lesson")
    assert run(capsys, "calibrate", "--from", lesson, "--profile", tmp_path / "profile")[2] == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "1/2" in run(capsys, "calibrate", "--from", lesson, "--profile", tmp_path / "profile")[2]


def test_add_teaches_one_card_again_without_the_rest(capsys, folder, tmp_path):
    lesson = save_lesson(small_lesson("forecast/+4"), tmp_path / "lesson")
    assert "standard side" in run(capsys, "calibrate", "--from", lesson, "--add", "--profile", folder)[1]
    assert card_names(folder) == ["forecast/+2", "forecast/+4"]


def test_the_wizard_says_what_it_lacks_before_it_opens(capsys, tmp_path):
    status, _, err = run(capsys, "calibrate", "--camera", "none", "--profile", tmp_path / "profile")
    assert status == 3 and "--photos" in err
    status, _, err = run(capsys, "calibrate", "--photos", tmp_path, "--profile", tmp_path / "profile")
    assert status == 2 and "holds no photos" in err
    assert not (tmp_path / "profile").exists()


def test_a_profile_travels_as_one_file(capsys, folder, tmp_path):
    assert run(capsys, "profile", "export", tmp_path / "copy.zip", "--profile", folder)[0] == 0
    assert run(capsys, "profile", "import", tmp_path / "copy.zip", "--profile", tmp_path / "other")[0] == 0
    assert contents(tmp_path / "other") == contents(folder)


def packed(file, change):
    members = {name.as_posix(): content for name, content in contents(SAMPLE).items()}
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in change(members).items():
            archive.writestr(name, content)
    return file


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda files: {**files, "../stray.txt": b"x"}, "no file of a profile"),
        (lambda files: {"notes.txt": b"x"}, "not an exported profile"),
        (lambda files: {name: files[name] for name in files if "photos" not in name}, "is missing"),
        (
            lambda files: {**files, "profile.json": files["profile.json"].replace(b": 1,", b": 7,")},
            "format 7",
        ),
        (lambda files: {**files, f"photos/{'0' * 16}.png": bytes(2**21)}, "over the limit"),
    ],
)
def test_a_bad_archive_is_refused_and_the_old_profile_stays(
    capsys, folder, tmp_path, monkeypatch, change, cause
):
    monkeypatch.setattr(profile_archive, "MAX_BYTES", 2**20)
    before = contents(folder)
    status, _, err = run(
        capsys, "profile", "import", packed(tmp_path / "bad.zip", change), "--profile", folder
    )
    assert status == 2 and cause in err and "bad.zip" in err
    assert contents(folder) == before


def test_a_cut_off_archive_is_refused(capsys, folder, tmp_path):
    file = packed(tmp_path / "cut.zip", dict)
    file.write_bytes(file.read_bytes()[:-200])
    status, _, err = run(capsys, "profile", "import", file, "--profile", folder)
    assert status == 2 and "cut.zip: not an exported profile" in err


@pytest.mark.parametrize("separator", ["/", "\\"])
def test_a_profile_that_was_unpacked_or_packed_again_is_imported(capsys, tmp_path, separator):
    files = {f"my copy/{path.as_posix()}": content for path, content in contents(SAMPLE).items()}
    junk = ("__MACOSX/my copy/._profile.json", "my copy/.DS_Store", "my copy/photos/Thumbs.db", "notes.txt")
    with zipfile.ZipFile(tmp_path / "again.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in (files | dict.fromkeys(junk, b"x")).items():
            archive.writestr(name.replace("/", separator), content)
            (tmp_path / "unpacked" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "unpacked" / name).write_bytes(content)
    for number, source in enumerate(("again.zip", "unpacked", "unpacked/my copy")):
        assert (
            run(capsys, "profile", "import", tmp_path / source, "--profile", tmp_path / str(number))[0] == 0
        )
        assert card_names(tmp_path / str(number)) == card_names(SAMPLE)
