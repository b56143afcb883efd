"""What the controller asks of the program around it."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from table_assistant.core.cards import Card
from table_assistant.screens.screen import FrontPage, Screen


class Chime(Enum):
    TICK = auto()  # something was read and is as it should be
    ALERT = auto()  # table and rules differ
    SPLIT = auto()
    BANKRUPTCY = auto()
    WINNER = auto()


class Topic(Enum):
    """A headline replaces any on its topic that has not been said to its end. News only queues."""

    PHASE = auto()
    TURN = auto()
    ALARM = auto()
    NEWS = auto()


@dataclass(frozen=True)
class Headline:
    """To be said aloud. With no text, it withdraws all that waits on its topic."""

    topic: Topic
    text: str = ""


@dataclass(frozen=True)
class Interlude:
    """A screen to show over the game for a moment."""

    screen: Screen


class AppRequest(Enum):
    TEACH = auto()  # open the wizard
    START_PHONES = auto()
    STOP_PHONES = auto()
    QUIT = auto()
    SHUT_DOWN = auto()


@dataclass(frozen=True)
class SaveResult:
    """Save a finished game: its `page` as a picture, or `result` as CSV or JSON."""

    kind: str  # "png", "csv" or "json"
    result: dict[str, Any]  # as `score --json` prints it
    page: FrontPage


@dataclass(frozen=True)
class KeepCard:
    """Add a card of the last frame read to the profile, as another example of `name`."""

    name: str
    corners: tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class KeepPieces:
    """Add the last frame read to the profile, as another example of these pieces on these spaces."""

    on: dict[str, str]


@dataclass(frozen=True)
class RenameCards:
    """Give the profile's cards of these names those other names."""

    names: dict[Card, Card]


Request = Chime | Headline | Interlude | AppRequest | SaveResult | KeepCard | KeepPieces | RenameCards
