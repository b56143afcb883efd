"""What each reader may know of a game. Only sealed notes are secret, and only until the game is over."""

from dataclasses import replace

from table_assistant.rules.events import SealedNote
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.events import FACE_DOWN
from table_assistant.rules.ledger.notes import CardNoted, DividendDeclared, PileChecked, StartNoted
from table_assistant.rules.phases import Phase, evening_phases


def view(game: Game, seat: int | None) -> Game:
    """The game as the player in this seat may know it, or with None as the whole table may."""
    if not game.notes or game.phase is Phase.FINALE:
        return game
    won = _piles_won(game, seat)

    def as_known(note: SealedNote) -> SealedNote | None:
        match note:
            case SealedNote(player) if player == seat:
                return note
            case DividendDeclared():  # it is said aloud
                return note
            case StartNoted():  # that they have a phone is plain to see
                return replace(note, company="")
            case CardNoted(card=card):  # so is where they laid a card, but only its winner learns which
                return note if not card or (note.round, note.pile) in won else replace(note, card=FACE_DOWN)
            case PileChecked(cards=cards):  # and how many cards a pile had
                return replace(note, cards={FACE_DOWN: sum(cards.values())})
        return None

    return replace(game, notes=tuple(filter(None, map(as_known, _standing(game.notes)))))


def _piles_won(game: Game, seat: int | None) -> set[tuple[int, int]]:
    """The round and number of each pile that the seat has won in an auction that is over."""
    order = evening_phases(game.setup)
    over = game.round_number - (order.index(game.phase) <= order.index(Phase.DEMAND))
    rounds = enumerate(game.rounds[:over], 1)
    return {
        (number, bid.pile)
        for number, played in rounds
        if game.is_auction_complete(played)
        for bid in played.bids
        if bid.player == seat
    }


def _standing(notes: tuple[SealedNote, ...]) -> list[SealedNote]:
    """The notes, less face-down cards that were noted again, so that a slip names no card to a winner."""
    last = {(n.player, n.round, n.slot): n for n in notes if isinstance(n, CardNoted)}
    return [n for n in notes if not isinstance(n, CardNoted) or last[n.player, n.round, n.slot] is n]
