"""`play` in a real X window, by real key presses."""

import os
import shutil
import subprocess

import pytest

from tests.app.puppet import puppet, reports

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)


@pytest.fixture
def display():
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "800x480x24"], stdout=subprocess.PIPE
    ) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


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
        xdotool("key", "Up", "Up", "space")  # round the end of the menu, to Quit
        assert process.wait(60) == 0
