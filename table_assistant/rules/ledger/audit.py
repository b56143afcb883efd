"""The audit: where the final count does not fit the books."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict
from functools import lru_cache
from itertools import combinations
from typing import Any

from table_assistant.core.names import COMPANIES
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.books import books_of, counted_books
from table_assistant.rules.ledger.portfolio import START, Finding, FindingKind, Portfolio
from table_assistant.rules.phases import Phase


@lru_cache(4)
def findings(game: Game) -> tuple[Finding, ...]:
    if not game.has_books:
        return ()
    portfolios = [account.portfolio for account in counted_books(game).accounts]
    found = [finding for portfolio in portfolios for finding in portfolio.findings]
    found += _by_the_deal(portfolios)
    found += [one for one in _by_the_cash(game) if all(other.player != one.player for other in found)]
    found = [one for one in found if one.player not in _ever_away(game) and one.company not in game.doubted]
    return tuple(sorted(found, key=lambda one: (one.round, one.player)))


def _by_the_cash(game: Game) -> Iterator[Finding]:
    """Finds cash beyond the books', as from a kept share that was sold. Not where cards are missing too."""
    if not (game.keeps_books and game.phase is Phase.FINALE) or game.doubted:
        return
    for seat, account in enumerate(books_of(game).accounts):
        books, counted = account.holding, game.holding(seat)
        is_same = counted.bonds == books.bonds and all(
            counted.shares_of(c) >= books.shares_of(c) for c in COMPANIES
        )
        # Not the holding's cash, which stops at zero: spending what the books never had must not hide it.
        has, most = counted.cash - counted.fees_owed, account.cash - books.fees_owed
        if account.income_known and is_same and has > most:
            yield Finding(FindingKind.CASH, seat, "", game.round_number, Phase.COUNT, has, most, ())


def _ever_away(game: Game) -> frozenset[int]:
    return game.retired.union(*(played.not_bidding for played in game.rounds))


def _possible_starts(portfolio: Portfolio, kept: Collection[str] = ()) -> set[str]:
    """The starting shares that fit all that turned up, if the `kept` companies were never discarded."""

    def fits(start: str) -> bool:
        rounds = [card.round for card in portfolio.face_down]
        for turned_up in portfolio.turned_up:
            company = turned_up.card.company
            first = max(
                START if company in kept else turned_up.first, START if company == start else START + 1
            )
            source = next((number for number in rounds if first <= number <= turned_up.last), None)
            if source is None:
                return False
            rounds.remove(source)
        return True

    # A record that is already in question proves nothing about anybody else's.
    return set(COMPANIES if portfolio.findings else filter(fits, COMPANIES))


def _can_be_dealt(starts: Sequence[set[str]]) -> bool:
    """Whether each player can be given a different one of theirs."""
    groups = (group for size in range(len(starts)) for group in combinations(starts, size + 1))
    return all(len(set().union(*group)) >= len(group) for group in groups)


def _by_the_deal(portfolios: Sequence[Portfolio]) -> Iterator[Finding]:
    """Whoever's cards fit only with another player's starting share, even if everybody else cheated."""
    loosest = [_possible_starts(portfolio, COMPANIES) for portfolio in portfolios]
    for seat, portfolio in enumerate(portfolios):
        others = [*loosest[:seat], *loosest[seat + 1 :]]
        if _can_be_dealt([*others, _possible_starts(portfolio)]):
            continue
        for company in portfolio.bankrupt_in:
            if _can_be_dealt([*others, _possible_starts(portfolio, [company])]):
                late = [
                    one for one in portfolio.turned_up if one.card.company == company and one.first > START
                ]
                clues = portfolio.clues_about(company, face_down=True)
                yield Finding(
                    FindingKind.DEALT, seat, company, *portfolio.now, len(late), len(late) - 1, clues
                )
                break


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
