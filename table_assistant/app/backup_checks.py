"""Checks a backup's house rules, records and logs as strictly as a typed file. Each raises InputError."""

from collections.abc import Iterator

from table_assistant.core.archive import Json
from table_assistant.core.codec import decode, encode
from table_assistant.core.names import COMPANIES, SIDES
from table_assistant.core.reading import Reading
from table_assistant.formats.fields import Field, check_format
from table_assistant.formats.rule_files import read_figure
from table_assistant.rules.figures import ListOf
from table_assistant.rules.setup import FORECAST_MODES, INVESTOR_MODES, Setup
from table_assistant.rules.tables import BOX_TABLES, FIGURES, PLAYER_COUNTS, Rules
from table_assistant.screens.controller import Controller
from table_assistant.store.games import GameStore
from table_assistant.tracking.log import GameLog
from table_assistant.tracking.migration.upgrade import setup_of

BY_COMPANY = ("markers", "opening", "closing", "pairs", "shares", "split")  # tables of a log
STANDARD = encode(Rules())


def check_house_rules(memory: Field) -> None:
    check_format(memory, 1)
    if changes := memory.record(("format", "changes", "restored")).get("changes"):
        _check_rules(changes)


def checked_notes(memory: Field) -> dict[str, Json]:
    """The changes to the records, by the ids of their games."""
    check_format(memory, 1)
    games = memory.record(("format", "games")).get("games")
    return {key: _note(note) for key, note in games.entries()} if games else {}


def check_log(place: str, entries: list[Json], result: Json | None) -> None:
    """A log must name only what its game has, open, and give a screen."""
    try:
        _check_setup(Field(entries[0].get("setup"), place, "setup"))
        setup = setup_of(entries[0])
        for number, entry in enumerate(entries[1:], 2):
            for fault in _unknown_in(entry, setup):
                raise Field(entry, place, f"line {number}").error(fault)
        store = GameStore(None)
        controller = Controller(store)
        controller.session.resume(store.start(entries[0]), GameLog.replay(entries, result))
        controller.see(Reading())
        _screen = controller.screen
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, AssertionError) as error:
        raise Field(None, place).error(f"the game does not open: {error}") from error


def _exactly(field: Field, options: tuple[str, ...], what: str) -> None:
    """Unlike a typed file, a log is used as it is spelled."""
    if (meant := field.choice(options, what)) != field.value:
        raise field.error(f"unknown {what} {field.value!r}; the nearest known one is {meant!r}")


def _note(field: Field) -> Json:
    readers = {
        "started": Field.text,
        "removed": Field.flag,
        "ends_season": Field.flag,
        "ended": Field.text,
        "names": lambda names: {old: new.text() for old, new in names.entries()},
        "players": _players,
        "edits": lambda edits: {part: count.whole(0) for part, count in edits.entries()},
    }
    return {key: readers[key](part) for key, part in field.record(readers).items()}  # type: ignore[operator]


def _players(field: Field) -> list[Json]:
    keys = ("name", "colour")
    seats = (one.record(keys, keys) for one in field.items(PLAYER_COUNTS[0], PLAYER_COUNTS[-1]))
    return [{key: part.text() for key, part in seat.items()} for seat in seats]


def _check_setup(field: Field) -> None:
    parts = dict(field.entries())
    players = _players(parts["players"])
    if "first" in parts:
        parts["first"].whole(0, len(players) - 1)
    for key, options in (("side", SIDES), ("forecasts", FORECAST_MODES), ("investors", INVESTOR_MODES)):
        if key in parts:
            _exactly(parts[key], options, key)
    if "rules" in parts:
        _check_rules(parts["rules"])


def _check_rules(field: Field) -> None:
    for key, figure in field.entries():
        _exactly(figure.with_value(key), tuple(FIGURES), "key")
        values = FIGURES[key].values
        if figure.value == STANDARD[key]:
            continue
        if key in BOX_TABLES and isinstance(values, ListOf):  # copied only as far as a game needed
            values = ListOf(values.each, len(figure.items(0, values.count)), "")
        read = read_figure(figure, values)
        if key != "investors" and encode(read) != figure.value:  # a file lists only the changed investors
            raise figure.error("is not as the assistant stores it")
    try:
        decode(Rules, field.value)
    except ValueError as error:
        raise field.error(str(error)) from error


def _unknown_in(part: object, setup: Setup) -> Iterator[str]:
    """The companies, spaces and seats that a part of an entry names, and its game lacks."""
    if isinstance(part, list):
        for item in part:
            yield from _unknown_in(item, setup)
    if not isinstance(part, dict):
        return
    spaces = {part["company"]: part.get("space")} if part.get("company") else {}
    for key, item in part.items():
        if key in BY_COMPANY and isinstance(item, dict):
            spaces |= item if key in ("markers", "opening") else dict.fromkeys(item)
        if key != "faces" and isinstance(item, dict | list):  # faces go by labels until they are learned
            yield from _unknown_in(item, setup)
    for company, space in spaces.items():
        if company not in COMPANIES:
            yield f"unknown company {company!r}"
        elif space is not None and space not in range(len(setup.tracks[company].prices) + 1):
            yield f"the track of {company} has no space {space!r}"
    if part.get("player") not in (None, *setup.seats):
        yield f"there is no seat {part['player']!r}"
