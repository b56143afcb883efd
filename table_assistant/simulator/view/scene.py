"""What lies on the simulated table. Lengths are millimetres and angles are degrees, clockwise."""

import math
import random
from dataclasses import dataclass

from table_assistant.core.cards import Card
from table_assistant.core.names import MARKER
from table_assistant.core.reading import Point

VIEW = (1152.0, 648.0)  # the part of the table that the camera sees
CARD_SIZE = (63.0, 88.0)
MUG_RADIUS = 42.0


def turned(point: Point, angle: float) -> Point:
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos


@dataclass(frozen=True)
class Placement:
    """How the board has been turned about the middle of the view, and then shifted."""

    x: float = 0.0
    y: float = 0.0
    angle: float = 0.0

    def place(self, point: Point) -> Point:
        x, y = turned((point[0] - VIEW[0] / 2, point[1] - VIEW[1] / 2), self.angle)
        return x + VIEW[0] / 2 + self.x, y + VIEW[1] / 2 + self.y


@dataclass(frozen=True)
class Piece:
    space: str
    name: str  # "marker" or a meeple's colour
    offset: Point = (0.0, 0.0)  # from the middle of the space
    angle: float = 0.0
    lying: bool = False  # meeples only


@dataclass(frozen=True)
class LaidCard:
    name: Card  # of the side that is up
    center: Point
    angle: float = 0.0

    def at(self, across: float, down: float) -> Point:
        """A point of the card, from (-1, -1) at its top left to (1, 1) at its bottom right."""
        x, y = turned((across * CARD_SIZE[0] / 2, down * CARD_SIZE[1] / 2), self.angle)
        return self.center[0] + x, self.center[1] + y

    @property
    def corners(self) -> tuple[Point, ...]:
        return self.at(-1, -1), self.at(1, -1), self.at(1, 1), self.at(-1, 1)

    def covers(self, point: Point) -> bool:
        x, y = turned((point[0] - self.center[0], point[1] - self.center[1]), -self.angle)
        return abs(x) <= CARD_SIZE[0] / 2 and abs(y) <= CARD_SIZE[1] / 2


@dataclass(frozen=True)
class Hand:
    """A hand and its sleeve. At angle 0 the arm comes from the bottom of the view."""

    center: Point  # of the palm
    angle: float = 0.0
    sleeve: str = "blue"

    def covers(self, point: Point) -> bool:
        x, y = turned((point[0] - self.center[0], point[1] - self.center[1]), -self.angle)
        return y >= -105 and -(72 if y < 30 else 48) <= x <= 48


@dataclass(frozen=True)
class Mug:
    center: Point

    def covers(self, point: Point) -> bool:
        return math.dist(point, self.center) <= MUG_RADIUS


@dataclass(frozen=True)
class Scene:
    """All that is on the table. Pieces move with the board, and later cards lie on earlier ones."""

    side: str = "standard"
    pieces: tuple[Piece, ...] = ()
    cards: tuple[LaidCard, ...] = ()
    hands: tuple[Hand, ...] = ()
    mugs: tuple[Mug, ...] = ()
    pose: Placement = Placement()
    lamp: bool = False  # somebody has switched on a warm lamp at one side


def untidy(card: LaidCard, rng: random.Random, reach: float, turn: float) -> LaidCard:
    """The card, up to `reach` from its place each way and turned by up to `turn`."""
    center = (card.center[0] + rng.uniform(-reach, reach), card.center[1] + rng.uniform(-reach, reach))
    return LaidCard(card.name, center, card.angle + rng.uniform(-turn, turn))


def placed(space: str, name: str, rng: random.Random, reach: float = 4) -> Piece:
    """A piece as a hand would put it: off centre, turned, and now and then on its side."""
    offset = (rng.uniform(-reach, reach), rng.uniform(-reach, reach))
    if name == MARKER:
        return Piece(space, name, offset, rng.uniform(-15, 15))
    return Piece(space, name, offset, rng.uniform(0, 360), lying=rng.random() < 0.4)
