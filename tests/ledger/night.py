"""A ledger game with the simulated table's bid tracks in view, for tests to play on."""

from dataclasses import replace

from table_assistant.core.names import COMPANIES
from table_assistant.core.reading import Reading
from table_assistant.rules.events import InvestorKept
from table_assistant.rules.ledger.books import books_of
from table_assistant.rules.phases import Phase
from table_assistant.simulator.evening.ledger_evening import POINTING, row_of
from table_assistant.simulator.view.scene import Scene
from tests.screens.evening import NEXT, Evening
from tests.simulator.truth import true_reading

BACK_UP = "back/market"
CENTERS = true_reading(Scene()).centers
# Three players: Red wins the first for $3, Yellow the second for $1 and Green the third for nothing.
PILES = (
    ["share/epic", "share/epic", BACK_UP],
    ["share/cosmic", "fee/2", BACK_UP],
    ["action/boom", "share/leading", BACK_UP],
)
CALM = {"cosmic": "+1", "bottomline": "+4", "leading": "+2", "american": "-2", "stanford": "-3", "epic": "$$"}


def seen_row(pile, cards):
    """A card is a name, None for one that cannot be named, or a name and an angle."""
    pairs = [card if isinstance(card, tuple) else (card, POINTING) for card in cards]
    seen = true_reading(Scene(cards=tuple(row_of(pile, [(name or "?", a) for name, a in pairs])))).cards
    return [replace(card, name=None if card.name == "?" else card.name, mate=None) for card in seen]


class Night(Evening):
    def __init__(self, count=3, *, lanes=True, kept=(), **setup):
        self.centers = CENTERS if lanes else {}
        super().__init__(count, **{"ledger": True, "bonds": False, **setup})
        if kept:
            self.controller.session.advance(*(InvestorKept(seat, name) for seat, name in enumerate(kept)))
            self.look()

    def look(self):
        pieces = {f"price/{c}/{space}": "marker" for c, space in self.markers.items()} | self.meeples
        cards, pairs = tuple(self.cards), dict(self.pairs)
        seen = Reading(True, pieces, frozenset(), dict(self.markers), cards, pairs, self.centers)
        self.controller.see(seen if self.camera else Reading())

    def account(self, seat):
        return books_of(self.game).accounts[seat]

    def line(self, seat):
        """What the screen says of a player in a step where cards are laid."""
        colour = self.game.setup.players[seat].colour
        rows = [(row.label, row.value) for row in self.screen.rows if row.colour == colour]
        return (rows or [row.cells for row in self.screen.figure.rows if row.colour == colour])[0]

    def by_piles(self, *rows):
        """All that lies in the card area, pile by pile."""
        self.lay(*(seen_row(pile, cards) for pile, cards in enumerate(rows, 1)))

    def to_fees(self, piles=PILES):
        self.go_to(Phase.SUPPLY).by_piles(*piles)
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

    def through_markers(self, **forecasts):
        """To the end of Movement's markers, with these forecasts swapped into a calm round's."""
        pairs = dict(CALM)
        for company, forecast in forecasts.items():
            other = next(c for c in COMPANIES if pairs[c] == forecast)
            pairs[other], pairs[company] = pairs[company], forecast
        self.go_to(Phase.MOVEMENT).clear()
        self.reveal(**pairs)
        self.move(**self.game.spaces)
        return self

    def bankrupt(self, company):
        """In Action, from the start space."""
        for space in (3, 1, 5):
            self.move(**{company: space})
            if self.screen.name == "difference":
                self.choose("story:-2")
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
