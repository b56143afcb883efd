"""A game with sealed books, written down event by event and tap by tap, with no table screen."""

from collections import Counter
from dataclasses import replace
from functools import cache

from table_assistant.core.names import COMPANIES
from table_assistant.rules import events
from table_assistant.rules.engine import apply, new_game
from table_assistant.rules.ledger.books import books_of
from table_assistant.rules.ledger.events import FACE_DOWN, PileSeen
from table_assistant.rules.ledger.piles import cards_in_piles
from table_assistant.rules.phases import Phase
from table_assistant.rules.scoring import Holding
from table_assistant.rules.setup import GameKind, Setup
from table_assistant.rules.view import view
from table_assistant.screens.phone.seat import SeatPage
from table_assistant.simulator.evening.phone_uses import PhoneUse, controls_of, uses_in
from table_assistant.simulator.evening.script import PlayedPhase
from table_assistant.simulator.game.happenings import ActionPlayed, PhaseBegan, PilesBuilt
from table_assistant.simulator.game.setups import seated
from table_assistant.tracking.story import Story


class Record:
    def __init__(self, setup):
        self.game, self.steps, self.taps = new_game(setup), [], Counter()

    def do(self, *happened):
        self.game = apply(self.game, *happened)
        self.steps += [happened] if happened else []
        return self

    def page(self, seat, past=0):
        return SeatPage(Story(view(self.game, seat)), seat, past=past)

    def panel(self, key, seat=0, past=0):
        return next((panel for panel in self.page(seat, past).panels if panel.key == key), None)

    def tap(self, key, value="", seat=0, past=0):
        return self.do(*self.page(seat, past).events_for(key, str(value)))

    def follow(self, table, does=lambda use: True, at_the_count=tuple):
        """Enters what a camera sees of a simulated game, and those uses of the phones that `does` allows.

        It pauses at the end of each phase, with the table as that phase left it.
        """
        played = None
        for happening in table.play():
            if not isinstance(happening, PhaseBegan):
                played.happenings.append(happening)
                continue
            if played:
                yield from self._enter(table, played, does)
            played = PlayedPhase(table.game, table.game)
        at_the_count()
        counted = (replace(seat.holding, bonds=0, investors=()) for seat in table.seats)
        self.do(*(events.Counted(*one) for one in enumerate(counted)), events.Advanced())
        assert self.game.phase is Phase.FINALE

    def _enter(self, table, played, does):
        self.do(*(one for one in played.of(events.Event) if not isinstance(one, events.BondsBought)))
        self.do(*(one.move for one in played.of(ActionPlayed)))
        for built in played.of(PilesBuilt):
            self.do(*(PileSeen(n, dict(Counter(c.visible for c in p))) for n, p in enumerate(built.piles, 1)))
        uses = list(uses_in(played))
        if played.phase is Phase.SETUP:
            uses = [PhoneUse(seat, {"start": company}) for seat, company in enumerate(table.starts)]
        if played.phase is Phase.DEMAND:  # a phone shows a pile only once the auction is over
            self.do(events.Advanced())
        for use in filter(does, uses):
            self.use(use)
        if played.phase is not Phase.DEMAND:
            yield played.phase
            self.do(events.Advanced())

    def use(self, use, past=0):
        page = cache(lambda: self.page(use.seat, past))

        def touch(key, value):
            self.taps[key.split("/")[0]] += 1
            self.do(*page().events_for(key, value))
            page.cache_clear()

        use.carry_out(lambda: controls_of(page().panels), touch)

    # The rest makes up a game by hand, in which Red, at seat 0, is the player to watch.

    @classmethod
    def begin(cls, count=3, *, start="american", investor=None, bid=0, **options):
        """With no `start`, Red has no phone. Any forecast may turn up, and by default none moves a price."""
        investors = ("auction" if bid else "dealt") if investor else "none"
        options = {"kind": GameKind.BOOKS, "forecasts": "drawn", "investors": investors, **options}
        record = cls(Setup(seated(count), **options))
        if investor:
            record.do(events.InvestorKept(0, investor, bid))
        return record.tap("start", start) if start else record

    @property
    def red(self):
        return books_of(self.game).accounts[0]

    def on(self):
        game = self.game
        if game.phase is Phase.MOVEMENT:
            self.do(*(events.PairRevealed(c, "0") for c in COMPANIES if c not in game.round.pairs))
        return self.do(events.Advanced())

    def to(self, phase):
        while self.game.phase is not phase:
            if self.game.phase is Phase.SUPPLY:
                self.win({})
            else:
                self.on()
        return self

    def win(self, cards, bid=0, *, missing=0, **doubts):
        """Red wins these cards, and the last player the rest, face down. Stops at Action."""
        setup = self.to(Phase.SUPPLY).game.setup
        rest = cards_in_piles(self.game) - sum(cards.values()) - missing
        self.do(*(PileSeen(pile) for pile in range(2, setup.piles)))
        self.do(PileSeen(1, cards, **doubts), PileSeen(setup.piles, {FACE_DOWN: rest}), events.Advanced())
        bids = (events.Bid(n // setup.meeples, n + 1, 0 if n else bid) for n in range(setup.piles))
        return self.do(events.BidsStand(tuple(bids)), events.Advanced())

    def move(self, company, steps):
        return self.to(Phase.ACTION).do(events.Moved(company, steps))

    def forecast(self, company, forecast):
        return self.to(Phase.MOVEMENT).do(events.PairRevealed(company, forecast))

    def sell(self, cards):
        for card, count in cards.items():
            self.to(Phase.SELLING).tap(f"sell/{self.game.round_number}/{card}", count)
        return self

    def with_split_epic(self, cards=1):
        """On to the end of round 1, with Epic at $6."""
        return self.win({"share/epic": cards}).forecast("epic", "+6").on()

    def count(self, shares=(), split=(), cash=0):
        held = Holding("Red", cash, dict(shares), dict(split))
        return self.do(events.Jumped(Phase.COUNT), events.Counted(0, held), events.Advanced())


def played_out(table, does=lambda use: True):
    record = Record(table.setup)
    for _phase in record.follow(table, does):
        pass
    return record
