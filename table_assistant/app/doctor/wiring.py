"""Checks of the buttons, each of which somebody presses, and of the buzzer."""

import queue
import time
from collections.abc import Callable, Iterator
from contextlib import closing

from table_assistant.app.doctor.result import CheckResult, Status
from table_assistant.core.errors import DeviceError
from table_assistant.core.inputs import Press
from table_assistant.devices.buttons import open_buttons
from table_assistant.devices.buzzer import open_buzzer
from table_assistant.devices.gpio import has_gpio
from table_assistant.devices.pi import pin_name
from table_assistant.formats.settings import Settings
from table_assistant.screens.requests import Chime

BUSY_MEND = "If the assistant is running, quit it first: it holds the pins."
STUCK_MEND = (
    "A four-legged button has two pairs of legs that are always joined: use opposite corners. "
    "On an arcade switch use COM and NO, not NC."
)


def check_buttons(settings: Settings, seconds: float, ask: Callable[[str], None]) -> Iterator[CheckResult]:
    """Asks for each button and waits `seconds` for it; 0 only claims the pins. Ctrl-C skips the rest."""
    if not settings.buttons:
        yield CheckResult("buttons", Status.SKIPPED, "switched off in the settings")
        return
    presses: queue.SimpleQueue[Press] = queue.SimpleQueue()
    try:
        buttons = open_buttons(presses.put, settings)
    except DeviceError as error:
        yield CheckResult("buttons", Status.FAILED, str(error), BUSY_MEND)
        return
    if buttons is None:
        yield CheckResult(
            "buttons", Status.SKIPPED, "not a Raspberry Pi; keyboard, mouse and touch do the same"
        )
        return
    heard: set[Press] = set()
    with closing(buttons):
        stuck = {press for press in settings.pins if buttons.is_down(press)}
        for press, pin in settings.pins.items():
            check, place = f"{press.name} button", pin_name(pin)
            if press in stuck:
                yield CheckResult(
                    check, Status.FAILED, f"{place} is down before anyone presses it", STUCK_MEND
                )
                continue
            if seconds:
                try:
                    ask(f"Press {press.name} within {seconds:g} seconds (Ctrl-C skips the buttons)")
                    answer = _next_new_press(presses, heard - {press}, seconds)
                except KeyboardInterrupt:
                    seconds = 0
                else:
                    heard |= {answer} if answer else set()
                    yield _judge(check, press, answer, settings)
                    continue
            yield CheckResult(check, Status.SKIPPED, f"{place} is free; no press was tried")


def _next_new_press(presses: queue.SimpleQueue[Press], heard: set[Press], seconds: float) -> Press | None:
    """Waits for a press, ignoring the buttons in `heard`, which may still be repeating."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            press = presses.get(timeout=max(0, deadline - time.monotonic()))
        except queue.Empty:
            return None
        press = Press.NEXT if press is Press.MENU else press
        if press not in heard:
            return press


def _judge(check: str, asked: Press, answer: Press | None, settings: Settings) -> CheckResult:
    place = pin_name(settings.pins[asked])
    if answer is asked:
        return CheckResult(check, Status.OK, place)
    if answer is None:
        mend = f"Switch off, and see that one leg goes to {place} and the other to a ground pin."
        return CheckResult(check, Status.FAILED, f"no press on {place}", mend)
    pin = settings.pins[answer]
    mend = f"Move its wire to {place}, or set {asked.value}_pin = {pin} and give {answer.name} another."
    return CheckResult(
        check, Status.FAILED, f"the press came on {pin_name(pin)}, which is {answer.name}", mend
    )


def check_buzzer(settings: Settings) -> CheckResult:
    try:
        buzzer = open_buzzer(settings)
    except DeviceError as error:
        return CheckResult("buzzer", Status.FAILED, str(error), BUSY_MEND)
    if buzzer is None or settings.buzzer_pin is None:
        off = "no buzzer_pin in the settings" if settings.sound else "sound is off in the settings"
        return CheckResult("buzzer", Status.SKIPPED, off if has_gpio() else "not a Raspberry Pi")
    buzzer.play(Chime.SPLIT)
    buzzer.close(finish=True)
    detail = f"three rising notes were sent to {pin_name(settings.buzzer_pin)}"
    return CheckResult(
        "buzzer", Status.OK, detail, "If you heard none, check its wires, and that it is passive."
    )
