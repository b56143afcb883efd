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
    if not cards:
        return []
    centers = np.array([complex(*card.center) for card in cards])
    gaps = np.abs(centers[:, None] - centers)
    np.fill_diagonal(gaps, math.inf)
    may_pair = np.outer(
        [_may_be(card, Kind.COMPANY) for card in cards], [_may_be(card, Kind.FORECAST) for card in cards]
    )
    rivals = np.where(may_pair | may_pair.T, gaps, math.inf)
    nearest = rivals.argmin(axis=1)
    gap, runner_up = np.sort(np.pad(rivals, ((0, 0), (0, 1)), constant_values=math.inf), axis=1).T[:2]
    reach = [
        FURTHEST_MATE * quad_size(np.array(card.corners)) if card.corners else math.inf for card in cards
    ]
    # A card of another kind is no rival, but two cards with one between them do not lie together.
    is_parted = CLEARLY_NEARER * gaps.min(axis=1) < gap
    is_clear = (CLEARLY_NEARER * gap < runner_up) & (gap <= reach) & ~is_parted
    return [
        mate if is_clear[index] and is_clear[mate] and nearest[mate] == index else None
        for index, mate in enumerate(nearest.tolist())
    ]


def with_mates(cards: Sequence[SeenCard]) -> tuple[SeenCard, ...]:
    """The cards, each with its `mate` filled in."""
    return tuple(replace(card, mate=mate) for card, mate in zip(cards, _mates(cards), strict=True))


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
