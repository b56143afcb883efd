"""Writes down what an onlooker sees of a simulated game, as the events that the screens would store."""

from collections import Counter, defaultdict
from dataclasses import replace

from table_assistant.core.cards import Card, Kind
from table_assistant.rules.events import Advanced, Counted, Event, PilesTaken
from table_assistant.rules.ledger.events import LAID_IN, Declared, Laid, PileSeen, Settled, VarietyClaimed
from table_assistant.rules.ledger.piles import calls_in
from table_assistant.rules.market import BANKRUPTCY
from table_assistant.simulator.game import happenings as seen
from table_assistant.simulator.game.table import Table
from table_assistant.tracking.log import GameLog


class Recorder:
    def __init__(self, table: Table) -> None:
        self.table, self.game_log = table, GameLog(table.setup)
        self.log = [self.game_log.opening]
        self.history = []
        self._laid = defaultdict(Counter)
        self._called = {}

    @property
    def game(self):
        return self.game_log.game

    def do(self, *events):
        self.log.append(self.game_log.do(*events))

    def phases(self):
        """Plays the game, pausing as each phase begins."""
        for happening in self.table.play():
            self.history.append(happening)
            if not isinstance(happening, seen.PhaseBegan):
                self._note(happening)
            elif len(self.history) > 1:
                self._close_phase()
                yield happening.phase

    def finish(self):
        """The whole game, with the count."""
        for _ in self.phases():
            pass
        return self.count()

    def count(self):
        self.do(*(Counted(seat, held) for seat, held in enumerate(self.counted())), Advanced())
        return self.game

    def counted(self):
        return [replace(seat.holding, bonds=0, investors=()) for seat in self.table.seats]

    def _close_phase(self):
        game = self.game
        if game.phase in LAID_IN:
            laid = [Laid(seat, dict(+cards)) for seat, cards in self._laid.items()]
            self.do(PilesTaken(), *laid, Settled(calls_in(game, game.round, game.phase)))
        self._laid.clear()
        self._called.clear()
        self.do(Advanced())

    def _note(self, happening):
        match happening:
            case Event():
                self.do(happening)
            case seen.PilesBuilt(piles):
                self.do(*(PileSeen(n, dict(Counter(c.visible for c in p))) for n, p in enumerate(piles, 1)))
            case seen.PileWon(bid, _, cards):
                self._laid[bid.player].update(card.name for card in cards if card.name.kind is Kind.FEE)
            case seen.ActionPlayed(player, card, move):
                self._laid[player].update([card] if card else [])
                self.do(move)
            case seen.Sold(player, sales, _):
                for sale in sales:
                    counts = {Kind.SHARE: sale.ordinary, Kind.SPLIT: sale.split, Kind.HALF: sale.half}
                    self._laid[player].update({Card.of(kind, sale.company): n for kind, n in counts.items()})
            case seen.DividendDeclared(_, company):
                self.do(Declared(company))
            case seen.PaidOut(company, payout, shown):
                # One showing serves a phase: that for the company's first payout, or for its bankruptcy.
                earlier = self._called.get(company)
                if not earlier or (payout == BANKRUPTCY != earlier):
                    self._called[company] = payout
                    for one in shown:
                        self._laid[one.player][Card.of(Kind.SHARE, company)] = one.ordinary
                        self._laid[one.player][Card.of(Kind.SPLIT, company)] = one.split
            case seen.VarietyShown(player, companies):
                self.do(VarietyClaimed(player, len(companies), companies))
