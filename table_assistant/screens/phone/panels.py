"""A seat's page as panels of plain data, and what each control on them says to the game."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any

from table_assistant.core.language import _, translated
from table_assistant.core.money import parse_money
from table_assistant.rules.events import Event
from table_assistant.screens.screen import Tone


class Refused(Exception):
    """Turns down a phone's request, with a text for the player. `status` is HTTP's."""

    def __init__(self, text: str, status: int = 409, detail: str = "") -> None:
        super().__init__(text)
        self.status, self.detail = status, detail

    def told(self, language: str) -> str:
        """The text, and in English its detail too, which has no translation."""
        text = translated(self.args[0], language)
        return f"{text} ({self.detail})" if self.detail and language == "en" else str(text)


class ControlKind(StrEnum):
    CHOICE = auto()  # of one of its options
    COUNT = auto()  # with a minus and a plus
    MONEY = auto()  # typed
    TEXT = auto()
    BUTTON = auto()  # with a value, it shows as pressed
    PHOTO = auto()  # of cards, for the part of the count that its value names
    FACT = auto()  # only shown


@dataclass(frozen=True)
class Option:
    value: str
    label: str
    art: str = ""  # a drawing, such as "company/epic" or "card/fee/2"


@dataclass(frozen=True)
class Control:
    kind: ControlKind
    key: str
    label: str
    value: str = ""
    most: int = 0
    art: str = ""
    options: tuple[Option, ...] = ()


@dataclass(frozen=True)
class Panel:
    key: str
    title: str
    lines: tuple[str, ...] = ()
    controls: tuple[Control, ...] = ()
    tone: Tone = Tone.PLAIN  # WARN: it waits for the player
    is_folded: bool = False  # only its title shows until it is touched


Effect = Callable[[Any], Sequence[Event]]


@dataclass
class Form:
    """Makes controls, and keeps what each one says. A value that its control does not offer is refused."""

    effects: dict[str, Callable[[str], Sequence[Event]]] = field(default_factory=dict)

    def choice(self, key: str, label: str, value: str, options: Iterable[Option], say: Effect) -> Control:
        control = Control(ControlKind.CHOICE, key, label, value, options=tuple(options))
        self.effects[key] = lambda given: (
            say(given) if any(one.value == given for one in control.options) else ()
        )
        return control

    def count(self, key: str, label: str, value: int, most: int, say: Effect, art: str = "") -> Control:
        def counted(given: str) -> Sequence[Event]:
            if not (given.isascii() and given.isdecimal() and int(given) <= max(most, value)):
                raise Refused(_("Give a whole number from 0 to {most}.").format(most=max(most, value)))
            return say(int(given))

        self.effects[key] = counted
        return Control(ControlKind.COUNT, key, label, str(value), most, art)

    def money(self, key: str, label: str, value: int, most: int, say: Effect) -> Control:
        def typed(given: str) -> Sequence[Event]:
            with suppress(ValueError):
                if 0 <= (dollars := parse_money(given.strip() or "0")) <= most:
                    return say(dollars)
            raise Refused(_("Give whole thousands, such as 41 or 41,000, up to {most}.").format(most=most))

        self.effects[key] = typed
        return Control(ControlKind.MONEY, key, label, str(value), most)

    def text(self, key: str, label: str, value: str, longest: int, say: Effect) -> Control:
        self.effects[key] = say
        return Control(ControlKind.TEXT, key, label, value, longest)

    def button(self, key: str, label: str, *said: Event, is_pressed: bool = False) -> Control:
        """A button stays on its page once pressed, so that nothing slides under a second tap."""
        self.effects[key] = lambda _given: () if is_pressed else said
        return Control(ControlKind.BUTTON, key, label, "pressed" * is_pressed)


def fact(label: str, value: str, art: str = "") -> Control:
    return Control(ControlKind.FACT, "", label, value, art=art)
