"""A rules file: any of the rule tables, overridden. What it leaves out stays as in the box."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from table_assistant.core.names import COMMODITIES, COMPANIES, SIDES
from table_assistant.formats.fields import Field, fold, read_fields
from table_assistant.formats.lesson_names import forecast_name
from table_assistant.rules import tables
from table_assistant.rules.market import FORECAST
from table_assistant.rules.tables import Investor, Rules, Track

FORMAT = 1
MAX_DOLLARS = 999
MAX_ROUNDS = 20
MAX_SPACES = 20  # of a price track or a bid track
MAX_INVESTORS = 50
MAX_INVESTOR_NAME = 30

Reader = Callable[[Field], Any]


def load_rules(path: Path | str) -> Rules:
    fields = read_fields(Path(path), READERS, newest_format=FORMAT)
    return Rules(**{key: READERS[key](field) for key, field in fields.items()})


def _between(low: int, high: int) -> Reader:
    return lambda field: field.whole(low, high)


def _dollars(field: Field) -> int:
    return field.whole(0, MAX_DOLLARS)


def _exactly(count: int, meaning: str, read: Reader = _dollars) -> Reader:
    def read_all(field: Field) -> tuple[Any, ...]:
        items = field.items()
        if len(items) != count:
            raise field.error(f"needs {count} figures, {meaning}, and has {len(items)}")
        return tuple(map(read, items))

    return read_all


def _by_player_count(read: Reader) -> Reader:
    return _exactly(len(tables.PLAYER_COUNTS), "for 2, 3, 4 and 5 players", read)


def _one_of(options: tuple[str, ...]) -> Reader:
    return lambda field: field.choice(options)


def _rising(field: Field, *, low: int, strictly: bool) -> tuple[int, ...]:
    figures: list[int] = []
    for item in field.items(2, MAX_SPACES):
        figure = item.whole(low, MAX_DOLLARS)
        if figures and figure < figures[-1] + strictly:
            raise item.error(f"{figure} comes after {figures[-1]}; list the spaces from the low end")
        figures.append(figure)
    return tuple(figures)


def _bids(field: Field) -> tuple[int, ...]:
    bids = _rising(field, low=0, strictly=True)
    if bids[0]:
        raise field.error("the lowest bid must be 0, or a player with no cash could not bid")
    return bids


def _forecast(field: Field) -> str:
    forecast = forecast_name(field)
    if not FORECAST.fullmatch(forecast):
        raise field.error(f"{forecast} is beyond the limits: a move is -9 to +9, a dividend $ to $$$$$")
    return forecast


def _piles(field: Field) -> int:
    piles = field.whole(2, 4)
    if piles % 2:
        raise field.error(f"two players cannot share {piles} piles; choose 2 or 4")
    return piles


def _tracks(field: Field) -> Mapping[str, Mapping[str, Track]]:
    tracks = {side: dict(tables.TRACKS[side]) for side in SIDES}
    for side, companies in field.table(lambda key: key.choice(SIDES, "side")).items():
        for company, changes in companies.table(Field.company).items():
            tracks[side][company] = _track(changes, tracks[side][company])
    return tracks


def _track(field: Field, printed: Track) -> Track:
    fields = field.record(("prices", "start", "after_split", "dividends"))
    prices = _rising(fields["prices"], low=1, strictly=False) if "prices" in fields else printed.prices

    def space(key: str, otherwise: int) -> int:
        number = fields[key].whole(1) if key in fields else otherwise
        if number > len(prices):
            raise field.error(f"{key} is space {number}, off a track of {len(prices)} spaces")
        return number

    dividends = printed.dividends
    if "dividends" in fields:
        dividends = tuple(map(_dollars, fields["dividends"].items()))
    if len(dividends) not in (0, len(prices)):
        raise field.error(f"dividends needs a figure for each of {len(prices)} spaces, or none at all")
    return Track(prices, space("start", printed.start), space("after_split", printed.after_split), dividends)


def _investors(field: Field) -> tuple[Investor, ...]:
    """A known name changes that investor, and a new one joins them."""
    roster = list(tables.INVESTORS)
    seen: set[str] = set()
    for item in field.items(most=MAX_INVESTORS):
        fields = item.record(_INVESTOR_READERS, ("name",))
        changes = {key: _INVESTOR_READERS[key](value) for key, value in fields.items()}
        name = fold(changes["name"])
        if name in seen:
            raise fields["name"].error(f"{changes['name']!r} is given twice")
        seen.add(name)
        known = next((investor for investor in roster if fold(investor.name) == name), None)
        if known:
            changes["name"] = known.name
        elif "cash" not in changes:
            raise item.error(f"{changes['name']!r} is a new investor, and so needs the key 'cash'")
        # Two investors are known by their ability alone: the owner's card takes their place.
        known = known or next(
            (old for old in roster if old.cash is None and old.ability == changes.get("ability")), None
        )
        investor = replace(known or Investor("", None, None), **changes)
        if investor.reminder and not investor.phase:
            raise item.error(f"a reminder needs a 'phase', one of {', '.join(tables.REMINDER_PHASES)}")
        if known:
            roster[roster.index(known)] = investor
        else:
            roster.append(investor)
    return tuple(roster)


_INVESTOR_READERS: dict[str, Reader] = {
    "name": lambda field: field.text(MAX_INVESTOR_NAME),
    "cash": _dollars,
    "cash_two": _dollars,
    "ability": lambda field: field.choice(tables.ABILITIES, "ability") if field.value != "" else "",
    "phase": lambda field: field.choice(tables.REMINDER_PHASES, "phase") if field.value != "" else "",
    "reminder": lambda field: field.text(120) if field.value != "" else "",
}

READERS: dict[str, Reader] = {
    "tracks": _tracks,
    "rounds": _by_player_count(_between(1, MAX_ROUNDS)),
    "starting_cash": _dollars,
    "bids": _bids,
    "fixed_forecasts": _exactly(len(COMPANIES), "one a company", _forecast),
    "action_steps": _between(1, 9),
    "split_bonus": _dollars,
    "majority_bonus": _dollars,
    "tied_majority_bonus": _dollars,
    "half_sales": _between(0, 99),
    "fee_order": _one_of(tables.FEE_ORDERS),
    "tie_break": _one_of(tables.TIE_BREAKS),
    "two_player_cash": _dollars,
    "two_player_piles": _piles,
    "two_player_pairs": _between(1, 3),
    "two_player_public_pair": Field.flag,
    "two_player_draws": _between(1, 4),
    "two_player_outbid_self": Field.flag,
    "two_player_afford_both": Field.flag,
    "two_player_investors": _between(1, 3),
    "bond_prices": _by_player_count(_dollars),
    "bond_limit": _between(1, 99),
    "bond_interest": _dollars,
    "big_bond": _between(1, 99),
    "bonds_after_deal": Field.flag,
    "commodity_sets": _exactly(len(COMMODITIES), "for a set of 1 to 6 kinds"),
    "tax_totals": _exactly(tables.TAX_CARDS, "the total owed for 1 to 7 cards"),
    "investors": _investors,
    "sale_bonus": _dollars,
    "variety_bonus": _dollars,
}
