"""What the camera saw in one frame. Plain data, so that only the reader needs OpenCV."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from table_assistant.core.cards import COMPANY_BACK, FORECAST_BACK, Card, Kind
from table_assistant.core.names import price_of

Point = tuple[float, float]


@dataclass(frozen=True)
class SeenCard:
    name: Card | None  # None: a card that cannot be named with confidence
    center: Point
    corners: tuple[Point, ...] = ()  # of the whole card, from its own top left, covered parts included
    candidates: tuple[tuple[Card, float], ...] = ()  # names and scores from 0 to 1, best first
    mate: int | None = None  # index of the card that lies clearly nearer to this one than any rival


@dataclass(frozen=True)
class Look:
    """A card's face, which is known again whether or not it has a name."""

    label: str
    colour: str = ""  # the company whose colour it has
    name: Card | None = None  # as the profile has it


@dataclass(frozen=True)
class FacePair:
    """Two cards that lie face up together."""

    looks: tuple[Look, ...] = ()  # none if they could not be made out
    on_board: bool = False


@dataclass(frozen=True)
class Things:
    """What has been laid on the table, as far as that shows with no card taught."""

    backs: int = 0  # cards that lie face down in pairs
    piled: int = 0  # cards in piles by the board
    pairs: tuple[FacePair, ...] = ()
    pieces: tuple[int, ...] = ()  # on the board and off its tracks; each keeps its number until it is moved
    has_room: bool = True  # enough of the table is in view for the piles to be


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
    things: Things | None = None  # None from one photo, which cannot show what has arrived


@dataclass(frozen=True)
class Taught:
    """What a profile knows, so that nobody is asked to show the camera what it cannot read."""

    side: str = "standard"
    spaces: frozenset[str] = frozenset()
    pieces: frozenset[str] = frozenset()
    cards: frozenset[Card] = frozenset()

    @property
    def reads_pairs(self) -> bool:
        return {card.kind for card in self.cards} >= {Kind.COMPANY, Kind.FORECAST}

    @property
    def needs_things(self) -> bool:
        """Whether a game's cards must be told by their coming and going, as their backs were not taught."""
        return any(map(price_of, self.spaces)) and not self.cards >= {COMPANY_BACK, FORECAST_BACK}
