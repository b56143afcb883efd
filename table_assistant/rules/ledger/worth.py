"""Looking back: what each player was worth round by round, and what each pile brought.

Face-down cards are put down as what they later turned out to be. Where a card could have come from more
than one pile, it is given to the earliest.
"""

from collections import Counter
from dataclasses import dataclass, replace

from table_assistant.core.cards import Kind
from table_assistant.rules import auction
from table_assistant.rules.game import Game, Round
from table_assistant.rules.ledger.account import Account, fees_in, payout_dollars
from table_assistant.rules.ledger.bookkeeper import prices_at
from table_assistant.rules.ledger.books import counted_books
from table_assistant.rules.ledger.cache import cached
from table_assistant.rules.ledger.piles import calls_in, piles_in
from table_assistant.rules.ledger.portfolio import turned_out
from table_assistant.rules.ledger.sealed import unsealed_piles
from table_assistant.rules.market import BANKRUPTCY, SPLIT
from table_assistant.rules.phases import Phase
from table_assistant.rules.scoring import Holding, Sheet, score


@dataclass(frozen=True)
class Bargain:
    """A pile: what its shares and fees came to at that round's end, and what was paid for it."""

    round: int
    pile: int
    value: int
    cost: int

    @property
    def gain(self) -> int:
        return self.value - self.cost


@cached()
def worth_by_round(game: Game) -> tuple[tuple[int, ...], ...]:
    """By seat: the starting cash, then the score had the game ended with each round that the books saw.

    When they were kept to the end, the last is the final score.
    """
    totals = [[game.starting_cash(seat) for seat in game.setup.seats]]
    books = counted_books(game)
    for played, positions in zip(game.rounds, books.positions, strict=False):
        prices = prices_at(game, game.after_movement(played))
        players = tuple(_in_hindsight(game, *pair) for pair in zip(positions, books.accounts, strict=True))
        sheet = Sheet(prices, players, game.setup.side, game.setup.bond_price)
        totals.append([line.total for line in score(sheet, game.rules).scores])
    if game.keeps_books and game.phase is Phase.FINALE:
        for seat, line in zip(game.seats, score(game.sheet, game.rules).scores, strict=True):
            totals[-1][seat] = line.total
    return tuple(zip(*totals, strict=True))


def _in_hindsight(game: Game, then: Account, now: Account) -> Holding:
    """The holding at a round's end, with the shares that lay face down then and have been shown since."""
    won_by_then = (card for card in now.portfolio.face_down if card.round <= then.portfolio.now[0])
    since = Counter(turned_out(won_by_then)) - Counter(turned_out(then.portfolio.face_down))
    later = Counter(card.company for card in since.elements() if card.kind is Kind.SHARE)
    held, rules = then.holding, game.rules
    return replace(
        held,
        shares=Counter(held.shares) + later,
        # The owner is asked for these tables only if the final count needs them.
        commodities=dict(list(held.commodities.items())[: len(rules.commodity_sets or ())]),
        tax_cards=min(held.tax_cards, len(rules.tax_totals or ())),
    )


def _share_value(game: Game, played: Round, company: str) -> int:
    """What one ordinary card won in this round had paid and was worth when the round ended."""
    calls = (*calls_in(game, played, Phase.ACTION), *calls_in(game, played, Phase.MOVEMENT))
    payouts = [payout for call in calls if call.company == company for payout in call.payouts]
    shares = 0 if BANKRUPTCY in payouts else 2 if SPLIT in payouts else 1
    price = prices_at(game, game.after_movement(played))[company]
    return payout_dollars(payouts, 1, 0, game.rules) + shares * price


@cached()
def bargains(game: Game) -> tuple[tuple[Bargain, ...], ...]:
    """By seat: every pile won in a round that the books saw to its end, best first."""
    books = counted_books(game)
    won: list[list[Bargain]] = [[] for _ in game.setup.seats]
    for number, played in enumerate(game.rounds[: len(books.positions)], 1):
        for pile in unsealed_piles(game, number) if game.setup.sealed else piles_in(game, played):
            if not pile.bid or not pile.cards.total():
                continue
            seat = pile.bid.player
            face_down = books.accounts[seat].portfolio.face_down
            cards = pile.cards + Counter(
                turned_out(card for card in face_down if (card.round, card.pile) == (number, pile.number))
            )
            shares = (card.company for card in cards.elements() if card.kind is Kind.SHARE)
            fees = sum(fees_in(cards)) * (1 if seat in game.able("receives_fees") else -1)
            value = sum(_share_value(game, played, company) for company in shares) + fees
            won[seat].append(Bargain(number, pile.number, value, auction.cost(game, pile.bid)))
    return tuple(tuple(sorted(piles, key=lambda pile: -pile.gain)) for piles in won)
