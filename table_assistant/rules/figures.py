"""The kinds of figure that `Rules` holds. The rules file's reader and the house-rules page follow these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

MAX_DOLLARS = 999


@dataclass(frozen=True)
class Number:
    low: int
    high: int
    offered: Sequence[int] = ()  # on the house-rules page; with none, only a rules file sets it
    is_money: bool = False
    zero: str = ""  # the word for 0, where it has a meaning of its own
    if_odd: str = ""  # the refusal of an odd {number}, where it must be even


def dollars(offered: Sequence[int] = ()) -> Number:
    return Number(0, MAX_DOLLARS, offered, is_money=True)


@dataclass(frozen=True)
class Flag:
    """Yes or no. Always on the house-rules page."""


@dataclass(frozen=True)
class OneOf:
    """Always on the house-rules page."""

    labels: Mapping[str, str]  # by the word that is stored


class Special(Enum):
    """Values with a shape of their own, each of which has its own reader."""

    FORECAST = auto()
    BIDS = auto()
    TRACKS = auto()
    INVESTORS = auto()


@dataclass(frozen=True)
class ListOf:
    each: Number | Special
    count: int
    meaning: str  # ends "needs 4 figures, ..."


Values = Number | Flag | OneOf | ListOf | Special


@dataclass(frozen=True)
class Rule:
    """What annotates a field of `Rules`: its name on screen, and the values that it may take."""

    label: str
    values: Values

    @property
    def offered(self) -> Sequence[int | str]:
        """What the house-rules page steps through; empty for a figure that has no such row."""
        match self.values:
            case Number(offered=offered):
                return offered
            case Flag():
                return False, True
            case OneOf(labels):
                return tuple(labels)
        return ()
