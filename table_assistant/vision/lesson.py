"""A lesson: an owner's photos of their copy of the game, and what is marked on them.

Points are pixels of the upright photo.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from table_assistant.core.geometry import Polygon

Image = NDArray[np.uint8]  # rows, columns, then blue, green, red


@dataclass(frozen=True, eq=False)
class Photo:
    name: str  # for messages
    image: Image = field(repr=False)


@dataclass(frozen=True)
class BoardLesson:
    """A photo of the empty board, with its corners and the outline of each space."""

    photo: Photo
    corners: Polygon
    spaces: Mapping[str, Polygon]
    side: str = "standard"
    card_area: Polygon | None = None


@dataclass(frozen=True)
class PiecesLesson:
    """A photo of the board with pieces on it. `on` names the piece on every occupied space."""

    photo: Photo
    on: Mapping[str, str]


@dataclass(frozen=True)
class CardLesson:
    """One card, and where it lies in a photo."""

    name: str
    photo: Photo
    corners: Polygon | None = None  # None: the card fills its photo


@dataclass(frozen=True)
class LearnedCard:
    """A card that was named by watching a game."""

    name: str
    photo: Photo  # the card alone, flattened and upright
    hidden: Polygon = ()  # the part of the photo that another card covered


@dataclass(frozen=True)
class Lesson:
    """All that a profile is taught from. Every part is optional."""

    board: BoardLesson | None = None
    pieces: tuple[PiecesLesson, ...] = ()
    cards: tuple[CardLesson, ...] = ()
    learned: tuple[LearnedCard, ...] = ()
