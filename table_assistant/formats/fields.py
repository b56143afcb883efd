"""Checks and converts the values of a typed file, with errors that name the file, the place and the cause."""

import difflib
import math
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from table_assistant.core.errors import InputError
from table_assistant.core.money import parse_money
from table_assistant.core.names import COMPANY_NAMES
from table_assistant.formats.addresses import unless_secret
from table_assistant.formats.documents import BACKSLASH_ADVICE, KeyValues, parse_file
from table_assistant.formats.text_files import MAX_KILOBYTES

Key = TypeVar("Key")

MAX_NUMBER = 1_000_000
MAX_TEXT = 200
_NUMBER = re.compile(r"([+-]?)\$?([+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?)", re.IGNORECASE)
_FLAGS = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}
_KOREAN_COMPANIES = {
    "cosmic": ("코스믹", "코즈믹"),
    "bottomline": ("바텀라인", "보텀라인", "버텀라인"),
    "leading": ("리딩",),
    "american": ("아메리칸", "어메리칸"),
    "stanford": ("스탠포드", "스탠퍼드", "스텐포드", "스탠퍼트", "스탠포트"),
    "epic": ("에픽",),
}
COMPANY_SPELLINGS = {
    spelling: company
    for company, full in COMPANY_NAMES.items()
    for spelling in (company, full, *_KOREAN_COMPANIES[company])
}
LIKENESS = 0.6  # under this, a known name is no suggestion
FEW = 5  # names, which are then all listed


def read_fields(
    path: Path,
    known: Collection[str],
    required: Collection[str] = (),
    *,
    newest_format: int = 1,
    max_kilobytes: int = MAX_KILOBYTES,
) -> dict[str, "Field"]:
    """Reads a JSON or TOML file, and returns its top-level values by key. `format` is checked here."""
    return top_fields(Field(parse_file(path, max_kilobytes), str(path)), known, required, newest_format)


def top_fields(
    root: "Field", known: Collection[str], required: Collection[str], newest_format: int
) -> dict[str, "Field"]:
    """Like `read_fields`, for a document that is already parsed."""
    check_format(root, newest_format)
    fields = root.record([*known, "format"], required)
    fields.pop("format", None)
    return fields


def check_format(root: "Field", newest_format: int) -> None:
    """Refuses a file of a later format. Call it first, since such a file may have unknown keys."""
    for key, field in root.entries():
        if fold(key) == "format" and field.value is not None and field.whole(1) > newest_format:
            raise root.error(
                f"format {field.whole()} is later than format {newest_format}, the newest that this "
                "version reads; update Table Assistant"
            )


def fold(name: str) -> str:
    """Drops a name's letter case, spaces, hyphens and underscores, so that spellings compare equal."""
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", name).casefold())


def suggestion(name: str, known: Iterable[str]) -> str:
    """Suggests the nearest known name, as the end of a message about an unknown one."""

    def letters(text: str) -> str:
        return unicodedata.normalize("NFD", fold(text))  # so that Hangul is compared letter by letter

    by_letters, wanted = {letters(option): option for option in known}, letters(name)[:MAX_TEXT]
    nearest = difflib.get_close_matches(wanted, by_letters, n=1, cutoff=LIKENESS)
    nearest += [option for option in by_letters if len(wanted) > 2 and (wanted in option or option in wanted)]
    if nearest:
        return f"; the nearest known one is {by_letters[nearest[0]]!r}"
    return f"; it can be {', '.join(map(repr, by_letters.values()))}" if 0 < len(by_letters) <= FEW else ""


def company_named(name: str) -> str | None:
    """Finds the company that `name` means. A Korean name goes by its first word."""
    name = fold(name)
    for spelling, company in COMPANY_SPELLINGS.items():
        if name == fold(spelling) or (not spelling.isascii() and name.startswith(spelling)):
            return company
    return None


@dataclass(frozen=True)
class Field:
    """One value of a typed file, and where it stands. Its readers raise InputError for a bad value."""

    value: object
    file: str
    place: str = ""

    def error(self, cause: str) -> InputError:
        return InputError(": ".join(part for part in (self.file, self.place, cause) if part))

    def with_value(self, value: object) -> "Field":
        """Returns another value at the same place, such as a part of this one."""
        return Field(value, self.file, self.place)

    @property
    def is_table(self) -> bool:
        return isinstance(self.value, dict | KeyValues)

    @property
    def is_list(self) -> bool:
        return isinstance(self.value, list) and not self.is_table

    def entries(self) -> list[tuple[str, "Field"]]:
        if not isinstance(self.value, dict | KeyValues):
            raise self._expected("keys with values")
        entries = self.value.items() if isinstance(self.value, dict) else self.value
        prefix = f"{self.place}." if self.place else ""
        return [(key, self._part(value, prefix + _shown_key(key))) for key, value in entries]

    def table(self, read_key: Callable[["Field"], Key]) -> dict[Key, "Field"]:
        """Reads a table whose keys `read_key` converts. A null value counts as left out."""
        fields: dict[Key, Field] = {}
        for spelling, field in self.entries():
            key = read_key(field.with_value(spelling))
            if key in fields:
                raise field.error(f"{key!r} is given twice")
            fields[key] = field
        return {key: field for key, field in fields.items() if field.value is not None}

    def record(self, known: Collection[str], required: Collection[str] = ()) -> dict[str, "Field"]:
        """Reads a table whose keys must be among `known`, in any spelling."""
        fields = self.table(lambda key: key.choice(tuple(known), "key"))
        for key in required:
            if key not in fields:
                raise self.error(f"the key {key!r} is missing")
        return fields

    def items(self, least: int = 0, most: int = MAX_NUMBER) -> list["Field"]:
        """Reads a list. In messages its items count from 1."""
        if not isinstance(self.value, list) or self.is_table:
            raise self._expected("a list in [ ]")
        if not least <= len(self.value) <= most:
            bound = f"at least {least}" if len(self.value) < least else f"at most {most}"
            raise self.error(f"must list {least if least == most else bound}, and lists {len(self.value)}")
        return [self._part(item, f"{self.place}[{n}]") for n, item in enumerate(self.value, 1)]

    def number(self, low: float = -MAX_NUMBER, high: float = MAX_NUMBER) -> float:
        value = self.value
        if isinstance(value, str):
            spelled = unicodedata.normalize("NFKC", value).strip().replace("−", "-")
            spelled = re.sub(r",0{1,2}$", "", spelled)  # a whole number with a decimal comma
            if (match := _NUMBER.fullmatch(spelled)) and not (match[1] and match[2][0] in "+-"):
                value = float(match[1] + match[2])
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise self._expected("a number")
        if isinstance(value, float) and math.isnan(value):
            raise self._expected("a number")
        if value < low:
            raise self.error(
                f"{self._shown()} is {'negative' if low == 0 else 'too low'}; the least is {low}"
            )
        if value > high:
            raise self.error(f"{self._shown()} is too high; the most is {high}")
        return float(value)

    def whole(self, low: int = -MAX_NUMBER, high: int = MAX_NUMBER) -> int:
        number = self.number(low, high)
        if not number.is_integer():
            raise self._expected("a whole number")
        return int(number)

    def money(self, low: int = -MAX_NUMBER) -> int:
        """Reads money in the game's thousands: 12, $12, 12k, $12,000 and 12000 are one amount."""
        is_typed = isinstance(self.value, str) and not _NUMBER.fullmatch(self.value.strip())
        try:
            thousands = parse_money(str(self.value if is_typed else self.whole()))
        except ValueError as error:
            raise self._expected("a whole number of thousands, such as 12 or $12,000") from error
        return self.with_value(thousands).whole(low)

    def flag(self) -> bool:
        if isinstance(self.value, str) and fold(self.value) in _FLAGS:
            return _FLAGS[fold(self.value)]
        if self.value in (0, 1):
            return bool(self.value)
        raise self._expected("true or false")

    def text(self, longest: int = MAX_TEXT) -> str:
        """Reads text, trimmed to one line, with Hangul and accents composed."""
        if type(self.value) is int and abs(self.value) <= MAX_NUMBER:
            return str(self.value)
        if not isinstance(self.value, str):
            raise self._expected("text in quotes")
        text = " ".join(unicodedata.normalize("NFC", self.value).split())
        if not text:
            raise self.error("is empty")
        if len(text) > longest:
            raise self.error(f"is longer than the limit of {longest} characters")
        if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
            raise self.error(f"{self._shown()} holds a character that is not text")
        return text

    def path(self) -> Path:
        """Reads a path, relative to the folder of the file that names it."""
        if isinstance(self.value, str) and re.search(r"[\x08-\r]", self.value):
            raise self.error(f"{self._shown()} holds a tab, line break or the like: {BACKSLASH_ADVICE}")
        self.text(longest=1000)
        return Path(self.file).parent / str(self.value)

    def choice(self, options: Collection[str], what: str = "value") -> str:
        """Reads one of `options`, in any spelling. A mapping gives what each option stands for."""
        text = self.text()
        for option in options:
            if fold(option) == fold(text):
                return str(options[option]) if isinstance(options, Mapping) else option
        raise self.error(f"unknown {what} {unless_secret(repr(text))}{suggestion(text, options)}")

    def company(self) -> str:
        return company_named(self.text()) or self.choice(COMPANY_SPELLINGS, "company")

    def forecast(self) -> str:
        """Reads a move such as "+4" or "-2", or a dividend such as "$$"."""
        spelled = self.value.strip() if isinstance(self.value, str) else f"{self.whole(-99, 99):+d}"
        if re.fullmatch(r"\${1,9}", spelled):
            return spelled
        if not re.fullmatch(r"[-+−]?[0-9]{1,2}(\.0+)?", spelled):
            raise self.error(f"unknown forecast {spelled[:40]!r}; write it like +4, -2 or $$")
        steps = self.with_value(spelled).whole()
        return f"{steps:+d}" if steps else "0"

    def _part(self, value: object, place: str) -> "Field":
        """Wraps an item of this value. A cell of a CSV sheet is a Field already, with its own place."""
        return value if isinstance(value, Field) else Field(value, self.file, place)

    def _expected(self, kind: str) -> InputError:
        return self.error(f"expected {kind}, found {self._shown()}")

    def _shown(self) -> str:
        if self.is_table or self.is_list:
            return "keys with values" if self.is_table else "a list"
        if self.value is None or isinstance(self.value, bool):
            return {None: "null", True: "true", False: "false"}[self.value]
        if isinstance(self.value, int) and self.value.bit_length() > 64:
            return "a number of over 19 digits"
        return _shortened(repr(self.value) if isinstance(self.value, str) else str(self.value))


def _shown_key(key: str) -> str:
    return _shortened(key if key.isprintable() and key.strip() else repr(key))


def _shortened(text: str) -> str:
    text = unless_secret(text)
    return text if len(text) <= 60 else text[:57] + "..."
