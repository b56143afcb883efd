"""The books, worked out from the game's record as prices are.

They depend on the record alone, so an undo, an edited move or a jump needs no mending here.
"""

from collections import Counter
from dataclasses import dataclass, replace

from table_assistant.core.counts import Counts
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.account import Account
from table_assistant.rules.ledger.bookkeeper import Bookkeeper
from table_assistant.rules.ledger.cache import cached
from table_assistant.rules.ledger.notes import StartNoted, latest, round_of
from table_assistant.rules.ledger.portfolio import ClueKind, Portfolio
from table_assistant.rules.ledger.portfolio_keeper import PortfolioKeeper
from table_assistant.rules.ledger.sealed import SealedBookkeeper
from table_assistant.rules.phases import Phase, evening_phases, round_phases


@dataclass(frozen=True)
class Books:
    accounts: tuple[Account, ...]
    positions: tuple[tuple[Account, ...], ...] = ()  # the accounts as each finished round ended


@cached()
def books_of(game: Game) -> Books:
    """Up to the phase that the game is in, or to the one in which the ledger was closed.

    The final count is not in them.
    """
    return _books(game, with_this_phase=True)


@cached()
def books_before(game: Game) -> Books:
    """As the phase that the game is in began, but for adjustments."""
    return _books(game, with_this_phase=False)


@cached()
def counted_books(game: Game) -> Books:
    """The books with the final count in them, once there is one and if they were kept to the end."""
    books = books_of(game)
    if not game.keeps_books or game.phase is not Phase.FINALE:
        return books
    accounts = []
    for account, holding in zip(books.accounts, game.holdings, strict=True):
        portfolio = PortfolioKeeper(replace(account.portfolio, now=(game.round_number, Phase.COUNT)))
        portfolio.count(Counter(holding.shares), Counter(holding.split))
        accounts.append(replace(account, portfolio=portfolio.frozen()))
    return replace(books, accounts=tuple(accounts))


def _books(game: Game, *, with_this_phase: bool) -> Books:
    return books_at(game, *(game.ledger_closed or (game.round_number, game.phase)), with_this_phase)


@cached()
def books_at(game: Game, number: int, phase: Phase, with_this_phase: bool) -> Books:
    opening = _after_rounds(game, number - 1)
    accounts = _bookkeeper(game)(game, number, opening.accounts).keep(phase, inclusive=with_this_phase)
    # Money has changed hands for bonds or by investors that nobody entered.
    if game.bonds_unknown or len(game.investors) < len(game.setup.players) * game.setup.investors_each:
        accounts = tuple(replace(account, income_known=False) for account in accounts)
    order = evening_phases(game.setup)
    finished = order.index(phase) > order.index(round_phases(game.setup)[-1])
    return Books(accounts, (*opening.positions, accounts) if finished else opening.positions)


def _record_of(game: Game, rounds: int) -> tuple[object, ...]:
    notes = (note for note in game.notes if round_of(note) <= rounds)
    return game.setup, game.investors, game.retired, *game.rounds[:rounds], *notes


# Games that differ only in their latest round share this, so each of them costs one round's work.
@cached(depends_on=_record_of)
def _after_rounds(game: Game, rounds: int) -> Books:
    if not rounds:
        return Books(tuple(_opening_account(game, seat) for seat in game.setup.seats))
    opening = _after_rounds(game, rounds - 1)
    accounts = _bookkeeper(game)(game, rounds, opening.accounts).keep()
    return Books(accounts, (*opening.positions, accounts))


def _opening_account(game: Game, seat: int) -> Account:
    cash = Counts({"start": game.starting_cash(seat)})
    portfolio = PortfolioKeeper(Portfolio(seat))
    if start := latest(game, StartNoted, player=seat):
        portfolio.show(start.company, 1, 0, ClueKind.NOTED)
    return Account(game.setup.players[seat].name, game.investors_of(seat), portfolio.frozen(), cash)


def _bookkeeper(game: Game) -> type[Bookkeeper]:
    return SealedBookkeeper if game.setup.sealed else Bookkeeper
