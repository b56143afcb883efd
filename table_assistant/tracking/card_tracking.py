"""Following cards that were dealt with, from one reading to the next."""

from collections.abc import Sequence
from math import dist

from table_assistant.core.reading import SeenCard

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


def still_counted(
    layout: Sequence[SeenCard],
    before: Sequence[SeenCard],
    cards: Sequence[SeenCard],
    known: Sequence[SeenCard],
) -> list[SeenCard]:
    """Like `still_lying`, but warier, since a share that is counted twice can decide the game.

    A card that vanishes as one of its name appears has been moved, however far. One that is merely
    missing may be under a hand, so its place is remembered until the whole layout has gone.
    """
    free = [card for card in cards if not among(card, known)]
    kept = []
    for old in layout:
        twins = [card for card in free if old.name and card.name == old.name]
        if twins and among(old, before) and not among(old, cards):
            free.remove(twins[0])
            kept.append(twins[0])
        else:
            kept.append(old)
    lying = [old for old in kept if among(old, cards)]
    return kept if any(old.name for old in lying) else lying


def bare(card: SeenCard) -> SeenCard:
    """No more of a card than it takes to know it again."""
    (x, y), corners = card.center, card.corners
    return SeenCard(card.name, (float(x), float(y)), tuple((float(u), float(v)) for u, v in corners))
