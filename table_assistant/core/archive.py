"""What the controller needs of a store. Entries, results and memories are plain JSON."""

from dataclasses import dataclass
from typing import Any, Protocol

Json = dict[str, Any]

PRIVATE_MEMORY = "phones"  # it holds secrets, and goes into no copy


@dataclass(frozen=True)
class StoredGame:
    id: int
    started: str  # ISO 8601; for showing only, since an offline Pi's clock jumps
    finished: bool
    events: int
    result: Json | None  # as `score --json` prints it; None when unfinished or abandoned


class Library(Protocol):
    """The stored games, and what is remembered beside them."""

    def games(self) -> list[StoredGame]:
        """Oldest first."""

    def entries(self, game: int) -> list[Json]: ...

    def recall(self, key: str) -> Json | None: ...

    def remember(self, key: str, value: Json) -> None: ...


class Archive(Library, Protocol):
    """No method raises when the disk fails: the game goes on in memory, and `warning` says why."""

    @property
    def warning(self) -> str: ...

    def start(self, entry: Json) -> int:
        """Begins a game's log with its first entry, and returns the game's id."""

    def append(self, game: int, entry: Json) -> None:
        """Returns only once the entry would survive a power cut."""

    def mark(self, game: int, *, finished: bool, result: Json | None) -> None: ...
