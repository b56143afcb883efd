"""The part of an observation that follows cards one by one, for the count and the ledger."""

from collections.abc import Sequence
from dataclasses import replace

from table_assistant.core.reading import SeenCard
from table_assistant.rules.ledger.events import PILE_CARDS, SHARES
from table_assistant.rules.phases import Phase, round_phases
from table_assistant.tracking import count, piles
from table_assistant.tracking.card_tracking import Match, lying, recognised, updated
from table_assistant.tracking.lanes import LONGEST_GAP, LONGEST_ROW, Lanes, Sorted
from table_assistant.tracking.observations import (
    SOME_SHARE,
    LyingCard,
    Seen,
    View,
)
from table_assistant.tracking.open_cards import asked_for, is_declaring, is_spent, shows_variety
from table_assistant.tracking.story import Story


def with_cards(seen: Seen, story: Story, view: View, cards: Sequence[SeenCard], lanes: Lanes | None) -> Seen:
    """Cards are followed one by one only for the count and the ledger."""
    game, counting = story.game, story.game.phase is Phase.COUNT
    found: list[LyingCard] = []
    if counting:
        kinds = {kind for kinds in count.KINDS.values() for kind in kinds}
        found = [lying(card, card.name) for card in cards if card.name is None or card.name.kind in kinds]
    elif game.phase in round_phases(game.setup) and (
        game.lays_cards or (game.keeps_books and not story.has_reached(Phase.ACTION))
    ):
        found = _in_lanes(story, view, [card for card in cards if card.name in (None, *PILE_CARDS)], lanes)
    # What lies there as the count begins is money, discards or shares that were shown, and nobody's count.
    is_stale = counting and not view.counting and game.setup.follows_prices
    followed, number = [], view.numbered
    for card, old in _with_relaid(story, view, recognised(view, found)):
        if old:
            card = updated(old, card)
            if old.name == SOME_SHARE and not counting and is_spent(story, card):
                card = replace(card, name=SOME_SHARE)  # a leftover is shown to nobody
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


def _with_relaid(story: Story, view: View, matches: Sequence[Match]) -> list[Match]:
    """A booked card is back only if its whole lane is. Otherwise another of its name was laid there."""
    back = {old.number for _card, old in matches if old}
    changed = {card.pile for card, old in matches if not old}
    changed |= {old.pile for old in view.vanished if old.number not in back}
    relaid = [old for old in view.vanished if old.pile and old.pile in changed and is_spent(story, old)]
    return [(card, None if old in relaid else old) for card, old in matches]


def _in_lanes(story: Story, view: View, cards: Sequence[SeenCard], lanes: Lanes | None) -> list[LyingCard]:
    """A share keeps its company only where the step asks to see it."""
    game, has_piles = story.game, story.place <= story.at(Phase.DEMAND)
    found = lanes.sort(cards, LONGEST_GAP if has_piles else LONGEST_ROW) if lanes else Sorted(strays=[*cards])
    placed = [
        replace(lying(card, card.name), pile=pile, between=pile in found.doubtful, lie=lanes.lie(card))
        for pile, row in found.lanes.items()
        for card in row
        if lanes
    ]
    placed += [lying(card, card.name) for card in found.strays if card.name and not has_piles]
    is_any = piles.are_open(game, placed) if has_piles else is_declaring(story) and not asked_for(story)
    asked = SHARES if is_any else asked_for(story)
    return [
        card
        if card.name not in SHARES or card.name in asked or shows_variety(story, view, card.pile)
        else replace(card, name=SOME_SHARE)
        for card in placed
    ]
