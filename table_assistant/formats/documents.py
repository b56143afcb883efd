"""Turns a JSON or TOML file, as people type it, into plain values. `fields` gives them meaning."""

import json
import re
import tomllib
from pathlib import Path

from table_assistant.core.errors import InputError
from table_assistant.formats.addresses import unless_secret
from table_assistant.formats.text_files import MAX_KILOBYTES, read_text

MAX_NESTING = 16
BACKSLASH_ADVICE = "in double quotes a backslash starts an escape, so write / between folders, not \\"

# Groups are atomic and not possessive, since Bookworm's Python 3.11.2 matches too much with the latter.
# Each also ends at the end of the file, so that an unclosed quote is scanned only once.
_STRINGS_AND_COMMENTS = re.compile(
    r'"""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)|\'\'\'.*?(?:\'{3,5}|\Z)'
    r'|"(?>(?:\\.|[^"\\\n])*)"?|\'[^\'\n]*\'?|#[^\n]*',
    re.DOTALL,
)
_UNQUOTED_MONEY = (
    r"(?<=[=:])[ \t]*-?"
    r"(?:\$-?[0-9]++(?>(?:,[0-9]{3})*)(?:\.[0-9]++)?[kK]?|[0-9]++(?:[kK]|,[0-9]{3}))(?![\w.])"
)
_LOOSE_SPELLINGS = re.compile(
    rf"{_STRINGS_AND_COMMENTS.pattern}|(?P<space>[\u00a0\u3000])|(?P<flag>\b(?i:true|false)\b)"
    rf"|(?P<text>{_UNQUOTED_MONEY}|\b[가-힣]++(?=[ \t]*=))",
    re.DOTALL,
)


class KeyValues(list[tuple[str, object]]):
    """A JSON object's keys and values in order, with the repeats that a dict would hide."""


def parse_file(path: Path, max_kilobytes: int = MAX_KILOBYTES) -> object:
    return parse_document(path, read_text(path, max_kilobytes))


def parse_document(path: Path, text: str) -> object:
    """Parses JSON or TOML, as the file's name or else its first character says."""
    _check_nesting(path, text)
    text = _LOOSE_SPELLINGS.sub(_strict_spelling, text)
    suffix = path.suffix.lower()
    is_json = suffix == ".json" or (suffix != ".toml" and text.lstrip().startswith("{"))
    try:
        return _parse_json(path, text) if is_json else _parse_toml(path, text)
    except ValueError as error:  # Python's own limit on digits
        raise InputError(f"{path}: holds a number with thousands of digits") from error


def _check_nesting(path: Path, text: str) -> None:
    """Refuses deep nesting: both parsers recurse on brackets, and TOML's is slow on long dotted keys."""
    bare = _STRINGS_AND_COMMENTS.sub(lambda match: "\n" * match[0].count("\n"), text)
    depth = dots = 0
    for match in re.finditer(r"[][{}.,=\n]", bare):
        depth += (match[0] in "[{") - (match[0] in "]}")
        dots = dots + 1 if match[0] == "." else 0
        if max(depth, dots) > MAX_NESTING:
            line = bare.count("\n", 0, match.start()) + 1
            raise InputError(f"{path}: line {line}: nested deeper than the limit of {MAX_NESTING} levels")


def _strict_spelling(match: re.Match[str]) -> str:
    """Turns one loose spelling into valid syntax, and leaves strings and comments alone.

    A pasted no-break space becomes a space, True becomes true, and 12k or 에픽 gets its quotes.
    """
    if match["text"]:
        return f'"{match["text"].strip()}"'
    if match["space"]:
        return " "
    return match[0].lower() if match["flag"] else match[0]


def _parse_json(path: Path, text: str) -> object:
    if not text.strip():
        raise InputError(f"{path}: the file is empty")
    try:
        return json.loads(text, object_pairs_hook=KeyValues)
    except json.JSONDecodeError as error:
        cause = _json_mistake(text, error.pos) or error.msg.removesuffix(" at").removesuffix(" starting")
        if error.msg.startswith("Invalid \\") or re.search(
            r':\\[^"]*\\"', text.split("\n")[error.lineno - 1]
        ):
            cause = BACKSLASH_ADVICE
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{path}: {place}: not valid JSON: {cause}") from error


def _json_mistake(text: str, position: int) -> str:
    """Names the usual typing mistake at `position`; empty if it is none of those."""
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
        elif re.search(r'"[^"]*\\', line) and re.search("hex value|Unescaped|Escaped|Illegal|Unterm", cause):
            cause = BACKSLASH_ADVICE
        elif (
            cause.startswith(("Invalid initial character for a key", "Expected '='"))
            or not line.partition("=")[0].isascii()
        ):
            cause += ' (a key with spaces or letters beyond A to Z needs "quotes")'
        shown = unless_secret(line)[:80]
        raise InputError(f"{path}: line {number}: not valid TOML: {cause}: {shown!r}") from error
