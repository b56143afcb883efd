"""On-screen keypads for one number or name, worked by the four buttons, touch or a keyboard."""

import unicodedata
from collections.abc import Callable
from dataclasses import replace
from string import ascii_uppercase

from table_assistant.core.inputs import RUB_OUT, Press, Tap
from table_assistant.core.language import _
from table_assistant.screens import hangul
from table_assistant.screens.pages import Action, Page
from table_assistant.screens.screen import Entry, Screen
from table_assistant.screens.stack import PageStack

DIGITS = "1234567890"
MOST_DIGITS = 4
LONGEST_NAME = 12
LONGEST_NOTE = 60
LATIN_KEYS = ascii_uppercase + " " + DIGITS
HANGUL_KEYS = hangul.KEYS + " "


def refusal_of(character: str, can_draw: Callable[[str], bool]) -> str:
    """Says why the table's screen cannot show a character; empty if it can."""
    if unicodedata.bidirectional(character) in ("R", "AL"):
        text = _("Right-to-left writing cannot be drawn: {character}. Please use other letters.")
    # SDL's fonts stop at the basic plane on the oldest pygame that we support.
    elif ord(character) > 0xFFFF or not character.isprintable() or not can_draw(character):
        text = _("This sign cannot be drawn: {character}. Please use letters.")
    else:
        return ""
    return text.format(character=unicodedata.name(character, "?").title())


class Keypad(Page):
    """A field of text over keys. UP and DOWN step through them, NEXT takes one, BACK rubs out or leaves."""

    characters = ""
    longest = 0

    def __init__(self, stack: PageStack, screen: Screen, text: str = "") -> None:
        self.stack: PageStack = stack
        self._screen, self.text, self.cursor = screen, text, 0

    def accept(self) -> None:
        raise NotImplementedError

    def shown(self) -> str:
        return self.text

    def allows(self, character: str) -> bool:
        return character in self.characters

    def keys(self) -> tuple[str, ...]:
        return (_("OK"), *(_("Space") if key == " " else key for key in self.characters))

    def describe(self) -> Screen:
        return replace(self._screen, figure=Entry(self.shown(), self.keys(), self.cursor))

    def actions(self) -> dict[Press, Action]:
        rub_out = Action(_("Rub out"), lambda: self.write(RUB_OUT))
        return {
            Press.NEXT: Action(self.keys()[self.cursor], self.take_key),
            Press.BACK: rub_out if self.text else Action(_("Back"), self.go_back),
            Press.UP: Action(_("Key before"), lambda: self.step(-1)),
            Press.DOWN: Action(_("Key after"), lambda: self.step(1)),
        }

    def step(self, step: int) -> None:
        self.cursor = (self.cursor + step) % len(self.keys())

    def take_key(self) -> None:
        if self.cursor == 0:
            self.stack.hand_over(self, self.accept)
        else:
            self.take_character(self.characters[self.cursor - 1])

    def take_character(self, key: str) -> None:
        self.write(key if self.text[-1:] in ("", " ") else key.lower())

    def tap(self, tap: Tap) -> None:
        if 0 <= tap.index < len(self.keys()):
            self.cursor = tap.index
            self.take_key()

    def type(self, text: str) -> None:
        self.write(text)
        self.cursor = 0  # so that Enter accepts

    def write(self, text: str) -> None:
        for character in unicodedata.normalize("NFC", text):
            if character == RUB_OUT:
                self.text = self.text[:-1]
            elif self.allows(character) and len(self.text) < self.longest:
                self.text += character


class NumberPad(Keypad):
    """A keypad for dollars. With nothing typed, OK keeps `value`, or without one asks for a number."""

    characters = DIGITS
    longest = MOST_DIGITS

    def __init__(
        self, stack: PageStack, screen: Screen, then: Callable[[int], object], value: int | None = None
    ):
        super().__init__(stack, screen)
        self.then, self.value = then, value

    def shown(self) -> str:
        return "$" + (self.text or ("" if self.value is None else str(self.value)))

    def type(self, text: str) -> None:
        if text.startswith(RUB_OUT) and not self.text and self.value is not None:
            self.text, self.value = str(self.value), None
        super().type(text)

    def accept(self) -> None:
        if self.text:
            self.then(int(self.text))
        elif self.value is not None:
            self.then(self.value)
        else:
            self.stack.open(self)
            self.stack.tell(_("Enter a number first."))


class TextPad(Keypad):
    """A keypad for a name or a note. In Korean its last key changes between Hangul and Latin letters."""

    def __init__(
        self,
        stack: PageStack,
        screen: Screen,
        then: Callable[[str], object],
        text: str = "",
        longest: int = LONGEST_NAME,
    ) -> None:
        super().__init__(stack, screen, text)
        self.then, self.longest = then, longest
        self._refusal = ""  # of the last character that could not be drawn
        self._switches = stack.language == "ko"
        self.characters = HANGUL_KEYS if self._switches else LATIN_KEYS

    def keys(self) -> tuple[str, ...]:
        switch = "ABC" if self.characters == HANGUL_KEYS else "한글"
        return (*super().keys(), switch) if self._switches else super().keys()

    def take_key(self) -> None:
        if self.cursor <= len(self.characters):
            super().take_key()
            return
        self.characters = LATIN_KEYS if self.characters == HANGUL_KEYS else HANGUL_KEYS
        self.cursor = len(self.keys()) - 1

    def take_character(self, key: str) -> None:
        if key not in hangul.KEYS:
            super().take_character(key)
        elif len(longer := hangul.add_letter(self.text, key)) <= self.longest:
            self.text = longer

    def allows(self, character: str) -> bool:
        if not character.isprintable():
            return False
        if refusal := refusal_of(character, self.stack.can_draw):
            self._refusal = refusal
            self.stack.tell(refusal)
        return not refusal

    def accept(self) -> None:
        if self._refusal and not self.text.strip():
            self.stack.open(self)
            self.stack.tell(self._refusal)
        else:
            self.then(" ".join(self.text.split()))
