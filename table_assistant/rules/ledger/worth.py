"""Looking back: what each player was worth round by round, and what each pile brought.

Face-down cards are put down as what they later turned out to be. Where a card could have come from more
than one pile, it is given to the earliest.
"""

from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache

from table_assistant.core.cards import Kind
from table_assistant.rules import auction
from table_assistant.rules.game import Game
from table_assistant.rules.ledger.accounts import Account, fees_in, payout_dollars
from table_assistant.rules.ledger.books import counted_books
from table_assistant.rules.ledger.payouts import payouts_due
from table_assistant.rules.ledger.portfolio import turned_out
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


@lru_cache(4)
def worth_by_round(game: Game) -> tuple[tuple[int, ...], ...]:
    """By seat: the starting cash, then the score had the game ended with each round that the books saw.

    When they were kept to the end, the last is the final score.
    """
    totals = [[game.starting_cash(seat) for seat in game.setup.seats]]
    books = counted_books(game)
    for played, positions in zip(game.rounds, books.positions, strict=False):
        prices = game.prices_at(game.after_movement(played))
        players = tuple(_in_hindsight(game, *pair) for pair in zip(positions, books.accounts, strict=True))
        sheet = Sheet(prices, players, game.setup.side, game.setup.bond_price)
        totals.append([line.total for line in score(sheet, game.rules).scores])
    if not game.ledger_closed and game.phase is Phase.FINALE:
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


def _share_value(game: Game, number: int, company: str) -> int:
    """What one ordinary card won in this round had paid and was worth when the round ended."""
    due = (*payouts_due(game, number, Phase.ACTION), *payouts_due(game, number, Phase.MOVEMENT))
    payouts = [payout for one in due if one.company == company for payout in one.payouts]
    shares = 0 if BANKRUPTCY in payouts else 2 if SPLIT in payouts else 1
    price = game.prices_at(game.after_movement(game.rounds[number - 1]))[company]
    return payout_dollars(payouts, 1, 0, game.rules) + shares * price


@lru_cache(4)
def bargains(game: Game) -> tuple[tuple[Bargain, ...], ...]:
    """By seat: every pile won in a round that the books saw to its end, best first."""
    books = counted_books(game)
    won: list[list[Bargain]] = [[] for _ in game.setup.seats]
    for number, piles in enumerate(books.piles[: game.round_number], 1):
        for pile in piles:
            if not pile.bid or not pile.cards.total():
                continue
            seat = pile.bid.player
            face_down = books.accounts[seat].portfolio.face_down
            cards = Counter(pile.cards) + Counter(
                turned_out(card for card in face_down if (card.round, card.pile) == (number, pile.number))
            )
            shares = (card.company for card in cards.elements() if card.kind is Kind.SHARE)
            fees = sum(fees_in(cards)) * (1 if seat in game.able("receives_fees") else -1)
            value = sum(_share_value(game, number, company) for company in shares) + fees
            won[seat].append(Bargain(number, pile.number, value, auction.cost(game, pile.bid)))
    return tuple(tuple(sorted(piles, key=lambda pile: -pile.gain)) for piles in won)
