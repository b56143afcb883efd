"""Games as event logs. What the disk will not take is held in memory, and written once it will."""

import errno
import json
import logging
import sqlite3
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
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
from table_assistant.store.stored_games import ORDER, as_played, copyable, listing_of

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
        self.revision = 0
        self._games: dict[int, GameRecord] = {}
        self._listed: dict[int, StoredGame] = {}  # in the order of play
        self._memories: dict[str, str] = {}
        self._unsaved_games: set[int] = set()
        self._unsaved_memories: set[str] = set()
        self._database: sqlite3.Connection | None = None
        self._checked: int | None = None  # the inode of the file that was found sound
        self._lock: BaseFileLock | None = None
        self._trouble = ""
        self._repair = ""  # what was wrong at the start, until the first event
        self._is_salvaged = False  # every game is held in memory, until a new file can be built
        self._is_gathering = False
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

    @property
    def has_unsaved(self) -> bool:
        return self.is_behind and bool(self._unsaved_games or self._unsaved_memories - {PRIVATE_MEMORY})

    def start(self, entry: Json) -> int:
        self._let_logs_go(self._games.values())
        started = datetime.now().astimezone().isoformat(timespec="seconds")
        game = GameRecord(max(self._games, default=0) + 1, uuid.uuid4().hex, started, log=[])
        self._games[game.id] = game
        self.append(game.id, entry)
        return game.id

    def append(self, game: int, entry: Json) -> None:
        record = self._games[game]
        record.log = entries = [*self._log(record), json.dumps(entry)]
        record.events = len(entries)
        self._changed(record)
        self._repair = ""
        self.save()

    def mark(self, game: int, *, finished: bool, result: Json | None) -> None:
        record, marks = self._games[game], (finished, None if result is None else json.dumps(result))
        record.log = self._log(record)
        if marks != (record.finished, record.result):
            record.finished, record.result = marks
            self._changed(record)
            self.save()
        if finished and not self._is_gathering:
            self._back_up([record])

    def games(self) -> list[StoredGame]:
        return list(self._listed.values())

    def game(self, game: int) -> StoredGame | None:
        return self._listed.get(game)

    def entries(self, game: int) -> list[Json]:
        if (record := self._games.get(game)) is None:
            return []
        if entries := self._log(record) if record.events else []:
            record.log = entries  # it may be about to be resumed: from now on it must outlive the disk
        return [json.loads(entry) for entry in entries]

    def recall(self, key: str) -> Json | None:
        value: Json | None = json.loads(self._memories.get(key, "null"))
        return value

    def remember(self, key: str, value: Json) -> None:
        if self._memories.get(key) != (text := json.dumps(value)):
            self._memories[key] = text
            self._unsaved_memories.add(key)
            self.revision += 1
            self.save()

    def save(self) -> None:
        """Writes all that the disk lacks. Never raises: `warning` tells how it went."""
        if self._path and not self._is_gathering:
            try:
                self._write_or_start_afresh(self._path)
            except (sqlite3.Error, OSError, InputError) as error:
                self._note(error)

    def contents(self) -> Contents:
        """Every game, and the memories that may be copied. Any thread may read the logs, as they are now."""
        return copyable(self._path, self._games.values(), self._memories)

    def copy_to(self, folder: Path) -> None:
        """Writes all that is stored or held into a new database. Raises OSError or sqlite3.Error."""
        contents = self.contents()
        with closing(database.open_to_write(folder / database.FILE_NAME)) as copy:
            database.write(copy, contents.games, contents.memories)

    @contextmanager
    def together(self) -> Iterator[None]:
        self._is_gathering = True
        try:
            yield
        finally:
            self._is_gathering = False
        changed = [self._games[game] for game in self._unsaved_games]
        self.save()
        self._back_up(changed)
        self._let_logs_go(game for game in changed if game.may_differ)

    def take_in(self, games: Iterable[GameRecord], order: Sequence[str]) -> None:
        """Stores games under their ids. `order` has every token, in the order of play."""
        for game in games:
            self._games[game.id] = replace(game, may_differ=True)
            self._unsaved_games.add(game.id)
        self.remember(ORDER, {"format": 1, "tokens": list(order)})
        self._list_games()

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
            if not database.current(path).exists() and backup_of(path).exists():  # a fresh start is wanted
                database.set_aside(backup_of(path), "earlier")
            self._check(path)
            if database.is_emptied(path) or (not self._games and backup_of(path).exists()):
                self._restore(path)
        except (sqlite3.Error, OSError) as error:
            if database.is_damage(error):
                self._salvage(path, error)
        self.save()

    def _salvage(self, path: Path, cause: object) -> None:
        log.warning("%s: damaged (%s)", path, cause)
        self._disconnect()
        self._adopt(salvage(path))
        self._is_salvaged = True

    def _restore(self, path: Path) -> None:
        self._salvage(path, "it holds no game")
        text = _("The file of saved games was empty. Games restored from the backup: {count}.")
        self._repair = text.format(count=len(self._games))

    def _changed(self, game: GameRecord) -> None:
        self._unsaved_games.add(game.id)
        self._listed[game.id] = listing_of(game)
        self.revision += 1

    def _list_games(self) -> None:
        self._listed = {game.id: listing_of(game) for game in as_played(self._games.values(), self._memories)}
        self.revision += 1

    def _let_logs_go(self, games: Iterable[GameRecord]) -> None:
        if self._path and not self._trouble:
            for game in games:
                game.log, game.may_differ = None, False

    def _back_up(self, changed: Sequence[GameRecord]) -> None:
        if self._path and changed and not self._trouble:
            ids = {game.id for game in changed}
            others = [game for game in self._games.values() if game.id not in ids]
            try:
                back_up(self._path, others, changed, self._log, self._memories)
            except (sqlite3.Error, OSError, InputError) as error:
                log.warning("%s: cannot be written: %s", backup_of(self._path), error)

    def _write_or_start_afresh(self, path: Path) -> None:
        try:
            self._write(path)
        except sqlite3.Error as error:
            if not database.is_damage(error):
                raise
            self._salvage(path, error)
            self._write(path)

    def _mend(self, path: Path) -> None:
        """Builds a file of what was salvaged, and swaps it in. So too one that an earlier start has built."""
        if self._is_salvaged:
            self._take_folder(path.parent)
            database.build_repaired(path, list(self._games.values()), self._memories)
            self._is_salvaged, self._checked = False, None
        if aside := database.swap_in(path):
            text = _("The saved games were damaged. The old file is kept as {file}.")
            self._repair, self._checked = text.format(file=aside.name), None
            log.warning("%s: repaired; the old file is kept as %s", path, aside.name)

    def _write(self, path: Path) -> None:
        if self._database is None:
            self._mend(path)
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
        self._list_games()

    def _log(self, game: GameRecord) -> list[str]:
        if game.log is not None or self._path is None:
            return list(game.log or ())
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


def _trouble(error: Exception) -> str:
    name, number = getattr(error, "sqlite_errorname", ""), getattr(error, "errno", None)
    if name in ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE") or number in (errno.ENOSPC, errno.EDQUOT):
        return DISK_FULL
    if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN")) or number in (errno.EROFS, errno.EACCES):
        return DISK_READ_ONLY
    return DISK_FAILED
