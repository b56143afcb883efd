"""One way to explain all that was seen and said, and what it costs to believe it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from table_assistant.core.names import COMPANIES
from table_assistant.rules.engine import apply
from table_assistant.rules.events import Bid, Event, MarkerSet, Moved
from table_assistant.rules.game import Game
from table_assistant.rules.market import EXPANSION_FORECASTS, MarkerMove, miscounts
from table_assistant.rules.phases import Phase, evening_phases
from table_assistant.rules.setup import Setup
from table_assistant.tracking import costs
from table_assistant.tracking.observations import OFF_TRACK, CameraView, LyingCard


class Place(NamedTuple):
    """How far a game has come. Later places compare as greater."""

    round: int
    order: int  # of the phase
    step: int
    phase: Phase

    @classmethod
    def of(cls, setup: Setup, number: int, phase: Phase, step: int = 0) -> "Place":
        return cls(number, evening_phases(setup).index(phase), step, phase)


class Marker(Enum):
    """What a story makes of one marker."""

    IN_PLACE = auto()  # where the rules have it, or still to follow its forecast
    ASTRAY = auto()  # last seen where it does not belong
    OVERRULED = auto()  # the players have said that the camera has it wrong
    EARLY = auto()  # it followed its forecast before Movement
    COVERED = auto()  # since Movement began, so a Boom or Bust may have been missed
    LOST = auto()  # it was not seen after its last forecast, which is unknown


class PairSource(Enum):
    """How a pair is known, where the camera did not read it."""

    GUESSED = auto()  # from its marker's move
    ENTERED = auto()  # by the players, whom the camera never overrules


@dataclass(frozen=True)
class PhaseEvidence:
    """What a round's cards and meeples have shown so far."""

    lifted: int = 0  # face-down pairs that have left their place in Action, less those that came
    actions: tuple[int, int] = (0, 0)  # how many Boom cards have turned up, and how many Busts
    idle: frozenset[Bid] = frozenset()  # meeples that are no bids: left lying, or overruled
    stood: frozenset[Bid] = frozenset()  # an outbid meeple may lie there a while, and is no low bid


@dataclass(frozen=True)
class CountCards:
    """What the count has made of the cards in view."""

    counted: Mapping[int, tuple[LyingCard, ...]] = field(default_factory=dict)  # by step of the count
    recounted: Mapping[int, int] = field(default_factory=dict)  # by card, the step that took it over
    by_hand: frozenset[int] = frozenset()  # steps of the count


@dataclass(frozen=True)
class Story:
    game: Game
    step: int = 0  # which part of the phase
    spent: float = 0
    markers: Mapping[str, Marker] = field(default_factory=lambda: dict.fromkeys(COMPANIES, Marker.IN_PLACE))
    sources: Mapping[str, PairSource] = field(default_factory=dict)  # of this round's pairs
    conflicts: Mapping[str, str] = field(default_factory=dict)  # pairs in view that the round cannot take
    ready: bool = False  # all six markers have been seen on their starts
    is_held_up: bool = False  # Movement waits for just one marker
    reads_pairs: bool = False  # so a pair that is unknown was not in view
    bonds_passed: frozenset[int] = frozenset()  # rounds in which nobody said what was bought
    doubts: frozenset[tuple[int, str, str]] = frozenset()  # round, company and part, from stories now dropped
    evidence: PhaseEvidence = PhaseEvidence()
    cards: CountCards = CountCards()

    @cached_property
    def place(self) -> Place:
        return Place.of(self.game.setup, self.game.round_number, self.game.phase, self.step)

    @cached_property
    def cost(self) -> float:
        """What is spent, and what the round's loose ends would cost if nothing more were seen."""
        game, guessed = self.game, self.known_as(PairSource.GUESSED)
        is_drawn = game.unused_forecasts(game.round) is None
        steps = [made.steps for made in game.round.moves if isinstance(made, Moved)]
        played = sum(step > 0 for step in steps), sum(step < 0 for step in steps)
        # One card may turn up twice, in its pile and among the discards.
        cards = (
            max(0, own - seen) * costs.CARD_NOT_SEEN if own else costs.CARD_NOT_PLAYED
            for own, seen in zip(played, self.evidence.actions, strict=True)
            if seen
        )
        dividend = costs.DRAWN_DIVIDEND + costs.DIVIDEND_UNSEEN * self.reads_pairs
        return (
            self.spent
            + costs.unseen_pairs(
                sum(game.spaces[company] != self.starts[company] for company in guessed),
                len(COMPANIES) - len(game.round.pairs.keys() - guessed),
                len(EXPANSION_FORECASTS) if is_drawn else None,
            )
            + sum(cards)
            + len(self.conflicts) * costs.PAIR_MISREAD
            + len(self.marked(Marker.ASTRAY)) * (game.phase is Phase.ROUND_END) * costs.LEFT_ASTRAY
            + self.is_held_up * costs.HELD_UP
            + max(0, self.evidence.lifted) * costs.PAIR_LOOKED_AT
            + len(self.without_forecast) * (dividend if is_drawn else costs.NEVER_MOVED)
        )

    @cached_property
    def merge_key(self) -> object:
        """All on which later costs depend. Of two stories that share it, the dearer can never win."""
        game, played = self.game, self.game.round
        record = (
            tuple(played.opening.values()),
            tuple(sorted(played.moves, key=lambda made: made.company)),
            frozenset(self.forecasts.items()),
            frozenset(played.closing.items()),
            played.public,
            played.bids,
        )
        earlier = tuple(
            sum(made == Moved(made.company, steps) for past in game.rounds[:-1] for made in past.moves)
            for steps in (game.rules.action_steps, -game.rules.action_steps)
        )
        is_past_bids = played.moves or game.forecasts_applied
        last = game.rounds[-2:-1] if self.marked(Marker.LOST) else ()
        states = tuple(self.markers.values()), frozenset(self.sources.items()), frozenset(self.conflicts)
        return (
            self.place,
            record,
            states,
            PhaseEvidence(self.evidence.lifted, self.evidence.actions) if is_past_bids else self.evidence,
            earlier,
            *(frozenset(one.pairs.items()) for one in last),
        )

    @property
    def starts(self) -> Mapping[str, int]:
        """Where Action has left the markers."""
        return self.game.starts

    @property
    def forecasts(self) -> Mapping[str, str]:
        return self.game.known_forecasts

    @property
    def unknown(self) -> list[str]:
        """The companies whose price after Movement has yet to be told."""
        return [c for c in COMPANIES if c not in self.forecasts and c not in self.game.round.closing]

    @property
    def without_forecast(self) -> list[str]:
        """The markers that were seen after Movement, and fit no forecast."""
        unknown = self.unknown if self.game.phase is Phase.ROUND_END and self.ready else ()
        return [company for company in unknown if self.markers[company] in (Marker.IN_PLACE, Marker.ASTRAY)]

    @property
    def is_revealing(self) -> bool:
        """Whether more is known of the pairs than the public one."""
        return bool(self.game.round.pairs.keys() - {self.game.round.public})

    def marked(self, state: Marker) -> frozenset[str]:
        return frozenset(company for company, own in self.markers.items() if own is state)

    def marking(self, state: Marker, companies: Iterable[str]) -> "Story":
        markers = {**self.markers, **dict.fromkeys(companies, state)}
        return self if markers == self.markers else replace(self, markers=markers)

    def unmarking(self, state: Marker, companies: Iterable[str] = COMPANIES) -> "Story":
        """Puts back in place those of these markers that are in this state."""
        return self.marking(Marker.IN_PLACE, (c for c in companies if self.markers[c] is state))

    def known_as(self, source: PairSource) -> frozenset[str]:
        return frozenset(company for company, own in self.sources.items() if own is source)

    def knowing(self, company: str, source: PairSource | None) -> "Story":
        others = {other: own for other, own in self.sources.items() if other != company}
        return replace(self, sources=others | ({company: source} if source else {}))

    def at(self, phase: Phase, step: int = 0) -> Place:
        """A place in this round."""
        return Place.of(self.game.setup, self.game.round_number, phase, step)

    def has_reached(self, phase: Phase) -> bool:
        return self.place >= self.at(phase)

    def applying(self, *events: Event) -> "Story":
        return replace(self, game=apply(self.game, *events))

    def charged(self, cost: float) -> "Story":
        return replace(self, spent=self.spent + cost) if cost else self

    def is_behind_calendar(self, view: CameraView) -> bool:
        """Whether the round marker is ahead of the story. It may lag, but nobody moves it on early."""
        game, spaces = self.game, view.coverage.calendar
        marked = game.setup.rounds - (spaces - view.calendar) if view.calendar and spaces else 0
        return marked > game.round_number + game.forecasts_applied

    def lacks_price(self, company: str, view: CameraView) -> bool:
        """Whether a Movement has passed with this pair unknown, and the price has not been told since."""
        game, is_lost = self.game, self.markers[company] is Marker.LOST
        if not game.setup.has_rounds:
            return company not in game.round.closing
        if view.marker(company) or game.phase is Phase.FINALE:
            return False
        for number, played in reversed(list(enumerate(game.rounds, 1))):
            if company in played.closing:
                return False
            if number == game.round_number:
                is_missed = is_lost and self.has_reached(Phase.ROUND_END)
            else:
                is_missed = (
                    is_lost or company not in view.markers or (number, company, "after") in self.doubts
                )
            if is_missed and company not in game.forecasts(played):
                return True
            if any(isinstance(made, MarkerSet) and made.company == company for made in played.moves):
                return False
        return False

    def belongs(self, company: str) -> int:
        """The space on which a marker should stand."""
        game = self.game
        if self.markers[company] is Marker.EARLY and not game.forecasts_applied and company in self.forecasts:
            return game.movement(game.round)[company].end
        return game.spaces[company]

    def last_move(self, company: str) -> MarkerMove | None:
        game = self.game
        if game.forecasts_applied and company in self.forecasts:
            return game.movement(game.round)[company]
        return next((way for made, way in reversed(game.action(game.round)) if made.company == company), None)

    def allows(self, company: str, space: int) -> bool:
        """Whether a marker may stand there: it belongs there, or waits off its track, or is still to move."""
        is_to_move = self.game.phase is Phase.MOVEMENT and company not in self.game.round.closing
        return space in (OFF_TRACK, self.belongs(company)) or (is_to_move and space == self.starts[company])

    def checked(self, view: CameraView) -> "Story":
        """Compares the markers in sight with where they belong, and charges for any that are not there."""
        game, story = self.game, self
        if not game.setup.has_rounds or game.phase in (Phase.INVESTORS, Phase.FINALE):
            return self
        for company, state in self.markers.items():
            if state in (Marker.OVERRULED, Marker.LOST) or not (space := view.marker(company)):
                continue
            if self.allows(company, space):
                story = story.unmarking(Marker.ASTRAY, [company])
            elif state is not Marker.ASTRAY:
                story = story.marking(Marker.ASTRAY, [company]).charged(self.going_astray(company, space))
        is_held_up = game.phase is Phase.MOVEMENT and self._still_to_move(view) == 1
        if (is_held_up, view.coverage.pairs) == (story.is_held_up, story.reads_pairs):
            return story
        return replace(story, is_held_up=is_held_up, reads_pairs=view.coverage.pairs)

    def going_astray(self, company: str, space: int) -> float:
        """The cost of a marker's being put on this wrong space."""
        game, start = self.game, self.starts[company]
        forecast = self.forecasts.get(company) if game.forecasts_applied else None
        if forecast and space in miscounts(game.setup.tracks[company], start, forecast):
            return costs.MISCOUNT
        gap = abs(space - self.belongs(company))
        if gap == 1 or space == start:
            return costs.KNOCKED
        is_near = forecast or gap <= game.rules.action_steps + 1
        return costs.CARD_MISCOUNTED if is_near else costs.FAR_ASTRAY

    def _still_to_move(self, view: CameraView) -> int:
        unused = self.game.unused_forecasts(self.game.round)
        unknown = self.unknown
        known = sum(view.markers.get(c) == self.starts[c] != self.belongs(c) for c in COMPANIES)
        if unused is None or not unknown:
            return known + 2 * len(unknown)  # nobody can say how many of those will move
        return known + sum(not forecast.startswith("$") for forecast in unused)
