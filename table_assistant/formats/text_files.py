"""Reads a typed file as text, however an editor or a spreadsheet saved it."""

import codecs
import re
from contextlib import suppress
from pathlib import Path

from table_assistant.core.errors import InputError

MAX_KILOBYTES = 256

# UTF-32's marks begin like UTF-16's, so they are tried first.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_APART_FROM_LATIN = re.compile(r"(?<![A-Za-z])[^\x00-\x7f](?![A-Za-z])")
_COMMON_HANGUL = re.compile(rb"[\xb0-\xc8][\xa1-\xfe]")
_NOT_WESTERN = re.compile(r"[^\x00-\x7f\s]{3}|[\x00-\x08]")


class Workbook(InputError):
    def __init__(self, path: Path, advice: str = "this file must be plain text, in TOML or JSON") -> None:
        super().__init__(f"{path}: this is a spreadsheet or another packed document; {advice}")


def read_text(path: Path, max_kilobytes: int = MAX_KILOBYTES) -> str:
    """With no byte order mark, and with LF at the end of each line."""
    text = _decode(path, _read(path, max_kilobytes)).lstrip("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def _read(path: Path, max_kilobytes: int) -> bytes:
    is_workbook = path.suffix.lower() in _WORKBOOK_SUFFIXES
    try:
        with path.open("rb") as file:
            content = file.read((max_kilobytes << 10) + 1)
    except OSError as error:
        if is_workbook and path.is_dir():  # as Numbers can save one
            raise Workbook(path) from error
        raise InputError(f"{path}: cannot be read: {error.strerror}") from error
    if is_workbook or content.startswith(_WORKBOOK_STARTS):
        raise Workbook(path)
    if len(content) > max_kilobytes << 10:
        raise InputError(f"{path}: larger than the limit of {max_kilobytes} KB for this kind of file")
    return content


def _decode(path: Path, content: bytes) -> str:
    encoding = next((name for mark, name in _BYTE_ORDER_MARKS if content.startswith(mark)), "utf-8")
    if encoding == "utf-8" and 0 in content[:2]:
        encoding = "utf-16-be" if content[0] == 0 else "utf-16-le"
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding == "utf-8" and (text := _from_code_page(content)):
            return text
        line = content[: error.start].count(b"\n") + 1
        raise InputError(f"{path}: line {line}: not UTF-8 or UTF-16 text; save the file as UTF-8") from error


def _from_code_page(content: bytes) -> str | None:
    """What Korean and Western Windows call ANSI. Accents may decode as Korean too, but inside Latin words."""
    with suppress(UnicodeDecodeError):
        korean = content.decode("cp949")
        has_hangul = any(_COMMON_HANGUL.fullmatch(letter.encode("cp949")) for letter in set(korean))
        if has_hangul or _APART_FROM_LATIN.search(korean):
            return korean
    with suppress(UnicodeDecodeError):
        western = content.decode("cp1252")
        return None if _NOT_WESTERN.search(western) else western
    return None
