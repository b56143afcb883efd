"""Demand: the standing bids, as the meeples show them."""

from collections.abc import Iterable

from table_assistant.core.language import _
from table_assistant.core.names import bid_space
from table_assistant.rules import auction
from table_assistant.rules.auction import Refusal
from table_assistant.rules.events import Bid, BidsStand
from table_assistant.screens.pages import Action, pick
from table_assistant.screens.phases.page import RoundPage
from table_assistant.screens.screen import Grid, GridRow, Notice, Picture, Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import money, name_of, names_of, turn_order


def _highest(bids: Iterable[Bid]) -> tuple[Bid, ...]:
    standing: tuple[Bid, ...] = ()
    for bid in sorted(bids, key=lambda bid: bid.amount):
        standing = auction.place(standing, bid)
    return standing


class DemandPage(RoundPage):
    def __init__(self, session: GameSession) -> None:
        super().__init__(session)
        self.once_stood: set[Bid] = set()  # an outbid meeple may lie there a while, and is no low bid

    def cash(self, player: int) -> int | None:
        """What the player can pay; the guide does not know."""
        return None

    def meeples(self) -> set[Bid]:
        return self.session.sight.meeples(self.game) - self.session.sight.idle_meeples

    def follow_meeples(self) -> tuple[tuple[Bid, ...], list[tuple[Bid, Refusal]]]:
        """The bids that stand now, and the meeples that are on a space that they may not take.

        A bid whose meeple is merely out of sight still stands: meeples are lifted as the piles are taken.
        """
        game, seen = self.game, self.meeples()
        standing, refused = game.round.bids, []
        for bid in sorted(
            seen - set(standing) - self.session.sight.held_meeples, key=lambda bid: (bid.amount, bid.pile)
        ):
            rival = next((other for other in standing if other.pile == bid.pile), None)
            if bid in self.once_stood and rival and rival.amount > bid.amount:
                continue
            # The meeple has left whichever of its owner's bids is not in view, or was outbid unseen.
            own = [other for other in standing if other.player == bid.player]
            beaten = {
                other for other in own if any(m.pile == other.pile and m.amount > other.amount for m in seen)
            }
            own.sort(
                key=lambda other: (
                    other in seen,
                    other not in beaten,
                    other.pile != bid.pile,
                    self.covered(other),
                )
            )
            left = own[:1] if len(own) >= game.setup.meeples else []
            left += [other for other in own if other.pile == bid.pile and other not in seen]
            rest = [other for other in standing if other not in left]
            if refusal := auction.refusal(game, rest, bid, self.cash(bid.player)):
                refused.append((bid, refusal))
            else:
                standing = auction.place(rest, bid)
        return standing, refused

    def covered(self, bid: Bid) -> bool:
        return bid_space(bid.pile, bid.amount) in self.session.sight.reading.unsure

    def watch_table(self) -> None:
        self.once_stood |= set(self.game.round.bids)
        standing, _refused = self.follow_meeples()
        if standing != self.game.round.bids:
            self.session.do(BidsStand(standing), quietly=True)

    def notice(self) -> Notice | None:
        for bid, refusal in self.follow_meeples()[1]:
            text = {
                Refusal.BLOCKED: _("{player}: {bid} on pile {pile} is blocked."),
                Refusal.OWN_BID: _("{player} may not outbid themself on pile {pile}."),
                Refusal.TOO_DEAR: _("{player}: can you pay {bid} for pile {pile}?"),
            }.get(refusal, _("{player}: {bid} does not beat the bid on pile {pile}."))
            player = name_of(self.game, bid.player)
            return Notice(text.format(player=player, bid=money(bid.amount), pile=bid.pile), Tone.BAD)
        return super().notice()

    def describe(self) -> Screen:
        game = self.game
        waiting = auction.still_to_bid(game)
        fees = _("Pay fees at once, or as soon as you can.")
        if not game.round.bids:
            lines = [turn_order(game), _("When every pile has one meeple, pay and take your cards."), fees]
            if game.setup.meeples > 1:
                lines.insert(1, self.two_player_rule())
            return Screen("demand", _("Bid for the piles"), tuple(lines), Picture("demand"))
        if waiting:
            still = _("Still to bid: {players}").format(players=names_of(game, waiting))
            return Screen("demand", _("Bid for the piles"), (still,), self.bids())
        return Screen("demand", _("Pay and take your piles"), (fees,), self.bids())

    def two_player_rule(self) -> str:
        rules = self.game.rules
        told = [_("Each wins {count} piles.").format(count=self.game.setup.meeples)]
        if not rules.two_player_outbid_self:
            told.append(_("Do not outbid yourself."))
        if rules.two_player_afford_both:
            told.append(_("You must afford your bids together."))
        return " ".join(told)

    def bids(self) -> Grid:
        game = self.game
        by_pile = {bid.pile: bid for bid in game.round.bids}

        def row(pile: int) -> GridRow:
            if not (bid := by_pile.get(pile)):
                return GridRow((_("Open"), str(pile), "", ""), tone=Tone.QUIET)
            player = game.setup.players[bid.player]
            cells = (player.name, str(pile), money(bid.amount), money(auction.cost(game, bid)))
            return GridRow(cells, colour=player.colour)

        return Grid(("", _("Pile"), _("Bid"), _("Pays")), tuple(map(row, range(1, game.setup.piles + 1))))

    def extra(self) -> Action:
        if self.follow_meeples()[1]:
            return Action(_("Accept bids"), self.accept_table)
        return self.sort_out() or Action(_("Enter a bid"), self.enter_bid)

    def accept_table(self) -> None:
        seen = self.meeples()
        kept = [
            bid
            for bid in self.game.round.bids
            if all(m.pile != bid.pile and m.player != bid.player for m in seen)
        ]
        self.session.do(BidsStand(_highest([*kept, *seen])))
        self.session.sight.held_meeples = seen

    def enter_bid(self) -> None:
        """Any bid may be entered, since it is also the way to put a wrong one right."""
        game, session = self.game, self.session
        by_pile = {bid.pile: bid for bid in game.round.bids}

        def stand(bid: Bid, lifted: Bid | None) -> None:
            session.do(BidsStand(auction.place([other for other in game.round.bids if other != lifted], bid)))
            session.sight.held_meeples = self.meeples()

        def entered(bid: Bid) -> None:
            own = [
                other for other in game.round.bids if other.player == bid.player and other.pile != bid.pile
            ]
            if len(own) < game.setup.meeples:
                stand(bid, None)
            elif len(own) == 1:
                stand(bid, own[0])
            else:
                rows = [
                    (Row(str(b.pile), _("Pile {pile}").format(pile=b.pile), money(b.amount)), b) for b in own
                ]
                pick(
                    session.stack,
                    Screen("bid_lifted", _("Which bid does it replace?")),
                    rows,
                    lambda b: stand(bid, b),
                )

        def pick_amount(seat: int, pile: int) -> None:
            rest = [bid for bid in game.round.bids if bid.pile == pile and bid.player != seat]
            bids = [Bid(seat, pile, amount) for amount in game.rules.bids]
            legal = [bid for bid in bids if not auction.refusal(game, rest, bid, self.cash(seat))]
            rows = [
                (
                    Row(str(bid.amount), money(bid.amount), tone=Tone.PLAIN if bid in legal else Tone.QUIET),
                    bid,
                )
                for bid in bids
            ]
            pick(
                session.stack,
                Screen("bid_amount", _("How much?")),
                rows,
                entered,
                str(legal[0].amount) if legal else "",
            )

        def pick_pile(seat: int) -> None:
            piles = range(1, game.setup.piles + 1)
            rows = [
                (
                    Row(
                        str(p),
                        _("Pile {pile}").format(pile=p),
                        money(by_pile[p].amount) if p in by_pile else "",
                    ),
                    p,
                )
                for p in piles
            ]
            start = next((str(pile) for pile in piles if pile not in by_pile), "")
            pick(
                session.stack,
                Screen("bid_pile", _("Which pile?")),
                rows,
                lambda pile: pick_amount(seat, pile),
                start,
            )

        players = game.setup.players
        rows = [(Row(f"player:{s}", players[s].name, colour=players[s].colour), s) for s in game.turn_order]
        start = next((f"player:{seat}" for seat in auction.still_to_bid(game)), "")
        pick(session.stack, Screen("bid_player", _("Who bids?")), rows, pick_pile, start)
