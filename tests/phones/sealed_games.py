"""Simulated games whose players keep sealed books through their seats' pages, with no server between."""

from collections import Counter
from dataclasses import replace
from functools import cache

from table_assistant.rules.engine import apply, new_game
from table_assistant.rules.events import Advanced, BondsBought, Counted, Event
from table_assistant.rules.ledger.events import PileSeen
from table_assistant.rules.phases import Phase
from table_assistant.rules.setup import GameKind
from table_assistant.screens.phone.seat import SeatPage
from table_assistant.simulator.evening.phone_uses import PhoneUse, uses_in
from table_assistant.simulator.evening.script import play_ahead
from table_assistant.simulator.game.happenings import ActionPlayed, PilesBuilt
from table_assistant.tracking.story import Story
from tests.simulator.setups import random_setup


def sealed_setup(seed):
    return random_setup(seed, kind=GameKind.BOOKS)


def controls_of(page):
    return {one.key: (one.value, one.most) for panel in page.panels for one in panel.controls}


def use_directly(controller):
    """In place of the demo's sockets."""

    def carry_out(use):
        def page():
            return SeatPage(controller.session.story, use.seat)

        use.carry_out(
            lambda: controls_of(page()), lambda key, value: controller.hear(page().said_by(key, value))
        )

    return carry_out


class SealedGame:
    """The table tells the record what a camera would. `does` may leave out some of the players' taps."""

    def __init__(self, table, does=lambda use: True):
        self.table, self.does, self.game, self.taps = table, does, new_game(table.setup), Counter()

    def use(self, use):
        @cache
        def page():
            return SeatPage(Story(self.game), use.seat)

        def touch(key, value):
            self.taps[key.split("/")[0]] += 1
            self.game = apply(self.game, *page().said_by(key, value))
            page.cache_clear()

        if self.does(use):
            use.carry_out(lambda: controls_of(page()), touch)

    def play(self):
        for played in play_ahead(self.table):
            public = [one for one in played.of(Event) if not isinstance(one, BondsBought)]
            public += [one.move for one in played.of(ActionPlayed)]
            for built in played.of(PilesBuilt):
                public += [
                    PileSeen(n, dict(Counter(c.visible for c in pile)))
                    for n, pile in enumerate(built.piles, 1)
                ]
            self.game, uses = apply(self.game, *public), list(uses_in(played))
            if played.phase is Phase.SETUP:
                uses = [PhoneUse(seat, {"start": company}) for seat, company in enumerate(self.table.starts)]
            if played.phase is Phase.COUNT:
                counted = (replace(seat.holding, bonds=0, investors=()) for seat in self.table.seats)
                self.game = apply(self.game, *(Counted(*pair) for pair in enumerate(counted)))
            if is_auction := played.phase is Phase.DEMAND:
                self.game = apply(self.game, Advanced())
            for use in uses:
                self.use(use)
            self.game = self.game if is_auction else apply(self.game, Advanced())
        assert self.game.phase is Phase.FINALE
        return self.game
