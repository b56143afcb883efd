"""What players can say about where the game is and what the camera saw. The rules have no use for these.

Stored games hold them by class and field name: never rename one, and give a new field a default.
"""

from dataclasses import dataclass

from table_assistant.rules.events import Event
from table_assistant.rules.phases import Phase


@dataclass(frozen=True)
class Reached(Event):
    """NEXT: the table has come at least this far. It stays true if the tracker finds it further on."""

    round: int
    phase: Phase
    step: int = 0


@dataclass(frozen=True)
class Stepped(Event):
    """To another part of the same phase."""

    step: int


@dataclass(frozen=True)
class Answered(Event):
    """Which of the stories in doubt is a company's true one."""

    round: int
    company: str
    moves: tuple[int, ...]
    forecast: str | None


@dataclass(frozen=True)
class MarkerMisread(Event):
    """The camera has this marker wrong, until it sees it somewhere else."""

    company: str


@dataclass(frozen=True)
class MovedEarly(Event):
    """A marker stands on this space because its forecast was followed before Movement."""

    company: str
    space: int | None  # None: it has been put back


@dataclass(frozen=True)
class Recounted(Event):
    """This step of the count takes all the cards in view, and no others."""


@dataclass(frozen=True)
class CardsRenamed(Event):
    """The profile's cards have been given other names, so pairs read earlier say nothing of them."""
