"""The chimes on a passive piezo buzzer, for a Pi with no speaker."""

import queue
import threading

from table_assistant.devices.gpio import claiming, has_gpio, header_factory
from table_assistant.formats.settings import Settings
from table_assistant.screens.requests import Chime

# Hertz and seconds; 0 Hz is a rest. Pitched high, where a piezo disc is loudest.
TUNES: dict[Chime, tuple[tuple[int, float], ...]] = {
    Chime.TICK: ((2093, 0.04),),
    Chime.ALERT: ((1175, 0.14), (0, 0.06), (1175, 0.14)),
    Chime.SPLIT: ((1319, 0.09), (1568, 0.09), (2093, 0.2)),
    Chime.BANKRUPTCY: ((1175, 0.18), (988, 0.18), (784, 0.4)),
    Chime.WINNER: ((1047, 0.12), (1319, 0.12), (1568, 0.12), (2093, 0.24), (1568, 0.12), (2093, 0.45)),
}
GAP_SECONDS = 0.08
MOST_WAITING = 2  # a chime that comes long after its cause only confuses


class Buzzer:
    """Plays chimes, on a thread of its own so that the screen never waits for one."""

    def __init__(self, pin: int) -> None:
        from gpiozero import PWMOutputDevice

        with claiming("the buzzer", pin, "buzzer_pin"):
            self._output = PWMOutputDevice(pin, pin_factory=header_factory())
        self._waiting: queue.SimpleQueue[Chime | None] = queue.SimpleQueue()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="buzzer", daemon=True)
        self._thread.start()

    def play(self, chime: Chime) -> None:
        if self._waiting.qsize() < MOST_WAITING:
            self._waiting.put(chime)

    def close(self, *, finish: bool = False) -> None:
        """Frees the pin: at once, or with `finish` after the waiting chimes have played."""
        if not finish:
            self._closing.set()
        self._waiting.put(None)
        self._thread.join()
        self._output.close()

    def _run(self) -> None:
        while chime := self._waiting.get():
            for hertz, seconds in (*TUNES[chime], (0, GAP_SECONDS)):
                self._sound(hertz)
                if self._closing.wait(seconds):
                    self._sound(0)
                    return

    def _sound(self, hertz: int) -> None:
        if hertz:
            self._output.frequency = hertz
        self._output.value = 0.5 if hertz else 0


def open_buzzer(settings: Settings) -> Buzzer | None:
    """Opens the buzzer that the settings describe; None if there is none, or sound is off."""
    if settings.buzzer_pin is None or not (settings.sound and has_gpio()):
        return None
    return Buzzer(settings.buzzer_pin)
