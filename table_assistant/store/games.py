"""Games as event logs. What the disk will not take is held in memory, and written once it will."""

import errno
import json
import logging
import sqlite3
import uuid
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from filelock import BaseFileLock

from table_assistant.core.archive import PRIVATE_MEMORY, Json, StoredGame
from table_assistant.core.errors import InputError
from table_assistant.core.language import N_, _
from table_assistant.store import database
from table_assistant.store.database import Contents, GameRecord
from table_assistant.store.folders import lock_folder
from table_assistant.store.salvage import back_up, backup_of, salvage

DISK_FULL = N_("The disk is full. Play on: the game will be saved once there is room.")
DISK_READ_ONLY = N_("The disk is read-only. Play on, but the game is not being saved.")
DISK_FAILED = N_("The game cannot be saved just now. Play on: saving will be tried again.")
LOCK_NAME = ".games.lock"  # not that of a profile, which may be given the same folder

log = logging.getLogger(__name__)


class GameStore:
    """The controller's `Archive`, in `data_dir`, or in memory alone if that is None.

    Opening raises InputError if another assistant has the folder or the database is of a later format.
    """

    def __init__(self, data_dir: Path | None) -> None:
        self._path = data_dir / database.FILE_NAME if data_dir else None
        self._games: dict[int, GameRecord] = {}
        self._memories: dict[str, str] = {}
        self._unsaved_games: set[int] = set()
        self._unsaved_memories: set[str] = set()
        self._database: sqlite3.Connection | None = None
        self._checked: int | None = None  # the inode of the file that was found sound
        self._lock: BaseFileLock | None = None
        self._trouble = ""
        self._repair = ""  # what was wrong at the start, until the first event
        if self._path:
            try:
                self._open(self._path)
            except InputError:
                self._release()
                raise

    @property
    def warning(self) -> str:
        return _(self._trouble) if self._trouble else self._repair

    @property
    def is_behind(self) -> bool:
        """Whether the disk refused the last write, so that `save` is worth calling again."""
        return bool(self._trouble)

    def start(self, entry: Json) -> int:
        if self._path and not self._trouble:
            for earlier in self._games.values():
                earlier.log = None
        started = datetime.now().astimezone().isoformat(timespec="seconds")
        game = GameRecord(max(self._games, default=0) + 1, uuid.uuid4().hex, started, log=[])
        self._games[game.id] = game
        self.append(game.id, entry)
        return game.id

    def append(self, game: int, entry: Json) -> None:
        record = self._games[game]
        record.log = self._log(record)
        record.log.append(json.dumps(entry))
        record.events = len(record.log)
        self._unsaved_games.add(game)
        self._repair = ""
        self.save()

    def mark(self, game: int, *, finished: bool, result: Json | None) -> None:
        record = self._games[game]
        record.log = self._log(record)
        record.finished, record.result = finished, None if result is None else json.dumps(result)
        self._unsaved_games.add(game)
        self.save()
        if finished:
            self._back_up(record)

    def games(self) -> list[StoredGame]:
        return [_stored(self._games[game]) for game in sorted(self._games)]

    def entries(self, game: int) -> list[Json]:
        if (record := self._games.get(game)) is None:
            return []
        entries = self._log(record) if record.events else []
        if entries and not record.finished:
            record.log = entries  # about to be resumed: from now on it must outlive the disk
        return [json.loads(entry) for entry in entries]

    def recall(self, key: str) -> Json | None:
        value: Json | None = json.loads(self._memories.get(key, "null"))
        return value

    def remember(self, key: str, value: Json) -> None:
        if self._memories.get(key) != (text := json.dumps(value)):
            self._memories[key] = text
            self._unsaved_memories.add(key)
            self.save()

    def save(self) -> None:
        """Writes all that the disk lacks. Never raises: `warning` tells how it went."""
        if self._path:
            try:
                self._write_or_start_afresh(self._path)
            except (sqlite3.Error, OSError, InputError) as error:
                self._note(error)

    def contents(self) -> Contents:
        """Every game with its log, and the memories that may be copied."""
        games = [replace(game, log=list(self._log(game))) for _id, game in sorted(self._games.items())]
        return Contents(games, {key: text for key, text in self._memories.items() if key != PRIVATE_MEMORY})

    def copy_to(self, folder: Path) -> None:
        """Writes all that is stored or held into a new database. Raises OSError or sqlite3.Error."""
        contents = self.contents()
        with closing(database.open_to_write(folder / database.FILE_NAME)) as copy:
            database.write(copy, contents.games, contents.memories)

    def add_games(self, games: Iterable[GameRecord]) -> dict[int, int]:
        """Those that it lacks, under new ids. Returns each one's id here, by the id that it had."""
        known, added = {game.token for game in self._games.values()}, {}
        for game in (game for game in games if game.token not in known):
            added[game.id] = max(self._games, default=0) + 1
            self._games[added[game.id]] = replace(game, id=added[game.id])
        self._unsaved_games |= set(added.values())
        self.save()
        return added

    def close(self) -> None:
        if self._unsaved_games or self._unsaved_memories:
            self.save()
        self._release()
        self._path = None

    def __enter__(self) -> "GameStore":
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def _open(self, path: Path) -> None:
        with suppress(OSError):
            self._take_folder(path.parent)
        try:
            if database.is_emptied(path):
                self._restore(path)
            elif not path.exists() and backup_of(path).exists():  # the owner wants a fresh start
                database.set_aside(backup_of(path), "earlier")
            else:
                self._check(path)
        except (sqlite3.Error, OSError) as error:
            if database.is_damage(error):
                self._adopt(salvage(path))
        self.save()

    def _restore(self, path: Path) -> None:
        self._adopt(salvage(path))
        text = _("The file of saved games was empty. Games restored from the backup: {count}.")
        self._repair = text.format(count=len(self._games))
        log.warning("%s: %s", path, self._repair)

    def _back_up(self, finished: GameRecord) -> None:
        if self._path and not self._trouble:
            games = [game for game in self._games.values() if game is not finished]
            try:
                back_up(self._path, games, finished, self._log, self._memories)
            except (sqlite3.Error, OSError, InputError) as error:
                log.warning("%s: cannot be written: %s", backup_of(self._path), error)

    def _write_or_start_afresh(self, path: Path) -> None:
        try:
            self._write(path)
        except sqlite3.Error as error:
            if not database.is_damage(error):
                raise
            self._disconnect()
            self._adopt(salvage(path))
            aside = database.set_aside(path).name
            self._repair = _("The saved games were damaged. The old file is kept as {file}.").format(
                file=aside
            )
            log.warning("%s: damaged (%s); kept as %s", path, error, aside)
            self._checked = None
            self._write(path)

    def _write(self, path: Path) -> None:
        if not path.exists() or path.stat().st_ino != self._checked:
            # The first write, or the file was taken away or swapped under us.
            self._disconnect()
            self._take_folder(path.parent)
            self._check(path)
            self._unsaved_games = {game.id for game in self._games.values() if game.log}
        if self._database is None:
            self._database = database.open_to_write(path)
            self._checked = path.stat().st_ino
        database.write(
            self._database,
            (self._games[game] for game in sorted(self._unsaved_games)),
            {key: self._memories[key] for key in self._unsaved_memories},
        )
        self._unsaved_games.clear()
        self._unsaved_memories.clear()
        if self._trouble:
            log.warning("%s: saving works again, and nothing was lost", path)
        self._trouble = ""

    def _check(self, path: Path) -> None:
        contents = database.read_contents(path)
        self._checked = path.stat().st_ino if path.exists() else None
        self._adopt(contents)
        self._unsaved_memories = {
            key for key, text in self._memories.items() if contents.memories.get(key) != text
        }

    def _adopt(self, contents: Contents) -> None:
        """Takes in what a file holds. What is already held in memory is at least as new."""
        held = {game.token: game for game in self._games.values() if game.log}
        self._games = {game.id: game for game in held.values()}
        for game in contents.games:
            if game.token not in held:
                if game.id in self._games:
                    game.id = max(*self._games, contents.games[-1].id) + 1
                self._games[game.id] = game
        self._memories = contents.memories | self._memories

    def _log(self, game: GameRecord) -> list[str]:
        if game.log is not None or self._path is None:
            return game.log or []
        try:
            return database.read_log(self._path, game)
        except (sqlite3.Error, OSError) as error:
            log.warning("%s: game %d cannot be read: %s", self._path, game.id, error)
            return []

    def _take_folder(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        if self._lock is not None and (folder / LOCK_NAME).exists():
            return
        self._release()
        try:
            self._lock = lock_folder(folder, LOCK_NAME, wait=False)
        except TimeoutError:
            raise InputError(
                f"{folder}: another Table Assistant is already running with this data folder; "
                "quit it first, or choose another --data-dir"
            ) from None

    def _note(self, error: Exception) -> None:
        if not self._trouble:
            log.warning("%s: cannot be saved (%s); the game goes on in memory", self._path, error)
        self._trouble = _trouble(error)
        if self._trouble == DISK_READ_ONLY:
            self._disconnect()  # SQLite never tries again to write a file that it opened read-only

    def _disconnect(self) -> None:
        if self._database:
            self._database.close()
        self._database = None

    def _release(self) -> None:
        self._disconnect()
        if self._lock is not None:
            self._lock.release()
        self._lock = None


class StoredGames:
    """A `Library` on disk that is only read: it takes no lock, and keeps no change.

    With `warn`, a damaged file gives what it can.
    """

    def __init__(self, data_dir: Path, warn: Callable[[str], object] | None = None) -> None:
        self._path = data_dir / database.FILE_NAME
        self._contents = _read(self._path, warn)

    def games(self) -> list[StoredGame]:
        return [_stored(game) for game in self._contents.games]

    def entries(self, game: int) -> list[Json]:
        record = next(one for one in self._contents.games if one.id == game)
        try:
            return [json.loads(entry) for entry in record.log or database.read_log(self._path, record)]
        except (sqlite3.Error, OSError):
            return []

    def recall(self, key: str) -> Json | None:
        value: Json | None = json.loads(self._contents.memories.get(key, "null"))
        return value

    def remember(self, key: str, value: Json) -> None:
        self._contents.memories[key] = json.dumps(value)


def list_games(data_dir: Path, warn: Callable[[str], object] | None = None) -> list[StoredGame]:
    return StoredGames(data_dir, warn).games()


def _read(path: Path, warn: Callable[[str], object] | None) -> Contents:
    try:
        if not (is_emptied := database.is_emptied(path)):
            return database.read_contents(path)
        fault = f"{path}: the file is empty; `play` will restore the games of its backup, if there is one"
    except (sqlite3.Error, OSError) as error:
        if not database.is_damage(error):
            raise InputError(f"{path}: cannot be read: {error}") from error
        fault = f"{path}: damaged ({error}); `play` will set it aside and keep the games that can be read"
    contents = salvage(path) if warn else Contents()
    if not (warn and (contents.games or is_emptied)):
        raise InputError(fault)
    warn(fault)
    return contents


def _stored(game: GameRecord) -> StoredGame:
    return StoredGame(game.id, game.started, game.finished, game.events, json.loads(game.result or "null"))


def _trouble(error: Exception) -> str:
    name, number = getattr(error, "sqlite_errorname", ""), getattr(error, "errno", None)
    if name in ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE") or number in (errno.ENOSPC, errno.EDQUOT):
        return DISK_FULL
    if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN")) or number in (errno.EROFS, errno.EACCES):
        return DISK_READ_ONLY
    return DISK_FAILED
