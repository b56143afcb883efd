"""The books, worked out from the game's record as prices are.

They depend on the record alone, so an undo, an edited move or a jump needs no mending here.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

from table_assistant.core.counts import Counts
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.accounts import Account, Books
from table_assistant.rules.ledger.bookkeeper import Bookkeeper
from table_assistant.rules.ledger.events import BooksAdjusted, entries_of
from table_assistant.rules.ledger.notes import StartNoted, latest
from table_assistant.rules.ledger.portfolio import ClueKind, Portfolio, PortfolioKeeper
from table_assistant.rules.phases import Phase, evening_phases

Keeper = Callable[[Game, int, Sequence[Account]], Bookkeeper]

CACHED = 128  # five seats' views, each of a few phases and of every earlier round


def books_of(game: Game) -> Books:
    """The books up to the phase that the game is in, or in which they were closed, without the count."""
    return game.stored_books or books_at(game, *(game.ledger_closed or (game.round_number, game.phase)), True)


def counted_books(game: Game) -> Books:
    """The books with the final count in them, once there is one and if they were kept to the end."""
    books = books_of(game)
    if game.ledger_closed or game.phase is not Phase.FINALE:
        return books
    accounts = []
    for account, holding in zip(books.accounts, game.holdings, strict=True):
        portfolio = PortfolioKeeper(replace(account.portfolio, now=(game.round_number, Phase.COUNT)))
        portfolio.count(Counter(holding.shares), Counter(holding.split))
        accounts.append(replace(account, portfolio=portfolio.frozen()))
    return replace(books, accounts=tuple(accounts))


@lru_cache(CACHED)
def books_at(
    game: Game, number: int, phase: Phase, with_this_phase: bool, keeper: Keeper = Bookkeeper
) -> Books:
    """The books as a phase of a round begins, or as it stands."""
    opening = _closing_books(_first_rounds(game, number - 1), keeper)
    kept = keeper(game, number, opening.accounts)
    accounts = kept.keep(phase, inclusive=with_this_phase)
    if game.lacks_investors:  # they have made money change hands
        accounts = tuple(replace(account, income_known=False) for account in accounts)
    rounds = enumerate(game.rounds, 1)
    adjustments = tuple((at, made) for at, played in rounds for made in entries_of(played, BooksAdjusted))
    order = evening_phases(game.setup)
    is_finished = order.index(phase) > order.index(Phase.ROUND_END)
    books = _with_round(opening, kept, accounts) if is_finished else opening
    return replace(books, accounts=accounts, adjustments=adjustments)


def _first_rounds(game: Game, rounds: int) -> Game:
    """All on which the books of so many rounds depend. Games that differ only later share their work."""
    notes = tuple(note for note in game.notes if note.round_number <= rounds)
    played = game.rounds[:rounds]
    return Game(game.setup, Phase.ROUND_END, played, (), game.investors, retired=game.retired, notes=notes)


@lru_cache(CACHED)
def _closing_books(game: Game, keeper: Keeper) -> Books:
    if not game.rounds:
        return Books(tuple(_opening_account(game, seat) for seat in game.setup.seats))
    opening = _closing_books(_first_rounds(game, game.round_number - 1), keeper)
    kept = keeper(game, game.round_number, opening.accounts)
    return _with_round(opening, kept, kept.keep())


def _with_round(opening: Books, kept: Bookkeeper, accounts: tuple[Account, ...]) -> Books:
    return Books(accounts, (*opening.positions, accounts), (*opening.piles, tuple(kept.piles)))


def _opening_account(game: Game, seat: int) -> Account:
    cash = Counts({"start": game.starting_cash(seat)})
    portfolio = PortfolioKeeper(Portfolio(seat))
    if (start := latest(game, StartNoted, player=seat)) and start.company:
        portfolio.show(start.company, 1, 0, ClueKind.NOTED)
    return Account(game.setup.players[seat].name, game.investors_of(seat), portfolio.frozen(), cash)
