"""What a round's piles held, by what the table saw and by what the players noted."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from table_assistant.core.cards import Card
from table_assistant.core.counts import Counts
from table_assistant.rules.game import Game, Round
from table_assistant.rules.ledger.accounts import Pile
from table_assistant.rules.ledger.events import FACE_DOWN, GOODS, PILE_CARDS, UNREAD, PileSeen, piles_of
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


def checks_in(game: Game, number: int) -> dict[int, PileChecked]:
    """By pile, what its winner says that it held."""
    bids = game.rounds[number - 1].bids
    checks = (latest(game, PileChecked, number, player=bid.player, pile=bid.pile) for bid in bids)
    return {check.pile: check for check in checks if check}


def piles_in(game: Game, number: int) -> list[Pile]:
    """A round's piles. Those won by a player with a phone are as noted, or as that player found them."""
    played, piles = game.rounds[number - 1], _open_piles(game, number)
    if not game.is_auction_complete(played):
        return piles
    checks = checks_in(game, number)
    room = max(0, cards_in_piles(game, played) - _cards_known(piles, checks))

    def checked(lying: Pile, noted: Pile) -> Pile:
        if not (check := checks.get(lying.number)):
            return replace(noted, room=room)
        unseen = Counter(check.cards) - Counter(lying.cards)
        return replace(lying, cards=Counts(check.cards), certain=True, room=0, noted=Counts(unseen))

    return list(map(checked, piles, _as_noted(game, number, piles)))


def is_read_by_camera(game: Game, number: int, pile: int) -> bool:
    """Whether a camera counted the pile's cards. Otherwise a note on the wrong pile would go unnoticed."""
    seen = piles_of(game.rounds[number - 1]).get(pile)
    return seen is not None and not seen.by_hand


def overrules_the_record(game: Game, check: PileChecked) -> bool:
    """Whether a winner's check has cards for which the record had no place, and does not just name some."""
    lying = _open_piles(game, check.round) if check.round <= game.round_number else []
    for pile in (pile for pile in _as_noted(game, check.round, lying) if pile.number == check.pile):
        unnamed = pile.cards[FACE_DOWN] + pile.cards[UNREAD] + pile.room
        return (Counter(check.cards) - Counter(pile.cards)).total() > unnamed
    return False


@dataclass(frozen=True)
class Surplus:
    """The cards that a winner has added to their pile, in a round that now has more than were dealt."""

    player: int
    pile: int
    added: Counts[Card]
    held: int  # by all the round's piles
    dealt: int


def surpluses(game: Game, number: int) -> list[Surplus]:
    played, checks = game.rounds[number - 1], checks_in(game, number)
    piles, dealt = _open_piles(game, number) if checks else [], cards_in_piles(game, played)
    if (held := _cards_known(piles, checks)) <= dealt:
        return []
    return [
        Surplus(check.player, pile.number, Counts(Counter(check.cards) - Counter(pile.cards)), held, dealt)
        for pile in _as_noted(game, number, piles)
        if (check := checks.get(pile.number)) and sum(check.cards.values()) > pile.cards.total()
    ]


def _cards_known(piles: Sequence[Pile], checks: Mapping[int, PileChecked]) -> int:
    unchecked = (pile.cards for pile in piles if pile.certain and pile.number not in checks)
    return sum(sum(cards.values()) for cards in (*unchecked, *(check.cards for check in checks.values())))


def _as_noted(game: Game, number: int, piles: Sequence[Pile]) -> list[Pile]:
    """Names the face-down cards in the piles that a player with a phone has won."""
    notes = noted_cards(game, number)
    # A card that was moved to another pile may hide behind one that has no note.
    may_mislead = bool(game.able("moves_card")) and len(notes) < sum(pile.cards[FACE_DOWN] for pile in piles)

    def unsealed(pile: Pile) -> Pile:
        lying, noted = Counter(pile.cards), Counter(card for place, card in notes if place == pile.number)
        if (
            not (pile.bid and has_phone(game, pile.bid.player))
            or may_mislead
            or noted.total() > lying[FACE_DOWN]
        ):
            return pile
        cards = lying - Counter({FACE_DOWN: noted.total()}) + noted
        return replace(pile, cards=Counts(cards), noted=Counts(noted))

    return list(map(unsealed, piles))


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
