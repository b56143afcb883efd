"""A player at a page, who can only read it, scroll it, touch what shows, and type."""

import json
import os
import time
from pathlib import Path

from table_assistant.app.double_press import SETTLE_SECONDS

PICTURES = os.environ.get("TABLE_ASSISTANT_PAGES")  # a folder, to look at every page afterwards
PATIENCE_SECONDS = 40
TOO_WIDE = """[...document.querySelectorAll("main, main *, #status *, footer *")].filter(
  (one) => !one.closest(".confetti") && one.getBoundingClientRect().right > innerWidth + 1
).map((one) => one.outerHTML.slice(0, 80))"""
# The middle of an element, once it is in view with nothing over it.
POINT = """((one, scrolls) => {
  if (!one?.getClientRects().length || one.matches(".settling")) return null;
  const box = () => one.getBoundingClientRect();
  const middle = () => [box().x + box().width / 2, box().y + box().height / 2];
  const isOnTop = () => one.contains(document.elementFromPoint(...middle()));
  if (scrolls && !isOnTop()) one.scrollIntoView({ block: "center" });
  return isOnTop() ? middle() : null;
})"""
CONTROLS = """Object.fromEntries([...document.querySelectorAll("#seat .panels [data-key]")]
  .filter((one) => !one.matches("button") || one.closest(".warn"))
  .map((one) => [one.dataset.key, one.querySelector(".count")?.textContent
    ?? one.querySelector("input")?.value ?? one.querySelector(".chosen")?.dataset.value ?? ""]))"""


def found(selector):
    return f"document.querySelector({json.dumps(selector)})"


class Thumb:
    def __init__(self, browser, name):
        self.browser, self._name, self._pictured = browser, name, set()

    def open(self, address):
        self.browser.open(address)
        self.until(found("[data-tab]") + " !== null")
        return self

    def until(self, script):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (answer := self.browser.evaluate(script)):
            assert time.monotonic() < deadline, (script[-200:], self.browser.errors, self.text("body"))
            time.sleep(0.02)
        return answer

    def sees(self, selector, words=""):
        one = found(selector)
        self.until(f"!!{one}?.getClientRects().length && {one}.innerText.includes({json.dumps(words)})")

    def text(self, selector):
        return self.browser.evaluate(f"{found(selector)}?.innerText ?? ''")

    def point(self, selector, *, scrolls=True):
        return self.until(f"{POINT}({found(selector)}, {json.dumps(scrolls)})")

    def answered(self):
        self.until("""!document.body.matches('.lost, [aria-busy="true"]')""")

    def touch(self, selector, *, twice=False):
        point = self.point(selector)
        self.browser.tap(*point)
        if twice:
            time.sleep(0.15)
            self.browser.tap(*point)
        self.answered()

    def tab(self, name):
        if self.browser.evaluate(found(f"#{name}") + ".hidden"):
            self.touch(f'[data-tab="{name}"]')
        return self

    @property
    def screen(self):
        return self.browser.evaluate(found("#table") + ".dataset.screen")

    def catch_up(self):
        """Waits for whatever the table has to tell, as a phone does when it wakes."""
        self.browser.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        self.answered()

    def press(self, *keys):
        """Touches the table's buttons, rows and values by key, no faster than the table takes them."""
        page = "['#table h1', '#status header'].map((one) => document.querySelector(one)?.textContent)"
        self.tab("table")
        for key in keys:
            before = self.screen, self.browser.evaluate(page)
            self.touch(f':is(#table, #buttons, #status) [data-key="{key}"]')
            self.look(self.screen)
            if before != (self.screen, self.browser.evaluate(page)):
                time.sleep(SETTLE_SECONDS)

    def press_until(self, name):
        for _press in range(200):
            if self.screen == name:
                return
            self.press("next")
        raise AssertionError(self.text("#table"))

    def sit(self, seat, **how):
        self.tab("seat").look("which-seat")
        self.touch(f'[data-key="seat/{seat}"]', **how)
        self.sees(".own")

    def controls(self):
        self.catch_up()
        return {key: (value, 999) for key, value in self.browser.evaluate(CONTROLS).items()}

    def unfold(self, key):
        place = f'#seat [data-key="{key}"]'
        self.tab("seat").until(f"{found(place)} !== null")
        if panel := self.browser.evaluate(f"{found(place)}.closest('details:not([open])')?.dataset.panel"):
            self.touch(f'[data-panel="{panel}"] summary')
        return place

    def set(self, key, value="", **how):
        place = self.unfold(key)
        self.look(f"seat-{key.split('/')[0]}")
        if self.browser.evaluate(f"!!{found(place + ' input')}"):
            self.type(key, value)
            self.touch(f"{place} button")
        elif shown := self.text(f"{place} .count"):
            for _step in range(abs(steps := int(value) - int(shown))):
                self.touch(f'{self.unfold(key)} [data-step="{1 if steps > 0 else -1}"]')
        else:
            self.touch(f'{place} [data-value="{value}"]' if value else place, **how)

    def type(self, key, text):
        self.touch(f"{self.unfold(key)} input")
        self.browser.keys(text)

    def look(self, name):
        if name not in self._pictured:
            self._pictured.add(name)
            assert self.browser.evaluate(TOO_WIDE) == [], name
            if PICTURES:
                self.browser.save_picture(Path(PICTURES, f"{self._name}-{name}.png"))
