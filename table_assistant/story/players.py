"""The moments that only the end reveals: those of the count, and of the sealed books."""

from collections.abc import Iterator, Mapping

from table_assistant.core.names import COMPANIES
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.audit import findings
from table_assistant.rules.ledger.books import counted_books
from table_assistant.rules.ledger.portfolio import ClueKind
from table_assistant.rules.ledger.worth import bargains, worth_by_round
from table_assistant.rules.phases import Phase
from table_assistant.rules.scoring import Result
from table_assistant.story.moment import Known, Moment, MomentKind

CLOSE_FINISH = 40  # the weight of a tie, which each dollar of margin lessens
DECIDED_IT = 36
LEAD_TAKEN = 8


def count_moments(known: Known, result: Result) -> Iterator[Moment]:
    game, last = known.game, known.game.round_number
    holdings = dict(zip(game.seats, game.sheet.players, strict=True))
    totals = sorted((line.total for line in result.scores), reverse=True)
    margin = totals[0] - totals[1]
    for winner in (game.seats[at] for at in result.winners):
        weight = max(CLOSE_FINISH - 2 * margin, min(margin / 2, CLOSE_FINISH / 2), 10)
        yield Moment(
            MomentKind.MARGIN, weight, last, player=winner, dollars=margin, count=len(result.winners)
        )
    if margin:
        at = result.winners[0]
        company = max(COMPANIES, key=lambda company: result.majorities[company][at])
        if (bonus := result.majorities[company][at]) > margin:
            yield Moment(MomentKind.DECIDING_MAJORITY, DECIDED_IT, last, company, game.seats[at], bonus)
        yield from _last_movement(known, game.seats[at], margin)
    for seat, cash in _most({seat: held.cash for seat, held in holdings.items()}):
        yield Moment(MomentKind.MOST_CASH, 3, last, player=seat, dollars=cash)
    for kind, counts in (
        (MomentKind.MOST_SHARES, {seat: held.all_shares for seat, held in holdings.items()}),
        (MomentKind.MOST_BONDS, {seat: held.bonds for seat, held in holdings.items()}),
    ):
        yield from (Moment(kind, 3, last, player=seat, count=count) for seat, count in _most(counts))
    for company in COMPANIES:
        leaders = _most({seat: held.shares_of(company) for seat, held in holdings.items()})
        for seat, count in leaders if len(leaders) == 1 else ():
            yield Moment(MomentKind.MAJORITY, count / 10, last, company, seat, count=count)


def book_moments(known: Known) -> Iterator[Moment]:
    """Says nothing of a player whom the audit names, since their books are in question."""
    game, books = known.game, counted_books(known.game)
    seats = set(game.seats) - {finding.player for finding in findings(game)}
    sales = [sale for seat in sorted(seats) for sale in _sales(known, seat)]
    for kind in (MomentKind.BEST_SALE, MomentKind.WORST_SALE):
        yield from sorted((sale for sale in sales if sale.kind is kind), key=lambda sale: -sale.weight)[:1]
    piles = [
        Moment(
            MomentKind.BEST_BARGAIN,
            pile.gain,
            pile.round,
            "",
            seat,
            pile.value,
            pile.cost,
            phase=Phase.ACTION,
        )
        for seat in sorted(seats)
        for pile in bargains(game)[seat]
        if pile.gain > 0
        and books.piles[pile.round - 1][pile.pile - 1].is_known
        and _is_told(known, pile.round)
    ]
    yield from sorted(piles, key=lambda pile: -pile.weight)[:1]
    is_exact = all(one.cash_certain and not one.portfolio.unknown for one in books.accounts)
    leader = None
    for number, worth in list(enumerate(zip(*worth_by_round(game), strict=True)))[1:-1]:
        if not (is_exact and len(seats) == len(worth) and _is_told(known, number)):
            return
        leaders = _most(dict(enumerate(worth)))
        if len(leaders) == 1 and leaders[0][0] != leader:
            leader = leaders[0][0]
            yield Moment(MomentKind.LEAD, LEAD_TAKEN + number, number, player=leader, dollars=worth[leader])


def _most(figures: Mapping[int, int]) -> list[tuple[int, int]]:
    """Who has the highest figure, if it is above nothing and not everybody's."""
    top = [(seat, figure) for seat, figure in figures.items() if figure == max(figures.values()) > 0]
    return top if len(top) < len(figures) else []


def _is_told(known: Known, number: int, companies: tuple[str, ...] = COMPANIES) -> bool:
    """Whether these companies' forecasts of that round were followed, and are beyond doubt."""
    played = known.game.rounds[number - 1]
    followed = known.game.forecasts(played).keys() - played.closing.keys()
    return all(c in followed and known.is_sure(number, c, "before", "after", "outcome") for c in companies)


def _prices(game: Game, number: int) -> tuple[dict[str, int], dict[str, int]]:
    played = game.rounds[number - 1]
    return game.prices_at(game.after_action(played)), game.prices_at(game.after_movement(played))


def _last_movement(known: Known, winner: int, margin: int) -> Iterator[Moment]:
    """Not after a split or a bankruptcy, since the count does not show what was held before those."""
    game, last = known.game, known.game.round_number
    if _is_told(known, last) and not any(m.splits or m.bankrupt for m in game.movement(game.round).values()):
        before, after = _prices(game, last)
        if gain := sum(game.holding(winner).shares_of(c) * (after[c] - before[c]) for c in COMPANIES):
            weight = min(abs(gain), DECIDED_IT) / (1 if gain > margin else 2)
            yield Moment(MomentKind.LAST_MOVEMENT, weight, last, player=winner, dollars=gain)


def _sales(known: Known, seat: int) -> Iterator[Moment]:
    """Each sale that the same round's Movement made good or bad. A split doubles what a share is worth."""
    game = known.game
    for sale in counted_books(game).accounts[seat].portfolio.clues:
        if sale.step is ClueKind.SOLD and sale.cards and _is_told(known, sale.round, (sale.company,)):
            move = game.movement(game.rounds[sale.round - 1])[sale.company]
            price, closing = (prices[sale.company] for prices in _prices(game, sale.round))
            worth = 0 if move.bankrupt else closing * 2**move.splits
            kind = MomentKind.BEST_SALE if worth < price else MomentKind.WORST_SALE
            if weight := sale.cards * abs(price - worth):
                yield Moment(
                    kind, 2 * weight, sale.round, sale.company, seat, worth, price, sale.cards, Phase.ACTION
                )
