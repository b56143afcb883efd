"""Reads a rules file, which overrides any of the rule tables. What it leaves out stays as in the box."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from table_assistant.core.names import SIDES
from table_assistant.formats.fields import Field, fold, read_fields
from table_assistant.rules import tables
from table_assistant.rules.figures import MAX_DOLLARS, Flag, ListOf, Number, OneOf, Special, Values
from table_assistant.rules.market import FORECAST
from table_assistant.rules.tables import FIGURES, Investor, Rules, Track

FORMAT = 1
MAX_SPACES = 20  # of a price track or a bid track
MAX_INVESTORS = 50
MAX_INVESTOR_NAME = 30

FieldReader = Callable[[Field], Any]


def load_rules(path: Path | str) -> Rules:
    fields = read_fields(Path(path), FIGURES, newest_format=FORMAT)
    return Rules(**{key: read_figure(field, FIGURES[key].values) for key, field in fields.items()})


def read_figure(field: Field, values: Values) -> Any:
    match values:
        case Number():
            number = field.whole(values.low, values.high)
            if values.if_odd and number % 2:
                raise field.error(values.if_odd.format(number=number))
            return number
        case Flag():
            return field.flag()
        case OneOf(labels):
            return field.choice(tuple(labels))
        case ListOf(each, count, meaning):
            items = field.items()
            if len(items) != count:
                raise field.error(f"needs {count} figures, {meaning}, and has {len(items)}")
            return tuple(read_figure(item, each) for item in items)
        case Special():
            return _SPECIAL_READERS[values](field)


def _dollars(field: Field) -> int:
    return field.whole(0, MAX_DOLLARS)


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
    forecast = field.forecast()
    if not FORECAST.fullmatch(forecast):
        raise field.error(f"{forecast} is beyond the limits: a move is -9 to +9, a dividend $ to $$$$$")
    return forecast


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
    """Reads changes to the investors: a known name changes that investor, and a new one is added."""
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


_INVESTOR_READERS: dict[str, FieldReader] = {
    "name": lambda field: field.text(MAX_INVESTOR_NAME),
    "cash": _dollars,
    "cash_two": _dollars,
    "ability": lambda field: field.choice(tables.ABILITIES, "ability") if field.value != "" else "",
    "phase": lambda field: field.choice(tables.REMINDER_PHASES, "phase") if field.value != "" else "",
    "reminder": lambda field: field.text(120) if field.value != "" else "",
}

_SPECIAL_READERS: dict[Special, FieldReader] = {
    Special.FORECAST: _forecast,
    Special.BIDS: _bids,
    Special.TRACKS: _tracks,
    Special.INVESTORS: _investors,
}
