"""What the camera has seen change, as the log keeps it, and the table that those changes add up to."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from table_assistant.core.cards import Card, Kind
from table_assistant.core.names import bid_of
from table_assistant.rules.events import Bid, Event
from table_assistant.rules.game import Game
from table_assistant.tracking.lanes import Lie

T = TypeVar("T")

OFF_TRACK = 0  # a marker's whole track is in view, and it is not there
SOME_SHARE = Card.of(Kind.SHARE, "")  # one that nobody asked to see: its company may be a secret


@dataclass(frozen=True)
class Coverage:
    """What the camera was taught to see. Only then does it mean anything that it saw none."""

    bids: bool = False
    pairs: bool = False
    calendar: int = 0  # spaces


@dataclass(frozen=True)
class CardTotals:
    """How many cards of some kinds lie in view."""

    backs: int = 0  # face-down company and forecast cards
    piled: int = 0  # market cards in the piles' lanes; anywhere, if there are no lanes
    booms: int = 0
    busts: int = 0


@dataclass(frozen=True)
class LyingCard:
    """A card that the ledger or the count follows. It keeps its number wherever it is moved."""

    number: int
    name: Card | None
    x: int
    y: int
    size: int  # its diagonal, in pixels
    angle: int  # degrees, below 180
    pile: int = 0  # whose lane it lies in
    between: bool = False  # its lane has a card that may belong to the next one
    lie: Lie = Lie.STRAIGHT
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
    cards: tuple[LyingCard, ...] = ()  # new, moved or newly named
    cards_gone: tuple[int, ...] = ()
    counting: bool | None = None  # whether cards are followed for the count
    coverage: Coverage | None = None
    after_gap: bool = False  # the assistant was off, and anything may have happened meanwhile
    with_last: bool = False  # its pairs came with the last observation's markers, which are read sooner

    def then(self, later: "Seen") -> "Seen":
        """Both as one. This one must have no cards."""
        return replace(
            later,
            markers={**self.markers, **later.markers},
            meeples={**self.meeples, **later.meeples},
            pairs={**self.pairs, **later.pairs},
            calendar=_newer(later.calendar, self.calendar),
            totals=_newer(later.totals, self.totals),
            counting=_newer(later.counting, self.counting),
            coverage=_newer(later.coverage, self.coverage),
            after_gap=self.after_gap,
            with_last=False,
        )


@dataclass(frozen=True)
class View:
    """The table as last seen. What is covered stays as it was."""

    markers: Mapping[str, int] = field(default_factory=dict)
    covered: frozenset[str] = frozenset()  # markers
    meeples: Mapping[str, str] = field(default_factory=dict)
    pairs: Mapping[str, str] = field(default_factory=dict)
    calendar: int | None = None
    totals: CardTotals | None = None
    cards: tuple[LyingCard, ...] = ()
    vanished: tuple[LyingCard, ...] = ()  # since a card was last laid in their lane: they may be under a hand
    numbered: int = 0  # cards so far
    counting: bool = False
    coverage: Coverage = Coverage()

    def marker(self, company: str) -> int | None:
        """None unless it is in sight."""
        return None if company in self.covered else self.markers.get(company)

    def bids(self, game: Game) -> frozenset[Bid]:
        """Every player's meeple that stands on a bid space of this game."""
        seats = {game.setup.players[seat].colour: seat for seat in game.seats}
        places = ((seats.get(colour), bid_of(space)) for space, colour in self.meeples.items())
        bids = (Bid(seat, *place) for seat, place in places if seat is not None and place)
        return frozenset(bid for bid in bids if 1 <= bid.pile <= game.piles and bid.amount in game.rules.bids)

    def after(self, seen: Seen) -> "View":
        in_sight = {company: space for company, space in seen.markers.items() if space is not None}
        view = replace(
            self,
            markers={**self.markers, **in_sight},
            covered=self.covered.union(seen.markers).difference(in_sight),
            meeples={space: colour for space, colour in {**self.meeples, **seen.meeples}.items() if colour},
            pairs={company: value for company, value in {**self.pairs, **seen.pairs}.items() if value},
            calendar=_newer(seen.calendar, self.calendar),
            totals=_newer(seen.totals, self.totals),
            counting=_newer(seen.counting, self.counting),
            coverage=_newer(seen.coverage, self.coverage),
        )
        return view._with_cards(seen) if seen.cards or seen.cards_gone else view

    def after_marker(self, company: str, space: int | None) -> "View":
        return self.after(Seen(markers={company: space}))

    def _with_cards(self, seen: Seen) -> "View":
        cards = {card.number: card for card in (*self.cards, *seen.cards)}
        gone = [cards.pop(number) for number in seen.cards_gone if number in cards]
        numbered = max((self.numbered, *cards))
        reused = {card.pile for card in seen.cards if card.number > self.numbered}
        earlier = [card for card in self.vanished if card.number not in cards and card.pile not in reused]
        return replace(self, cards=tuple(cards.values()), vanished=(*earlier, *gone), numbered=numbered)


def _newer(new: T | None, old: T) -> T:
    return old if new is None else new
