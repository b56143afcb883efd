"""Bids entered by hand. Any bid may be, since that is also the way to put a wrong one right."""

from functools import partial

from table_assistant.core.language import _
from table_assistant.core.money import money
from table_assistant.rules import auction
from table_assistant.rules.events import Bid, BidsStand
from table_assistant.screens.pages import pick
from table_assistant.screens.screen import Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.tracking.bids import bidding


def accept_meeples(session: GameSession) -> None:
    seen, standing = bidding(session.story, session.camera_view), session.game.round.bids
    standing = tuple(
        bid for bid in standing if all(m.pile != bid.pile and m.player != bid.player for m in seen)
    )
    for bid in sorted(seen, key=lambda bid: bid.amount):
        standing = auction.with_bid(standing, bid)
    session.do(BidsStand(standing))


def enter_bid(session: GameSession, on_pile: int = 0) -> None:
    game, stack = session.game, session.stack
    by_pile = {bid.pile: bid for bid in game.round.bids}

    def pile_row(pile: int) -> Row:
        standing = money(by_pile[pile].amount) if pile in by_pile else ""
        return Row(str(pile), _("Pile {pile}").format(pile=pile), standing)

    def stand(bid: Bid, lifted: Bid | None) -> None:
        session.do(
            BidsStand(auction.with_bid([other for other in session.game.round.bids if other != lifted], bid))
        )

    def entered(bid: Bid) -> None:
        own = [other for other in game.round.bids if other.player == bid.player and other.pile != bid.pile]
        if len(own) < game.setup.meeples or len(own) == 1:
            stand(bid, None if len(own) < game.setup.meeples else own[0])
        else:
            rows = [(pile_row(other.pile), other) for other in own]
            pick(stack, Screen("bid_lifted", _("Which bid does it replace?")), rows, partial(stand, bid))

    def pick_amount(seat: int, pile: int) -> None:
        rest = [bid for bid in game.round.bids if bid.pile == pile and bid.player != seat]
        bids = [Bid(seat, pile, amount) for amount in game.rules.bids]
        legal = [bid for bid in bids if not auction.refusal(game, rest, bid)]
        rows = [
            (Row(str(b.amount), money(b.amount), tone=Tone.PLAIN if b in legal else Tone.QUIET), b)
            for b in bids
        ]
        pick(
            stack, Screen("bid_amount", _("How much?")), rows, entered, str(legal[0].amount) if legal else ""
        )

    def pick_pile(seat: int) -> None:
        piles = range(1, game.piles + 1)
        start = next((str(pile) for pile in piles if pile not in by_pile), "")
        rows = [(pile_row(pile), pile) for pile in piles]
        pick(stack, Screen("bid_pile", _("Which pile?")), rows, partial(pick_amount, seat), start)

    players = game.setup.players
    seats = [(Row(f"player:{s}", players[s].name, colour=players[s].colour), s) for s in game.turn_order]
    first = next((f"player:{seat}" for seat in auction.still_to_bid(game)), "")
    pick(
        stack,
        Screen("bid_player", _("Who bids?")),
        seats,
        partial(pick_amount, pile=on_pile) if on_pile else pick_pile,
        first,
    )
