"""A score sheet as a spreadsheet saves it: a row for each player, and one for the prices."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from table_assistant.core.errors import InputError
from table_assistant.core.names import COMMODITIES
from table_assistant.formats.documents import Pairs
from table_assistant.formats.fields import COMPANY_SPELLINGS, Field, company_named, fold, suggestion

SEPARATORS = ",;\t|"
_PLAYER_COLUMNS = ("name", "cash", "bonds", "tax_cards", "fees_owed", "investors", "adjustment")
_GAME_COLUMNS = ("side", "bond_price", "format")
_COLUMNS = {fold(key): key for key in (*_PLAYER_COLUMNS, *_GAME_COLUMNS)} | {
    **dict.fromkeys(("player", "players", "이름"), "name"),
    **dict.fromkeys(("tax", "taxes", "세금"), "tax_cards"),
    **dict.fromkeys(("note", "notes", "remark", "remarks", "comment", "comments", "메모", "비고"), "notes"),
    "fees": "fees_owed",
    "investor": "investors",
    "현금": "cash",
    "채권": "bonds",
}
_PRICE_ROW = ("price", "prices", "가격", "주가")
_SUM_ROW = ("total", "totals", "sum", "합계")
_RULED_LINE = re.compile(r"\s*(?:[-=_~*]*|```.*|# .*)", re.DOTALL)
_SPLIT = re.compile(r"split|분할")
_FILLER = re.compile(r"shares?|cards?|commodit(?:y|ies)|[().:/]")
_NOTHING = re.compile(r"[\s$]*[-–—]?\s*")  # a dash is how accountants' formats show zero

Column = tuple[str, str]  # a key, and under it a company or commodity, if the key has those
Row = tuple[int, list[str]]  # its number, and its cells


def is_table(path: Path, text: str) -> bool:
    """By its name, or else by a first line that neither TOML nor JSON could have."""
    if path.suffix.lower() in (".csv", ".tsv", ".toml", ".json"):
        return path.suffix.lower() in (".csv", ".tsv")
    first = text.lstrip().partition("\n")[0]
    return any(mark in first for mark in SEPARATORS) and not any(mark in first for mark in "=[{#")


def parse_table(path: Path, text: str) -> Pairs:
    """As a TOML sheet would be parsed, with each value at the place of its cell."""
    (top, header), *rows = _from_header(path, text)
    columns = _columns(Field(header, str(path), f"row {top}"), header)
    players: list[Field] = []
    sheet, above = Pairs(), top
    for number, cells in rows:
        place = f"row {number}"
        values = dict(_values(Field(cells, str(path), place), cells, header, columns))
        for key in _GAME_COLUMNS:
            _set_once(sheet, key, values.pop((key, ""), None))
        name = fold(str(values["name", ""].value)).rstrip(":") if ("name", "") in values else ""
        is_footnote = len(values) == 1 and name and number > above + 1 and players and "prices" in dict(sheet)
        if name in _PRICE_ROW:
            _set_once(sheet, "bond_price", values.pop(("bonds", ""), None))
            sheet.append(("prices", Field(Pairs(_prices(values)), str(path), place)))
        elif is_footnote or name in _SUM_ROW or not values:
            continue
        else:
            players.append(Field(_player(values), str(path), place))
        above = number
    if "prices" not in dict(sheet):
        raise InputError(f"{path}: no row is named Price; add one, with the prices in the companies' columns")
    return Pairs([*sheet, ("players", Field(players, str(path), "the players' rows"))])


def _from_header(path: Path, text: str) -> list[Row]:
    """The rows from the headings on, split by the separator that makes most of the headings."""
    found: list[list[Row]] = []
    for separator in SEPARATORS:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            rows = list(enumerate(reader, 1))
        except csv.Error as error:
            raise InputError(f"{path}: line {reader.line_num}: not valid CSV: {error}") from error
        tops = (at for at, (_number, cells) in enumerate(rows) if _is_header(cells))
        if (top := next(tops, None)) is not None:
            found.append([row for row in rows[top:] if not _RULED_LINE.fullmatch("".join(row[1]))])
    if not found:
        raise InputError(
            f"{path}: no row of headings; the first should be like: Name,Cash,Cosmic,Split Cosmic"
        )
    return max(found, key=lambda rows: len(rows[0][1]))


def _is_header(cells: Sequence[str]) -> bool:
    titles = [fold(cell) for cell in cells if cell.strip()]
    return len(titles) > 1 and any(_COLUMNS.get(title) == "name" for title in titles)


def _columns(row: Field, header: Sequence[str]) -> dict[int, Column]:
    columns: dict[int, Column] = {}
    for at, title in enumerate(header):
        if title.strip():
            field = Field(title, row.file, f"{row.place}, column {at + 1}")
            if (column := _column(field)) in columns.values():
                raise field.error(f"the column {title.strip()!r} is given twice")
            columns[at] = column
    return columns


def _values(
    row: Field, cells: Sequence[str], header: Sequence[str], columns: dict[int, Column]
) -> Iterator[tuple[Column, Field]]:
    for at, cell in enumerate(cells):
        if _NOTHING.fullmatch(cell) or columns.get(at) == ("notes", ""):
            continue
        if at not in columns:
            raise row.error(f"{cell[:40]!r}, in column {at + 1}, is under no heading")
        yield columns[at], Field(cell, row.file, f"{row.place}, {header[at].strip()}")


def _column(field: Field) -> Column:
    title = fold(field.text())
    if key := _COLUMNS.get(re.sub(r"\(.*\)$", "", title)):
        return key, ""
    rest = _FILLER.sub("", _SPLIT.sub("", title))
    if company := company_named(rest):
        return "split" if _SPLIT.search(title) else "shares", company
    if rest in COMMODITIES and not _SPLIT.search(title):
        return "commodities", rest
    known = (*_PLAYER_COLUMNS, *_GAME_COLUMNS, *COMPANY_SPELLINGS, *COMMODITIES)
    raise field.error(f"unknown column {field.text()!r}{suggestion(rest or title, known)}")


def _set_once(sheet: Pairs, key: str, field: Field | None) -> None:
    """A figure of the whole game may be repeated down its column."""
    earlier = dict(sheet).get(key)
    if field and not (isinstance(earlier, Field) and earlier.value == field.value):
        sheet.append((key, field))


def _prices(values: dict[Column, Field]) -> Iterator[tuple[str, Field]]:
    for (key, company), field in values.items():
        ordinary = values.get(("shares", company))
        if key == "shares" or (key == "split" and not ordinary):
            yield company, field
        elif key != "name" and field.money() and not (ordinary and ordinary.money() == field.money()):
            raise field.error("the Price row takes one price for each company, and nothing else")


def _player(values: dict[Column, Field]) -> Pairs:
    plain: dict[str, object] = {}
    cards: dict[str, Pairs] = {}
    for (key, kind), field in values.items():
        if kind:
            cards.setdefault(key, Pairs()).append((kind, field))
        elif key == "investors":
            names = filter(str.strip, re.split(r"[,;/&+\n]| and ", str(field.value)))
            plain[key] = field.holding([field.holding(name) for name in names])
        else:
            plain[key] = field
    return Pairs([*plain.items(), *cards.items()])
