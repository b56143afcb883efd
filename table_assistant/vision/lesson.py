"""What an owner shows the assistant of their copy. Points are pixels of the upright photo."""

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
    photo: Photo
    corners: Polygon
    spaces: Mapping[str, Polygon]
    side: str = "standard"
    card_area: Polygon | None = None


@dataclass(frozen=True)
class PiecesLesson:
    photo: Photo
    on: Mapping[str, str]


@dataclass(frozen=True)
class CardLesson:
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
    board: BoardLesson | None = None
    pieces: tuple[PiecesLesson, ...] = ()
    cards: tuple[CardLesson, ...] = ()
    learned: tuple[LearnedCard, ...] = ()
