"""Which cards lie together, and so which forecast is which company's."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from table_assistant.core.reading import SeenCard
from table_assistant.vision.cards.poses import size_of

CLEARLY_NEARER = 1.3  # a rival must be this many times as far away
FURTHEST_MATE = 3.0  # card sizes between the two middles
_COMPANY, _FORECAST, _BACK = "company/", "forecast/", "back/"


def _may_pair(one: SeenCard, other: SeenCard) -> bool:
    """A card with no name, or face down, may be of either kind."""

    def may_be(card: SeenCard, kind: str) -> bool:
        return card.name is None or card.name.startswith((kind, _BACK))

    return (may_be(one, _COMPANY) and may_be(other, _FORECAST)) or (
        may_be(one, _FORECAST) and may_be(other, _COMPANY)
    )


def _mates(cards: Sequence[SeenCard]) -> list[int | None]:
    nearest: list[int | None] = []
    for index, card in enumerate(cards):
        gaps = {
            place: math.dist(card.center, other.center) for place, other in enumerate(cards) if place != index
        }
        rivals = sorted((place for place in gaps if _may_pair(card, cards[place])), key=gaps.__getitem__)
        gap, runner_up, *_ = [*(gaps[place] for place in rivals), math.inf, math.inf]
        reach = FURTHEST_MATE * size_of(np.array(card.corners)) if card.corners else math.inf
        # A card of another kind is no rival, but two cards with one between them do not lie together.
        between = any(CLEARLY_NEARER * other < gap for other in gaps.values())
        nearest.append(
            rivals[0] if CLEARLY_NEARER * gap < runner_up and gap <= reach and not between else None
        )
    return [
        mate if mate is not None and nearest[mate] == index else None for index, mate in enumerate(nearest)
    ]


def with_mates(cards: Sequence[SeenCard]) -> tuple[SeenCard, ...]:
    return tuple(replace(card, mate=mate) for card, mate in zip(cards, _mates(cards), strict=True))


def pair_up(cards: Sequence[SeenCard]) -> dict[str, str | None]:
    """The forecast of each company whose card is seen, or None where it is in doubt."""
    pairs: dict[str, str | None] = {}
    for card, mate in zip(cards, _mates(cards), strict=True):
        if card.name and card.name.startswith(_COMPANY):
            company = card.name.removeprefix(_COMPANY)
            name = None if mate is None else cards[mate].name
            forecast = name.removeprefix(_FORECAST) if name and name.startswith(_FORECAST) else None
            pairs[company] = forecast if pairs.get(company, forecast) == forecast else None
    return pairs
