"""Knows a card again from one reading to the next, and gives it the same number."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from table_assistant.core.cards import Card, Kind
from table_assistant.core.reading import SeenCard
from table_assistant.tracking.observations import SOME_SHARE, LyingCard, View

# Shares of a card's diagonal.
SAME_PLACE = 0.1
VERY_SAME_PLACE = 0.02  # no hand lays a card so exactly: it was only out of sight
VERY_SAME_ANGLE = 2  # degrees

Match = tuple[LyingCard, LyingCard | None]  # a card of a reading, and the card of the view that it is


def lying(card: SeenCard, name: Card | None) -> LyingCard:
    """With no number yet."""
    size = angle = 0.0
    if len(card.corners) > 2:
        (x0, y0), (x1, y1), opposite = card.corners[:3]
        size, angle = math.dist((x0, y0), opposite), math.degrees(math.atan2(y1 - y0, x1 - x0))
    return LyingCard(0, name, round(card.center[0]), round(card.center[1]), round(size), round(angle) % 180)


def recognised(view: View, cards: Sequence[LyingCard]) -> list[Match]:
    known: dict[int, LyingCard] = {}
    tests: list[tuple[Sequence[LyingCard], Callable[[LyingCard, LyingCard], bool]]] = [
        (view.cards, lambda old, new: old.name == new.name and _apart(old, new) <= SAME_PLACE),
        (view.cards, lambda old, new: _may_be(old.name, new.name) and _apart(old, new) <= SAME_PLACE),
        (view.vanished, lambda old, new: _may_be(old.name, new.name) and _is_untouched(old, new)),
        # A card that vanishes as one of its name appears has been moved. A stale one is being laid out.
        (view.cards, lambda old, new: bool(old.name) and old.name == new.name and not old.stale),
    ]
    for olds, is_same in tests:
        taken = {old.number for old in known.values()}
        matches = [
            (_apart(old, new), index, at)
            for index, new in enumerate(cards)
            if index not in known
            for at, old in enumerate(olds)
            if old.number not in taken and is_same(old, new)
        ]
        for _distance, index, at in sorted(matches):
            if index not in known and olds[at].number not in taken:
                known[index] = olds[at]
                taken.add(olds[at].number)
    return [(card, known.get(index)) for index, card in enumerate(cards)]


def updated(old: LyingCard, new: LyingCard) -> LyingCard:
    """A card that has not moved keeps its place, and one that has become unclear keeps its name."""
    name = old.name if old.name and new.name in (None, SOME_SHARE) else new.name
    card = replace(new, number=old.number, name=name, step=old.step, stale=old.stale)
    return (
        replace(card, x=old.x, y=old.y, size=old.size, angle=old.angle) if _is_untouched(old, new) else card
    )


def has_moved(old: LyingCard, new: LyingCard) -> bool:
    return _apart(old, new) > SAME_PLACE or old.lie is not new.lie


def _is_untouched(old: LyingCard, new: LyingCard) -> bool:
    turn = abs((old.angle - new.angle + 90) % 180 - 90)
    return _apart(old, new) <= VERY_SAME_PLACE and turn <= VERY_SAME_ANGLE


def _apart(old: LyingCard, new: LyingCard) -> float:
    return math.dist((old.x, old.y), (new.x, new.y)) / (old.size or 1)


def _may_be(one: Card | None, other: Card | None) -> bool:
    if one is None or other is None or one == other:
        return True
    return SOME_SHARE in (one, other) and one.kind is other.kind is Kind.SHARE
