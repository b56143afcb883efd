"""Recovers the games of a damaged database, and keeps the backup of finished games that fills its gaps."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from itertools import count, takewhile
from pathlib import Path

from table_assistant.store import database, pages
from table_assistant.store.database import COLUMNS, LOST_LOG, Contents, GameRecord, checksum

BACKUP_NAME = "games-backup.sqlite3"


def backup_of(path: Path) -> Path:
    return path.with_name(BACKUP_NAME)


def salvage(path: Path) -> Contents:
    """Recovers every game that the file or its backup still has, with each log as far as it is sound."""
    saved, copy = _readable(database.current(path)), _readable(backup_of(path))
    games = {game.token: game for game in saved.games}
    for old in copy.games:
        game = games.setdefault(old.token, old)
        if old.events > game.events:
            game.log, game.events = old.log, old.events
            game.finished, game.result = old.finished, old.result
    return Contents(sorted(games.values(), key=lambda game: game.id), copy.memories | saved.memories)


def _readable(path: Path) -> Contents:
    games: dict[str, GameRecord] = {}
    logs: defaultdict[int, dict[int, str]] = defaultdict(dict)
    memories: dict[str, str] = {}
    # SQLite's own rows come first: they are the newest, and take in its write-ahead log.
    for row in (*_by_queries(path), *_by_pages(path)):
        match row:
            case [int(number), str(token), str(started), int(finished), None | str() as result, stored]:
                if checksum(token, started, finished, result) == stored:
                    games.setdefault(token, GameRecord(number, token, started, bool(finished), result))
            case [int(game), int(number), str(entry), stored] if checksum(entry) == stored:
                logs[game].setdefault(number, entry)
            case [str(key), str(value), stored] if checksum(key, value) == stored:
                memories.setdefault(key, value)
    for record in games.values():
        record.log = _unbroken(logs[record.id]) or [LOST_LOG]
        record.events = database.events_in(record.log)
    return Contents(list(games.values()), memories)


def _unbroken(entries: Mapping[int, str]) -> list[str]:
    """Returns a log's entries up to the first that is missing."""
    return [entries[number] for number in takewhile(entries.__contains__, count(1))]


def _by_queries(path: Path) -> Iterator[Sequence[object]]:
    with suppress(sqlite3.Error, OSError, UnicodeDecodeError), closing(database.open_to_read(path)) as opened:
        # Without this, SQLite refuses the whole of a file that has lost its end.
        opened.execute("PRAGMA writable_schema = ON")
        for table, columns in COLUMNS.items():
            with suppress(sqlite3.Error):
                yield from opened.execute(f"SELECT {columns} FROM {table}")


def _by_pages(path: Path) -> Iterator[Sequence[object]]:
    with suppress(OSError):
        for rowid, values in pages.rows(path.read_bytes()):
            yield [rowid, *values[1:]] if values[:1] == [None] else values  # a game's id is its rowid


def back_up(
    path: Path,
    others: Sequence[GameRecord],
    changed: Sequence[GameRecord],
    log_of: Callable[[GameRecord], list[str]],
    memories: Mapping[str, str],
) -> None:
    """Writes the changed games to the backup, with any others it lacks. Raises OSError or sqlite3.Error.

    Nothing else is written, since the winner's screen waits.
    """

    def write() -> None:
        with closing(database.open_to_write(backup_of(path))) as opened:
            has = {token for (token,) in opened.execute("SELECT token FROM games")}
            lacking = (*(game for game in others if game.token not in has), *changed)
            games = (replace(game, log=log_of(game), may_differ=True) for game in lacking)
            database.write(opened, (game for game in games if game.log), memories)

    try:
        write()
    except sqlite3.Error as error:
        if not database.is_damage(error):
            raise
        database.set_aside(backup_of(path))
        write()
