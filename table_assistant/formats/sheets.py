"""Reads a score sheet, in JSON, TOML or CSV: the final prices, and what each player holds."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from table_assistant.core.errors import InputError
from table_assistant.core.money import money
from table_assistant.core.names import COMMODITIES, COMPANY_NAMES, SIDES
from table_assistant.formats.documents import KeyValues, parse_document
from table_assistant.formats.fields import (
    COMPANY_SPELLINGS,
    Field,
    company_named,
    fold,
    suggestion,
    top_fields,
)
from table_assistant.formats.summary_rows import Column, Row, player_rows
from table_assistant.formats.text_files import WorkbookError, read_text
from table_assistant.rules import tables
from table_assistant.rules.scoring import Holding, Sheet
from table_assistant.rules.tables import PLAYER_COUNTS, Rules

FORMAT = 1
MAX_NAME = 100
_PLAYER_KEYS = (
    *("name", "cash", "shares", "split", "bonds", "commodities"),
    *("tax_cards", "fees_owed", "investors", "adjustment"),
)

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
_RULED_LINE = re.compile(r"\s*(?:[-=_~*]*|```.*|# .*)", re.DOTALL)
_SPLIT = re.compile(r"split|분할")
_FILLER = re.compile(r"shares?|cards?|commodit(?:y|ies)|[().:/]")
_NOTHING = re.compile(r"[\s$]*[-–—]?\s*")  # a dash is how accountants' formats show zero

CsvRow = tuple[int, list[str]]  # its number, and its cells


def load_sheet(path: Path, rules: Rules) -> Sheet:
    try:
        text = read_text(path)
    except WorkbookError as error:
        raise WorkbookError(path, "save it as CSV (File, Save As or Export), and score that") from error
    root = Field((_parse_csv if _is_csv(path, text) else parse_document)(path, text), str(path))
    fields = top_fields(root, ("prices", "players", "side", "bond_price"), ("prices", "players"), FORMAT)
    side = fields["side"].choice(SIDES, "side") if "side" in fields else SIDES[0]
    quoted = fields["prices"].table(Field.company)
    prices = {company: _price(field, company, side, rules) for company, field in quoted.items()}
    held = _BoxCount()
    listed = fields["players"].items(min(PLAYER_COUNTS), max(PLAYER_COUNTS))
    players = tuple(_player(field, held, rules) for field in listed)
    for player in players:
        for company in COMPANY_NAMES:
            if player.shares_of(company) and company not in prices:
                raise fields["prices"].error(f"{company!r} has no price, and {player.name} holds its shares")
    return Sheet(prices, players, side, fields["bond_price"].money(0) if "bond_price" in fields else None)


def _price(field: Field, company: str, side: str, rules: Rules) -> int:
    price, track = field.money(), rules.tracks[side][company]
    if price not in track.prices:
        spaces = ", ".join(map(str, dict.fromkeys(track.prices)))
        raise field.error(f"{price} is off the track: on the {side} side, {company} costs {spaces}")
    return price


class _BoxCount:
    """Counts what the players hold between them, against what the game comes with."""

    def __init__(self) -> None:
        self._taken: Counter[str] = Counter()
        self._owners: dict[tuple[str, str], str] = {}

    def take(self, field: Field, cards: str, most: int) -> int:
        count = field.whole(0)
        self._taken[cards] += count
        if self._taken[cards] > most:
            raise field.error(f"that makes {self._taken[cards]} {cards} cards, and the box holds {most}")
        return count

    def claim(self, field: Field, kind: str, name: str) -> str:
        if earlier := self._owners.get((kind, name.casefold())):
            raise field.error(f"the {kind} {name!r} is already at {earlier}")
        self._owners[kind, name.casefold()] = field.place
        return name


def _player(field: Field, held: _BoxCount, rules: Rules) -> Holding:
    fields = field.record(_PLAYER_KEYS, ("name",))

    def amount(key: str) -> int:
        return fields[key].money(0) if key in fields else 0

    def cards(key: str, read_key: Callable[[Field], str], most: int) -> dict[str, int]:
        counts = fields[key].table(read_key) if key in fields else {}
        return {kind: held.take(count, kind, most) for kind, count in counts.items()}

    if amount("fees_owed") > tables.ALL_FEES:
        raise fields["fees_owed"].error(f"all the fee cards in the box come to only {money(tables.ALL_FEES)}")
    return Holding(
        name=held.claim(fields["name"], "name", fields["name"].text(MAX_NAME)),
        cash=amount("cash"),
        shares=cards("shares", Field.company, tables.SHARES_A_COMPANY),
        split=cards("split", Field.company, tables.SHARES_A_COMPANY),
        bonds=fields["bonds"].whole(0) if "bonds" in fields else 0,
        commodities=cards(
            "commodities", lambda key: key.choice(COMMODITIES, "commodity"), tables.CARDS_A_COMMODITY
        ),
        tax_cards=held.take(fields["tax_cards"], "tax", tables.TAX_CARDS) if "tax_cards" in fields else 0,
        fees_owed=amount("fees_owed"),
        investors=_investors(fields["investors"], held, rules) if "investors" in fields else (),
        adjustment=fields["adjustment"].money() if "adjustment" in fields else 0,
    )


def _investors(field: Field, held: _BoxCount, rules: Rules) -> tuple[str, ...]:
    known = [investor.name for investor in rules.investors]
    named = [field] if isinstance(field.value, str) else field.items()
    return tuple(held.claim(name, "investor", name.choice(known, "investor")) for name in named)


def _is_csv(path: Path, text: str) -> bool:
    """Whether a sheet is CSV: by its name, or else by a first line that TOML and JSON cannot have."""
    if path.suffix.lower() in (".csv", ".tsv", ".toml", ".json"):
        return path.suffix.lower() in (".csv", ".tsv")
    first = text.lstrip().partition("\n")[0]
    return any(mark in first for mark in SEPARATORS) and not any(mark in first for mark in "=[{#")


def _parse_csv(path: Path, text: str) -> KeyValues:
    """Parses a CSV sheet into the shape of a TOML one. Each value knows its row and column."""
    (top, header), *rows = _from_header(path, text)
    columns = _columns(Field(header, str(path), f"row {top}"), header)
    listed: list[Row] = []
    sheet, prices, above = KeyValues(), None, top
    for number, cells in rows:
        whole = Field(cells, str(path), f"row {number}")
        row = Row(whole, dict(_values(whole, cells, header, columns)))
        for key in _GAME_COLUMNS:
            _set_once(sheet, key, row.cells.pop((key, ""), None))
        is_footnote = len(row.cells) == 1 and row.name and number > above + 1 and listed and prices
        if fold(row.name).rstrip(":") in _PRICE_ROW:
            _set_once(sheet, "bond_price", row.cells.pop(("bonds", ""), None))
            sheet.append(("prices", whole.with_value(KeyValues(_row_as_prices(row.cells)))))
            prices = row
        elif is_footnote or not row.cells:
            continue
        else:
            listed.append(row)
        above = number
    if prices is None:
        raise InputError(f"{path}: no row is named Price; add one, with the prices in the companies' columns")
    players = [row.whole.with_value(_row_as_player(row.cells)) for row in player_rows(listed, prices)]
    return KeyValues([*sheet, ("players", Field(players, str(path), "the players' rows"))])


def _from_header(path: Path, text: str) -> list[CsvRow]:
    """Splits the text into rows, from the headings on, by the separator that gives most headings."""
    found: list[list[CsvRow]] = []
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


def _set_once(sheet: KeyValues, key: str, field: Field | None) -> None:
    """Sets a figure of the whole game, which may be repeated down its column."""
    earlier = dict(sheet).get(key)
    if field and not (isinstance(earlier, Field) and earlier.value == field.value):
        sheet.append((key, field))


def _row_as_prices(values: dict[Column, Field]) -> Iterator[tuple[str, Field]]:
    for (key, company), field in values.items():
        ordinary = values.get(("shares", company))
        if key == "shares" or (key == "split" and not ordinary):
            yield company, field
        elif key != "name" and field.money() and not (ordinary and ordinary.money() == field.money()):
            raise field.error("the Price row takes one price for each company, and nothing else")


def _row_as_player(values: dict[Column, Field]) -> KeyValues:
    plain: dict[str, object] = {}
    cards: dict[str, KeyValues] = {}
    for (key, kind), field in values.items():
        if kind:
            cards.setdefault(key, KeyValues()).append((kind, field))
        elif key == "investors":
            names = filter(str.strip, re.split(r"[,;/&+\n]| and ", str(field.value)))
            plain[key] = field.with_value([field.with_value(name) for name in names])
        else:
            plain[key] = field
    return KeyValues([*plain.items(), *cards.items()])
