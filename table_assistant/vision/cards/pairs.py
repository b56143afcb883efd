"""Works out which cards lie together, and so which forecast is which company's."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from table_assistant.core.cards import MARKET_BACK, Kind
from table_assistant.core.reading import SeenCard
from table_assistant.vision.cards.poses import quad_size

CLEARLY_NEARER = 1.3  # a rival must be this many times as far away
FURTHEST_MATE = 3.0  # card sizes between the two middles


def _may_be(card: SeenCard, kind: Kind) -> bool:
    """Whether a card could be the company or the forecast of a pair.

    One with no name, or face down, could be either. A Market card's back, as in a portfolio, is neither.
    """
    return card.name is None or (card.name.kind in (kind, Kind.BACK) and card.name != MARKET_BACK)


def _mates(cards: Sequence[SeenCard]) -> list[int | None]:
    """For each card, the index of the one that it clearly pairs with, or None."""
    mates: list[int | None] = [None] * len(cards)
    is_company = np.array([_may_be(card, Kind.COMPANY) for card in cards], bool)
    is_forecast = np.array([_may_be(card, Kind.FORECAST) for card in cards], bool)
    if not (is_company.any() and is_forecast.any()):
        return mates
    # Most cards on a table are shares and money, which matter only for lying in between.
    eligible = np.flatnonzero(is_company | is_forecast)
    centers = np.array([complex(*card.center) for card in cards])
    gaps = np.abs(centers[eligible, None] - centers)
    gaps[np.arange(len(eligible)), eligible] = math.inf
    may_pair = np.outer(is_company[eligible], is_forecast[eligible])
    rivals = np.where(may_pair | may_pair.T, gaps[:, eligible], math.inf)
    nearest = rivals.argmin(axis=1).tolist()
    gap = rivals.min(axis=1)
    rivals[np.arange(len(eligible)), nearest] = math.inf
    # A card of another kind is no rival, but two cards with one between them do not lie together.
    is_parted = CLEARLY_NEARER * gaps.min(axis=1) < gap
    is_clear = (CLEARLY_NEARER * gap < rivals.min(axis=1)) & ~is_parted
    for one, other in enumerate(nearest):
        if is_clear[one] and is_clear[other] and nearest[other] == one:
            index, mate = int(eligible[one]), int(eligible[other])
            if gap[one] <= min(_reach(cards[index]), _reach(cards[mate])):
                mates[index] = mate
    return mates


def _reach(card: SeenCard) -> float:
    return FURTHEST_MATE * quad_size(np.array(card.corners)) if card.corners else math.inf


def with_mates(cards: Sequence[SeenCard]) -> tuple[SeenCard, ...]:
    """The cards, each with its `mate` filled in."""
    mated = zip(cards, _mates(cards), strict=True)
    return tuple(card if card.mate == mate else replace(card, mate=mate) for card, mate in mated)


def pair_up(cards: Sequence[SeenCard]) -> dict[str, str | None]:
    """The forecast of each company whose card is seen, or None where it is in doubt."""
    pairs: dict[str, str | None] = {}
    mates = _mates(cards) if any(card.name and card.name.kind is Kind.COMPANY for card in cards) else []
    for card, mate in zip(cards, mates, strict=False):
        if card.name and card.name.kind is Kind.COMPANY:
            company = card.name.value
            name = None if mate is None else cards[mate].name
            forecast = name.value if name and name.kind is Kind.FORECAST else None
            pairs[company] = forecast if pairs.get(company, forecast) == forecast else None
    return pairs
