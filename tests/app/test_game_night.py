"""The loop, with a camera thread, a profile thread and a window, over the simulated table."""

import shutil
import sys
import threading
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

import cv2
import pygame
import pytest

from table_assistant.app import game_night, opening, startup
from table_assistant.cli import main
from table_assistant.core.cards import Card
from table_assistant.core.errors import DeviceError
from table_assistant.core.inputs import Press, Typed
from table_assistant.devices.recordings import PhotoCamera
from table_assistant.display.painter import Painter
from table_assistant.display.sounds import Speaker
from table_assistant.formats.settings import Settings
from table_assistant.rules.setup import Setup
from table_assistant.screens.requests import Chime, KeepPieces, SaveResult
from table_assistant.screens.screen import FrontPage, Mark, PhotoKind
from table_assistant.simulator.demo.rig import DEMO_LOOK, FRAME_SIZE
from table_assistant.simulator.demo.run import Demo
from table_assistant.simulator.game.setups import seated
from table_assistant.simulator.game.table import Table
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.lesson import cards_for, make_lesson, setup_scene
from table_assistant.simulator.view.render import render
from table_assistant.simulator.view.scene import Scene
from table_assistant.store.profiles import add_to_profile, load_profile_lesson, save_profile
from table_assistant.vision.reader import Reader
from tests.app.staged import PATIENCE_SECONDS, Staged, opened, staged
from tests.vision.tables import rings

SAMPLES = Path(__file__).parents[1] / "samples"
SETUP = Setup(seated(3))


def lesson(side="standard", cards=()):
    return make_lesson(DEMO_LOOK, FRAME_SIZE, side=side, cards=cards)


@pytest.fixture(scope="module")
def taught(tmp_path_factory):
    """A profile of the board alone, and a frame with the markers on their starts."""
    folder, shown = tmp_path_factory.mktemp("profile"), lesson()
    save_profile(shown, folder)
    return folder, shown.pieces[0].photo.image


@pytest.fixture
def profile(taught, tmp_path):
    return shutil.copytree(taught[0], tmp_path / "profile")


@pytest.fixture
def frame(taught):
    return taught[1]


@pytest.fixture
def table(tmp_path, profile, frame):
    with staged(tmp_path / "data", profile) as table:
        table.show_frame(frame)
        yield table


@pytest.fixture
def untaught(tmp_path):
    with staged(tmp_path / "data", tmp_path / "profile") as table:
        yield table


def test_it_says_what_it_found_and_keeps_no_frame(capsys, table, tmp_path):
    found = ("Camera: staged", "Buttons: keyboard and touch", "Profile: taught")
    assert table.screen.lines == found == tuple(capsys.readouterr().out.splitlines()[:3])
    table.choose("new", "3", "start")
    assert table.screen.camera is Mark.ARRIVED
    assert {path.name.split("-")[0] for path in (tmp_path / "data").rglob("*")} == {
        "games.sqlite3",
        ".games.lock",
    }


def test_it_repaints_on_a_press_even_during_a_reading_and_otherwise_not(table, frame, monkeypatch):
    flips, began, go_on, look = [], threading.Event(), threading.Event(), Reader.read_board
    monkeypatch.setattr(pygame.display, "flip", lambda: flips.append(table.screen.name))
    table.watch()
    assert flips == []
    monkeypatch.setattr(Reader, "read_board", lambda *given: (began.set(), go_on.wait(), look(*given))[-1])
    table.camera.give(frame * 0)
    table.camera.frames.put(frame * 0)
    assert began.wait(PATIENCE_SECONDS)
    table.key(Press.NEXT)
    go_on.set()
    assert flips == ["players"]


def test_a_lost_camera_leaves_the_buttons_and_is_read_again_when_it_is_back(table):
    table.camera.give(DeviceError("the cable is loose"))
    table.key(Press.NEXT)
    assert (table.screen.name, table.screen.camera) == ("players", Mark.WRONG)
    table.watch()
    table.watch()
    assert table.screen.camera is Mark.ARRIVED


def test_a_frame_that_trips_the_reader_is_unsure_and_no_more(table, frame, monkeypatch, caplog):
    with monkeypatch.context() as patch:
        patch.setattr(Reader, "read_board", lambda *_: 1 / 0)
        table.show_frame(frame * 0)
    assert (table.screen.camera, len(caplog.records)) == (Mark.UNSURE, 1)
    table.show_frame(frame)
    assert table.screen.camera is Mark.ARRIVED


def test_the_camera_page_shows_only_what_board_view_gives(table, monkeypatch):
    views, painted = [], []
    board_view, paint = Reader.board_view, Painter.paint
    monkeypatch.setattr(Reader, "board_view", lambda *given: views.append(board_view(*given)) or views[-1])
    monkeypatch.setattr(
        Painter, "paint", lambda *given, picture, animations: painted.append(picture) or paint(*given)
    )
    table.press(Press.MENU)
    assert views == []
    table.choose("camera")
    assert painted[-1] is views[-1] is not None
    table.press(Press.BACK)
    assert painted[-1] is None


def test_a_damaged_profile_is_set_aside_and_the_game_goes_on(tmp_path, profile):
    next(profile.glob("lesson-*")).write_text("rubbish")
    with staged(tmp_path / "data", profile) as table:
        assert "set aside" in table.screen.notice.text
        table.choose("new", "3", "start")
        assert (table.screen.name, table.screen.camera) == ("setup", Mark.NONE)
    assert [path.read_text() for path in profile.glob("damaged-1/lesson-*")] == ["rubbish"]


def test_the_profile_follows_the_side_that_is_played(tmp_path, profile):
    add_to_profile(lesson("advanced"), profile)
    with staged(tmp_path / "data", profile) as table:
        assert table.night.profile.taught.side == "advanced"
        table.controller.session.begin(SETUP)
        table.key(Press.MENU)
        table.wait_until(lambda: table.controller.session.camera.taught.side == "standard")


def test_a_correction_is_kept_in_the_profile(table, profile):
    before = load_profile_lesson(profile).pieces
    table.controller.session.stack.ask_for(KeepPieces(dict(before[0].on)))
    table.key(Press.DOWN)
    table.wait_until(lambda: table.screen.notice)
    assert table.screen.notice.text == "Kept as another example."
    assert len(load_profile_lesson(profile).pieces) == len(before) + 1


def test_the_wizard_gets_the_live_camera_and_its_profile_is_used(untaught, taught, tmp_path):
    shutil.copytree(taught[0], tmp_path / "profile")
    untaught.show_frame(taught[1])
    untaught.choose("teach")
    wizard = untaught.night.teaching
    untaught.key(Press.NEXT)
    untaught.wait_until(lambda: wizard.view.shown.name == "check")
    assert wizard.teacher.photo(PhotoKind.LIVE).image is taught[1]
    untaught.key(Press.NEXT)
    untaught.wait_until(lambda: untaught.night.profile)
    untaught.watch()
    assert (untaught.screen.camera, untaught.screen.lines[2]) == (Mark.ARRIVED, "Profile: taught")


def test_nothing_is_read_while_the_wizard_is_open_and_the_game_is_painted_after_it(table, frame, monkeypatch):
    seen, flips = [], []
    table.choose("teach")
    monkeypatch.setattr(table.controller, "see", seen.append)
    monkeypatch.setattr(pygame.display, "flip", lambda: flips.append(table.night.view.shown.name))
    table.show_frame(frame * 0)
    assert (seen, flips) == ([], [])
    table.press(Press.MENU)
    assert seen and flips == [table.screen.name]


@pytest.mark.parametrize(("model", "last_row"), [(None, "quit"), ("Raspberry Pi 5 Model B", "shut_down")])
def test_shut_down_is_offered_only_on_a_pi_and_a_replay_has_the_same_menu(
    tmp_path, monkeypatch, model, last_row
):
    with monkeypatch.context() as computer:
        computer.setattr("table_assistant.devices.pi.pi_model", lambda: model)
        with staged(tmp_path / "data", tmp_path / "profile", record=tmp_path / "evening") as table:
            table.press(Press.MENU)
            assert table.screen.rows[-1].key == last_row
            for press in (Press.UP, Press.NEXT):
                table.press(press)
            assert (table.screen.name == "shut_down", table.night.is_over) == (bool(model), not model)
    assert main(["play", "--replay", str(tmp_path / "evening")]) == 0


def test_shutting_down_ends_the_night_only_if_the_system_agrees(untaught, monkeypatch):
    untaught.controller.session.can_shut_down = True

    def refuse():
        raise DeviceError("shut down: refused")

    for answer, is_over in ((refuse, False), (lambda: None, True)):
        monkeypatch.setattr(game_night, "shut_down", answer)
        untaught.press(Press.MENU)
        untaught.choose("shut_down", "yes")
        assert (untaught.night.is_over, bool(untaught.screen.notice)) == (is_over, not is_over)


def test_chimes_reach_speaker_and_buzzer(tmp_path, monkeypatch):
    heard = []
    monkeypatch.setattr(Speaker, "play", lambda _, chime: heard.append(chime))
    monkeypatch.setattr(opening, "open_buzzer", lambda _: Speaker())
    with staged(tmp_path, tmp_path / "profile") as table:
        table.controller.session.stack.ask_for(Chime.SPLIT)
        table.key(Press.DOWN)
    assert heard == [Chime.SPLIT] * 2


@pytest.mark.parametrize(
    ("kind", "start"), [("png", b"\x89PNG"), ("csv", b"\xef\xbb\xbfname"), ("json", b"{")]
)
def test_results_are_saved_side_by_side_and_the_screen_says_where(untaught, tmp_path, kind, start):
    result = {"winners": ["Red"], "players": [{"name": "Red", "total": 1, "money": {"cash": 1}}]}
    for _ in range(2):
        untaught.controller.session.stack.ask_for(
            SaveResult(kind, result, FrontPage("", "Red wins!", "", (), None, (), ()))
        )
        untaught.key(Press.DOWN)
    saved = list((tmp_path / "data" / "results").glob(f"*.{kind}"))
    assert [path.read_bytes().startswith(start) for path in saved] == [True, True]
    assert any(untaught.screen.notice.text.endswith(path.name) for path in saved)


def test_play_keeps_the_cards_that_it_learns_and_forgets_those_that_it_unlearns(table, profile, monkeypatch):
    table.choose("new", "3", "start")
    table.show(replace(setup_scene(), cards=layout.pair_cards(1, "epic", "+4")))
    (pair,) = table.controller.session.camera.reading.things.pairs
    (label,) = (look.label for look in pair.looks if look.colour == "epic")
    for name, kept in ((Card("company/epic"), ["company/epic"]), (None, [])):
        monkeypatch.setattr(type(table.controller), "card_names", {label: name})
        table.key(Press.UP)
        table.wait_until(
            lambda kept=kept: [card.name for card in load_profile_lesson(profile).learned] == kept
        )


def test_a_recorded_round_replays_and_a_misreading_would_be_caught(tmp_path, capsys):
    save_profile(lesson(cards=cards_for(SETUP)), tmp_path / "profile")
    recording = tmp_path / "evening"
    with staged(tmp_path / "data", tmp_path / "profile", record=recording) as table:
        demo = Demo(Table(SETUP, 2), table, 2)
        while not (table.controller.game and any(quote.forecast for quote in table.screen.ticker)):
            demo.step()
    assert main(["play", "--replay", str(recording)]) == 0
    last = max((recording / "frames").iterdir())
    cv2.imwrite(str(last), render(Scene(pieces=rings()), DEMO_LOOK, FRAME_SIZE))
    assert main(["play", "--replay", str(recording)]) == 1
    assert "the marker of cosmic was 5 and is now 2" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [
        (["--camera", "pi"], 3, "camera"),
        (["--camera", "missing.mp4"], 2, "no such video"),
        (["--camera", "none", "--profile", "missing"], 2, "no such profile"),
        (["--camera", "none", "--rules", "missing.toml"], 2, "missing.toml"),
        (["--camera", "none", "--record", "."], 2, "is not empty"),
        (["--replay", "."], 2, "made by --record"),
    ],
)
def test_what_a_flag_names_must_be_there(tmp_path, monkeypatch, capsys, flags, status, message):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("table_assistant.commands.play.tune_process", lambda: None)
    monkeypatch.setitem(sys.modules, "picamera2", None)
    (tmp_path / "other").touch()
    assert main(["play", "--data-dir", "data", *flags]) == status
    assert message in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["other"]


@pytest.mark.parametrize(("name", "summary"), [("recording-1", "3 steps"), ("recording-2", "7 steps")])
def test_the_stored_samples_of_a_recording_replay(capsys, name, summary):
    assert main(["play", "--replay", str(SAMPLES / name)]) == 0
    assert summary in capsys.readouterr().out


def test_an_earlier_recording_replays_with_the_bonds_that_a_first_game_had(tmp_path):
    folder = shutil.copytree(SAMPLES / "recording-2", tmp_path / "recording")
    begun = (folder / "steps.jsonl").read_text().splitlines()[:6]
    (folder / "steps.jsonl").write_text(
        "\n".join([*begun, '{"press": "next", "then": {"screen": "bonds"}}\n'])
    )
    assert main(["play", "--replay", str(folder)]) == 0


@pytest.mark.parametrize(
    ("old", "new", "status", "message"),
    [
        ('"format": 1', '"format": 4', 2, "format 4 is later"),
        ('"next"', '"nxt"', 2, "steps.jsonl:2: press: unknown button 'nxt'"),
        ('"press": "next"', '"frame": "a.jpg"', 2, "a frame comes before any lesson"),
        ('"players"', '"other"', 1, "steps.jsonl:2: screen was other and is now players"),
    ],
)
def test_an_altered_recording_is_refused_or_differs(tmp_path, capsys, old, new, status, message):
    (tmp_path / "steps.jsonl").write_text(
        (SAMPLES / "recording-1" / "steps.jsonl").read_text().replace(old, new)
    )
    assert main(["play", "--replay", str(tmp_path)]) == status
    assert message in "".join(capsys.readouterr())


def test_a_camera_that_is_plugged_in_later_is_used(tmp_path, profile, taught, monkeypatch):
    plugged = threading.Event()
    cv2.imwrite(str(tmp_path / "table.png"), taught[1])
    monkeypatch.setattr(startup, "Feed", partial(startup.Feed, frame_seconds=0.01, retry_seconds=0.01))
    monkeypatch.setattr(
        startup, "open_camera", lambda *_: PhotoCamera(tmp_path / "table.png") if plugged.is_set() else None
    )
    with ExitStack() as closing:
        night = opened(opening.PlayOptions(Settings(), tmp_path / "data", profile), closing)
        table = Staged(night, None, FRAME_SIZE)
        assert (table.screen.camera, table.screen.lines[0]) == (Mark.NONE, "Camera: none")
        plugged.set()
        table.wait_until(lambda: table.screen.camera is Mark.ARRIVED)
        assert table.screen.lines[0] == "Camera: table.png"


@pytest.mark.parametrize(
    ("typed", "named"), [("שרה", "Hebrew Letter He"), ("😀", "Grinning Face"), ("ᬅ", "Balinese Letter")]
)
def test_a_name_that_cannot_be_drawn_is_refused_by_name_and_not_replaced(untaught, typed, named):
    untaught.choose("new", "3", "player:0", "name")
    untaught.controller.press(Typed(typed))
    untaught.key(Press.NEXT)
    assert (untaught.screen.name, named in untaught.screen.notice.text) == ("name", True)
