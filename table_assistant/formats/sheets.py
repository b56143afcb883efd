"""A score sheet: the final prices, and what each player holds."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

from table_assistant.core.money import money
from table_assistant.core.names import COMMODITIES, COMPANY_NAMES, SIDES
from table_assistant.formats.documents import parse_document
from table_assistant.formats.fields import Field, top_fields
from table_assistant.formats.sheet_tables import is_table, parse_table
from table_assistant.formats.text_files import Workbook, read_text
from table_assistant.rules import tables
from table_assistant.rules.scoring import Holding, Sheet
from table_assistant.rules.tables import PLAYER_COUNTS, Rules

FORMAT = 1
MAX_NAME = 100
_PLAYER_KEYS = (
    *("name", "cash", "shares", "split", "bonds", "commodities"),
    *("tax_cards", "fees_owed", "investors", "adjustment"),
)


def load_sheet(path: Path, rules: Rules) -> Sheet:
    try:
        text = read_text(path)
    except Workbook as error:
        raise Workbook(path, "save it as CSV (File, Save As or Export), and score that") from error
    root = Field((parse_table if is_table(path, text) else parse_document)(path, text), str(path))
    fields = top_fields(root, ("prices", "players", "side", "bond_price"), ("prices", "players"), FORMAT)
    side = fields["side"].choice(SIDES, "side") if "side" in fields else SIDES[0]
    quoted = fields["prices"].table(Field.company)
    prices = {company: _price(field, company, side, rules) for company, field in quoted.items()}
    held = _HeldSoFar()
    listed = fields["players"].items(min(PLAYER_COUNTS), max(PLAYER_COUNTS))
    players = tuple(_player(field, held, rules) for field in listed)
    for player in players:
        for company in COMPANY_NAMES:
            if player.shares_of(company) and company not in prices:
                raise fields["prices"].error(f"{company!r} has no price, and {player.name} holds its shares")
    return Sheet(prices, players, side, fields["bond_price"].money(0) if "bond_price" in fields else None)


def amounts_in_dollars(sheet: Sheet) -> list[str]:
    """Those that look like single dollars, where the game counts in thousands."""
    amounts = [("bond_price", sheet.bond_price or 0)]
    for player in sheet.players:
        amounts += [
            (f"{player.name}'s cash", player.cash),
            (f"{player.name}'s adjustment", player.adjustment),
        ]
    return [f"{what} is {amount}" for what, amount in amounts if abs(amount) >= 1000]


def _price(field: Field, company: str, side: str, rules: Rules) -> int:
    price, track = field.money(), rules.tracks[side][company]
    if price not in track.prices:
        spaces = ", ".join(map(str, dict.fromkeys(track.prices)))
        raise field.error(f"{price} is off the track: on the {side} side, {company} costs {spaces}")
    return price


class _HeldSoFar:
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


def _player(field: Field, held: _HeldSoFar, rules: Rules) -> Holding:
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


def _investors(field: Field, held: _HeldSoFar, rules: Rules) -> tuple[str, ...]:
    known = [investor.name for investor in rules.investors]
    named = [field] if isinstance(field.value, str) else field.items()
    return tuple(held.claim(name, "investor", name.choice(known, "investor")) for name in named)
