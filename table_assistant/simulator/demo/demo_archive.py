"""The demo's archive."""

from contextlib import AbstractContextManager

from table_assistant.core.archive import Archive, Json, StoredGame


class DemoArchive:
    """Stores games in `store`, but shows the controller no others, and keeps its memories to itself.

    So a demo plays alike whatever the data folder holds, and its made-up figures are never
    remembered as the owner's.
    """

    def __init__(self, store: Archive) -> None:
        self._store = store
        self._own: set[int] = set()
        self._memories: dict[str, Json] = {}
        self._remembered = 0

    @property
    def warning(self) -> str:
        return self._store.warning

    @property
    def has_unsaved(self) -> bool:
        return self._store.has_unsaved

    @property
    def revision(self) -> int:
        return self._store.revision + self._remembered

    def together(self) -> AbstractContextManager[None]:
        return self._store.together()

    def start(self, entry: Json) -> int:
        game = self._store.start(entry)
        self._own.add(game)
        return game

    def append(self, game: int, entry: Json) -> None:
        self._store.append(game, entry)

    def mark(self, game: int, *, finished: bool, result: Json | None) -> None:
        self._store.mark(game, finished=finished, result=result)

    def games(self) -> list[StoredGame]:
        return [game for game in self._store.games() if game.id in self._own]

    def game(self, game: int) -> StoredGame | None:
        return self._store.game(game) if game in self._own else None

    def entries(self, game: int) -> list[Json]:
        return self._store.entries(game)

    def recall(self, key: str) -> Json | None:
        return self._memories.get(key)

    def remember(self, key: str, value: Json) -> None:
        self._memories[key] = value
        self._remembered += 1
