"""The part of an observation that follows cards one by one, for the count and the ledger."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from table_assistant.core.cards import Card
from table_assistant.core.reading import SeenCard
from table_assistant.rules.ledger.events import PILE_CARDS, SHARES
from table_assistant.rules.ledger.piles import cards_in_piles
from table_assistant.rules.phases import Phase, round_phases
from table_assistant.tracking import count, laying
from table_assistant.tracking.card_tracking import lying, recognised, updated
from table_assistant.tracking.lanes import LONGEST_GAP, LONGEST_ROW, Lanes
from table_assistant.tracking.observations import (
    SOME_SHARE,
    LyingCard,
    Seen,
    View,
)
from table_assistant.tracking.story import Story


def with_cards(seen: Seen, story: Story, view: View, cards: Sequence[SeenCard], lanes: Lanes | None) -> Seen:
    """Cards are followed one by one only for the count and the ledger."""
    game, counting = story.game, story.game.phase is Phase.COUNT
    found: list[LyingCard] = []
    if counting:
        kinds = {kind for kinds in count.KINDS.values() for kind in kinds}
        found = [lying(card, card.name) for card in cards if card.name is None or card.name.kind in kinds]
    elif game.keeps_books and game.phase in round_phases(game.setup):
        found = _in_lanes(story, [card for card in cards if card.name in (None, *PILE_CARDS)], lanes)
    # What lies there as the count begins is money, discards or shares that were shown, and nobody's count.
    is_stale = counting and not view.counting and not game.setup.score_only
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


def _in_lanes(story: Story, cards: Sequence[SeenCard], lanes: Lanes | None) -> list[LyingCard]:
    game = story.game
    has_piles = story.place <= story.at(Phase.DEMAND)
    found = lanes.sort(cards, LONGEST_GAP if has_piles else LONGEST_ROW) if lanes else None
    piled = [(card, pile) for pile, row in found.lanes.items() for card in row] if found else []
    shown: Iterable[Card] = laying.asked_for(story)
    if (
        game.phase is Phase.SUPPLY
        or (has_piles and len(piled) == cards_in_piles(game.setup))
        or (game.phase is Phase.ROUND_END and (game.able("declares_dividend") or game.able("earns_variety")))
    ):
        shown = SHARES

    def open_name(card: SeenCard) -> Card | None:
        return SOME_SHARE if card.name in SHARES and card.name not in shown else card.name

    placed = [
        replace(lying(card, open_name(card)), pile=pile, between=pile in found.doubtful, lie=lanes.lie(card))
        for card, pile in piled
        if found and lanes
    ]
    strays = [] if has_piles else found.strays if found else cards
    return placed + [lying(card, open_name(card)) for card in strays if card.name]
