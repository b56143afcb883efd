"""The part of an observation that follows cards one by one: those of the piles, and those of the count."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from table_assistant.core.cards import Card, Kind
from table_assistant.core.reading import SeenCard
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.events import PILE_CARDS, SHARES
from table_assistant.rules.phases import Phase
from table_assistant.tracking import count, piles
from table_assistant.tracking.lanes import Lanes
from table_assistant.tracking.observations import (
    SOME_SHARE,
    CameraView,
    LyingCard,
    Seen,
)
from table_assistant.tracking.story import Story

# Shares of a card's diagonal.
SAME_PLACE = 0.1
VERY_SAME_PLACE = 0.02  # no hand lays a card so exactly: it was only out of sight
VERY_SAME_ANGLE = 2  # degrees

Match = tuple[LyingCard, LyingCard | None]  # a card of a reading, and the card of the view that it is


def with_cards(
    seen: Seen, story: Story, view: CameraView, cards: Sequence[SeenCard], lanes: Lanes | None
) -> Seen:
    """Adds the cards that are new, have moved or have gone."""
    game, counting = story.game, story.game.phase is Phase.COUNT
    found: list[LyingCard] = []
    if counting:
        kinds = {kind for kinds in count.KINDS.values() for kind in kinds}
        found = [lying(card, card.name) for card in cards if card.name is None or card.name.kind in kinds]
    elif lanes and game.keeps_books and story.at(Phase.SETUP) < story.place < story.at(Phase.ACTION):
        found = _in_piles(game, [card for card in cards if card.name in (None, *PILE_CARDS)], lanes)
    # What lies there as the count begins is money, discards or shares that were shown, and nobody's count.
    is_stale = counting and not view.counting and game.setup.has_rounds
    followed, number = [], view.numbered
    for card, old in recognised(view, found):
        if old:
            card = updated(old, card)
            if counting and not (old.name or old.stale) and card.name:
                card = replace(card, step=story.step)
        elif counting and not (is_stale or card.name is None or count.is_wanted(story, card.name)):
            continue
        else:
            number += 1
            card = replace(card, number=number, step=story.step if counting else None)
        followed.append(replace(card, step=None, stale=True) if is_stale else card)
    numbers = {card.number for card in followed}
    return replace(
        seen,
        cards=tuple(card for card in followed if card not in view.cards),
        cards_gone=tuple(card.number for card in view.cards if card.number not in numbers),
        counting=counting if counting != view.counting else None,
    )


def _in_piles(game: Game, cards: Sequence[SeenCard], lanes: Lanes) -> list[LyingCard]:
    """The cards that lie in the piles. A share loses its company if it may be in a hand, and so a secret."""
    found = lanes.sort(cards)
    placed = [
        replace(lying(card, card.name), pile=pile, between=pile in found.doubtful)
        for pile, row in found.lanes.items()
        for card in row
    ]
    if piles.are_open(game, placed):
        return placed
    return [replace(card, name=SOME_SHARE) if card.name in SHARES else card for card in placed]


def lying(card: SeenCard, name: Card | None) -> LyingCard:
    """A card of a reading as the log keeps it, with no number yet."""
    size = angle = 0.0
    if len(card.corners) > 2:
        (x0, y0), (x1, y1), opposite = card.corners[:3]
        size, angle = math.dist((x0, y0), opposite), math.degrees(math.atan2(y1 - y0, x1 - x0))
    return LyingCard(0, name, round(card.center[0]), round(card.center[1]), round(size), round(angle) % 180)


def recognised(view: CameraView, cards: Sequence[LyingCard]) -> list[Match]:
    """Pairs each card of a reading with the one that it was in the last, if any."""
    known: dict[int, LyingCard] = {}
    tests: list[tuple[Sequence[LyingCard], Callable[[LyingCard, LyingCard], bool]]] = [
        (view.cards, lambda old, new: old.name == new.name and distance(old, new) <= SAME_PLACE),
        (view.cards, lambda old, new: _may_be(old.name, new.name) and distance(old, new) <= SAME_PLACE),
        (view.vanished, lambda old, new: _may_be(old.name, new.name) and _is_untouched(old, new)),
        # A card that vanishes as one of its name appears has been moved. A stale one is being laid out.
        (view.cards, lambda old, new: bool(old.name) and old.name == new.name and not old.stale),
    ]
    for olds, is_same in tests:
        taken = {old.number for old in known.values()}
        matches = [
            (distance(old, new), index, at)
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
    """The card as it lies now. If it has not moved it keeps its place, and if it is unclear its name."""
    name = old.name if old.name and new.name in (None, SOME_SHARE) else new.name
    card = replace(new, number=old.number, name=name, step=old.step, stale=old.stale)
    return (
        replace(card, x=old.x, y=old.y, size=old.size, angle=old.angle) if _is_untouched(old, new) else card
    )


def _is_untouched(old: LyingCard, new: LyingCard) -> bool:
    turn = abs((old.angle - new.angle + 90) % 180 - 90)
    return distance(old, new) <= VERY_SAME_PLACE and turn <= VERY_SAME_ANGLE


def distance(old: LyingCard, new: LyingCard) -> float:
    """How far apart two cards lie, in diagonals."""
    return math.dist((old.x, old.y), (new.x, new.y)) / (old.size or 1)


def _may_be(one: Card | None, other: Card | None) -> bool:
    if one is None or other is None or one == other:
        return True
    return SOME_SHARE in (one, other) and one.kind is other.kind is Kind.SHARE
