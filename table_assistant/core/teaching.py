"""Plain data about a lesson in the making, which the wizard's pages share with the image work."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Protocol

from table_assistant.core.cards import Card
from table_assistant.core.geometry import Polygon
from table_assistant.core.reading import Point

# For each measure of an `Aim`: good as far as the first figure, and bad from the second.
BLUR = (1.3, 2.2)
GLARE = (0.005, 0.03)
LIGHT = (90, 50)


class PriceTrack(Protocol):
    """What the rules say is printed on a track."""

    @property
    def prices(self) -> tuple[int, ...]: ...
    @property
    def start(self) -> int: ...


@dataclass(frozen=True)
class BoardRules:
    """What the rules say is printed on the board."""

    tracks: Mapping[str, Mapping[str, PriceTrack]]  # by side, then company
    days: int  # of the longest game, so the calendar has no fewer spaces


@dataclass(frozen=True)
class LessonWarning:
    """Something in a lesson that looks mistaken. The text says what, and what to do."""

    text: str
    spaces: tuple[str, ...] = ()
    cards: tuple[Card, ...] = ()


class Shot(IntEnum):
    """Each of the four photos from which a board is taught."""

    EMPTY = 0
    LOWEST = 1
    HIGHEST = 2
    START = 3


@dataclass(frozen=True)
class FoundBoard:
    """The board as found in the four photos. Polygons are pixels of the empty board's photo."""

    corners: Polygon
    side: str
    tracks: tuple[tuple[Polygon, ...], ...]  # from the top or the left, each from its low end
    companies: tuple[tuple[str, ...], ...]  # for each track, those that it may belong to
    calendar: tuple[Polygon, ...]
    order: tuple[int, ...]  # for each shot, which of the photos given shows it
    start_day: int | None  # where the round marker stands in the set-up photo
    notes: tuple[str, ...] = ()

    @property
    def unnamed(self) -> int | None:
        """The first track whose company is not known."""
        return next((track for track, names in enumerate(self.companies) if len(names) > 1), None)

    def naming(self, track: int, company: str) -> "FoundBoard":
        """The board with one track given to a company, and any others named that this settles."""
        companies = list(self.companies)
        waiting = [(track, company)]
        for track, company in waiting:
            companies[track] = (company,)
            for other, names in enumerate(companies):
                if other != track and company in names:
                    companies[other] = tuple(name for name in names if name != company)
                    waiting += [(other, companies[other][0])] if len(companies[other]) == 1 else []
        return replace(self, companies=tuple(companies))


@dataclass(frozen=True)
class Aim:
    """How well the camera sees the table."""

    board: Polygon | None
    is_cut_off: bool
    cards: list[Polygon]
    blur: float  # the width of the strongest edges, in working pixels
    glare: float  # the share of the board that is burnt out
    light: float  # the grey level that the brightest twentieth reaches

    @property
    def is_usable(self) -> bool:
        is_clear = self.blur < BLUR[1] and self.glare < GLARE[1] and self.light > LIGHT[1]
        return bool(self.board) and not self.is_cut_off and is_clear


@dataclass(frozen=True)
class CaptureState:
    """How far the taking of the four photos has come. Points are pixels of the camera's picture."""

    shot: Shot = Shot.EMPTY  # the one that is wanted
    aim: Aim | None = None
    markers: Polygon = ()  # as last seen at rest
    radius: float = 0
    hint: str = ""  # why the table as it is will not do
    fault: str = ""  # why this shot is wanted again
    place: Point | None = None  # of that fault
    is_held: bool = False  # nothing is taken until the table has changed
    board: FoundBoard | None = None


@dataclass(frozen=True)
class BoardMarks:
    """What has been marked on the photo of the empty board."""

    corners: Polygon
    spaces: Mapping[str, Polygon]
    side: str
    card_area: Polygon | None


@dataclass(frozen=True)
class SpaceRow:
    """A row of round spaces on the flattened board."""

    names: tuple[str, ...]
    centers: Polygon
    radius: float
    dragged: frozenset[int] = frozenset()  # spaces that the owner has placed, which stay put


@dataclass(frozen=True)
class Steps:
    """The wizard's steps by their stored names, and how many of them are done."""

    names: tuple[str, ...] = ()
    done: int = 0
