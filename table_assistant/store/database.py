"""The games database on disk: its tables, and how it is read, checked and written."""

import errno
import os
import shutil
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from table_assistant.core.errors import InputError
from table_assistant.formats.atomic import sync_folder, unused_path

FILE_NAME = "games.sqlite3"
FORMAT = 1
DRAFT_NAME, REPAIRED_NAME = ".games-draft", "games-repaired.sqlite3"  # a repair: under way, and whole
_WITHOUT_LOCKS = "win32-none" if os.name == "nt" else "unix-none"
BUSY_SECONDS = 0.25  # a press waits no longer for some other program's lock
_TABLES = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        token TEXT NOT NULL UNIQUE,
        started TEXT NOT NULL,
        finished INTEGER NOT NULL,
        result TEXT,
        checksum INTEGER NOT NULL
    )""",
    """CREATE TABLE events (
        game INTEGER NOT NULL REFERENCES games,
        number INTEGER NOT NULL,
        entry TEXT NOT NULL,
        checksum INTEGER NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID""",
    "CREATE TABLE memories (key TEXT PRIMARY KEY, value TEXT NOT NULL, checksum INTEGER NOT NULL)",
)
_CREATE = f"BEGIN; {';'.join(_TABLES)}; PRAGMA user_version = {FORMAT}; COMMIT"
COLUMNS = {
    "games": "id, token, started, finished, result, checksum",
    "events": "game, number, entry, checksum",
    "memories": "key, value, checksum",
}
LOST_LOG = '{"lost": true}'  # the only entry of a game that was salvaged without its log
# Anything else that SQLite reports is the disk's trouble and not the file's.
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class Damage(sqlite3.DatabaseError):
    """Rows that are not as they were written. SQLite checks its own structure only."""


@dataclass
class GameRecord:
    id: int
    token: str  # tells the game from one that took its id while the disk was away
    started: str
    finished: bool = False
    result: str | None = None  # JSON
    events: int = 0
    log: Iterable[str] | None = None  # JSON; None while it is on disk alone
    may_differ: bool = False  # from the stored log, which it otherwise only adds to


@dataclass(frozen=True)
class LazyLog:
    """A log that is fetched whenever it is gone through, since thousands do not fit a Pi's memory."""

    fetch: Callable[[], Sequence[str]]

    def __iter__(self) -> Iterator[str]:
        return iter(self.fetch())


@dataclass
class Contents:
    games: list[GameRecord] = field(default_factory=list)
    memories: dict[str, str] = field(default_factory=dict)


def is_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", None)
    return isinstance(error, Damage) or (code is not None and (code & 0xFF) in _DAMAGE_CODES)


def read_contents(path: Path) -> Contents:
    """Checks every row and returns all but the logs. Raises InputError for a later format."""
    if not (path := current(path)).exists():
        return Contents()
    with closing(open_to_read(path)) as database:
        database.execute("BEGIN")  # one view, while a game adds to it
        if not _has_tables(database, path):
            return Contents()
        (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise Damage(verdict.splitlines()[-1])
        games = list(_games(database))
        for game in games:
            game.events = events_in(list(_log(database, game)))
        return Contents(games, dict(_memories(database)))


def read_log(path: Path, game: GameRecord) -> list[str]:
    with closing(open_to_read(current(path))) as database:
        return list(_log(database, game))


def events_in(log: Sequence[str]) -> int:
    return 0 if log[:1] == [LOST_LOG] else len(log)


def is_emptied(path: Path) -> bool:
    """A database that we made has its tables from the first, even before it has a game."""
    return current(path).exists() and not _has_bytes(current(path))


def _has_bytes(file: Path) -> bool:
    return file.exists() and file.stat().st_size > 0


def current(path: Path) -> Path:
    """Where the games are: in the repaired file, if the repair was stopped before that took its place."""
    repaired = path.with_name(REPAIRED_NAME)
    return repaired if path.name == FILE_NAME and repaired.exists() else path


def build_repaired(path: Path, games: Sequence[GameRecord], memories: Mapping[str, str]) -> None:
    """Writes a database beside `path`. It gets the name that `swap_in` looks for only once it is whole."""
    draft = path.with_name(DRAFT_NAME)
    draft.unlink(missing_ok=True)
    if shutil.disk_usage(path.parent).free < sum(len(entry) for game in games for entry in game.log or ()):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))  # quickly, since each press tries again
    try:
        with closing(_connect(draft)) as database:
            database.execute("PRAGMA journal_mode = MEMORY")  # so that the one file holds it all
            database.execute("PRAGMA synchronous = FULL")
            database.executescript(_CREATE)
            write(database, games, memories)
            database.execute("PRAGMA journal_mode = WAL")
        draft.rename(path.with_name(REPAIRED_NAME))
    except (sqlite3.Error, OSError):
        with suppress(OSError):
            draft.unlink()
        raise
    sync_folder(path.parent)


def swap_in(path: Path) -> Path | None:
    """Puts a repaired database, if one waits, in its place. Returns where the old one is kept."""
    if (repaired := current(path)) == path:
        return None
    aside = set_aside(path) if _has_bytes(path) or _has_bytes(Path(f"{path}-wal")) else None
    repaired.replace(path)
    sync_folder(path.parent)
    return aside


def set_aside(path: Path, why: str = "damaged") -> Path:
    """Renames the database together with its write-ahead log, which a new one would overwrite."""
    aside = unused_path(path.with_stem(f"{path.stem}-{why}"))
    for ending in ("-journal", "-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{ending}").rename(f"{aside}{ending}")
    sync_folder(path.parent)
    return aside


def open_to_write(path: Path) -> sqlite3.Connection:
    if path.exists() and not os.access(path, os.W_OK):
        # SQLite would quietly open it to read, and we would learn of it only at the first event.
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))
    database = _connect(path)
    try:
        is_new = not _has_tables(database, path)
        database.execute("PRAGMA journal_mode = WAL")  # so that `history` and a game never wait
        database.execute("PRAGMA synchronous = FULL")  # or a power cut takes the last commits
        if is_new:
            database.executescript(_CREATE)
            sync_folder(path.parent)
    except BaseException:
        database.close()
        raise
    return database


def write(database: sqlite3.Connection, games: Iterable[GameRecord], memories: Mapping[str, str]) -> None:
    """Adds whatever the file lacks of these, in one transaction, so that it is safe to try again."""
    with database:
        database.execute("BEGIN IMMEDIATE")
        for game in games:
            _write_game(database, game)
        rows = ((key, value, checksum(key, value)) for key, value in memories.items())
        database.executemany(
            f"INSERT OR REPLACE INTO memories ({COLUMNS['memories']}) VALUES (?, ?, ?)", rows
        )


def _write_game(database: sqlite3.Connection, game: GameRecord) -> None:
    facts = (game.token, game.started, int(game.finished), game.result)
    total = checksum(*facts)
    found = database.execute("SELECT id, checksum FROM games WHERE token = ?", [game.token]).fetchone()
    if found:
        row = found[0]
    else:
        is_taken = database.execute("SELECT 1 FROM games WHERE id = ?", [game.id]).fetchone()
        row = database.execute("SELECT max(id) + 1 FROM games").fetchone()[0] if is_taken else game.id
    if found != (row, total):
        database.execute(
            f"INSERT OR REPLACE INTO games ({COLUMNS['games']}) VALUES (?, ?, ?, ?, ?, ?)",
            (row, *facts, total),
        )
    log = list(game.log or ())
    if game.may_differ and events_in(log):
        held = database.execute("SELECT entry FROM events WHERE game = ? ORDER BY number", [row]).fetchall()
        if len(held) <= len(log) and held != [(entry,) for entry in log[: len(held)]]:
            database.execute("PRAGMA secure_delete = ON")  # or a salvage could mix the old rows in
            database.execute("DELETE FROM events WHERE game = ?", [row])
    (stored,) = database.execute(
        "SELECT coalesce(max(number), 0) FROM events WHERE game = ?", [row]
    ).fetchone()
    fresh = enumerate(log[stored:], stored + 1)
    rows = ((row, number, entry, checksum(entry)) for number, entry in fresh)
    database.executemany(f"INSERT INTO events ({COLUMNS['events']}) VALUES (?, ?, ?, ?)", rows)


def uri_of(path: PurePath) -> str:
    """SQLite takes no host in a URI, so that of a Windows share goes into the path: file:////nas/share."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def _connect(target: Path | str, timeout: float = BUSY_SECONDS) -> sqlite3.Connection:
    try:
        return sqlite3.connect(target, timeout=timeout, isolation_level=None, uri=isinstance(target, str))
    except sqlite3.Error as error:
        if is_damage(error):  # by its code alone: nothing has been read yet
            raise OSError(f"SQLite cannot open it: {error}") from error
        raise


def open_to_read(path: Path) -> sqlite3.Connection:
    address = f"{uri_of(path.resolve())}?mode=ro"
    database = _connect(address, timeout=5)
    try:
        database.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        if not is_damage(error):
            # A full or read-only disk has no room for the index that readers share, so go without it.
            database.close()
            has_log = _has_bytes(Path(f"{path}-wal"))
            way = f"vfs={_WITHOUT_LOCKS}" if has_log else "immutable=1"
            database = _connect(f"{address}&{way}")
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
    database.text_factory = lambda raw: raw.decode(errors="replace")
    return database


def _has_tables(database: sqlite3.Connection, path: Path) -> bool:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise InputError(
            f"{path}: format {version} is later than format {FORMAT}, the newest that this version reads; "
            "it was left alone. Update Table Assistant, or choose another --data-dir"
        )
    try:
        is_blank = not database.execute("SELECT 1 FROM sqlite_master").fetchone()
        # By what they hold, since a tool that dumps and restores a database spells its SQL anew.
        has_all = all(_columns(database, name) >= set(wanted.split(", ")) for name, wanted in COLUMNS.items())
    except UnicodeDecodeError as error:  # SQLite's complaint quotes the damaged bytes
        raise Damage("its tables cannot be read") from error
    if not has_all and (version or not is_blank):
        raise Damage("its tables are not those of a games database")
    return has_all


def _columns(database: sqlite3.Connection, table: str) -> set[str]:
    return {name.lower() for _place, name, *_rest in database.execute(f"PRAGMA table_info({table})")}


def _games(database: sqlite3.Connection) -> Iterator[GameRecord]:
    rows = database.execute(f"SELECT {COLUMNS['games']} FROM games ORDER BY id")
    for number, token, started, finished, result, stored in rows:
        if checksum(token, started, finished, result) != stored:
            raise Damage(f"game {number} cannot be read")
        yield GameRecord(number, token, started, bool(finished), result)


def _log(database: sqlite3.Connection, game: GameRecord) -> Iterator[str]:
    rows = database.execute(
        "SELECT number, entry, checksum FROM events "
        "WHERE game = (SELECT id FROM games WHERE token = ?) ORDER BY number",
        [game.token],
    )
    expected = 0
    for expected, (number, entry, stored) in enumerate(rows, 1):
        if number != expected or checksum(entry) != stored:
            raise Damage(f"event {expected} of game {game.id} is not as it was written")
        yield entry
    if not expected:
        raise Damage(f"game {game.id} has lost its events")


def _memories(database: sqlite3.Connection) -> Iterator[tuple[str, str]]:
    for key, value, stored in database.execute("SELECT key, value, checksum FROM memories"):
        if checksum(key, value) != stored:
            raise Damage("a remembered choice cannot be read")
        yield key, value


def checksum(*columns: object) -> int:
    return zlib.crc32("\n".join(map(str, columns)).encode())
