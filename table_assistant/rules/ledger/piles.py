"""What a round's record says that the books must deal with: piles, and calls on holders."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from table_assistant.core.cards import Card
from table_assistant.rules.events import Bid
from table_assistant.rules.game import Game, Round
from table_assistant.rules.ledger.events import (
    FACE_DOWN,
    Call,
    Declared,
    Laid,
    PileSeen,
    entries_of,
    piles_of,
)
from table_assistant.rules.ledger.notes import noted_cards
from table_assistant.rules.market import BANKRUPTCY, Payout
from table_assistant.rules.phases import Phase
from table_assistant.rules.tables import CARDS_A_DRAW, DECLARED_DIVIDEND


@dataclass(frozen=True)
class Pile:
    number: int
    cards: Counter[Card]
    certain: bool  # that it holds these cards
    room: int  # how many more it may hold
    bid: Bid | None
    noted: Counter[Card] = field(default_factory=Counter)  # those of its cards that only a note has named


def cards_in_piles(game: Game, played: Round | None = None) -> int:
    """How many cards a round's piles hold between them; by default this round's."""
    setup, played = game.setup, played or game.round
    drawing = len(setup.players) - len(played.absent)
    return game.piles_built(played) + drawing * (CARDS_A_DRAW * setup.draws + setup.commodities)


def piles_seen(game: Game, played: Round) -> dict[int, PileSeen]:
    """Where no camera has counted a pile's face-down cards, the notes do. Their places are no secret."""
    seen = piles_of(played)
    number = next(at for at, one in enumerate(game.rounds, 1) if one is played)
    for pile, backs in Counter(pile for pile, _card in noted_cards(game, number)).items():
        old = seen.get(pile, PileSeen(pile, by_hand=True))
        if old.by_hand and not old.cards.get(FACE_DOWN) and pile <= game.piles_built(played):
            seen[pile] = replace(old, cards={**old.cards, FACE_DOWN: backs})
    return seen


def piles_in(game: Game, played: Round) -> list[Pile]:
    """The number of cards dealt is known, so a card missed or seen twice shows in the total."""
    seen, bids = piles_seen(game, played), {bid.pile: bid for bid in played.bids}
    dealt = cards_in_piles(game, played)
    too_many = sum(sum(pile.cards.values()) for pile in seen.values()) > dealt
    trusted = set() if too_many else {number for number, pile in seen.items() if not pile.unsure}
    room = dealt - sum(sum(seen[number].cards.values()) for number in trusted)
    cards = {
        number: {Card(name): count for name, count in pile.cards.items()} for number, pile in seen.items()
    }
    return [
        Pile(n, Counter(cards.get(n, {})), n in trusted, room, bids.get(n))
        for n in range(1, game.piles_built(played) + 1)
    ]


def won_face_up(piles: Sequence[Pile], player: int, names: Sequence[Card]) -> Counter[Card]:
    won = [pile.cards for pile in piles if pile.bid and pile.bid.player == player]
    return Counter({name: count for name in names if (count := sum(cards[name] for cards in won))})


def taken(piles: Sequence[Pile], laid: Laid, names: Sequence[Card]) -> Counter[Card]:
    """A player's fees or actions: those won face up, or those laid open if that is more."""
    shown = Counter({Card(name): count for name, count in laid.cards.items() if name in names})
    return won_face_up(piles, laid.player, names) | shown


def calls_in(game: Game, played: Round, phase: Phase) -> tuple[Call, ...]:
    payouts: defaultdict[str, tuple[Payout, ...]] = defaultdict(tuple)
    if phase is Phase.ACTION:
        for made, journey in game.action(played):
            payouts[made.company] += journey.payouts
    elif phase is Phase.MOVEMENT:
        payouts.update({company: journey.payouts for company, journey in game.movement(played).items()})
    elif phase is Phase.ROUND_END:
        dividend = Payout("dividend", DECLARED_DIVIDEND)
        payouts.update({last.paying: (dividend,) for last in entries_of(played, Declared)[-1:]})
    return tuple(Call(company, due) for company, due in payouts.items() if company and due)


def bankrupt_in(game: Game, phase: Phase) -> list[str]:
    return [call.company for call in calls_in(game, game.round, phase) if BANKRUPTCY in call.payouts]
