"""What lies on each pile, for the books."""

from collections import Counter
from collections.abc import Sequence

from table_assistant.rules.game import Game
from table_assistant.rules.ledger.events import FACE_DOWN, UNREAD, PileSeen, piles_of
from table_assistant.rules.ledger.piles import cards_in_piles, pile_names, piles_seen
from table_assistant.rules.phases import Phase
from table_assistant.tracking.observations import CameraView, LyingCard
from table_assistant.tracking.story import Story


def recorded(game: Game) -> list[PileSeen]:
    seen = piles_of(game.round)
    return [seen.get(pile, PileSeen(pile)) for pile in range(1, game.piles + 1)]


def with_noted_backs(game: Game) -> list[PileSeen]:
    seen = piles_seen(game, game.round_number)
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


def read(story: Story, view: CameraView) -> Story:
    """Enters the piles in view in the books, while they are being built and bid for."""
    if not (view.cards and story.game.keeps_books and story.game.phase in (Phase.SUPPLY, Phase.DEMAND)):
        return story
    changed = changes(story.game, [card for card in view.cards if not card.stale])
    return story.applying(*changed) if changed else story


def changes(game: Game, lying: Sequence[LyingCard]) -> list[PileSeen]:
    """The piles that differ from the record. Once that is whole, missing cards are only hidden or taken."""
    old, names = recorded(game), (None, *pile_names(game))
    cards = [card for card in lying if card.name in names]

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
        return []
    changed = [pile for pile, before in zip(new, old, strict=True) if pile != before]
    return [] if was_whole and _unread(new) > _unread(old) else changed


def _is_whole(game: Game, piles: Sequence[PileSeen]) -> bool:
    return total(piles) == cards_in_piles(game) and not any(pile.unsure for pile in piles)


def _unread(piles: Sequence[PileSeen]) -> int:
    return sum(pile.cards.get(UNREAD, 0) for pile in piles)
