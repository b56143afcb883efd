"""The language of the screens, through gettext catalogues."""

import gettext
import os
from pathlib import Path

LANGUAGES = {"en": "English", "ko": "한국어"}
CATALOGUES = Path(__file__).parents[1] / "locale"

_code = "en"
_catalogue = gettext.NullTranslations()


def use_language(code: str) -> None:
    global _code, _catalogue
    _code = code
    _catalogue = gettext.translation("table_assistant", CATALOGUES, [code], fallback=True)


def current_language() -> str:
    return _code


def locale_language() -> str:
    """The first language that the environment asks for and that we speak, or English."""
    variables = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    wanted = next((os.environ[name] for name in variables if os.environ.get(name)), "")
    return next((code[:2] for code in wanted.split(":") if code[:2] in LANGUAGES), "en")


def _(message: str) -> str:
    # gettext answers an empty message with the catalogue's header.
    return _catalogue.gettext(message) if message else ""


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue.ngettext(one, many, count)


def N_(message: str) -> str:
    """Marks a message for the catalogue where it is translated later, by `_`."""
    return message
