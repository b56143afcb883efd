"""The one settings file: camera, buttons, screen, sound and where things are kept."""

import argparse
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import platformdirs

from table_assistant.core.inputs import Press
from table_assistant.core.language import LANGUAGES
from table_assistant.formats.addresses import Listening, is_stream, listening
from table_assistant.formats.fields import Field, fold, read_fields, suggestion

CAMERA_WORDS = ("auto", "pi", "webcam", "none")
PIN_KEYS = ("next_pin", "back_pin", "up_pin", "down_pin", "buzzer_pin")
LOWEST_PIN, HIGHEST_PIN = 2, 27  # 0 and 1 belong to add-on boards' identity chips


@dataclass(frozen=True)
class Settings:
    camera: str | None = None  # "pi", "webcam", "none", a video or a folder; None finds one
    webcam: int | None = None  # None: the first that gives pictures
    mains_hz: int = 50  # 0: no anti-flicker
    focus_cm: int | None = None  # None: focus once, by itself
    buttons: bool = True
    # BCM numbers. These four keep clear of I2C, SPI, UART, I2S and the usual screens.
    next_pin: int = 5
    back_pin: int = 6
    up_pin: int = 16
    down_pin: int = 26
    debounce_ms: int = 30
    hold_ms: int = 800
    buzzer_pin: int | None = None
    sound: bool = True
    voices: Path | None = None  # piper's; None: those that the installer fetched
    motion: bool | None = None  # None: as chosen in the menu, and at first on
    auto_advance: bool | None = None  # None: as chosen in the menu, and at first on
    fullscreen: bool = False
    rotation: int = 0  # degrees clockwise
    language: str | None = None  # None: as chosen in the menu, else the locale's
    phones: Listening | None = None  # None: only when the menu turns them on
    rules: Path | None = None
    profile: Path | None = None  # None: the one in the data folder

    @property
    def pins(self) -> dict[Press, int]:
        return {
            Press.NEXT: self.next_pin,
            Press.BACK: self.back_pin,
            Press.UP: self.up_pin,
            Press.DOWN: self.down_pin,
        }


def default_settings_path() -> Path:
    return platformdirs.user_config_path("table-assistant", appauthor=False) / "settings.toml"


def add_settings_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--settings", type=Path, metavar="FILE", help="use this settings file, not your own")


def add_phones_flag(parser: argparse.ArgumentParser, meaning: str) -> None:
    def where(text: str) -> Listening:
        try:
            return listening(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from error

    parser.add_argument(
        "--phones", type=where, nargs="?", const=Listening(), metavar="HOST:PORT", help=meaning
    )


def load_settings(path: Path | None = None) -> Settings:
    """That file, or else the user's own, which need not exist."""
    if path is None:
        path = default_settings_path()
        if not os.path.lexists(path):
            return Settings()
    fields = read_fields(path, _READERS)
    settings = Settings(**{key: _READERS[key](field) for key, field in fields.items()})
    for key, field in fields.items():
        pin = getattr(settings, key) if key in PIN_KEYS else None
        for other in PIN_KEYS:
            if pin is not None and other != key and getattr(settings, other) == pin:
                raise field.error(f"GPIO {pin} is also {other}; give each its own pin")
    return settings


def _or_word(word: str, read: Callable[[Field], Any]) -> Callable[[Field], Any]:
    """TOML has no null, so a word stands for it."""
    return lambda field: None if isinstance(field.value, str) and fold(field.value) == word else read(field)


def _one_of(*numbers: int) -> Callable[[Field], int]:
    def read(field: Field) -> int:
        if (number := field.whole()) not in numbers:
            raise field.error(f"{number} is not one of {', '.join(map(str, numbers))}")
        return number

    return read


def _pin(field: Field) -> int:
    spelled = isinstance(field.value, str) and fold(field.value).removeprefix("gpio")
    pin = (field.holding(spelled) if spelled and spelled.isdigit() else field).whole()
    if not LOWEST_PIN <= pin <= HIGHEST_PIN:
        raise field.error(
            f"there is no usable GPIO {pin}; give a GPIO number from {LOWEST_PIN} to {HIGHEST_PIN}, "
            "not the pin's place on the header"
        )
    return pin


def _path(field: Field) -> Path:
    is_in_home = field.text(longest=1000).startswith("~/")
    return Path(os.path.expanduser(str(field.value))) if is_in_home else field.path().absolute()


def _camera(field: Field) -> str:
    text = field.text(longest=1000)
    if fold(text) in CAMERA_WORDS:
        return fold(text)
    if is_stream(text):
        return text
    # A bare word that names no file is more likely a slip than a recording that has gone.
    if not re.search(r"[/\\]|\.\w", text) and not os.path.exists(_path(field)):
        raise field.error(f"unknown camera {text!r}{suggestion(text, CAMERA_WORDS)}")
    return str(_path(field))


def _phones(field: Field) -> Listening | None:
    if not re.search(r":|\d\d", str(field.value)):
        return Listening() if field.flag() else None
    try:
        return listening(str(field.value))
    except ValueError as error:
        raise field.error(str(error)) from error


def _language(field: Field) -> str:
    codes = {code: code for code in LANGUAGES} | {name: code for code, name in LANGUAGES.items()}
    return field.choice(codes | {"Korean": "ko"}, "language")


_READERS: dict[str, Callable[[Field], Any]] = {
    "camera": _or_word("auto", _camera),
    "webcam": _or_word("auto", lambda field: field.whole(0, 63)),
    "mains_hz": _one_of(50, 60, 0),
    "focus_cm": _or_word("auto", lambda field: field.whole(10, 1000)),
    "buttons": Field.flag,
    "next_pin": _pin,
    "back_pin": _pin,
    "up_pin": _pin,
    "down_pin": _pin,
    "debounce_ms": lambda field: field.whole(0, 100),  # a longer one swallows taps
    "hold_ms": lambda field: field.whole(300, 5000),
    "buzzer_pin": _or_word("none", _pin),
    "sound": Field.flag,
    "voices": _or_word("auto", _path),
    "motion": _or_word("menu", Field.flag),
    "auto_advance": _or_word("menu", Field.flag),
    "fullscreen": Field.flag,
    "rotation": _one_of(0, 90, 180, 270),
    "language": _or_word("auto", _language),
    "phones": _phones,
    "rules": _or_word("none", _path),
    "profile": _or_word("auto", _path),
}
