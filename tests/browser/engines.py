"""Browsers, each reduced to what a test may do with it: look at the page, touch a point, and press keys."""

import os
import shutil
from contextlib import contextmanager
from glob import glob

import pytest

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]


def needed(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"needs {names[0]}")


class Chromium:
    def __init__(self, browser, locale, size):
        viewport, is_phone = {"width": size[0], "height": size[1]}, min(size) < 500
        context = browser.new_context(
            viewport=viewport, locale=locale, has_touch=True, is_mobile=is_phone, reduced_motion="reduce"
        )
        self.page, self.errors = context.new_page(), []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on(
            "console", lambda line: "Content Security" in line.text and self.errors.append(line.text)
        )
        self.open, self.evaluate, self.tap = self.page.goto, self.page.evaluate, self.page.touchscreen.tap

    def keys(self, text):
        self.page.keyboard.type(text)

    def save_picture(self, path):
        self.page.screenshot(path=path)


@contextmanager
def chromium():
    playwright = pytest.importorskip("playwright.sync_api", reason="needs playwright")
    program = needed("chromium", "chromium-browser", "google-chrome")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=QUIET)


class Driven:
    """A browser under WebDriver. WebKitGTK's takes no touches, so there the pointer is a mouse."""

    errors = ()

    def __init__(self, driver, pointer):
        self._driver, self._pointer = driver, pointer
        self.open, self.save_picture = driver.get, lambda path: driver.save_screenshot(str(path))

    def evaluate(self, script):
        return self._driver.execute_script(f"return {script}")

    def tap(self, x, y):
        move = {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}
        steps = [move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        self._act(type="pointer", id="thumb", parameters={"pointerType": self._pointer}, actions=steps)

    def keys(self, text):
        keys = text.replace("\n", "\ue007")
        self._act(
            type="key",
            id="keys",
            actions=[{"type": t, "value": k} for k in keys for t in ("keyDown", "keyUp")],
        )

    def _act(self, **source):
        self._driver.execute("actions", {"actions": [source]})


@contextmanager
def webkit(display, size):
    webdriver = pytest.importorskip("selenium.webdriver", reason="needs selenium")
    options, program = webdriver.WebKitGTKOptions(), needed("WebKitWebDriver")
    options.binary_location = glob("/usr/lib/*/webkit2gtk-*/MiniBrowser")[0]
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(program, env=os.environ | {"DISPLAY": display})
    with webdriver.WebKitGTK(options=options, service=service) as driver:
        driver.set_window_size(*size)
        yield Driven(driver, "mouse")


@contextmanager
def firefox(_display, size):
    webdriver = pytest.importorskip("selenium.webdriver", reason="needs selenium")
    options = webdriver.FirefoxOptions()
    options.binary_location = needed("firefox")
    options.add_argument("--headless")
    options.set_preference("dom.w3c_touch_events.enabled", 1)
    with webdriver.Firefox(options, webdriver.FirefoxService(needed("geckodriver"))) as driver:
        driver.set_window_size(*size)
        yield Driven(driver, "touch")
