"""Turns a JSON or TOML file, as any editor saves it, into plain values. `fields` gives them meaning."""

import codecs
import json
import re
import tomllib
from pathlib import Path

from table_assistant.core.errors import InputError

MAX_KILOBYTES = 256
MAX_NESTING = 16

# UTF-32's marks begin like UTF-16's, so they are tried first.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Each also ends at the end of the file, so that an unclosed quote is scanned only once.
_STRINGS_AND_COMMENTS = re.compile(
    r'"""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)|\'\'\'.*?(?:\'{3,5}|\Z)|"(?:\\.|[^"\\\n])*+"?|\'[^\'\n]*\'?|#[^\n]*',
    re.DOTALL,
)
_LOOSE_SPELLINGS = re.compile(
    rf"{_STRINGS_AND_COMMENTS.pattern}|(?P<space>[\u00a0\u3000])|(?P<flag>\b(?i:true|false)\b)", re.DOTALL
)
_HANGUL_OR_ASCII = re.compile(r"[\x00-\x7f가-힣]*")


class Pairs(list[tuple[str, object]]):
    """A JSON object's keys and values in order, with the repeats that a dict would hide."""


def parse_file(path: Path, max_kilobytes: int = MAX_KILOBYTES) -> object:
    text = _decode(path, _read(path, max_kilobytes)).lstrip("\ufeff")
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    _check_nesting(path, text)
    text = _LOOSE_SPELLINGS.sub(_tidied, text)
    suffix = path.suffix.lower()
    is_json = suffix == ".json" or (suffix != ".toml" and text.lstrip().startswith("{"))
    try:
        return _parse_json(path, text) if is_json else _parse_toml(path, text)
    except ValueError as error:  # Python's own limit on digits
        raise InputError(f"{path}: holds a number with thousands of digits") from error


def _read(path: Path, max_kilobytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read((max_kilobytes << 10) + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from error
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
        # What Korean Windows calls ANSI. Western accents do not come out of it as Hangul alone.
        korean = content.decode("euc_kr", errors="replace")
        if encoding == "utf-8" and _HANGUL_OR_ASCII.fullmatch(korean):
            return korean
        line = content[: error.start].count(b"\n") + 1
        raise InputError(f"{path}: line {line}: not UTF-8 or UTF-16 text; save the file as UTF-8") from error


def _check_nesting(path: Path, text: str) -> None:
    """Both parsers recurse on brackets, and TOML's slows down badly on long dotted keys."""
    bare = _STRINGS_AND_COMMENTS.sub(lambda match: "\n" * match[0].count("\n"), text)
    depth = dots = 0
    for match in re.finditer(r"[][{}.,=\n]", bare):
        depth += (match[0] in "[{") - (match[0] in "]}")
        dots = dots + 1 if match[0] == "." else 0
        if max(depth, dots) > MAX_NESTING:
            line = bare.count("\n", 0, match.start()) + 1
            raise InputError(f"{path}: line {line}: nested deeper than the limit of {MAX_NESTING} levels")


def _tidied(match: re.Match[str]) -> str:
    """Outside strings, a pasted no-break space is a space, and True is true."""
    if match["space"]:
        return " "
    return match[0].lower() if match["flag"] else match[0]


def _parse_json(path: Path, text: str) -> object:
    if not text.strip():
        raise InputError(f"{path}: the file is empty")
    try:
        return json.loads(text, object_pairs_hook=Pairs)
    except json.JSONDecodeError as error:
        cause = _json_slip(text, error.pos) or error.msg.removesuffix(" at").removesuffix(" starting")
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{path}: {place}: not valid JSON: {cause}") from error


def _json_slip(text: str, position: int) -> str:
    here = text[position : position + 1]
    if not here:
        return "the file ends too soon"
    if here in "]}" and text[:position].rstrip().endswith(","):
        return "remove the comma after the last item"
    if here in "'“”‘’":
        return 'use straight double quotes (")'
    if here in "/#":
        return "JSON has no comments; remove this one, or write the file as TOML"
    return ""


def _parse_toml(path: Path, text: str) -> object:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause, _, where = str(error).rpartition(" (at ")
        lines = text.split("\n")
        number = int(match[1]) if (match := re.match(r"line (\d+)", where)) else len(lines)
        line = lines[number - 1].strip()
        if cause.startswith("Cannot overwrite"):
            cause = "this key is given twice"
        elif (
            cause.startswith(("Invalid initial character for a key", "Expected '='"))
            or not line.partition("=")[0].isascii()
        ):
            cause += ' (a key with spaces or letters beyond A to Z needs "quotes")'
        raise InputError(f"{path}: line {number}: not valid TOML: {cause}: {line[:80]!r}") from error
