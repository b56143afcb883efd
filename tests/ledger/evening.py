"""A ledger game with bid tracks in view, for tests to play on."""

import math
import random

from table_assistant.core.cards import Card
from table_assistant.core.names import COMPANIES
from table_assistant.core.reading import SeenCard
from table_assistant.rules.events import InvestorKept
from table_assistant.rules.ledger.books import books_of
from table_assistant.rules.phases import Phase
from tests.screens.evening import NEXT, Evening

FACE_DOWN = "back/market"
POINTING, SLANTED, CROSSWISE = 0, 45, 90
CENTERS = {f"bid/{pile}/0": (500.0, 110.0 * pile) for pile in range(1, 6)}
# Three players: Red wins the first for $3, Yellow the second for $1 and Green the third for nothing.
PILES = (
    ["share/epic", "share/epic", FACE_DOWN],
    ["share/cosmic", "fee/2", FACE_DOWN],
    ["action/boom", "share/leading", FACE_DOWN],
)
CALM = {"cosmic": "+1", "bottomline": "+4", "leading": "+2", "american": "-2", "stanford": "-3", "epic": "$$"}


def turned(point, degrees):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos


def seen_card(pile, at, card, off=(0, 0)):
    """A card is a name, None for one that cannot be named, or a name and an angle."""
    name, angle = card if isinstance(card, tuple) else (card, POINTING)
    x, y = 650.0 + 80 * at + off[0], 110.0 * pile + off[1]
    corners = (turned(corner, angle) for corner in ((44, -31), (44, 31), (-44, 31), (-44, -31)))
    return SeenCard(name and Card(name), (x, y), tuple((x + dx, y + dy) for dx, dy in corners))


def seen_row(pile, cards):
    return [seen_card(pile, at, card) for at, card in enumerate(cards)]


class LedgerEvening(Evening):
    def __init__(self, count=3, *, lanes=True, kept=(), **setup):
        self.centers = CENTERS if lanes else {}
        self._hand, self._lying = random.Random(0), {}
        super().__init__(count, **{"ledger": True, "bonds": False, **setup})
        if kept:
            self.say(*(InvestorKept(seat, name) for seat, name in enumerate(kept)))
            self.go_to(Phase.SETUP)

    def say(self, *events):
        """In place of the presses that enter them."""
        self.controller.session.do(*events)
        self.look()

    def account(self, seat):
        return books_of(self.game).accounts[seat]

    def line(self, seat):
        """What the screen says of a player in a step where cards are laid."""
        colour = self.game.setup.players[seat].colour
        rows = [(row.label, row.value) for row in self.screen.rows if row.colour == colour]
        table = getattr(self.screen.figure, "sellers", self.screen.figure)
        return (rows or [row.cells[::2] for row in table.rows if row.colour == colour])[0]

    def lay_in_lanes(self, *rows):
        """All that lies in the card area, pile by pile. No hand lays a card just where another lay."""
        places = [(pile, at, card) for pile, cards in enumerate(rows, 1) for at, card in enumerate(cards)]
        stayed = {place: card for place, card in self._lying.items() if card in self.cards}
        self._lying = {place: stayed.get(place) or seen_card(*place, self._scatter()) for place in places}
        self.lay(self._lying.values())

    def _scatter(self):
        return self._hand.uniform(-30, 30), self._hand.uniform(-12, 12)

    def blink(self):
        """For one still frame, the camera sees no card."""
        cards = self.cards
        self.lay()
        self.lay(cards)

    def to_fees(self, piles=PILES):
        self.go_to(Phase.SUPPLY).lay_in_lanes(*piles)
        self.go_to(Phase.DEMAND)
        spaces = zip(self.game.setup.players, ("1/3", "2/1", "3/0", "4/0", "5/0"), strict=False)
        self.bid(**{player.colour: space for player, space in spaces})
        self.press(NEXT)
        assert self.screen.name == "ledger_fees"
        self.clear()
        return self

    def to_action(self, piles=PILES):
        return self.to_fees(piles).go_to(Phase.ACTION)

    def to_selling(self, piles=PILES):
        return self.to_action(piles).go_to(Phase.SELLING)

    def with_split_epic(self):
        """To Selling, with the two Epic that Red showed for the split still lying there."""
        self.to_action()
        for space in (7, 9, 6):
            self.move(epic=space)
        self.lay_in_lanes(["share/epic"] * 2)
        self.press(NEXT, NEXT)
        assert self.account(0).holding.split == {"epic": 2}
        return self

    def through_markers(self, **forecasts):
        """To the end of Movement's markers, with these forecasts swapped into a calm round's."""
        pairs = dict(CALM)
        for company, forecast in forecasts.items():
            other = next(c for c in COMPANIES if pairs[c] == forecast)
            pairs[other], pairs[company] = pairs[company], forecast
        self.go_to(Phase.MOVEMENT).lay()
        self.reveal(**pairs)
        self.move(**self.game.spaces)
        return self

    def bankrupt(self, company):
        """In Action, from the start space. The marker waits in the bin before it returns."""
        for space in (3, 1, 0, 5):
            self.move(**{company: space})
        self.press(NEXT)
        assert self.screen.name == "ledger_show"
        return self

    def to_winner(self):
        """Scores the game as it stands, with the count that the books begin."""
        if self.game.phase is not Phase.COUNT:
            self.clear()
            self.to_count()
        for _ in range(200):
            if self.screen.name == "winner":
                return self
            self.press(NEXT)
        raise AssertionError(self.screen)

    def next_until(self, name):
        for _ in range(20):
            if self.screen.name == name:
                return self
            self.press(NEXT)
        raise AssertionError(self.screen)
