"""Demand: the standing bids, and who must still bid."""

from dataclasses import replace
from functools import partial

from table_assistant.core.language import _, joined
from table_assistant.core.money import money
from table_assistant.rules import auction
from table_assistant.rules.auction import Refusal
from table_assistant.rules.game import Game
from table_assistant.rules.phases import Phase
from table_assistant.screens.corrections.bids import accept_meeples, enter_bid
from table_assistant.screens.pages import Action
from table_assistant.screens.phases.page import Prompt, onward
from table_assistant.screens.screen import Grid, GridRow, Notice, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import name_of, names_of, picture, turn_order
from table_assistant.tracking.bids import follow_meeples


def demand(session: GameSession) -> Prompt:
    game = session.game
    values = {f"pile:{pile}": partial(enter_bid, session, pile) for pile in range(1, game.piles + 1)}
    enter = Action(_("Enter a bid"), partial(enter_bid, session))
    prompt = Prompt(_screen(game, waited_for(session)), onward(session), enter, values=values)
    for bid, refusal in follow_meeples(session.story, session.camera_view)[1]:
        text = {
            Refusal.BLOCKED: _("{player}: {bid} on pile {pile} is blocked."),
            Refusal.OWN_BID: _("{player} may not outbid themself on pile {pile}."),
        }.get(refusal, _("{player}: {bid} does not beat the bid on pile {pile}."))
        text = text.format(player=name_of(game, bid.player), bid=money(bid.amount), pile=bid.pile)
        accept = Action(_("Accept bids"), partial(accept_meeples, session))
        return replace(prompt, extra=accept).saying(Notice(text, Tone.BAD))
    return prompt


def waited_for(session: GameSession) -> str:
    """The name of the player whose bid is due; empty unless bids are read or entered."""
    game = session.game
    are_known = game.phase is Phase.DEMAND and (game.round.bids or session.camera_view.coverage.bids)
    return next((name_of(game, seat) for seat in auction.still_to_bid(game)), "") if are_known else ""


def _screen(game: Game, bidder: str) -> Screen:
    title = _("{player} to bid").format(player=bidder) if bidder else _("Bid for the piles")
    fees = _("Pay fees at once, or as soon as you can.")
    if not game.round.bids:
        top = _("A bid of {money} cannot be beaten.").format(money=money(max(game.rules.bids)))
        lines = [turn_order(game), top, _("When every pile has one meeple, pay and take your cards."), fees]
        if game.setup.meeples > 1:
            lines.insert(1, _two_player_rule(game))
        return Screen("demand", title, tuple(lines), picture(game, "demand"))
    if waiting := auction.still_to_bid(game):
        still = _("Still to bid: {players}").format(players=names_of(game, waiting))
        return Screen("demand", title, (still,), _bids(game))
    return Screen("demand", _("Pay and take your piles"), (fees,), _bids(game))


def _two_player_rule(game: Game) -> str:
    told = [_("Each wins {count} piles.").format(count=game.setup.meeples)]
    if not game.rules.two_player_outbid_self:
        told.append(_("Do not outbid yourself."))
    if game.rules.two_player_afford_both:
        told.append(_("You must afford your bids together."))
    return joined(" ", told)


def _bids(game: Game) -> Grid:
    by_pile = {bid.pile: bid for bid in game.round.bids}

    def row(pile: int) -> GridRow:
        if not (bid := by_pile.get(pile)):
            return GridRow((_("Open"), str(pile), "", ""), tone=Tone.QUIET, key=f"pile:{pile}")
        player = game.setup.players[bid.player]
        cells = (player.name, str(pile), money(bid.amount), money(auction.cost(game, bid)))
        return GridRow(cells, colour=player.colour, key=f"pile:{pile}")

    return Grid(("", _("Pile"), _("Bid"), _("Pays")), tuple(map(row, range(1, game.piles + 1))))
