"""How the simulated players choose: on what they may know, with a good deal of whim."""

import random
from collections.abc import Mapping, Sequence

from table_assistant.core.cards import TAX, Kind
from table_assistant.core.names import COMPANIES
from table_assistant.rules import auction
from table_assistant.rules.events import Bid
from table_assistant.rules.game import Game
from table_assistant.simulator.game.happenings import PileCard, Sale
from table_assistant.simulator.game.seat import Seat

UNSEEN_CARD = 3.0  # what a card is worth to somebody who has not seen it
RESERVE = 6  # cash that nobody spends on bonds


def _expected_steps(seat: Seat, company: str) -> int:
    forecast = seat.known.get(company, "0")
    return len(forecast) if forecast.startswith("$") else int(forecast)


def bonds_to_buy(seat: Seat, game: Game, rng: random.Random) -> int:
    affordable = max(0, seat.cash - RESERVE) // max(1, game.setup.bond_price)
    return rng.randint(0, min(affordable, game.rules.bond_limit)) if rng.random() < 0.6 else 0


def pile_worth(
    player: int, seat: Seat, pile: Sequence[PileCard], prices: Mapping[str, int], *, peek: bool
) -> float:
    def worth(card: PileCard) -> float:
        name = card.name
        if not (card.face_up or peek or card.player == player):
            return UNSEEN_CARD
        if name.kind is Kind.SHARE:
            return prices[name.company] + _expected_steps(seat, name.company)
        return -name.amount if name.kind is Kind.FEE else -UNSEEN_CARD if name == TAX else UNSEEN_CARD

    return sum(map(worth, pile))


def choose_bid(
    game: Game,
    standing: Sequence[Bid],
    player: int,
    worths: Sequence[float],
    cash: Sequence[int],
    rng: random.Random,
) -> Bid:
    """Chooses a bid. `worths` and `cash` go by pile; a pile with no bid can always be had for nothing."""
    bids = (Bid(player, pile, amount) for pile in range(1, len(worths) + 1) for amount in game.rules.bids)
    allowed = [bid for bid in bids if not auction.refusal(game, standing, bid, cash[bid.pile - 1])]
    free = next(pile for pile in range(1, len(worths) + 1) if all(bid.pile != pile for bid in standing))
    return max(
        allowed,
        key=lambda bid: 0.6 * (worths[bid.pile - 1] - bid.amount) + rng.uniform(0, 3),
        default=Bid(player, free, game.rules.bids[0]),
    )


def company_to_move(seat: Seat, companies: Sequence[str], steps: int, rng: random.Random) -> str:
    """Chooses a company: one that they hold for a move up, and one that they do not for a move down."""
    return max(companies, key=lambda company: steps * seat.shares(company) + rng.uniform(0, 4))


def choose_sales(seat: Seat, game: Game, rng: random.Random, *, keep: str | None) -> tuple[Sale, ...]:
    """Chooses to sell what they know will fall, and now and then a card for the cash."""
    sales = []
    halves = game.rules.half_sales_left(0)
    for company in COMPANIES:
        if company == keep:
            continue
        if _expected_steps(seat, company) < 0 and rng.random() < 0.8:
            sales.append(Sale(company, seat.ordinary[company], seat.split[company]))
        elif seat.split[company] and halves and rng.random() < 0.2:
            sales.append(Sale(company, half=rng.randint(1, min(halves, seat.split[company]))))
            halves -= sales[-1].half
        elif rng.random() < (0.3 if seat.cash < RESERVE else 0.03):
            sales.append(Sale(company, min(1, seat.ordinary[company])))
    return tuple(sale for sale in sales if sale != Sale(sale.company))


def cards_to_show(held: int, rng: random.Random) -> int:
    """Chooses the cards to show for a dividend. A secret is sometimes worth more than the money."""
    return rng.randint(0, held) if rng.random() < 0.1 else held
