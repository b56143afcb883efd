"""The physical game: a shuffled deck, piles, portfolios and cash.

The rules engine moves the markers. Who holds what, and every payment, is worked out here and nowhere
else, so that the assistant's count and books can be checked against it.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from table_assistant.core.cards import BOOM, Card, Kind
from table_assistant.core.names import COMPANIES
from table_assistant.rules import auction, market
from table_assistant.rules.engine import apply, new_game
from table_assistant.rules.events import (
    Advanced,
    Bid,
    BondsBought,
    DiceRolled,
    Event,
    InvestorKept,
    Moved,
    PairRevealed,
)
from table_assistant.rules.market import Payout
from table_assistant.rules.phases import Phase
from table_assistant.rules.scoring import Sheet
from table_assistant.rules.setup import Setup
from table_assistant.rules.tables import DECLARED_DIVIDEND
from table_assistant.simulator.game import decks, players
from table_assistant.simulator.game.happenings import (
    ActionPlayed,
    DividendDeclared,
    Happening,
    PaidOut,
    PhaseBegan,
    PileCard,
    PilesBuilt,
    PileWon,
    Shown,
    Sold,
    VarietyShown,
)
from table_assistant.simulator.game.seat import Seat

Happenings = Iterator[Happening]


@dataclass(frozen=True)
class Cheat:
    """A player who keeps shares of a bankrupt company."""

    player: int
    company: str


class Table:
    """Plays a game. At each happening that `play` yields, the attributes already show its effect.

    With `cheat`, the deal is stacked against one company until it is bankrupt, and one holder cheats:
    with shares of which some were won face up, or with `face_down` only those that nobody has seen.
    """

    def __init__(self, setup: Setup, seed: int, *, cheat: bool = False, face_down: bool = False) -> None:
        self.setup, self._rules = setup, setup.rules
        self.game = new_game(setup)
        self.seats = [Seat(player.name, setup.rules.fee_order) for player in setup.players]
        self.deck, self.commodity_deck = decks.market_deck(), decks.commodity_deck()
        self.discards: list[Card] = []
        self.piles: list[list[PileCard]] = []
        self.pairs: dict[str, str] = {}  # this round's, face down or not
        self.cheats: list[Cheat] = []
        self._rng = random.Random(f"table {seed}")
        self._rolled: list[str] = []
        self.starts: list[str] = []  # each player's starting share
        self._will_cheat, self._face_down, self._kept = cheat, face_down, 0
        self._plot: Cheat | None = None

    @property
    def sheet(self) -> Sheet:
        holdings = tuple(seat.holding for seat in self.seats)
        return Sheet(self.game.prices, holdings, self.setup.side, self.setup.bond_price)

    def play(self) -> Happenings:
        """Plays from the first phase to the beginning of the count."""
        phases: dict[Phase, Callable[[], Happenings]] = {
            Phase.INVESTORS: self._take_investors,
            Phase.BONDS: self._buy_bonds,
            Phase.DICE: self._roll,
            Phase.INFORMATION: self._deal_pairs,
            Phase.SUPPLY: self._supply,
            Phase.DEMAND: self._demand,
            Phase.ACTION: self._action,
            Phase.SELLING: self._selling,
            Phase.MOVEMENT: self._movement,
            Phase.ROUND_END: self._round_end,
        }
        while self.game.phase is not Phase.COUNT:
            if self.game.phase is Phase.SETUP:
                self._set_up()
            yield PhaseBegan(self.game.phase)
            if self.game.phase in phases:
                yield from phases[self.game.phase]()
            self._do(Advanced())
        yield PhaseBegan(Phase.COUNT)

    def _do(self, event: Event) -> None:
        self.game = apply(self.game, event)

    def _turns(self) -> list[tuple[int, Seat]]:
        return [(player, self.seats[player]) for player in self.game.turn_order]

    def _auction(self, choose: Callable[[int, Sequence[Bid]], Bid]) -> Iterator[tuple[Bid, tuple[Bid, ...]]]:
        """Each bid, with the bids that stand after it."""
        standing: tuple[Bid, ...] = ()
        while len(standing) < self.setup.meeples * len(self.seats):
            for player in self.game.turn_order:
                if sum(bid.player == player for bid in standing) < self.setup.meeples:
                    bid = choose(player, standing)
                    standing = auction.with_bid(standing, bid)
                    yield bid, standing

    def _take_investors(self) -> Happenings:
        count, each = len(self.seats), self.setup.investors_each
        known = [one.name for one in self._rules.investors if self.game.investor_cash(one.name) is not None]
        offered = self._rng.sample(known, count * each)
        kept = [InvestorKept(index // each, name) for index, name in enumerate(offered)]
        if self.setup.investors == "auction" and each == self.setup.meeples:
            cash = [self.game.investor_cash(name) or 0 for name in offered]
            *_, (_, won) = self._auction(
                lambda player, bids: players.choose_bid(self.game, bids, player, cash, cash, self._rng)
            )
            kept = [InvestorKept(bid.player, offered[bid.pile - 1], bid.amount) for bid in won]
        for investor in sorted(kept, key=lambda investor: investor.player):
            self._do(investor)
            self.seats[investor.player].investors += (investor.name,)
            yield investor

    def _set_up(self) -> None:
        for player, company in enumerate(self._rng.sample(COMPANIES, len(self.seats))):
            self.deck.remove(Card.of(Kind.SHARE, company))
            self.seats[player].ordinary[company] += 1
            self.starts.append(company)
            self.seats[player].cash = self.game.starting_cash(player)
        self._rng.shuffle(self.deck)
        self._rng.shuffle(self.commodity_deck)

    def _buy_bonds(self) -> Happenings:
        for player, seat in self._turns():
            if count := players.bonds_to_buy(seat, self.game, self._rng):
                seat.cash -= count * self.setup.bond_price
                seat.bonds += count
                self._do(BondsBought(player, count))
                yield BondsBought(player, count)

    def _draw_forecasts(self) -> list[str]:
        if self.setup.forecasts == "fixed":
            return list(self._rules.fixed_forecasts)
        drawn = self._rng.sample(decks.MADE_UP_FORECASTS, len(COMPANIES))
        return ["-4", *drawn[1:]] if self._will_cheat and not self.cheats else drawn

    def _roll(self) -> Happenings:
        self._rolled = self._draw_forecasts()
        self._do(DiceRolled(tuple(self._rolled)))
        yield DiceRolled(tuple(self._rolled))

    def _doomed(self) -> str | None:
        """The company that the stacked deal is ruining."""
        if (
            self._face_down
            and self._plot
            and not (self.cheats or self.seats[self._plot.player].unseen[self._plot.company])
        ):
            self._plot = None
        if self._will_cheat and not self._plot:
            held = [
                Cheat(player, company)
                for player, seat in self._turns()
                for company in +(seat.unseen if self._face_down else seat.proven)
            ]
            self._plot = min(held, key=lambda plot: self.game.spaces[plot.company], default=None)
        return self._plot.company if self._plot and not self.cheats else None

    def _deal_pairs(self) -> Happenings:
        forecasts = self._rolled or self._draw_forecasts()
        pairs = dict(zip(COMPANIES, self._rng.sample(forecasts, len(COMPANIES)), strict=True))
        if doomed := self._doomed():
            worst = min(pairs, key=lambda company: 0 if "$" in pairs[company] else int(pairs[company]))
            pairs[doomed], pairs[worst] = pairs[worst], pairs[doomed]
        order = self._rng.sample(COMPANIES, len(COMPANIES))
        self.pairs = {company: pairs[company] for company in order}
        public, each = order[-1:] if self.setup.public_pair else [], self.setup.private_pairs
        for turn, (player, seat) in enumerate(self._turns()):
            seen = order[turn * each : (turn + 1) * each + (player in self.game.able("peeks_at_pair"))]
            seat.known = {company: pairs[company] for company in (*seen, *public)}
        for company in public:
            self._do(PairRevealed(company, pairs[company], public=True))
            yield PairRevealed(company, pairs[company], public=True)

    def _supply(self) -> Happenings:
        def lay(deck: list[Card], pile: list[PileCard], face_up: bool, player: int | None) -> None:
            if deck:  # a house rule can make a game outlast its deck
                number = next(at for at, one in enumerate(self.piles, 1) if one is pile)
                pile.append(PileCard(deck.pop(), face_up, player, number))

        def any_pile() -> list[PileCard]:
            # Nobody heaps cards on a pile that is already the largest by far.
            return min(self._rng.sample(self.piles, 2), key=len)

        self.piles = [[] for _ in range(self.setup.piles)]
        for pile in self.piles:
            lay(self.deck, pile, True, None)
        for player in self.game.turn_order * self.setup.draws:
            hides = player in self.game.able("hides_both") and self._rng.random() < 0.6
            lay(self.deck, any_pile(), not hides, player)
            lay(self.deck, any_pile(), False, player)
        for player in self.game.turn_order if self.setup.commodities else ():
            lay(self.commodity_deck, any_pile(), True, player)
        for _ in self.game.able("moves_card"):
            largest = max(self.piles, key=len)
            if largest:
                any_pile().append(largest.pop(self._rng.randrange(len(largest))))
        yield PilesBuilt(tuple(map(tuple, self.piles)))

    def _demand(self) -> Happenings:
        prices, peeked = self.game.prices, self._rng.choice(self.piles)

        def choose(player: int, standing: Sequence[Bid]) -> Bid:
            seat, peeks = self.seats[player], player in self.game.able("peeks_at_pile")
            worths = [
                players.pile_worth(player, seat, pile, prices, peek=peeks and pile is peeked)
                for pile in self.piles
            ]
            # Even where a house rule lets them pledge the same money twice, they do not.
            pledged = (
                0
                if self._rules.two_player_afford_both
                else sum(bid.amount for bid in standing if bid.player == player)
            )
            return players.choose_bid(
                self.game, standing, player, worths, [seat.cash - pledged] * len(worths), self._rng
            )

        for bid, _ in self._auction(choose):
            self._do(bid)
            yield bid
        won = [
            PileWon(bid, auction.cost(self.game, bid), tuple(self.piles[bid.pile - 1]))
            for bid in self.game.round.bids
        ]
        for pile in won:
            self.seats[pile.bid.player].cash -= pile.cost
        # Fees that are won together are equally old, so the smallest is paid first.
        fees = [
            (card.name, pile.bid.player) for pile in won for card in pile.cards if card.name.kind is Kind.FEE
        ]
        for name, player in sorted(fees):
            self._charge(player, name.amount)
        for pile in won:
            for card in pile.cards:
                self._take(pile.bid.player, card)
            self.piles[pile.bid.pile - 1].clear()
            yield pile
        self.discards += [card.name for pile in self.piles for card in pile]
        self.piles = []

    def _take(self, player: int, card: PileCard) -> None:
        seat = self.seats[player]
        kind, value = card.name.kind, card.name.value
        if kind is Kind.SHARE:
            seat.ordinary[value] += 1
            seat.proven[value] += card.face_up
            seat.unseen[value] += not card.face_up
        elif kind is Kind.ACTION:
            seat.actions.append(card.name)
        elif kind is Kind.COMMODITY:
            seat.commodities[value] += 1
        elif kind is Kind.TAX:
            seat.tax_cards += 1
        else:
            self.discards.append(card.name)

    def _charge(self, player: int, fee: int) -> None:
        seat = self.seats[player]
        if player in self.game.able("receives_fees"):
            seat.receive(fee)
        else:
            seat.fees.append(fee)
            seat.pay_fees()

    def _action(self) -> Happenings:
        for player, seat in self._turns():
            while seat.actions:
                card = seat.actions.pop(0)
                self.discards.append(card)
                yield from self._play(player, card, self._rules.action_steps * (1 if card == BOOM else -1))
            if player in self.game.able("nudges_price") and self._rng.random() < 0.7:
                yield from self._play(player, None, self._rng.choice((1, -1)))

    def _play(self, player: int, card: Card | None, steps: int) -> Happenings:
        spared = self._doomed() if steps > 0 else None
        companies = [company for company in COMPANIES if company != spared]
        move = Moved(players.company_to_move(self.seats[player], companies, steps, self._rng), steps)
        way = market.move(self.setup.tracks[move.company], self.game.spaces[move.company], steps)
        self._do(move)
        yield ActionPlayed(player, card, move)
        yield from self._pay_out(move.company, way.payouts)

    def _selling(self) -> Happenings:
        for player, seat in self._turns():
            keep = self._plot.company if self._plot and self._plot.player == player else None
            bonus = self._rules.sale_bonus if player in self.game.able("sells_higher") else 0
            sales, dollars = players.choose_sales(seat, self.game, self._rng, keep=keep), 0
            for sale in sales:
                company, cards = sale.company, sale.ordinary + sale.split
                seat.show(company, sale.ordinary)
                seat.ordinary[company] += sale.half - sale.ordinary
                seat.split[company] -= sale.half + sale.split
                seat.proven[company] = max(0, seat.proven[company] - cards)
                self.discards += [Card.of(Kind.SHARE, company)] * cards
                dollars += (sale.ordinary + 2 * sale.split + sale.half) * (self.game.prices[company] + bonus)
            seat.receive(dollars)
            yield Sold(player, sales, dollars)

    def _movement(self) -> Happenings:
        spaces = self.game.after_action(self.game.round)
        for company, forecast in self.pairs.items():
            revealed = PairRevealed(company, forecast, public=company == self.game.round.public)
            if not revealed.public:
                self._do(revealed)
            yield revealed
            way = market.follow_forecast(self.setup.tracks[company], spaces[company], forecast)
            yield from self._pay_out(company, way.payouts)

    def _round_end(self) -> Happenings:
        for seat in self.seats:
            seat.receive(seat.bonds * self._rules.bond_interest)
        for player in self.game.able("declares_dividend"):
            if self._rng.random() < 0.8:
                company = max(COMPANIES, key=self.seats[player].shares)
                yield DividendDeclared(player, company)
                yield from self._pay_out(company, [Payout("dividend", DECLARED_DIVIDEND)])
        for player in self.game.able("earns_variety"):
            held = tuple(filter(self.seats[player].cards, COMPANIES))
            self.seats[player].receive(len(held) * self._rules.variety_bonus)
            for company in held:
                self.seats[player].show(company, 0 if self.seats[player].split[company] else 1)
            yield VarietyShown(player, held)

    def _pay_out(self, company: str, payouts: Sequence[Payout]) -> Happenings:
        for payout in payouts:
            yield PaidOut(
                company, payout, tuple(self._show(player, company, payout) for player in self.game.turn_order)
            )

    def _show(self, player: int, company: str, payout: Payout) -> Shown:
        seat = self.seats[player]
        ordinary, split, dollars = seat.ordinary[company], seat.split[company], 0
        if payout == market.SPLIT:
            dollars = split * self._rules.split_bonus
            seat.show(company, ordinary)
            seat.split[company] += seat.ordinary.pop(company, 0)
        elif payout != market.BANKRUPTCY:
            # A marker that passes dividend spaces pays several times for one showing.
            if self.game.phase is Phase.ROUND_END or (
                self.game.phase is Phase.MOVEMENT and "$" in self.pairs[company]
            ):
                ordinary = players.cards_to_show(ordinary, self._rng)
            dollars = (ordinary + 2 * split) * payout.dollars
            seat.show(company, ordinary)
        else:
            kept = min(self._cards_to_keep(player, company), ordinary + split)
            ordinary, split = max(ordinary - kept, 0), split - max(kept - ordinary, 0)
            self.discards += [Card.of(Kind.SHARE, company)] * (ordinary + split)
            seat.ordinary[company], seat.split[company] = kept, 0
            seat.proven[company], seat.unseen[company] = min(seat.proven[company], kept), 0
        seat.receive(dollars)
        return Shown(player, ordinary, split, dollars)

    def _cards_to_keep(self, player: int, company: str) -> int:
        """How many cards the player holds back at a bankruptcy. The cheat keeps them to the count."""
        seat = self.seats[player]
        if self._plot != Cheat(player, company):
            return 0
        if not self.cheats:
            self._kept = seat.unseen[company] if self._face_down else seat.cards(company)
            self.cheats += [Cheat(player, company)] * bool(self._kept)
        return self._kept
