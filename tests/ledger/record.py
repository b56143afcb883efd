"""A ledger game written down event by event, with no screens."""

from table_assistant.core.names import COMPANIES
from table_assistant.rules import events
from table_assistant.rules.engine import apply, new_game
from table_assistant.rules.ledger.books import books_of
from table_assistant.rules.ledger.events import FACE_DOWN, LAID_IN, Laid, PileSeen, Settled
from table_assistant.rules.ledger.piles import calls_in, cards_in_piles
from table_assistant.rules.phases import Phase
from table_assistant.rules.scoring import Holding
from table_assistant.rules.setup import Setup
from table_assistant.simulator.game.setups import seated


class Record:
    """Red, at seat 0, is the player to watch. Any forecast may turn up, and by default none moves a price."""

    def __init__(self, count=3, *, investor=None, bid=0, **options):
        investors = ("auction" if bid else "dealt") if investor else "none"
        options = {"ledger": True, "forecasts": "drawn", "investors": investors, **options}
        self.game = new_game(Setup(seated(count), **options))
        if investor:
            self.do(events.InvestorKept(0, investor, bid))

    def do(self, *happened):
        self.game = apply(self.game, *happened)
        return self

    @property
    def red(self):
        return books_of(self.game).accounts[0]

    def on(self, *, settle=True):
        game = self.game
        if game.phase is Phase.MOVEMENT:
            self.do(*(events.PairRevealed(c, "0") for c in COMPANIES if c not in game.round.pairs))
        if settle and game.phase in LAID_IN:
            self.do(Settled(calls_in(self.game, self.game.round, game.phase)))
        return self.do(events.Advanced())

    def to(self, phase):
        while self.game.phase is not phase:
            if self.game.phase is Phase.SUPPLY:
                self.win({})
            else:
                self.on()
        return self

    def win(self, cards, bid=0, *, missing=0, **doubts):
        """Red wins these cards, and the last player the rest, face down. Stops at the fees."""
        setup = self.to(Phase.SUPPLY).game.setup
        rest = cards_in_piles(self.game) - sum(cards.values()) - missing
        self.do(*(PileSeen(pile) for pile in range(2, setup.piles)))
        self.do(PileSeen(1, cards, **doubts), PileSeen(setup.piles, {FACE_DOWN: rest}), events.Advanced())
        bids = (events.Bid(n // setup.meeples, n + 1, 0 if n else bid) for n in range(setup.piles))
        return self.do(events.BidsStand(tuple(bids)), events.PilesTaken())

    def lay(self, cards, **doubts):
        return self.do(Laid(0, cards, **doubts))

    def move(self, company, steps):
        return self.to(Phase.ACTION).do(events.Moved(company, steps))

    def forecast(self, company, forecast):
        return self.to(Phase.MOVEMENT).do(events.PairRevealed(company, forecast))

    def sell(self, cards, **doubts):
        return self.to(Phase.SELLING).lay(cards, **doubts).on()

    def gain(self, cards):
        """What the bank pays Red for laying these now."""
        before = self.red.cash
        return (
            self.lay(cards).do(Settled(calls_in(self.game, self.game.round, self.game.phase))).red.cash
            - before
        )

    def with_split_epic(self, cards=1):
        """On to round 2, with Epic at $6."""
        return self.win({"share/epic": cards}).forecast("epic", "+6").lay({"share/epic": cards}).on()

    def count(self, shares=(), split=()):
        self.do(events.Jumped(Phase.COUNT), events.Counted(0, Holding("Red", 0, dict(shares), dict(split))))
        return self.do(events.Advanced())
