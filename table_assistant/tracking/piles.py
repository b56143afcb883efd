"""What lies on each pile, for the ledger."""

from collections import Counter
from collections.abc import Sequence

from table_assistant.core.cards import Card
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.events import FACE_DOWN, GOODS, PILE_CARDS, UNREAD, PileSeen, piles_of
from table_assistant.rules.ledger.piles import cards_in_piles, piles_seen
from table_assistant.rules.phases import Phase
from table_assistant.tracking.observations import LyingCard
from table_assistant.tracking.story import Story


def pile_names(game: Game) -> list[Card]:
    return [name for name in PILE_CARDS if game.setup.commodities or name not in GOODS]


def recorded(game: Game) -> list[PileSeen]:
    seen = piles_of(game.round)
    return [seen.get(pile, PileSeen(pile)) for pile in range(1, game.piles + 1)]


def with_noted_backs(game: Game) -> list[PileSeen]:
    seen = piles_seen(game, game.round)
    return [seen.get(pile, PileSeen(pile)) for pile in range(1, game.piles + 1)]


def total(piles: Sequence[PileSeen]) -> int:
    return sum(sum(pile.cards.values()) for pile in piles)


def are_known(game: Game) -> bool:
    piles = with_noted_backs(game)
    return _is_whole(game, piles) and not _unread(piles)


def are_open(game: Game, cards: Sequence[LyingCard]) -> bool:
    """Whether these cards are the piles as they are dealt: none is in a hand, or turned over for a look."""
    if game.phase is not Phase.DEMAND:
        return game.phase is Phase.SUPPLY
    backs = sum(pile.cards.get(FACE_DOWN, 0) for pile in recorded(game))
    return len(cards) == cards_in_piles(game) and sum(card.name == FACE_DOWN for card in cards) >= backs


def read(story: Story, cards: Sequence[LyingCard]) -> Story:
    """Once every card dealt is on record, a reading with some missing is a hand, or a pile being taken."""
    game, old = story.game, recorded(story.game)

    def as_seen(pile: PileSeen) -> PileSeen:
        own = [card for card in cards if card.pile == pile.pile]
        counts = Counter(card.name or UNREAD for card in own)
        named = {name: counts[name] for name in pile_names(game) if counts[name]}
        return pile if pile.by_hand else PileSeen(pile.pile, named, any(card.between for card in own))

    seen = [as_seen(pile) for pile in old]
    new = [now if now.cards else before for now, before in zip(seen, old, strict=True)]
    if total(new) > cards_in_piles(game):
        new = seen  # a pile's only card may have been moved to another
    was_whole = _is_whole(game, old)
    if (was_whole or game.phase is Phase.DEMAND) and not _is_whole(game, new):
        return story
    changed = [pile for pile, before in zip(new, old, strict=True) if pile != before]
    return story.doing(*changed) if changed and not (was_whole and _unread(new) > _unread(old)) else story


def _is_whole(game: Game, piles: Sequence[PileSeen]) -> bool:
    return total(piles) == cards_in_piles(game) and not any(pile.unsure for pile in piles)


def _unread(piles: Sequence[PileSeen]) -> int:
    return sum(pile.cards.get(UNREAD, 0) for pile in piles)
