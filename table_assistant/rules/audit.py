"""The audit: what each player can hold, and where the open record says that something is amiss."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from table_assistant.rules.books import Books, books_of
from table_assistant.rules.books_cards import Finding
from table_assistant.rules.game import Game
from table_assistant.rules.phases import Phase
from table_assistant.rules.tables import SHARES_A_COMPANY


def bounds(books: Books, player: int, company: str) -> tuple[int, int]:
    """The least and the most cards of the company that the player can hold."""
    portfolios = [account.portfolio for account in books.accounts]
    elsewhere = sum(other.least[company] for other in portfolios if other.player != player)
    least = portfolios[player].least[company]
    return least, max(least, min(portfolios[player].most(company), SHARES_A_COMPANY - elsewhere))


def counted_books(game: Game) -> Books:
    """The books with the final count in them, once there is one and if they were kept to the end."""
    books = books_of(game)
    if game.keeps_books and game.phase is Phase.FINALE:
        for account, holding in zip(books.accounts, game.holdings, strict=True):
            account.portfolio.now = (game.round_number, Phase.COUNT)
            account.portfolio.count(Counter(holding.shares), Counter(holding.split))
    return books


def findings(game: Game) -> list[Finding]:
    if not game.setup.ledger:
        return []
    return sorted(_found(counted_books(game)), key=lambda one: (one.round, one.player))


def _found(books: Books) -> Iterator[Finding]:
    for account in books.accounts:
        yield from account.portfolio.findings


def findings_json(game: Game) -> list[dict[str, Any]]:
    return [
        {
            "player": game.setup.players[finding.player].name,
            "kind": finding.kind.value,
            "company": finding.company,
            "round": finding.round,
            "phase": finding.phase.value,
            "cards": finding.cards,
            "bound": finding.bound,
            "clues": [{**asdict(clue), "step": clue.step.value} for clue in finding.clues],
        }
        for finding in findings(game)
    ]
