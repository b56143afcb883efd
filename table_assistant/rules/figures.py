"""The kinds of figure that `Rules` holds. A rules file is checked, and a rule is shown, by its kind."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

MAX_DOLLARS = 999


@dataclass(frozen=True)
class Number:
    low: int
    high: int
    is_money: bool = False
    zero: str = ""  # the word for 0, where it has a meaning of its own
    if_odd: str = ""  # the refusal of an odd {number}, where it must be even


DOLLARS = Number(0, MAX_DOLLARS, is_money=True)


@dataclass(frozen=True)
class Flag:
    """Yes or no."""


@dataclass(frozen=True)
class OneOf:
    """One of a few words."""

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
