"""What a player can do to the assistant."""

from dataclasses import dataclass
from enum import Enum, auto


class Press(Enum):
    NEXT = "next"
    BACK = "back"
    UP = "up"
    DOWN = "down"
    MENU = "menu"  # NEXT, held


@dataclass(frozen=True)
class Tap:
    """A touch on a row (or on a key of an `Entry`): on its body, or on its minus (-1) or plus (+1)."""

    index: int
    step: int = 0


@dataclass(frozen=True)
class Select:
    """A touch on a value that is no row, by one of the screen's `values`."""

    key: str


RUB_OUT = "\b"  # Backspace, as it is typed


@dataclass(frozen=True)
class Typed:
    """Text from a keyboard, in which `RUB_OUT` takes away the character before."""

    text: str


@dataclass(frozen=True)
class Scroll:
    """Puts the cursor on a row without choosing it."""

    index: int


class Finger(Enum):
    DOWN = auto()
    MOVED = auto()
    UP = auto()


@dataclass(frozen=True)
class Touch:
    """A finger on a `PhotoView`, in pixels of its photo. A page may get MOVED and UP with no DOWN."""

    finger: Finger
    point: tuple[float, float]
    reach: float  # how far a fingertip covers the photo on every side


Input = Press | Tap | Select | Typed | Scroll | Touch
