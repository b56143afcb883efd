"""Reads a typed file as text, however an editor or a spreadsheet saved it."""

import math
from pathlib import Path

from table_assistant.core.errors import InputError

MAX_KILOBYTES = 256
ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp949", "cp1252"]
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class WorkbookError(InputError):
    """A spreadsheet or another packed document was given where text is needed."""

    def __init__(self, path: Path, advice: str = "this file must be plain text, in TOML or JSON") -> None:
        super().__init__(f"{path}: this is a spreadsheet or another packed document; {advice}")


def read_text(path: Path, max_kilobytes: int = MAX_KILOBYTES) -> str:
    """Reads a file as text, with no byte order mark and with LF at the end of each line."""
    text = _decode(path, _read(path, max_kilobytes)).lstrip("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def _read(path: Path, max_kilobytes: int) -> bytes:
    is_workbook = path.suffix.lower() in _WORKBOOK_SUFFIXES
    try:
        with path.open("rb") as file:
            content = file.read((max_kilobytes << 10) + 1)
    except OSError as error:
        if is_workbook and path.is_dir():  # as Numbers can save one
            raise WorkbookError(path) from error
        raise InputError(f"{path}: cannot be read: {error.strerror}") from error
    if is_workbook or content.startswith(_WORKBOOK_STARTS):
        raise WorkbookError(path)
    if len(content) > max_kilobytes << 10:
        raise InputError(f"{path}: larger than the limit of {max_kilobytes} KB for this kind of file")
    return content


def _decode(path: Path, content: bytes) -> str:
    import charset_normalizer  # slow to import, and a first start has no file to read

    # A sheet is names and figures in no language, and an unusual name such as ★Max★ is no reason to
    # refuse it, or to doubt UTF-8.
    matches = charset_normalizer.from_bytes(
        content,
        cp_isolation=ENCODINGS,
        threshold=math.inf,
        language_threshold=math.inf,
        preemptive_behaviour=False,
    )
    match = min(matches, key=lambda one: "utf_8" not in one.could_be_from_charset, default=None)
    if match is None or "\0" in str(match):
        raise InputError(f"{path}: not text in an encoding that can be told; save the file as UTF-8")
    return str(match)
