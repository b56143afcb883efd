"""Honest players who act out a simulated game in front of the camera, reading by reading."""

import random
from collections import Counter, defaultdict
from dataclasses import fields

from table_assistant.core.cards import Kind
from table_assistant.rules import auction, events
from table_assistant.rules.market import BANKRUPTCY, SPLIT, follow_forecast, move
from table_assistant.rules.phases import Phase
from table_assistant.simulator.game import happenings as seen
from table_assistant.simulator.game.table import Table
from table_assistant.tracking.story import Place
from tests.ledger.evening import CROSSWISE, POINTING, SLANTED, LedgerEvening
from tests.screens.evening import NEXT


class Players:
    """`care` is the chance that each press comes on time. Otherwise it comes late, or never."""

    def __init__(self, setup, seed, care=1.0, **options):
        self.table, self.care, self.chance = Table(setup, seed), care, random.Random(seed)
        self.evening = LedgerEvening(**{f.name: getattr(setup, f.name) for f in fields(setup)}, **options)
        self._lanes, self._bids, self._called = defaultdict(list), (), set()

    def play(self, rounds=99):
        """Pauses after each reading and each press, until the count or the end of so many rounds."""
        phase = None
        for happening in self.table.play():
            if isinstance(happening, seen.PhaseBegan):
                yield from self._end(phase)
                phase, self._round = happening.phase, self.table.game.round_number
                if self._round > rounds:
                    return
                yield from self._begin(phase)
            else:
                yield from self._act(happening)

    def _is_careful(self):
        return self.chance.random() < self.care

    def _press_to(self, phase, step=0):
        """NEXT, unless it would ask for something to be entered, or deny that bonds were bought."""
        evening, place = self.evening, Place.of(self.table.setup, self._round, phase, step)
        while (now := evening.controller.place) < place and "Enter" not in evening.screen.buttons.next:
            bought = self.table.game.rounds[now.round - 1].bonds
            if now.phase is Phase.BONDS and bought != evening.game.rounds[now.round - 1].bonds:
                return
            evening.press(NEXT)
            evening.controller.session.stack.clear()  # first-game help
            yield
            if evening.controller.place == now:
                return

    def _show(self):
        self.evening.lay_in_lanes(*(self._lanes[pile] for pile in range(1, self.table.setup.piles + 1)))
        yield
        if not self._is_careful():
            self.evening.blink()
            yield

    def _lay(self, player, cards):
        self._lanes[next(bid.pile for bid in self._bids if bid.player == player)] += cards
        yield from self._show() if cards else ()

    def _clear(self):
        self._lanes.clear()
        self._called.clear()
        yield from self._show()

    def _move(self, company, journey):
        stops = [0] if SPLIT in journey.payouts or BANKRUPTCY in journey.payouts else []
        for space in (*stops, journey.end):
            self.evening.move(**{company: space})
            yield

    def _begin(self, phase):
        if phase is not Phase.COUNT and self._is_careful():
            yield from self._press_to(phase)
        if phase is Phase.DEMAND:
            self._bids = ()

    def _end(self, phase):
        if phase is Phase.DEMAND:
            self.evening.bid()
            yield
        if phase in (Phase.DEMAND, Phase.ACTION, Phase.SELLING, Phase.MOVEMENT, Phase.ROUND_END):
            if self._is_careful():
                yield from self._press_to(phase, 2)
            yield from self._clear()
        if phase is Phase.ROUND_END:
            self.evening.clear()
            yield

    def _act(self, happening):
        evening, game = self.evening, self.table.game
        match happening:
            case events.InvestorKept():
                evening.say(happening)
            case events.DiceRolled() if (
                evening.screen.name == "dice" and evening.game.round_number == self._round
            ):
                evening.say(happening)
            case events.BondsBought(player, count) if evening.screen.name == "bonds" and self.care == 1:
                evening.say(events.BondsBought(player, count, self._round))
            case events.PairRevealed(company, forecast) if game.phase is Phase.INFORMATION:
                evening.deal(**{company: forecast})
            case events.PairRevealed(company, forecast):
                evening.reveal(**{company: forecast})
                yield
                start = game.after_action(game.round)[company]
                yield from self._move(company, follow_forecast(game.setup.tracks[company], start, forecast))
            case seen.PilesBuilt(piles):
                for cards in (1, None):
                    self._lanes.update(
                        {n: [c.visible for c in pile[:cards]] for n, pile in enumerate(piles, 1)}
                    )
                    yield from self._show()
            case events.Bid():
                self._bids = auction.place(self._bids, happening)
                colours = [player.colour for player in game.setup.players]
                evening.meeples = {f"bid/{bid.pile}/{bid.amount}": colours[bid.player] for bid in self._bids}
                evening.look()
            case seen.PileWon(bid, _, cards):
                self._lanes[bid.pile] = [card.name for card in cards if card.name.kind is Kind.FEE]
                yield from self._show()
            case seen.ActionPlayed(player, card, made):
                yield from self._lay(player, [card] if card else [])
                track, start = game.setup.tracks[made.company], evening.markers[made.company]
                yield from self._move(made.company, move(track, start, made.steps))
            case seen.Sold(player, sales, _):
                for sale in sales:
                    lies = Counter({POINTING: sale.ordinary, CROSSWISE: sale.split, SLANTED: sale.half})
                    yield from self._lay(player, [(f"share/{sale.company}", lie) for lie in lies.elements()])
            case seen.PaidOut(company, _, shown) if company not in self._called:
                self._called.add(company)  # one showing serves the phase
                for one in shown:
                    yield from self._lay(one.player, [f"share/{company}"] * (one.ordinary + one.split))
            case seen.VarietyShown(player, companies):
                if self._is_careful() and game.able("declares_dividend"):
                    yield from self._press_to(Phase.ROUND_END, 1)
                yield from self._clear()
                yield from self._lay(player, [f"share/{company}" for company in companies])
        yield
