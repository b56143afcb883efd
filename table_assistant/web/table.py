"""What the server asks of the table. Each method may raise `Refused`, with a text for the phone."""

from collections.abc import Callable
from enum import StrEnum, auto
from pathlib import Path
from typing import Protocol

from table_assistant.core.archive import Json
from table_assistant.core.inputs import Input

ShowCode = Callable[[str], None]  # on the phone, the same as in the table's question


class HostTask(StrEnum):
    """Each needs a Yes on the table's screen."""

    TEACH = auto()
    BACKUP = auto()
    RESTORE = auto()


class Seats(Protocol):
    async def press(self, client: object, serial: int, given: Input) -> None: ...

    async def sit(self, seat: int, fingerprint: str, show: ShowCode) -> str:
        """Returns the seat's secret; empty if the phone has it already."""

    async def leave(self, fingerprint: str) -> None: ...

    async def set(self, fingerprint: str, key: str, value: str, past: int) -> None: ...

    async def consent(self, task: HostTask, show: ShowCode) -> None: ...


class Files(Protocol):
    async def check(self, task: HostTask) -> None:
        """Refuses a task that cannot be done now, before anybody is asked."""

    async def records(self, games: int, season: str | None, language: str) -> Json: ...

    async def all_games(self) -> bytes: ...

    async def result(self, game_id: int, kind: str, language: str) -> bytes: ...

    async def count_photo(self, fingerprint: str, part: str, photo: Path) -> str:
        """Returns what to tell the player."""

    async def teach(self, photos: list[Path]) -> None: ...

    async def back_up(self, file: Path) -> None: ...

    async def restore(self, file: Path) -> str: ...
