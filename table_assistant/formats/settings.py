"""Reads the settings file, and the flags that stand for it: camera, buttons, screen, sound and phones."""

import argparse
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from table_assistant.core.inputs import Press
from table_assistant.core.language import LANGUAGES
from table_assistant.formats.addresses import is_stream, may_hold_password, unless_secret
from table_assistant.formats.fields import Field, fold, read_fields, suggestion

CAMERA_WORDS = ("auto", "pi", "webcam", "none")
PIN_KEYS = ("next_pin", "back_pin", "up_pin", "down_pin", "buzzer_pin")
LOWEST_PIN, HIGHEST_PIN = 2, 27  # 0 and 1 belong to add-on boards' identity chips

USUAL_PORT = 8642
_HOST_AND_PORT = re.compile(r"(?:(\[[0-9a-fA-F:]+\]|[\w.-]*):)?([0-9]{1,5})", re.ASCII)


class ListenAddress(NamedTuple):
    """The host and port on which phones are served."""

    host: str = ""  # empty: every network of this computer
    port: int | None = None  # None: the usual one, or else any; 0: any


def parse_listen_address(text: str) -> ListenAddress:
    """Parses HOST:PORT, or PORT alone. Raises ValueError."""
    found = _HOST_AND_PORT.fullmatch(text.strip())
    if not found or int(found[2]) > 0xFFFF:
        shown = unless_secret(repr(text))
        raise ValueError(f"{shown} is not HOST:PORT, like 0.0.0.0:{USUAL_PORT}; port 0 takes any free one")
    return ListenAddress((found[1] or "").strip("[]"), int(found[2]))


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
    phones: ListenAddress | None = None  # None: only when the menu turns them on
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
    def where(text: str) -> ListenAddress:
        try:
            return parse_listen_address(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from error

    parser.add_argument(
        "--phones", type=where, nargs="?", const=ListenAddress(), metavar="HOST:PORT", help=meaning
    )


def load_settings(path: Path | None = None) -> Settings:
    """Reads `path`, or else the user's own settings file, which need not exist."""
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
    """Makes a reader that takes `word` for None, since TOML has no null."""
    return lambda field: None if isinstance(field.value, str) and fold(field.value) == word else read(field)


def _one_of(*numbers: int) -> Callable[[Field], int]:
    def read(field: Field) -> int:
        if (number := field.whole()) not in numbers:
            raise field.error(f"{number} is not one of {', '.join(map(str, numbers))}")
        return number

    return read


def _pin(field: Field) -> int:
    spelled = isinstance(field.value, str) and fold(field.value).removeprefix("gpio")
    pin = (field.with_value(spelled) if spelled and spelled.isdigit() else field).whole()
    if not LOWEST_PIN <= pin <= HIGHEST_PIN:
        raise field.error(
            f"there is no usable GPIO {pin}; give a GPIO number from {LOWEST_PIN} to {HIGHEST_PIN}, "
            "not the pin's place on the header"
        )
    return pin


def _path(field: Field) -> Path:
    path = field.path().absolute()
    return Path(os.path.expanduser(str(field.value))) if str(field.value).startswith("~/") else path


def _camera(field: Field) -> str:
    path, text = _path(field), field.text(longest=1000)
    if fold(text) in CAMERA_WORDS:
        return fold(text)
    if is_stream(text) or (may_hold_password(text) and not os.path.exists(path)):
        return text
    # A bare word that names no file is more likely a slip than a recording that has gone.
    if not re.search(r"[/\\]|\.\w", text) and not os.path.exists(path):
        raise field.error(f"unknown camera {text!r}{suggestion(text, CAMERA_WORDS)}")
    return str(path)


def _phones(field: Field) -> ListenAddress | None:
    if not re.search(r":|\d\d", str(field.value)):
        return ListenAddress() if field.flag() else None
    try:
        return parse_listen_address(str(field.value))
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
