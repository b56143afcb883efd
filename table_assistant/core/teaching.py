"""A lesson in the making, without its photos: what the wizard's pages share with the image work."""

from collections.abc import Mapping
from dataclasses import dataclass

from table_assistant.core.geometry import Polygon

# For each measure of an `Aim`: good as far as the first figure, and bad from the second.
BLUR = (1.3, 2.2)
GLARE = (0.005, 0.03)
LIGHT = (90, 50)


@dataclass(frozen=True)
class Aim:
    """How well the camera sees the table."""

    board: Polygon | None
    is_cut_off: bool
    cards: list[Polygon]
    blur: float  # the width of the strongest edges, in working pixels
    glare: float  # the share of the board that is burnt out
    light: float  # the grey level that the brightest twentieth reaches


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
