"""What a round's piles held, by what the table saw and by what the players noted."""

from collections import Counter
from dataclasses import replace

from table_assistant.core.cards import Card
from table_assistant.core.counts import Counts
from table_assistant.rules.game import Game, Round
from table_assistant.rules.ledger.accounts import Pile
from table_assistant.rules.ledger.events import FACE_DOWN, GOODS, PILE_CARDS, PileSeen, piles_of
from table_assistant.rules.ledger.notes import PileChecked, has_phone, latest, noted_cards
from table_assistant.rules.tables import CARDS_A_DRAW


def pile_names(game: Game) -> list[Card]:
    """The cards that a pile of this game may hold."""
    return [name for name in PILE_CARDS if game.setup.commodities or name not in GOODS]


def cards_in_piles(game: Game, played: Round | None = None) -> int:
    """How many cards a round's piles hold between them; by default this round's."""
    setup, played = game.setup, played or game.round
    drawing = len(setup.players) - len(played.absent)
    return game.piles_built(played) + drawing * (CARDS_A_DRAW * setup.draws + setup.commodities)


def piles_seen(game: Game, number: int) -> dict[int, PileSeen]:
    """The piles as they lay in a round. Where no camera has counted the face-down cards, the notes do."""
    played = game.rounds[number - 1]
    seen = piles_of(played)
    for pile, backs in Counter(pile for pile, _card in noted_cards(game, number)).items():
        old = seen.get(pile, PileSeen(pile, by_hand=True))
        if old.by_hand and not old.cards.get(FACE_DOWN) and pile <= game.piles_built(played):
            seen[pile] = replace(old, cards={**old.cards, FACE_DOWN: backs})
    return seen


def piles_in(game: Game, number: int) -> list[Pile]:
    """A round's piles, with the face-down cards named in those that a player with a phone has won."""
    played, notes, piles = game.rounds[number - 1], noted_cards(game, number), _open_piles(game, number)
    # A card that was moved to another pile may hide behind one that has no note.
    may_mislead = bool(game.able("moves_card")) and len(notes) < sum(pile.cards[FACE_DOWN] for pile in piles)

    def unsealed(pile: Pile) -> Pile:
        if not (pile.bid and has_phone(game, pile.bid.player)):
            return pile
        lying = Counter(pile.cards)
        if checked := latest(game, PileChecked, player=pile.bid.player, round=number, pile=pile.number):
            noted = Counter(checked.cards) - lying
            return replace(pile, cards=Counts(checked.cards), certain=True, room=0, noted=Counts(noted))
        noted = Counter(card for place, card in notes if place == pile.number)
        if may_mislead or noted.total() > lying[FACE_DOWN]:
            return pile
        cards = lying - Counter({FACE_DOWN: noted.total()}) + noted
        return replace(pile, cards=Counts(cards), noted=Counts(noted))

    return list(map(unsealed, piles)) if game.is_auction_complete(played) else piles


def _open_piles(game: Game, number: int) -> list[Pile]:
    """The piles as the table saw them. A card that was missed or seen twice shows in their total."""
    played = game.rounds[number - 1]
    seen, bids = piles_seen(game, number), {bid.pile: bid for bid in played.bids}
    dealt = cards_in_piles(game, played)
    too_many = sum(sum(pile.cards.values()) for pile in seen.values()) > dealt
    trusted = set() if too_many else {n for n, pile in seen.items() if not pile.unsure}
    room = dealt - sum(sum(seen[n].cards.values()) for n in trusted)
    cards = {n: {Card(name): count for name, count in pile.cards.items()} for n, pile in seen.items()}
    return [
        Pile(n, Counts(cards.get(n, {})), n in trusted, room, bids.get(n))
        for n in range(1, game.piles_built(played) + 1)
    ]
