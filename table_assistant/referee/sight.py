"""The last reading, and how much of it to act on."""

from math import dist

from table_assistant.names import COMPANIES
from table_assistant.reading import Reading, SeenCard, Taught
from table_assistant.rules.events import Bid
from table_assistant.rules.game import Game
from table_assistant.rules.market import FORECAST

LIKELY_SCORE = 0.7  # a doubtful card's best candidate must reach this before the rules may settle it
RIVAL_MARGIN = 0.1  # candidates this near the best one are its rivals
SAME_PLACE = 0.1  # of a card's diagonal


class Sight:
    def __init__(self, taught: Taught | None) -> None:
        self.taught = taught  # None without a camera
        self.lost = False
        self.reading = Reading()
        self.forget()

    def forget(self) -> None:
        """For a new game."""
        self.release()
        self.misread: dict[str, int] = {}  # markers that the players say the camera has wrong
        self.idle_meeples: set[Bid] = set()  # left on the bid tracks from an earlier auction
        self.spent_cards: list[SeenCard] = []  # entered in the books, and still lying where they were
        self.before_pairs: dict[str, int] = {}  # the markers before Movement's pairs began to appear

    def release(self) -> None:
        self.paused = False
        self.held_markers: dict[str, int] = {}
        self.held_pairs: dict[str, str | None] = {}

    def hold(self) -> None:
        """After an undo the table still shows what was undone: act on none of it until it changes."""
        self.paused = True
        self.held_markers = {company: space for company, space in self.reading.markers.items() if space}
        self.held_pairs = dict(self.reading.pairs)

    def see(self, reading: Reading) -> None:
        if _facts(reading) != _facts(self.reading):
            self.paused = False
        self.reading = reading
        for kept in (self.held_markers, self.misread):
            for company, space in reading.markers.items():
                if space and kept.get(company, space) != space:
                    del kept[company]
        if self.sees_cards:
            self.held_pairs = {c: f for c, f in self.held_pairs.items() if c in reading.pairs}
            self.spent_cards = [old for old in self.spent_cards if any(same_card(old, c) for c in self.cards)]

    @property
    def live(self) -> bool:
        return self.taught is not None and not self.lost

    @property
    def sees_cards(self) -> bool:
        """Whether a card that the reading lacks is really not there."""
        has_board = self.taught is not None and bool(self.taught.spaces)
        return self.reading.cards is not None and (self.reading.board or not has_board)

    @property
    def cards(self) -> tuple[SeenCard, ...]:
        return self.reading.cards or ()

    def reads(self, *prefixes: str) -> bool:
        """Whether the camera works and was taught a card or space of these kinds."""
        if self.taught is None or self.lost:
            return False
        return any(name.startswith(prefixes) for name in self.taught.cards | self.taught.spaces)

    def reads_markers(self, game: Game) -> bool:
        return self.reads("price/") and self.taught is not None and self.taught.side == game.setup.side

    def markers(self, game: Game) -> dict[str, int]:
        """The markers that are clearly seen."""
        if not self.reads_markers(game):
            return {}
        return {
            company: space
            for company in COMPANIES
            if (space := self.reading.markers.get(company))
            and 1 <= space <= len(game.setup.tracks[company].prices)
            and self.misread.get(company) != space
        }

    def pairs(self, game: Game) -> dict[str, str]:
        """The pairs in view, with doubts settled where only one of the likely forecasts is left."""
        in_view = {company: seen for company, seen in self.reading.pairs.items() if company in COMPANIES}
        clear = {company: seen for company, seen in in_view.items() if seen and FORECAST.fullmatch(seen)}
        pairs = dict(clear)
        for company in (company for company, seen in in_view.items() if seen is None):
            left = game.unused_forecasts(game.round, but_for=company) or []
            for other, forecast in clear.items():
                if other not in game.round.pairs and forecast in left:
                    left.remove(forecast)
            fitting = [name for name in _rivals(self.mate(company)) if name.removeprefix("forecast/") in left]
            if len(fitting) == 1:
                pairs[company] = fitting[0].removeprefix("forecast/")
        return pairs

    def fresh_pairs(self, game: Game) -> dict[str, str]:
        """The pairs in view that belong to this round and that nobody has set aside."""
        if game.cards_left:
            return {}
        return {
            company: forecast
            for company, forecast in self.pairs(game).items()
            if self.held_pairs.get(company, "") != self.reading.pairs[company]
        }

    def hold_pairs(self, *companies: str) -> None:
        self.held_pairs |= {c: self.reading.pairs[c] for c in companies if c in self.reading.pairs}

    def mate(self, company: str) -> SeenCard | None:
        """The card that lies with this company's card."""
        card = next((card for card in self.cards if card.name == f"company/{company}"), None)
        return self.cards[card.mate] if card and card.mate is not None else None

    def meeples(self, game: Game) -> set[Bid]:
        """Every player's meeple that is seen on a bid space of this game."""
        seats = {player.colour: seat for seat, player in enumerate(game.setup.players)}
        found = set()
        for space, piece in self.reading.pieces.items():
            match space.split("/"):
                case ["bid", pile, amount] if piece in seats and pile.isdecimal() and amount.isdecimal():
                    found.add(Bid(seats[piece], int(pile), int(amount)))
        return {bid for bid in found if 1 <= bid.pile <= game.setup.piles and bid.amount in game.rules.bids}


def same_card(old: SeenCard, new: SeenCard) -> bool:
    """Whether a card of an earlier reading still lies there, though it may have been unclear in either."""
    diagonal = dist(old.corners[0], old.corners[2]) if old.corners else 0
    alike = new.name == old.name or None in (new.name, old.name)
    return alike and dist(old.center, new.center) <= SAME_PLACE * diagonal


def _facts(reading: Reading) -> object:
    names = sorted(card.name or "" for card in reading.cards or ())
    return reading.pieces, reading.markers, reading.pairs, names


def _rivals(card: SeenCard | None) -> list[str]:
    if card is None or card.name is not None or not card.candidates:
        return []
    best = card.candidates[0][1]
    rivals = [name for name, score in card.candidates if score >= best - RIVAL_MARGIN]
    only_forecasts = all(name.startswith("forecast/") for name in rivals)
    return rivals if best >= LIKELY_SCORE and only_forecasts else []
