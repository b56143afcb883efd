"""Following cards that were dealt with, from one reading to the next."""

from collections.abc import Sequence
from math import dist

from table_assistant.reading import SeenCard

SAME_PLACE = 0.1  # of a card's diagonal
NUDGE = 1.0  # likewise


def _apart(old: SeenCard, new: SeenCard) -> float:
    diagonal = dist(old.corners[0], old.corners[2]) if old.corners else 0
    return dist(old.center, new.center) / (diagonal or 1)


def same_card(old: SeenCard, new: SeenCard) -> bool:
    """Whether a card of an earlier reading still lies there, though it may have been unclear in either."""
    alike = new.name == old.name or None in (new.name, old.name)
    return alike and _apart(old, new) <= SAME_PLACE


def among(card: SeenCard, layout: Sequence[SeenCard]) -> bool:
    return any(same_card(old, card) for old in layout)


def still_lying(
    layout: Sequence[SeenCard], cards: Sequence[SeenCard], known: Sequence[SeenCard]
) -> list[SeenCard]:
    """What is left of a layout. If the rest of it lies close by, all of it was only nudged.

    `known` are all the cards that are being followed: none of those has come from elsewhere.
    """
    stayed = [old for old in layout if among(old, cards)]
    free = [card for card in cards if not among(card, known)]
    nudged = []
    for old in (old for old in layout if old.name and old not in stayed):
        near = [card for card in free if card.name == old.name and _apart(old, card) <= NUDGE]
        if not near:
            return stayed
        nudged.append(min(near, key=lambda card: dist(old.center, card.center)))
        free.remove(nudged[-1])
    return stayed + nudged


def bare(card: SeenCard) -> SeenCard:
    """No more of a card than it takes to know it again."""
    (x, y), corners = card.center, card.corners
    return SeenCard(card.name, (float(x), float(y)), tuple((float(u), float(v)) for u, v in corners))
