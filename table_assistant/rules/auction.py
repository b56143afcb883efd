"""Demand: who may bid what, and what the winners pay."""

from collections.abc import Sequence
from enum import Enum

from table_assistant.rules.events import Bid
from table_assistant.rules.game import Game


class Refusal(Enum):
    NO_SUCH_SPACE = "there is no such bid space"
    NO_MEEPLE = "the player has no meeple left to place"
    TOO_LOW = "it does not beat the standing bid"
    OWN_BID = "a player may not outbid themself"
    BLOCKED = "the space is blocked"
    TOO_DEAR = "the player cannot afford it"


def cost(game: Game, bid: Bid) -> int:
    """What the bidder pays if this bid wins."""
    if bid.player in game.able("pays_less"):
        return max((amount for amount in game.rules.bids if amount < bid.amount), default=bid.amount)
    return bid.amount


def blocked_amount(game: Game, standing: Bid) -> int | None:
    if standing.player not in game.able("blocks_bid"):
        return None
    return min((amount for amount in game.rules.bids if amount > standing.amount), default=None)


def refusal(game: Game, standing: Sequence[Bid], bid: Bid, cash: int | None = None) -> Refusal | None:
    """Why the bid may not be made, if it may not. `cash` is None where nobody keeps count of it."""
    setup, rules = game.setup, game.rules
    if bid.amount not in rules.bids or not 1 <= bid.pile <= game.piles:
        return Refusal.NO_SUCH_SPACE
    own = [other for other in standing if other.player == bid.player]
    if len(own) >= setup.meeples:
        return Refusal.NO_MEEPLE
    rival = next((other for other in standing if other.pile == bid.pile), None)
    if rival:
        if bid.amount <= rival.amount:
            return Refusal.TOO_LOW
        if rival.player == bid.player and not rules.two_player_outbid_self:
            return Refusal.OWN_BID
        if rival.player != bid.player and bid.amount == blocked_amount(game, rival):
            return Refusal.BLOCKED
    pledged = sum(cost(game, other) for other in own if other != rival) if rules.two_player_afford_both else 0
    if cash is not None and cost(game, bid) + pledged > cash:
        return Refusal.TOO_DEAR
    return None


def with_bid(standing: Sequence[Bid], bid: Bid) -> tuple[Bid, ...]:
    return tuple(sorted([*(b for b in standing if b.pile != bid.pile), bid], key=lambda b: b.pile))


def still_to_bid(game: Game) -> list[int]:
    """The players with a meeple to place, in turn order, but those who have bid least often first."""
    bidders = (seat for seat in game.turn_order if seat not in game.round.not_bidding)
    placed, beaten = ([bid.player for bid in bids] for bids in (game.round.bids, game.round.outbid))
    return sorted(
        (seat for seat in bidders if placed.count(seat) < game.setup.meeples), key=(placed + beaten).count
    )


def investor_bids(game: Game, name: str) -> list[int]:
    """What may be bid for an investor: never more than the cash that it brings."""
    return [amount for amount in game.rules.bids if amount <= (game.investor_cash(name) or 0)]
