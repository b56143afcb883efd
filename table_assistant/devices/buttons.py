"""The four buttons, each wired between a GPIO pin and ground."""

import logging
import threading
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from table_assistant.core.inputs import Press
from table_assistant.devices.gpio import claiming, has_gpio, header_factory
from table_assistant.formats.settings import Settings

DEFAULTS = Settings()
REPEAT_SECONDS = 0.125
TICKS_BEFORE_REPEAT = 4  # half a second, so that a slow press counts once
REPEATING = (Press.UP, Press.DOWN)

log = logging.getLogger(__name__)


class GpioButtons:
    """Turns the buttons' pins into presses, with hold for the menu and repeat for UP and DOWN.

    `on_press` is called from gpiozero's threads, so it should only put to a queue. NEXT counts when it is
    let go, because holding it means MENU. The others count as they go down.
    """

    def __init__(
        self,
        on_press: Callable[[Press], None],
        *,
        pins: Mapping[Press, int] = DEFAULTS.pins,
        debounce_seconds: float = DEFAULTS.debounce_ms / 1000,
        hold_seconds: float = DEFAULTS.hold_ms / 1000,
        repeat_seconds: float = REPEAT_SECONDS,
        pin_factory: Any = None,
    ) -> None:
        from gpiozero import Button

        self._on_press = on_press
        self._lock = threading.Lock()
        # gpiozero's is_held is already false on release, so whether NEXT was held is ours to remember.
        self._next_is_undecided = False
        self._held_ticks = dict.fromkeys(REPEATING, 0)
        self._buttons: dict[Press, Any] = {}
        try:
            for press, pin in pins.items():
                with claiming(f"the {press.name} button", pin, f"{press.value}_pin"):
                    button = self._buttons[press] = Button(
                        pin,
                        bounce_time=debounce_seconds or None,
                        hold_time=repeat_seconds if press in REPEATING else hold_seconds,
                        hold_repeat=press in REPEATING,
                        pin_factory=pin_factory or header_factory(),
                    )
                    self._listen(button, press)
        except BaseException:
            self.close()
            raise

    def is_down(self, press: Press) -> bool:
        return bool(self._buttons[press].is_pressed)

    def close(self) -> None:
        while self._buttons:
            self._buttons.popitem()[1].close()

    def _listen(self, button: Any, press: Press) -> None:
        button.when_pressed = partial(self._went_down, press)
        if press is Press.NEXT:
            button.when_held = partial(self._decide_next, Press.MENU)
            button.when_released = partial(self._decide_next, Press.NEXT)
        elif press in REPEATING:
            button.when_held = partial(self._repeat, press)

    def _went_down(self, press: Press) -> None:
        if press is Press.NEXT:
            self._next_is_undecided = True
            return
        if press in REPEATING:
            self._held_ticks[press] = 0
        self._send(press)

    def _decide_next(self, meaning: Press) -> None:
        # The hold and the release come from different threads; only the first of them counts.
        with self._lock:
            undecided, self._next_is_undecided = self._next_is_undecided, False
        if undecided:
            self._send(meaning)

    def _repeat(self, press: Press) -> None:
        self._held_ticks[press] += 1
        if self._held_ticks[press] >= TICKS_BEFORE_REPEAT:
            self._send(press)

    def _send(self, press: Press) -> None:
        try:
            self._on_press(press)
        except Exception:
            # All buttons share one thread, which an exception would end.
            log.exception("The press of %s was lost", press.name)


def open_buttons(on_press: Callable[[Press], None], settings: Settings) -> GpioButtons | None:
    """Opens the buttons that the settings describe; None if they are switched off or there are no pins."""
    if not (settings.buttons and has_gpio()):
        return None
    return GpioButtons(
        on_press,
        pins=settings.pins,
        debounce_seconds=settings.debounce_ms / 1000,
        hold_seconds=settings.hold_ms / 1000,
    )
