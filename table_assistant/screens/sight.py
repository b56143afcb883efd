"""The last reading, and how much of it to act on."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from table_assistant.core.names import COMPANIES, bid_space
from table_assistant.core.reading import Reading, SeenCard, Taught
from table_assistant.rules.events import Bid
from table_assistant.rules.game import Game
from table_assistant.rules.market import FORECAST
from table_assistant.tracking.card_tracking import bare, still_counted, still_lying

LIKELY_SCORE = 0.7  # a doubtful card's best candidate must reach this before the rules may settle it
RIVAL_MARGIN = 0.1  # candidates this near the best one are its rivals


@dataclass(frozen=True)
class Notes:
    """What a `Sight` must still know after a power cut, or the camera would redo what was put right."""

    format: int = 1
    game: int = 0  # the one that is open
    paused: bool = False
    held_markers: Mapping[str, int] = field(default_factory=dict)
    held_pairs: Mapping[str, str | None] = field(default_factory=dict)
    held_meeples: tuple[Bid, ...] = ()
    idle_meeples: tuple[Bid, ...] = ()
    misread: Mapping[str, int] = field(default_factory=dict)
    spent_cards: tuple[SeenCard, ...] = ()
    counted: Mapping[int, tuple[SeenCard, ...]] = field(default_factory=dict)


class Sight:
    def __init__(self, taught: Taught | None) -> None:
        self.taught = taught  # None without a camera
        self.lost = False
        self.reading = Reading()
        self.restore(Notes())

    def restore(self, notes: Notes) -> None:
        self.paused = notes.paused
        # What the players have overruled or waved away, until it changes or the phase ends.
        self.held_markers = dict(notes.held_markers)
        self.held_pairs = dict(notes.held_pairs)
        self.held_meeples = set(notes.held_meeples)
        self.idle_meeples = set(notes.idle_meeples)  # left on the bid tracks from an earlier auction
        self.misread = dict(notes.misread)  # markers that the players say the camera has wrong
        self.spent_cards = list(notes.spent_cards)  # entered in the books, and still lying there
        self.counted = {step: list(cards) for step, cards in notes.counted.items()}  # by step of the count
        self.before_pairs: dict[str, int] = {}  # the markers before Movement's pairs began to appear

    def notes(self, game: int) -> Notes:
        return Notes(
            game=game,
            paused=self.paused,
            held_markers=dict(self.held_markers),
            held_pairs=dict(self.held_pairs),
            held_meeples=tuple(sorted(self.held_meeples, key=repr)),
            idle_meeples=tuple(sorted(self.idle_meeples, key=repr)),
            misread=dict(self.misread),
            spent_cards=tuple(map(bare, self.spent_cards)),
            counted={step: tuple(map(bare, cards)) for step, cards in self.counted.items() if cards},
        )

    def release(self) -> None:
        self.paused = False
        self.held_markers, self.held_pairs, self.held_meeples = {}, {}, set()

    def hold(self) -> None:
        """After an undo the table still shows what was undone: act on none of it until it changes."""
        self.paused = True
        self.held_markers = {company: space for company, space in self.reading.markers.items() if space}
        self.held_pairs = dict(self.reading.pairs)

    def see(self, reading: Reading) -> None:
        before, self.reading = self.reading, reading
        if _differ(before, reading):
            self.paused = False
        for kept in (self.held_markers, self.misread):
            for company, space in reading.markers.items():
                if space and kept.get(company, space) != space:
                    del kept[company]
        for company, forecast in reading.pairs.items():
            if forecast and self.held_pairs.get(company, forecast) != forecast:
                del self.held_pairs[company]
        for meeples in (self.held_meeples, self.idle_meeples):
            meeples -= {bid for bid in meeples if self._is_empty(bid_space(bid.pile, bid.amount))}
        # An arm that has come to rest over the board may lie over the cards as well.
        if self.sees_cards and not (before.board and reading.unsure - before.unsure):
            known = [*self.spent_cards, *(card for layout in self.counted.values() for card in layout)]
            self.spent_cards = still_lying(self.spent_cards, self.cards, known)
            self.counted = {
                step: still_counted(old, before.cards or (), self.cards, known)
                for step, old in self.counted.items()
            }

    def _is_empty(self, space: str) -> bool:
        reading = self.reading
        return reading.board and space not in reading.pieces and space not in reading.unsure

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
            if company not in self.held_pairs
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


def _differ(old: Reading, new: Reading) -> bool:
    """Whether the table has changed, as far as both readings can tell."""

    def cards(reading: Reading) -> object:
        return reading.pairs, sorted(card.name or "" for card in reading.cards or ())

    if old.board and new.board and (old.pieces, old.markers) != (new.pieces, new.markers):
        return True
    return old.cards is not None and new.cards is not None and cards(old) != cards(new)


def _rivals(card: SeenCard | None) -> list[str]:
    if card is None or card.name is not None or not card.candidates:
        return []
    best = card.candidates[0][1]
    rivals: list[str] = [name for name, score in card.candidates if score >= best - RIVAL_MARGIN]
    only_forecasts = all(name.startswith("forecast/") for name in rivals)
    return rivals if best >= LIKELY_SCORE and only_forecasts else []
