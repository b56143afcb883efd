import queue
import subprocess
from contextlib import closing

import pytest
from gpiozero import LED, Device

from table_assistant.core.errors import DeviceError
from table_assistant.core.inputs import Press
from table_assistant.devices import pi
from table_assistant.devices.buttons import TICKS_BEFORE_REPEAT, GpioButtons, open_buttons
from table_assistant.devices.buzzer import TUNES, open_buzzer
from table_assistant.devices.pi import HEADER
from table_assistant.formats.settings import Settings
from table_assistant.screens.requests import Chime

PINS = Settings().pins
NEVER, AT_ONCE = 3600, 0.001


def tap(pin):
    pin.drive_low()
    pin.drive_high()


def test_each_tap_is_one_press(pins):
    heard = []
    with closing(GpioButtons(heard.append, hold_seconds=NEVER, repeat_seconds=NEVER)):
        for press in [*PINS, Press.NEXT]:
            tap(pins.pin(PINS[press]))
    assert heard == [Press.NEXT, Press.BACK, Press.UP, Press.DOWN, Press.NEXT]


def test_holding_next_opens_the_menu_and_letting_go_adds_nothing(pins):
    heard = queue.SimpleQueue()
    with closing(GpioButtons(heard.put, hold_seconds=AT_ONCE)):
        for _ in range(2):
            pins.pin(PINS[Press.NEXT]).drive_low()
            assert heard.get(timeout=30) is Press.MENU
            pins.pin(PINS[Press.NEXT]).drive_high()
    assert heard.empty()


@pytest.mark.parametrize("press", [Press.UP, Press.DOWN])
def test_up_and_down_repeat_while_held_and_back_does_not(pins, press):
    heard = queue.SimpleQueue()
    with closing(GpioButtons(heard.put, hold_seconds=AT_ONCE, repeat_seconds=AT_ONCE)):
        pins.pin(PINS[Press.BACK]).drive_low()
        pins.pin(PINS[press]).drive_low()
        assert [heard.get(timeout=30) for _ in range(11)] == [Press.BACK] + [press] * 10
        pins.pin(PINS[Press.BACK]).drive_high()
        pins.pin(PINS[press]).drive_high()


def test_repeat_begins_only_after_a_pause_at_every_press(pins):
    heard = []
    with closing(GpioButtons(heard.append, repeat_seconds=NEVER)) as buttons:
        beat = buttons._buttons[Press.UP].when_held
        for presses in (1, 2):
            pins.pin(PINS[Press.UP]).drive_low()
            for _ in range(TICKS_BEFORE_REPEAT - 1):
                beat()
            pins.pin(PINS[Press.UP]).drive_high()
            assert len(heard) == presses


def test_a_failing_listener_does_not_end_the_buttons(pins, caplog):
    heard = []

    def listen(press):
        heard.append(press)
        raise ValueError("oops")

    with closing(GpioButtons(listen)):
        tap(pins.pin(PINS[Press.BACK]))
        tap(pins.pin(PINS[Press.BACK]))
    assert len(heard) == caplog.text.count("BACK was lost") == 2


def test_the_settings_give_pins_and_debounce(pins):
    heard = []
    with closing(open_buttons(heard.append, Settings(back_pin=17, debounce_ms=45))):
        tap(pins.pin(17))
        assert (pins.pin(17).bounce, pins.pin(17).pull) == (0.045, "up")
    assert heard == [Press.BACK]
    assert open_buttons(heard.append, Settings(buttons=False)) is None


def test_a_taken_pin_is_named_and_the_others_are_given_back(pins):
    with LED(16), pytest.raises(DeviceError, match=r"UP button on GPIO 16 \(header pin 36\).*in use.*up_pin"):
        GpioButtons(print)
    GpioButtons(print).close()


def test_a_pi_without_a_pin_library_is_told_what_to_install(monkeypatch):
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "absent")
    with pytest.raises(DeviceError, match=r"NEXT button on GPIO 5.*python3-lgpio"):
        open_buttons(print, Settings())


def test_other_computers_have_no_buttons_or_buzzer():
    assert open_buttons(print, Settings()) is None
    assert open_buzzer(Settings(buzzer_pin=13)) is None


def test_our_header_is_the_one_that_gpiozero_knows(pins):
    if not hasattr(pins, "board_info"):
        pytest.skip("needs gpiozero 2")
    known = pins.board_info.headers["J8"].pins
    ours = [f"GPIO{pin}" if isinstance(pin, int) else pin for pin in HEADER]
    assert ours == [known[place].name for place in range(1, 41)]


def test_the_buzzer_plays_a_chime_and_ends_silent(pins, monkeypatch):
    assert set(TUNES) == set(Chime)
    monkeypatch.setitem(TUNES, Chime.ALERT, ((1000, 0), (0, 0), (2000, 0)))
    buzzer = open_buzzer(Settings(buzzer_pin=13))
    pin, sounded = pins.pin(13), []
    monkeypatch.setattr(pin, "_change_state", lambda duty: sounded.append(pin.frequency if duty else 0))
    buzzer.play(Chime.ALERT)
    buzzer.close(finish=True)
    assert sounded[:4] == [1000, 0, 2000, 0]
    assert not any(sounded[4:])
    assert open_buzzer(Settings(buzzer_pin=13, sound=False)) is None


def test_neither_playing_nor_closing_waits_for_the_tune(pins, monkeypatch):
    monkeypatch.setitem(TUNES, Chime.WINNER, ((1000, NEVER),))
    with closing(open_buzzer(Settings(buzzer_pin=13))) as buzzer:
        for _ in range(10):
            buzzer.play(Chime.WINNER)
    assert pins.pin(13).state == 0


class Systemctl:
    def __init__(self):
        self.commands, self.status, self.complaint = [], 0, ""

    def __call__(self, command, **_options):
        self.commands.append(command)
        return subprocess.CompletedProcess(command, self.status, "", self.complaint)


@pytest.fixture
def systemctl(monkeypatch):
    monkeypatch.setattr(subprocess, "run", fake := Systemctl())
    return fake


def test_only_a_pi_is_switched_off(systemctl):
    with pytest.raises(DeviceError, match="not a Raspberry Pi"):
        pi.shut_down()
    assert not systemctl.commands


def test_shutting_down_asks_systemd_and_passes_on_a_refusal(systemctl, on_a_pi):
    pi.shut_down()
    assert systemctl.commands == [("systemctl", "--no-ask-password", "poweroff")]
    systemctl.status, systemctl.complaint = 1, "Access denied\nSee the log"
    with pytest.raises(DeviceError, match=r"Access denied.*install\.sh"):
        pi.shut_down()
