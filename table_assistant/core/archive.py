"""What the controller needs of a store. Entries, results and memories are plain JSON."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, Protocol

Json = dict[str, Any]

PRIVATE_MEMORY = "phones"  # it holds secrets, and goes into no copy
NO_DATE = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True)
class StoredGame:
    id: int
    started: str  # ISO 8601, by a clock that may have been wrong
    finished: bool
    events: int
    result: Json | None  # as `score --json` prints it; None when unfinished or abandoned

    @cached_property
    def date_order(self) -> tuple[datetime, int]:
        """Sorts games by the moment that they began, whatever the time zone, and then by id."""
        return moment_of(self.started), self.id


def moment_of(started: str) -> datetime:
    """A game's start, with its time zone. Text that is no date gives `NO_DATE`."""
    try:
        moment = datetime.fromisoformat(started)
    except ValueError:
        return NO_DATE
    return moment.replace(tzinfo=moment.tzinfo or UTC)


class Library(Protocol):
    """The stored games, and what is remembered beside them."""

    @property
    def revision(self) -> int:
        """Changes whenever a game or a memory does."""

    def games(self) -> list[StoredGame]:
        """In the order of play at this table, whatever its clock said. The last is tonight's."""

    def game(self, game: int) -> StoredGame | None: ...

    def entries(self, game: int) -> list[Json]: ...

    def recall(self, key: str) -> Json | None: ...

    def remember(self, key: str, value: Json) -> None: ...


class Archive(Library, Protocol):
    """No method raises when the disk fails: the game goes on in memory, and `warning` says why."""

    @property
    def warning(self) -> str: ...

    @property
    def has_unsaved(self) -> bool:
        """Whether quitting now would lose something."""

    def together(self) -> AbstractContextManager[None]:
        """Saves all that is changed inside it at its end, whole or not at all."""

    def start(self, entry: Json) -> int:
        """Begins a game's log with its first entry, and returns the game's id."""

    def append(self, game: int, entry: Json) -> None:
        """Returns only once the entry would survive a power cut."""

    def mark(self, game: int, *, finished: bool, result: Json | None) -> None: ...
