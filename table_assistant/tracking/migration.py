"""Beside a log of format 1, the store kept notes of what lay on the table. They become one observation."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from table_assistant.core.codec import decode
from table_assistant.core.names import COMPANIES, bid_space
from table_assistant.core.reading import SeenCard
from table_assistant.rules.events import Bid
from table_assistant.rules.game import Game
from table_assistant.rules.phases import Phase
from table_assistant.tracking.card_tracking import lying
from table_assistant.tracking.observations import Seen


@dataclass(frozen=True)
class _Notes:
    format: int = 1
    game: int = 0
    paused: bool = False
    held_markers: Mapping[str, int] = field(default_factory=dict)
    held_pairs: Mapping[str, str | None] = field(default_factory=dict)
    held_meeples: tuple[Bid, ...] = ()
    idle_meeples: tuple[Bid, ...] = ()
    misread: Mapping[str, int] = field(default_factory=dict)
    spent_cards: tuple[SeenCard, ...] = ()
    counted: Mapping[int, tuple[SeenCard, ...]] = field(default_factory=dict)


def carried_over(stored: object, game: Game) -> Seen | None:
    """What the players had overruled or the assistant had dealt with, so that nothing is made of it again."""
    try:
        notes = decode(_Notes, stored)
    except ValueError:
        return None
    cards = [replace(lying(card, card.name), stale=True) for card in notes.spent_cards]
    cards += [
        replace(lying(card, card.name), step=step) for step, laid in notes.counted.items() for card in laid
    ]
    meeples = (bid for bid in (*notes.held_meeples, *notes.idle_meeples) if bid.player in game.setup.seats)
    held = {**notes.held_markers, **notes.misread}.items()
    seen = Seen(
        markers={c: space for c, space in held if c in COMPANIES and space != game.spaces[c]},
        meeples={bid_space(bid.pile, bid.amount): game.setup.players[bid.player].colour for bid in meeples},
        pairs={company: forecast for company, forecast in notes.held_pairs.items() if forecast},
        cards=tuple(replace(card, number=number) for number, card in enumerate(cards, 1)),
        counting=True if notes.counted and game.phase is Phase.COUNT else None,
    )
    return None if seen == Seen() else seen
