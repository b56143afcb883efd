"""The audit: where the final count does not fit the books."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from itertools import combinations
from typing import Any

from table_assistant.core.cards import Card
from table_assistant.core.names import COMPANIES
from table_assistant.rules.events import SealedNote
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.accounts import Pile
from table_assistant.rules.ledger.books import books_of, counted_books
from table_assistant.rules.ledger.events import FACE_DOWN, SHARES
from table_assistant.rules.ledger.notes import AuditAnswered, PileChecked, SaleNoted, has_phone, latest
from table_assistant.rules.ledger.piles import (
    checks_in,
    is_read_by_camera,
    overrules_the_record,
    piles_in,
    surpluses,
)
from table_assistant.rules.ledger.portfolio import START, ClueKind, Finding, FindingKind, Portfolio
from table_assistant.rules.phases import Phase


@dataclass(frozen=True)
class Correction:
    """A note that its owner made or changed late, and without which the audit would have named them."""

    note: type[SealedNote]
    round: int
    cleared: Finding


@lru_cache(8)
def findings(game: Game) -> tuple[Finding, ...]:
    if not game.has_books:
        return ()
    portfolios = [account.portfolio for account in counted_books(game).accounts]
    found = [finding for portfolio in portfolios for finding in portfolio.findings]
    found += [*_by_the_deal(portfolios), *_by_the_piles(game)]
    found += [one for one in _by_the_cash(game) if all(other.player != one.player for other in found)]
    found = [one for one in found if one.player not in _ever_away(game) and one.company not in game.doubted]
    return tuple(sorted(found, key=lambda one: (one.round, one.player)))


def unanswered(game: Game, seat: int) -> list[Finding]:
    """The findings of which a player with a phone has not yet said that they have nothing to add."""
    answer = latest(game, AuditAnswered, player=seat)
    own = (one for one in findings(game) if one.player == seat and has_phone(game, seat))
    return [one for one in own if not (answer and one.topic in answer.topics)]


@lru_cache(4)
def corrections(game: Game) -> tuple[Correction, ...]:
    """Those that cleared a finding. A slip and a cheat who covers up look alike, so the table is told."""
    named = {finding.player for finding in findings(game)}
    return tuple(one for seat in game.seats if seat not in named for one in _corrections_of(game, seat))


def _subject(note: SealedNote) -> tuple[type[SealedNote], int]:
    return type(note), note.round_number


def _corrections_of(game: Game, seat: int) -> list[Correction]:
    own = [note for note in game.notes if note.player == seat]
    in_time = {_subject(note) for note in own if not note.is_late}

    def is_correction(note: SealedNote) -> bool:
        """One that only fills a gap is none, since without it the books would allow more."""
        if isinstance(note, PileChecked):
            return overrules_the_record(game, note)
        return note.is_late and (isinstance(note, SaleNoted) or _subject(note) in in_time)

    def without(*subjects: object) -> Finding | None:
        dropped = [n for n in own if _subject(n) in subjects and (n.is_late or isinstance(n, PileChecked))]
        notes = tuple(note for note in game.notes if note not in dropped)
        return next((one for one in findings(replace(game, notes=notes)) if one.player == seat), None)

    late = list(dict.fromkeys(map(_subject, filter(is_correction, own))))
    if not (late and (cleared := without(*late))):
        return []
    if alone := [Correction(*one, finding) for one in late if (finding := without(one))]:
        return alone
    for one in list(late):  # it took several, so keep only those that it needs
        if without(*(other for other in late if other != one)):
            late.remove(one)
    return [Correction(*one, cleared) for one in late]


def _by_the_piles(game: Game) -> Iterator[Finding]:
    """Finds a share that a winner added to their pile, where no other pile can have lost it."""
    if not (game.keeps_books and game.phase is Phase.FINALE):
        return
    accounts = books_of(game).accounts

    def lacks(seat: int, company: str) -> bool:
        return game.holding(seat).shares_of(company) < accounts[seat].holding.shares_of(company)

    def may_have_lost(number: int, pile: Pile, card: Card) -> bool:
        is_unchecked = not (
            is_read_by_camera(game, number, pile.number) or pile.number in checks_in(game, number)
        )
        is_held = pile.cards[card] or pile.cards[FACE_DOWN]
        return bool(is_held and pile.bid and (is_unchecked or lacks(pile.bid.player, card.company)))

    for number in range(1, game.round_number + 1):
        added = surpluses(game, number)
        for surplus in added:
            seat, others = surplus.player, [p for p in piles_in(game, number) if p.number != surplus.pile]
            portfolio = accounts[seat].portfolio
            was_due = {c.company for c in portfolio.clues if c.step is ClueKind.DISCARDED and c.cards}
            for card in (card for card in surplus.added if card in SHARES and not lacks(seat, card.company)):
                # Of several who added a card, some may only have filled a gap in the record.
                is_singled_out = len(added) == 1 or card.company in was_due
                if is_singled_out and not any(may_have_lost(number, pile, card) for pile in others):
                    clues = portfolio.clues_about(card.company, face_down=False)
                    figures = surplus.held, surplus.dealt
                    yield Finding(FindingKind.PILE, seat, card.company, number, Phase.DEMAND, *figures, clues)
                    break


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
