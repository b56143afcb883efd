"""What the camera saw in one frame. Plain data, so that only the reader needs OpenCV."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from table_assistant.core.cards import Card

Point = tuple[float, float]


@dataclass(frozen=True)
class SeenCard:
    name: Card | None  # None: a card that cannot be named with confidence
    center: Point
    corners: tuple[Point, ...] = ()  # of the whole card, from its own top left, covered parts included
    candidates: tuple[tuple[Card, float], ...] = ()  # names and scores from 0 to 1, best first
    mate: int | None = None  # index of the card that lies clearly nearer to this one than any rival


@dataclass(frozen=True)
class Reading:
    board: bool = False
    pieces: Mapping[str, str] = field(default_factory=dict)
    unsure: frozenset[str] = frozenset()
    # The space of each company's marker, from 1; None when unsure.
    markers: Mapping[str, int | None] = field(default_factory=dict)
    # None when cards were not looked for, which says nothing about the table.
    cards: tuple[SeenCard, ...] | None = None
    # Company to forecast, such as "+4" or "$$"; None for a company card whose forecast is in doubt.
    pairs: Mapping[str, str | None] = field(default_factory=dict)
    centers: Mapping[str, Point] = field(default_factory=dict)  # where each space lies in the frame
    outline: tuple[Point, ...] = ()  # the board's corners in the frame


@dataclass(frozen=True)
class Taught:
    """What a profile knows, so that nobody is asked to show the camera what it cannot read."""

    side: str = "standard"
    spaces: frozenset[str] = frozenset()
    pieces: frozenset[str] = frozenset()
    cards: frozenset[Card] = frozenset()
