"""`play` in a real X window, by real key presses."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.app.puppet import puppet, reports

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)


@pytest.fixture
def server():
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "800x480x24"], stdout=subprocess.PIPE
    ) as server:
        yield server
        server.terminate()


@pytest.fixture
def display(server):
    return f":{int(server.stdout.readline())}"


def test_a_game_is_begun_and_quit_by_keyboard(tmp_path, display):
    with puppet(tmp_path, "--camera", "none", presses=0, DISPLAY=display, SDL_VIDEODRIVER="x11") as process:
        screens = (report["screen"] for report in reports(process) if "screen" in report)

        def xdotool(*arguments):
            subprocess.run(["xdotool", *arguments], env=os.environ | {"DISPLAY": display}, check=True)

        assert next(screens) == "start"
        xdotool("mousemove", "400", "10")  # with no window manager, keys go where the pointer is
        for key, screen in [
            ("space", "players"),
            ("space", "new_game"),
            ("space", "setup"),
            ("Escape", "menu"),
        ]:
            xdotool("key", key)
            assert screen in screens
        xdotool("key", "Up", "space")  # round the end of the menu, to Quit
        assert process.wait(60) == 0


def test_an_x_server_that_dies_is_one_message_and_status_3(tmp_path, server, display):
    command = [sys.executable, "-m", "table_assistant", "play", "--camera", "none", "--data-dir", tmp_path]
    environment = os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as play:
        assert play.stdout.readline().startswith(b"Camera")
        server.terminate()
        message = play.communicate(timeout=60)[1].decode()
    assert (play.returncode, message.count("\n"), "display: it has gone" in message) == (3, 1, True)
