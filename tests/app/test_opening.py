"""The start screen comes first, and the camera, the profile and the phones follow behind it."""

import errno
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack
from pathlib import Path

import pygame
import pytest

from table_assistant.app import startup
from table_assistant.app.opening import Opening, PlayOptions
from table_assistant.cli import main
from table_assistant.core.errors import DeviceError
from table_assistant.core.inputs import Press
from table_assistant.devices import network
from table_assistant.formats.settings import ListenAddress, Settings
from table_assistant.rules.setup import Setup
from table_assistant.simulator.game.setups import seated
from table_assistant.store.stored_games import list_games
from tests.app.staged import PATIENCE_SECONDS, Staged, staged, turn_until

HOME = "192.168.7.20"
FIRST_FLIP = """
import os, sys
from table_assistant import cli
import pygame
pygame.display.flip = lambda: (print(*sys.modules, flush=True), os._exit(0))
cli.main(sys.argv[1:])
"""


@pytest.fixture
def closing():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def slow_camera(monkeypatch):
    """No camera, which takes until the event is set to find out."""

    def open_camera(spec, _settings):
        answered.wait(PATIENCE_SECONDS)
        if spec:
            raise DeviceError("webcam: none is plugged in")

    answered = threading.Event()
    monkeypatch.setattr(startup, "open_camera", open_camera)
    return answered


def loading(folder, closing, **options):
    hours = iter(range(0, 10**9, 3600))
    opening = Opening(
        PlayOptions(Settings(), folder / "data", folder / "profile", clock=hours.__next__, **options), closing
    )
    return opening, Staged(opening, None, None)


def test_the_first_screen_waits_for_no_heavy_library(tmp_path):
    flags = ["--camera", tmp_path, "--profile", tmp_path, "--phones", "127.0.0.1:0", "--data-dir", tmp_path]
    command = [sys.executable, "-c", FIRST_FLIP, "play", *flags]
    loaded = set(subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True).split())
    assert "table_assistant.screens.menus.start" in loaded
    assert not loaded & {"cv2", "PIL", "aiohttp", "gpiozero", "table_assistant.vision.reader"}


def test_a_slow_camera_holds_neither_the_screen_nor_the_buttons(tmp_path, closing, slow_camera, capsys):
    opening, table = loading(tmp_path, closing)
    assert (opening.view.shown.name, opening.view.shown.lines[0]) == ("start", "Camera: looking...")
    table.key(Press.NEXT)
    assert opening.view.shown.name == "players"
    opening.load()
    turn_until(opening.loop, lambda: opening.report.has_profile)
    table.key(Press.BACK)
    assert opening.view.shown.lines[::2] == ("Camera: looking...", "Profile: not taught yet")
    assert capsys.readouterr().out == ""
    slow_camera.set()
    turn_until(opening.loop, lambda: opening.report.is_complete)
    assert opening.view.shown.lines[0] == capsys.readouterr().out.splitlines()[0] == "Camera: none"


def test_what_is_chosen_during_loading_is_done_after_it(tmp_path, closing, slow_camera):
    slow_camera.set()
    opening, table = loading(tmp_path, closing)
    table.choose("teach")
    opening.load()
    turn_until(opening.loop, lambda: opening.is_over)
    assert opening.night.teaching


def test_a_game_that_was_begun_before_a_named_camera_failed_is_kept(tmp_path, slow_camera):
    with pytest.raises(DeviceError, match="none is plugged in"), ExitStack() as closing:
        opening, table = loading(tmp_path, closing, camera="webcam")
        opening.load()
        table.controller.begin(Setup(seated(3)))
        slow_camera.set()
        turn_until(opening.loop, lambda: False)
    assert len(list_games(tmp_path / "data")) == 1


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--camera", "film.mp4"], "film.mp4"),
        (["--camera", "film.mp4", "--record", "evening"], "film.mp4"),
        (["--camera", "none", "--profile", "."], "is not a profile"),
        (["--camera", "none", "--profile", "film.mp4"], "a profile is a folder"),
    ],
)
def test_bad_input_that_is_found_behind_the_screen_leaves_nothing(
    tmp_path, monkeypatch, capsys, flags, message
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("table_assistant.commands.play.tune_process", lambda: None)
    (tmp_path / "film.mp4").write_text("rubbish")
    assert main(["play", "--data-dir", "new/data", *flags]) == 2
    assert message in capsys.readouterr().err
    assert ([path.name for path in tmp_path.iterdir()], pygame.display.get_init()) == (["film.mp4"], False)


@pytest.fixture
def wifi(monkeypatch):
    """This computer's addresses, as a test gives them. Whatever listens does so on loopback."""

    def create_server(address, family):
        if address[0] not in ("", *addresses):
            raise OSError(errno.EADDRNOTAVAIL, "Cannot assign requested address")
        return real_server(("127.0.0.1", 0))

    addresses, real_server = [], socket.create_server
    monkeypatch.setattr(socket, "create_server", create_server)
    monkeypatch.setattr(network, "own_address", lambda: next(iter(addresses), None))
    monkeypatch.setattr(network, "_is_ours", addresses.__contains__)
    return addresses


@pytest.mark.parametrize(("by_flag", "others"), [(True, []), (False, []), (False, ["10.0.0.9"])])
def test_a_named_address_is_served_once_the_network_has_it(tmp_path, wifi, capsys, by_flag, others):
    wifi += others
    where = ListenAddress(HOME, 0)
    options = {"phones": where} if by_flag else {"settings": Settings(phones=where)}
    with staged(tmp_path, tmp_path / "profile", **options) as table:
        seating = table.controller.session.seating
        table.night.loop.turn(0)
        assert (seating.address, len(table.screen.lines)) == ("", 3 + len(others))
        assert table.night.timeout == network.LOOK_SECONDS
        wifi.append(HOME)
        table.night.loop.turn(0)
        assert seating.address.startswith(f"http://{HOME}:") and len(table.screen.lines) == 3
        assert capsys.readouterr().out.splitlines()[-1] == f"Phones join at {seating.address}"


@pytest.mark.parametrize(("host", "ours"), [("192.0.2.7", []), (HOME, ["192.168.7.21"])])
def test_a_flag_with_a_plainly_wrong_address_fails_at_once(tmp_path, wifi, host, ours):
    wifi += ours
    with pytest.raises(DeviceError, match="cannot listen"), ExitStack() as closing:
        closing.enter_context(staged(tmp_path / "data", tmp_path / "profile", phones=ListenAddress(host, 0)))
    assert not any(tmp_path.iterdir())


def test_the_address_and_its_code_follow_the_network_until_phones_are_turned_off(tmp_path, wifi):
    with staged(tmp_path, tmp_path / "profile", settings=Settings(phones=ListenAddress())) as table:
        table.press(Press.MENU)
        table.choose("phones")
        seating, codes = table.controller.session.seating, {table.screen.figure}
        for address in (HOME, "10.0.0.9"):
            wifi[:] = [address]
            table.night.loop.turn(0)
            assert seating.address.startswith(f"http://{address}:")
            codes.add(table.night.view.shown.figure)
        assert len(codes) == 3
        table.choose("off")
        wifi[:] = [HOME]
        table.night.loop.turn(0)
        assert (seating.address, table.night.timeout) == ("", None)
