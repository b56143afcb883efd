"""What the camera has seen change, as the log keeps it, and the table that those changes add up to."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from table_assistant.core.cards import Card, Kind
from table_assistant.core.names import bid_of
from table_assistant.core.reading import FacePair
from table_assistant.rules.events import Bid, Event
from table_assistant.rules.game import Game
from table_assistant.rules.phases import Phase

T = TypeVar("T")

A_PAIR = 2  # cards
OFF_TRACK = 0  # a marker's whole track is in view, and it is not there
SOME_SHARE = Card.of(Kind.SHARE, "")  # one that nobody asked to see: its company may be a secret


@dataclass(frozen=True)
class Coverage:
    """What the camera was taught to see. Only then does it mean anything that it saw none."""

    bids: bool = False
    pairs: bool = False
    calendar: int = 0  # spaces
    things: bool = False  # it tells cards and pieces by their coming and going
    table: bool = False  # and there is room in view for cards beside the board


@dataclass(frozen=True)
class CardTotals:
    """How many cards of some kinds lie in view."""

    backs: int = 0  # face-down company and forecast cards
    piled: int = 0  # market cards in the piles' lanes; anywhere, if there are no lanes
    booms: int = 0
    busts: int = 0
    faces: int = 0  # pairs that lie face up, named or not
    on_board: int = 0  # of those, where their backs were not taught


@dataclass(frozen=True)
class Level:
    """A count that swings up and down. It turns only by two or more, as one card may be miscounted."""

    value: int = 0
    low: int = 0  # from which it last rose
    high: int = 0  # to which it rose
    least: int = 0  # since then
    is_rising: bool = False

    @property
    def rise(self) -> int:
        return self.value - self.low if self.is_rising else 0

    @property
    def fall(self) -> int:
        return 0 if self.is_rising else self.high - self.value

    def after(self, value: int) -> "Level":
        if self.is_rising:
            return Level(value, self.low, max(self.high, value), value, value > self.high - A_PAIR)
        if value >= self.least + A_PAIR:
            return Level(value, self.least, value, value, is_rising=True)
        return replace(self, value=value, least=min(self.least, value))


@dataclass(frozen=True)
class LyingCard:
    """A card of a pile, or of the count. It keeps its number wherever it is moved."""

    number: int
    name: Card | None
    x: int
    y: int
    size: int  # its diagonal, in pixels
    angle: int  # degrees, below 180
    pile: int = 0  # whose lane it lies in
    between: bool = False  # its lane has a card that may belong to the next one
    step: int | None = None  # of the count, in which it was laid
    stale: bool = False  # it lay there before anybody asked for it


@dataclass(frozen=True)
class Seen(Event):
    """What one reading showed to have changed. Stored games hold these by field name."""

    markers: Mapping[str, int | None] = field(default_factory=dict)  # None: covered
    meeples: Mapping[str, str] = field(default_factory=dict)  # colour by bid space; empty: gone
    pairs: Mapping[str, str] = field(default_factory=dict)  # empty: gone
    calendar: int | None = None  # the round marker's space
    totals: CardTotals | None = None
    on_board: str | None = None  # the company whose open pair lies alone there; empty: none does
    faces: tuple[FacePair, ...] | None = None  # all the open pairs that are known by their looks
    pieces: tuple[int, ...] | None = None  # all the unnamed ones on the board
    cards: tuple[LyingCard, ...] = ()  # new, moved or newly named
    cards_gone: tuple[int, ...] = ()
    counting: bool | None = None  # whether cards are followed for the count
    coverage: Coverage | None = None
    after_gap: bool = False  # the assistant was off, and anything may have happened meanwhile
    with_last: bool = False  # its pairs came with the last observation's markers, which are read sooner

    def then(self, later: "Seen") -> "Seen":
        """Joins this observation, which must have no cards, to a later one."""
        return replace(
            later,
            markers={**self.markers, **later.markers},
            meeples={**self.meeples, **later.meeples},
            pairs={**self.pairs, **later.pairs},
            calendar=_newer(later.calendar, self.calendar),
            totals=_newer(later.totals, self.totals),
            on_board=_newer(later.on_board, self.on_board),
            faces=_newer(later.faces, self.faces),
            pieces=_newer(later.pieces, self.pieces),
            counting=_newer(later.counting, self.counting),
            coverage=_newer(later.coverage, self.coverage),
            after_gap=self.after_gap,
            with_last=False,
        )


@dataclass(frozen=True)
class CameraView:
    """The table as last seen. What is covered stays as it was."""

    markers: Mapping[str, int] = field(default_factory=dict)
    covered: frozenset[str] = frozenset()  # markers
    meeples: Mapping[str, str] = field(default_factory=dict)
    pairs: Mapping[str, str] = field(default_factory=dict)
    calendar: int | None = None
    totals: CardTotals | None = None
    backs: Level = Level()
    piled: Level = Level()
    on_board: str = ""
    faces: tuple[FacePair, ...] = ()
    pieces: tuple[int, ...] = ()
    swept: frozenset[str] = frozenset()  # markers moved straight to a space since a pair last came or went
    witnessed: frozenset[Phase] = frozenset()  # those whose cards or pieces have ever been seen to come
    cards: tuple[LyingCard, ...] = ()
    vanished: tuple[LyingCard, ...] = ()  # since a card was last laid in their lane: they may be under a hand
    numbered: int = 0  # cards so far
    counting: bool = False
    coverage: Coverage = Coverage()

    @property
    def has_open_pairs(self) -> bool:
        return bool(self.pairs or (self.totals and self.totals.faces))

    @property
    def _pairs_lying(self) -> tuple[int, int]:
        return self.backs.value // A_PAIR, max(len(self.pairs), self.totals.faces if self.totals else 0)

    def marker(self, company: str) -> int | None:
        """The space that a marker is on; None unless it is in sight."""
        return None if company in self.covered else self.markers.get(company)

    def bids(self, game: Game) -> frozenset[Bid]:
        """Every player's meeple that stands on a bid space of this game."""
        seats = {game.setup.players[seat].colour: seat for seat in game.seats}
        places = ((seats.get(colour), bid_of(space)) for space, colour in self.meeples.items())
        bids = (Bid(seat, *place) for seat, place in places if seat is not None and place)
        return frozenset(bid for bid in bids if 1 <= bid.pile <= game.piles and bid.amount in game.rules.bids)

    def after(self, seen: Seen) -> "CameraView":
        in_sight = {company: space for company, space in seen.markers.items() if space is not None}
        view = replace(
            self,
            markers={**self.markers, **in_sight},
            covered=self.covered.union(seen.markers).difference(in_sight),
            meeples={space: colour for space, colour in {**self.meeples, **seen.meeples}.items() if colour},
            pairs={company: value for company, value in {**self.pairs, **seen.pairs}.items() if value},
            calendar=_newer(seen.calendar, self.calendar),
            on_board=_newer(seen.on_board, self.on_board),
            faces=_newer(seen.faces, self.faces),
            pieces=_newer(seen.pieces, self.pieces),
            counting=_newer(seen.counting, self.counting),
            coverage=_newer(seen.coverage, self.coverage),
        )
        view = view._with_totals(seen.totals, is_fresh=seen.after_gap) if seen.totals else view
        moved = {c for c, space in in_sight.items() if self.markers.get(c) not in (None, OFF_TRACK, space)}
        waited = {c for c, space in in_sight.items() if space == OFF_TRACK}
        swept = (self.swept if view._pairs_lying == self._pairs_lying else frozenset()) | moved
        view = replace(view, swept=swept - waited) if swept or self.swept else view
        return view._with_cards(seen) if seen.cards or seen.cards_gone else view

    def after_marker(self, company: str, space: int | None) -> "CameraView":
        return self.after(Seen(markers={company: space}))

    def _with_totals(self, totals: CardTotals, *, is_fresh: bool) -> "CameraView":
        backs, piled = self.backs.after(totals.backs), self.piled.after(totals.piled)
        # What was there at the start, or went while the assistant was off, was not seen to come or go.
        if self.totals is None or (is_fresh and self.coverage.things):
            backs, piled = (Level(count, count, count, count) for count in (totals.backs, totals.piled))
        seen = {Phase.INFORMATION: backs.rise > A_PAIR, Phase.SUPPLY: piled.rise > 2 * A_PAIR}
        witnessed = self.witnessed.union(phase for phase, is_seen in seen.items() if is_seen)
        return replace(self, totals=totals, backs=backs, piled=piled, witnessed=witnessed)

    def _with_cards(self, seen: Seen) -> "CameraView":
        cards = {card.number: card for card in (*self.cards, *seen.cards)}
        gone = [cards.pop(number) for number in seen.cards_gone if number in cards]
        numbered = max((self.numbered, *cards))
        reused = {card.pile for card in seen.cards if card.number > self.numbered}
        earlier = [card for card in self.vanished if card.number not in cards and card.pile not in reused]
        return replace(self, cards=tuple(cards.values()), vanished=(*earlier, *gone), numbered=numbered)


def _newer(new: T | None, old: T) -> T:
    return old if new is None else new
