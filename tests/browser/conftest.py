"""The real `play` in a real window, and Chromium at a phone's size. `make test-browser` runs these."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from table_assistant.app.double_press import SETTLE_SECONDS

playwright = pytest.importorskip("playwright.sync_api", reason="needs playwright")

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
PICTURES = os.environ.get("TABLE_ASSISTANT_PAGES")  # a folder, to look at every page afterwards
PATIENCE_MS = 60_000

# Notes what the page is sent, so that a test can wait for the table to have answered.
WATCH_SOCKET = """
window.owed = 0;
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    window.owed = 0;
    this.addEventListener("message", ({ data }) => {
      const { state } = JSON.parse(data);
      if (state) window.state = state; else window.owed--;
    });
  }
  send(text) { window.owed++; super.send(text); }
};
"""
TOO_WIDE = """[...document.querySelectorAll("main, main *, #status *, footer *")].filter(
  (one) => !one.closest(".confetti") && one.getBoundingClientRect().right > innerWidth + 1
).map((one) => one.outerHTML.slice(0, 80))"""


class Play:
    def __init__(self, folder, display):
        self.folder, self._environment = folder, os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11"}
        self._process = self.address = None

    def start(self):
        flags = ["--camera", "none", "--phones", "127.0.0.1:0", "--data-dir", self.folder]
        command = [sys.executable, "-m", "table_assistant", "play", *flags]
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


class Page:
    def __init__(self, browser, address, locale, size):
        self.errors, self._pictured = [], set()
        self._name = f"{locale}-{size[0]}"
        viewport = {"width": size[0], "height": size[1]}
        is_phone = size[0] < size[1]
        context = browser.new_context(
            viewport=viewport, locale=locale, has_touch=True, is_mobile=is_phone, reduced_motion="reduce"
        )
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(WATCH_SOCKET)
        self.page = context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on(
            "console", lambda line: "Content Security" in line.text and self.errors.append(line.text)
        )
        self.page.goto(address)
        self.until("true")

    def until(self, condition):
        """In the page's own words. Playwright's own way to wait needs `eval`, which the page forbids."""
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not self.page.evaluate(
            f"window.owed === 0 && !!window.state && !document.body.matches('.lost') && ({condition})"
        ):
            assert time.monotonic() < deadline, (condition, self.errors, self.page.inner_text("body"))
            time.sleep(0.01)

    @property
    def state(self):
        return self.page.evaluate("window.state")

    @property
    def screen(self):
        return self.state["screen"]

    def touch(self, selector):
        self.page.tap(selector)
        self.until("true")

    def tab(self, name):
        if not self.page.is_visible(f"#{name}"):
            self.touch(f'[data-tab="{name}"]')

    def press(self, *keys):
        """The table's buttons, rows and values, by their keys, no faster than the table takes them."""
        self.tab("table")
        for key in keys:
            before = self.screen
            self.touch(f':is(#table, #buttons, #status) [data-key="{key}"] >> nth=0')
            after = self.screen
            self.look(after["name"])
            if any(before[part] != after[part] for part in ("name", "title", "header")):
                time.sleep(SETTLE_SECONDS)

    def controls(self):
        self.send_nothing()
        return {
            one["key"]: (one["value"], one["most"])
            for panel in self.state["panels"]
            for one in panel["controls"]
        }

    def send_nothing(self):
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        self.until("true")

    def set(self, key, value):
        self.tab("seat")
        panel = next(
            one for one in self.state["panels"] if any(control["key"] == key for control in one["controls"])
        )
        control, place = (
            next(one for one in panel["controls"] if one["key"] == key),
            f'#seat [data-key="{key}"]',
        )
        if not self.page.is_visible(place):
            self.touch(f'[data-panel="{panel["key"]}"] summary')
        self.look(f"seat-{key.split('/')[0]}")
        if control["kind"] == "count":
            steps = int(value) - int(control["value"])
            for _step in range(abs(steps)):
                self.touch(f"{place} .step >> nth={int(steps > 0)}")
        elif control["kind"] in ("number", "text"):
            self.page.fill(f"{place} input", value)
            self.touch(f"{place} button")
        else:
            self.touch(f'{place} [data-value="{value}"]' if value else place)

    def look(self, name):
        if name not in self._pictured:
            self._pictured.add(name)
            assert self.page.evaluate(TOO_WIDE) == [], name
            if PICTURES:
                self.page.wait_for_timeout(150)
                self.page.screenshot(path=Path(PICTURES, f"{self._name}-{name}.png"))

    def download(self, selector, meanwhile=tuple):
        with self.page.expect_download() as awaited:
            self.page.tap(selector)
            meanwhile()
        return Path(awaited.value.path())


@pytest.fixture
def play(tmp_path):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "800x480x24"], stdout=subprocess.PIPE
    ) as server:
        running = Play(tmp_path / "data", f":{int(server.stdout.readline())}")
        try:
            running.start()
            yield running
        finally:
            running.cut_the_power()
            server.terminate()


@pytest.fixture
def open_page(play):
    if not CHROMIUM:
        pytest.skip("needs Chromium")
    with playwright.sync_playwright() as driver:
        browser, pages = driver.chromium.launch(executable_path=CHROMIUM, args=QUIET), []

        def opened(locale="en", size=(360, 740)):
            pages.append(Page(browser, play.address, locale, size))
            return pages[-1]

        yield opened
        browser.close()
    assert [error for page in pages for error in page.errors] == []
