"""The real `play` in a real window, and browsers at a phone's size. `make test-browser` runs these."""

import os
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from itertools import cycle

import pytest

from table_assistant.app.double_press import SETTLE_SECONDS
from tests.browser import engines
from tests.browser.thumb import Thumb

# The phones of a whole game take these in turn: any of chromium, webkit and firefox.
ENGINES = os.environ.get("TABLE_ASSISTANT_BROWSERS", "chromium").split(",")
PHONE = (360, 740)


class Play:
    def __init__(self, folder, display):
        self.folder, self._environment = folder, os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11"}
        self._process = self.address = None
        self.flags = []

    def start(self):
        flags = ["--camera", "none", "--phones", "127.0.0.1:0", "--data-dir", self.folder]
        command = [sys.executable, "-m", "table_assistant", "play", *flags, *self.flags]
        self._process = subprocess.Popen(command, env=self._environment, stdout=subprocess.PIPE, text=True)
        self.address = next(line for line in self._process.stdout if "http://" in line).split()[-1]

    def cut_the_power(self):
        self._process.kill()
        self._process.communicate()

    def keys(self, *keys):
        for key in keys:
            time.sleep(SETTLE_SECONDS + 0.1)
            subprocess.run(
                ["xdotool", "mousemove", "400", "10", "key", key], env=self._environment, check=True
            )


@contextmanager
def x_display(size):
    command = [engines.needed("Xvfb"), "-displayfd", "1", "-noreset", "-screen", "0", f"{size}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@pytest.fixture
def play(tmp_path):
    """It starts when the first page is opened, so that a test can fill its data folder before."""
    engines.needed("xdotool")
    with x_display("800x480") as display:
        running = Play(tmp_path / "data", display)
        yield running
        if running.address:
            running.cut_the_power()


@pytest.fixture
def open_page(play):
    with ExitStack() as stack:
        chromium, browsers = stack.enter_context(engines.chromium()), []

        def opened(locale="en", size=PHONE, engine="chromium", script=""):
            if not play.address:
                play.start()
            if engine == "chromium":
                browsers.append(engines.Chromium(chromium, locale, size))
                browsers[-1].page.add_init_script(script)
            else:
                display = stack.enter_context(x_display("1280x1024"))
                browsers.append(stack.enter_context(getattr(engines, engine)(display, size)))
            return Thumb(browsers[-1], f"{engine}-{locale}-{size[0]}").open(play.address)

        yield opened
    assert [error for browser in browsers for error in browser.errors] == []


@pytest.fixture
def phones(open_page):
    """Three phones. Where the second is a Chromium, it is Korean."""
    return [open_page(locale, engine=engine) for locale, engine in zip(("en", "ko", "en"), cycle(ENGINES))]
