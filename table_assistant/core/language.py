"""Texts that are translated only as they are drawn, so that one screen can be shown in several languages."""

import gettext
import os
from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeVar, cast

LANGUAGES = {"en": "English", "ko": "한국어"}
CATALOGUES = Path(__file__).parents[1] / "locale"

T = TypeVar("T")


class Text(str):
    """Reads as its English wording, and keeps the template and fields that `translated` needs.

    An f-string or `str.join` keeps only the English: use `format` and `joined`.
    """

    template: str
    plural: tuple[str, int] | None  # the template for many, and how many there are
    fields: Mapping[str, str | int]

    @classmethod
    def of(
        cls, template: str, plural: tuple[str, int] | None = None, fields: Mapping[str, object] | None = None
    ) -> "Text":
        kept = {
            key: item if isinstance(item, str | int) else str(item) for key, item in (fields or {}).items()
        }
        english = plural[0] if plural and plural[1] != 1 else template
        text = cls(english.format(**kept) if kept else english)
        text.template, text.plural, text.fields = template, plural, kept
        return text

    def format(self, **fields: object) -> "Text":  # type: ignore[override]
        return Text.of(self.template, self.plural, fields)


_plain_text = lru_cache(4096)(Text.of)  # a page asks for hundreds, and the same ones at every press


def _(message: str) -> str:
    return message if isinstance(message, Text) else _plain_text(message)


def ngettext(one: str, many: str, count: int) -> str:
    return Text.of(one, (many, count))


def N_(message: str) -> str:
    """Marks a message for the catalogue where it becomes a `Text` later, by `_`."""
    return message


def joined(separator: str, parts: Iterable[str]) -> str:
    named = {f"part{index}": part for index, part in enumerate(parts)}
    return Text.of(separator.join(f"{{{name}}}" for name in named), None, named)


def translated(value: T, language: str, names: Mapping[str, str] | None = None) -> T:
    """A text, or a tuple or dataclass with all its texts, as plain strings in this language.

    A plain string that is among `names` is replaced too.
    """
    if isinstance(value, Text):
        return cast(T, _translate(value, language, names))
    if isinstance(value, str):
        return cast(T, names.get(value, value)) if names else value
    if isinstance(value, tuple):
        return cast(T, tuple(translated(item, language, names) for item in value))
    if is_dataclass(value) and not isinstance(value, type):
        parts: dict[str, Any] = {part.name: getattr(value, part.name) for part in fields(value)}
        return replace(value, **{name: translated(part, language, names) for name, part in parts.items()})
    return value


def _translate(text: Text, language: str, names: Mapping[str, str] | None) -> str:
    catalogue = _catalogue(language)
    if text.plural:
        template = catalogue.ngettext(text.template, *text.plural)
    else:  # gettext answers an empty message with the catalogue's header
        template = catalogue.gettext(text.template) if text.template else ""
    parts = {name: translated(part, language, names) for name, part in text.fields.items()}
    return template.format(**parts) if parts else template


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation("table_assistant", CATALOGUES, [language], fallback=True)


def locale_language() -> str:
    """The first language that the environment asks for and that we speak, or English."""
    variables = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    wanted = next((os.environ[name] for name in variables if os.environ.get(name)), "")
    return next((code[:2] for code in wanted.split(":") if code[:2] in LANGUAGES), "en")
