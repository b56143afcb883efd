"""Lists and reads the stored games, in the order of play, and writes nothing."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from table_assistant.core.archive import PRIVATE_MEMORY, Json, StoredGame
from table_assistant.core.errors import InputError
from table_assistant.store import database
from table_assistant.store.database import Contents, GameRecord, LazyLog
from table_assistant.store.salvage import salvage

ORDER = "order"  # the memory of how the games stood after the last restore, which their ids do not tell


class StoredGames:
    """A `Library` on disk that is only read: it takes no lock, and keeps no change.

    With `warn`, a damaged file gives what it can.
    """

    def __init__(self, data_dir: Path, warn: Callable[[str], object] | None = None) -> None:
        self._path = data_dir / database.FILE_NAME
        self._contents = _read(self._path, warn)
        self._games = {game.id: game for game in as_played(self._contents.games, self._contents.memories)}
        self.revision = 0

    def games(self) -> list[StoredGame]:
        return [listing_of(game) for game in self._games.values()]

    def game(self, game: int) -> StoredGame | None:
        return listing_of(self._games[game]) if game in self._games else None

    def contents(self) -> Contents:
        return copyable(self._path, self._games.values(), self._contents.memories)

    def entries(self, game: int) -> list[Json]:
        record = self._games[game]
        try:
            return [json.loads(entry) for entry in record.log or database.read_log(self._path, record)]
        except (sqlite3.Error, OSError):
            return []

    def recall(self, key: str) -> Json | None:
        value: Json | None = json.loads(self._contents.memories.get(key, "null"))
        return value

    def remember(self, key: str, value: Json) -> None:
        self._contents.memories[key] = json.dumps(value)
        self.revision += 1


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


def as_played(games: Iterable[GameRecord], memories: Mapping[str, str]) -> list[GameRecord]:
    places = {token: at for at, token in enumerate(json.loads(memories.get(ORDER, "{}")).get("tokens", ()))}
    return sorted(games, key=lambda game: (places.get(game.token, len(places)), game.id))


def copyable(path: Path | None, games: Iterable[GameRecord], memories: Mapping[str, str]) -> Contents:
    def log_of(game: GameRecord, length: int) -> list[str]:
        return database.read_log(path, game)[:length] if path else []

    return Contents(
        [
            replace(game, log=game.log or LazyLog(partial(log_of, game, game.events or 1)))
            for game in as_played(games, memories)
        ],
        {key: text for key, text in memories.items() if key != PRIVATE_MEMORY},
    )


def listing_of(game: GameRecord) -> StoredGame:
    return StoredGame(game.id, game.started, game.finished, game.events, json.loads(game.result or "null"))
