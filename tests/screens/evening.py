"""A controller with a table in front of it, for tests to play on."""

import random
from dataclasses import replace

from table_assistant.core.cards import Card
from table_assistant.core.inputs import Press, Select, Tap, Typed
from table_assistant.core.names import COLOURS, COMMODITIES, COMPANIES
from table_assistant.core.reading import Reading, SeenCard, Taught, Things
from table_assistant.rules.ledger.books import books_of
from table_assistant.rules.ledger.events import FACE_DOWN
from table_assistant.rules.phases import Phase
from table_assistant.rules.setup import GameKind, Player, Setup
from table_assistant.rules.tables import Rules
from table_assistant.screens.controller import Controller
from table_assistant.screens.phases.page import phases_shown
from table_assistant.screens.phone.seat import SeatPage
from table_assistant.screens.requests import Headline, Interlude
from table_assistant.simulator.evening.host import Host
from table_assistant.simulator.evening.stage import Stage
from table_assistant.store.games import GameStore

NEXT, BACK, UP, DOWN, MENU = Press
PAIRS = dict(zip(COMPANIES, Rules().fixed_forecasts, strict=True))
CARDS = [
    *(f"{kind}/{company}" for kind in ("company", "share") for company in COMPANIES),
    *(f"forecast/{value}" for value in Rules().fixed_forecasts),
    *(f"money/{value}" for value in (1, 5, 10, 20)),
    *(f"commodity/{kind}" for kind in COMMODITIES),
    *("tax", "fee/1", "fee/2", "fee/3", "bond/1", "bond/5"),
]
OUTLINE = ((-100, -100), (-10, -100), (-10, -10), (-100, -10))
BID_TRACKS = {f"bid/{pile}/0": (500.0, 110.0 * pile) for pile in range(1, 6)}
PILES = (  # for three players
    ["share/epic", "share/epic", FACE_DOWN],
    ["share/cosmic", "fee/2", FACE_DOWN],
    ["action/boom", "share/leading", FACE_DOWN],
)


def players(count):
    return tuple(Player(colour.capitalize(), colour) for colour in COLOURS[:count])


def taught(side="standard", *, board_only=False):
    spaces = {f"price/{company}/{n}" for company in COMPANIES for n in range(1, 11)}
    if board_only:
        return Taught(side, frozenset(spaces), frozenset({"marker"}))
    spaces |= {f"bid/{pile}/{amount}" for pile in range(1, 6) for amount in Rules().bids}
    return Taught(side, frozenset(spaces), frozenset({"marker", *COLOURS[:5]}), frozenset(map(Card, CARDS)))


def laid(*names, row=0):
    def card(at, name):
        x, y = 200.0 * at, 300.0 * row
        return SeenCard(
            name and Card(name),
            (x, y),
            ((x - 50, y - 70), (x + 50, y - 70), (x + 50, y + 70), (x - 50, y + 70)),
        )

    return [card(at, name) for at, name in enumerate(names)]


def in_lane(pile, names):
    """A row of cards that runs away from a pile's bid track. None is a card that cannot be named."""

    def card(at, name):
        x, y = 650.0 + 80 * at, 110.0 * pile
        corners = ((x + 44, y - 31), (x + 44, y + 31), (x - 44, y + 31), (x - 44, y - 31))
        return SeenCard(name and Card(name), (x, y), corners)

    return [card(at, name) for at, name in enumerate(names)]


class Evening:
    def __init__(
        self, count=3, *, camera=True, store=None, begin=True, language="en", auto_advance=None, **setup
    ):
        """`camera` may be "photos", for the four alone, or "board" for those with no table in view."""
        self.store = store or GameStore(None)
        self.side = setup.get("side", "standard")
        self.camera, self.language = camera, language
        self.auto_advance, self.public = auto_advance, None
        self.centers = BID_TRACKS if setup.get("kind") is GameKind.BOOKS else {}
        self.boot()
        self.markers = {company: track.start for company, track in Rules().tracks[self.side].items()}
        self.pairs, self.meeples, self.cards, self.unsure = {}, {}, [], set()
        self.things = Things(has_room=camera == "photos") if camera in ("photos", "board") else None
        if begin:
            self.controller.begin(Setup(**{"players": players(count), **setup}))
        self.look()

    def boot(self):
        self.controller = Controller(
            self.store,
            taught=taught(self.side, board_only=self.camera in ("photos", "board")) if self.camera else None,
            language=self.language,
            auto_advance=self.auto_advance,
        )

    def power_cut(self):
        self.boot()
        self.look()
        self.choose("resume")

    @property
    def screen(self):
        return self.controller.screen

    @property
    def game(self):
        return self.controller.game

    @property
    def notice(self):
        return self.screen.notice.text if self.screen.notice else ""

    @property
    def keys(self):
        return [row.key for row in self.screen.rows]

    @property
    def story(self):
        return self.controller.session.story

    def account(self, seat):
        return books_of(self.game).accounts[seat]

    def look(self):
        pieces = {f"price/{c}/{space}": "marker" for c, space in self.markers.items() if space} | self.meeples
        # A marker of None is covered, and one of 0 is off its track.
        unsure = {f"price/{company}/1" for company, space in self.markers.items() if space is None}
        markers = {company: space or None for company, space in self.markers.items()}
        on_board = [SeenCard(Card(f"company/{self.public}"), (-50, -50))] if self.public in self.pairs else []
        cards, pairs = (*self.cards, *on_board), dict(self.pairs)
        seen = Reading(
            True, pieces, frozenset(self.unsure | unsure), markers, cards, pairs, self.centers, OUTLINE
        )
        if self.things:
            seen = replace(seen, cards=None, pairs={}, things=self.things)
        self.controller.see(seen if self.camera else Reading())

    def put(self, **things):
        """What a camera that was taught no card sees now, such as backs=10."""
        self.things = replace(self.things, **things)
        self.look()
        return self

    def move(self, **markers):
        self.markers |= markers
        self.look()

    def reveal(self, **pairs):
        self.pairs |= pairs
        self.look()

    def deal(self, **pair):
        """Lays the public pair on the board."""
        (self.public,) = pair
        self.reveal(**pair)
        return self

    def auction(self):
        """Three players bid, and take their meeples back with their piles."""
        self.bid(red="1/3", yellow="2/1", green="3/0")
        self.bid()
        return self

    def bid(self, **spaces):
        """The meeples on the board, such as red="1/3"."""
        self.meeples = {f"bid/{space}": colour.rstrip("2") for colour, space in spaces.items()}
        self.look()

    def lay(self, *cards):
        self.cards = [card for group in cards for card in group]
        self.look()

    def lay_piles(self, *piles):
        self.lay(*(in_lane(pile, names) for pile, names in enumerate(piles, 1)))
        return self

    def win_piles(self, piles=PILES):
        """On to Action: Red wins the first for $3, Yellow the second for $1, Green the third for nothing."""
        self.go_to(Phase.SUPPLY).lay_piles(*piles).auction().clear()
        return self.go_to(Phase.ACTION)

    def clear(self):
        self.pairs, self.cards, self.meeples, self.public = {}, [], {}, None
        self.look()

    def press(self, *presses):
        for pressed in presses:
            self.controller.press(pressed)

    def choose(self, *keys):
        """With the buttons alone."""
        for key in keys:
            assert key in self.keys, (key, self.screen)
            while (screen := self.screen).rows[screen.cursor].key != key:
                self.press(DOWN)
            self.press(NEXT)

    def tap(self, key, step=0):
        self.press(Tap(self.keys.index(key), step))

    def touch(self, *keys):
        """Values that are no rows."""
        for key in keys:
            assert key in self.screen.values, (key, self.screen)
            self.press(Select(key))

    def say(self, *events):
        """In place of the presses that enter them."""
        self.controller.enter_from_seat(events)
        return self

    def page(self, seat):
        return SeatPage(self.controller.session.story_for(seat), seat)

    def on_phone(self, seat, key, value=""):
        return self.say(*self.page(seat).events_for(key, str(value)))

    def note_starts(self, *companies):
        """So many players, from the first seat on, keep their books by phone."""
        for seat, company in enumerate(companies):
            self.on_phone(seat, "start", company)
        return self

    def buy_bonds(self, *counts):
        """In turn order, and on to the next phase."""
        self.press(DOWN)
        for turn in range(len(self.game.seats)):
            self.press(*[UP] * (counts[turn] if turn < len(counts) else 0), NEXT)

    def cell(self, key):
        return next(cell for row in self.screen.figure.rows for cell in row.cells if cell.key == key)

    def fill_sheet(self, cells):
        """With the buttons alone, as the simulated host does."""
        self._as_host(Host.fill_sheet, cells)

    def set_pair(self, company, forecast):
        """On the open grid of pairs, with the buttons alone."""
        self._as_host(Host.set_pair, company, forecast)

    def _as_host(self, task, *what):
        for step in task(Host(Stage(self.side, random.Random(0)), lambda: self.screen), *what, ""):
            self.press(step.press)

    def key_in(self, text):
        """On a keypad, with the buttons alone."""
        for key in [*str(text), None]:
            entry = self.screen.figure
            at = entry.keys.index(key) if key else 0
            self.press(*[DOWN] * ((at - entry.cursor) % len(entry.keys)), NEXT)

    def type(self, text):
        self.press(Typed(str(text)), NEXT)

    def menu(self, *keys):
        self.press(MENU)
        self.choose(*keys)

    def go_to(self, phase):
        for _ in range(20):
            is_shared = not self.camera and phase in phases_shown(self.controller.session)
            if self.controller.place.phase is phase or is_shared:
                return self
            if phase is Phase.SELLING and self.screen.buttons.next == "Movement":
                self.menu("jump", "selling")  # with a camera, NEXT passes over it
            else:
                self.press(NEXT)
        raise AssertionError(self.screen)

    def next_until(self, name):
        for _ in range(200):
            if self.screen.name == name:
                return self
            self.press(NEXT)
        raise AssertionError(self.screen)

    def play_movement(self, pairs=PAIRS):
        self.go_to(Phase.MOVEMENT)
        self.reveal(**pairs)
        self.move(**self.game.spaces)
        assert self.game.phase is Phase.ROUND_END
        return self

    def to_count(self):
        self.menu("end", "score")
        return self

    def chimes(self):
        return [one for one in self.controller.take_requests() if not isinstance(one, Headline | Interlude)]

    def heard(self):
        return [one.text for one in self.controller.take_requests() if isinstance(one, Headline) and one.text]
