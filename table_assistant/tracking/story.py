"""One way to explain all that was seen and said, and what it costs to believe it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from table_assistant.core.names import COMPANIES
from table_assistant.rules.engine import apply
from table_assistant.rules.events import Bid, Event, Moved
from table_assistant.rules.game import Game
from table_assistant.rules.market import Journey
from table_assistant.rules.phases import Phase, evening_phases
from table_assistant.rules.setup import Setup
from table_assistant.tracking import costs
from table_assistant.tracking.observations import OFF_TRACK, LyingCard, View

FROM_ACTION = (Phase.ACTION, Phase.SELLING, Phase.MOVEMENT, Phase.ROUND_END)


class Place(NamedTuple):
    """How far a game has come. Later places compare as greater."""

    round: int
    order: int  # of the phase
    step: int
    phase: Phase

    @classmethod
    def of(cls, setup: Setup, number: int, phase: Phase, step: int = 0) -> "Place":
        return cls(number, evening_phases(setup).index(phase), step, phase)


class Fate(Enum):
    """What became of a card that was laid open."""

    LYING = auto()
    CLEARED = auto()  # with all the rest of its lane
    WITHDRAWN = auto()  # while others stayed
    MOVED = auto()  # to another player's lane


@dataclass(frozen=True)
class LaneCard:
    seat: int  # in whose lane
    card: LyingCard
    fate: Fate = Fate.LYING
    again: bool = False  # one of its name had been taken from that lane, and may be the same card


@dataclass(frozen=True)
class Signs:
    """What a round's cards and meeples have shown so far."""

    fewest_backs: int | None = None
    most_backs: int = 0
    lifted: int = 0  # face-down pairs that have left their place in Action
    fewest_piled: int | None = None
    most_piled: int = 0
    actions: frozenset[int] = frozenset()  # 1 once a Boom card has turned up, -1 once a Bust has
    idle: frozenset[Bid] = frozenset()  # meeples that are no bids: left lying, or overruled
    stood: frozenset[Bid] = frozenset()  # an outbid meeple may lie there a while, and is no low bid


@dataclass(frozen=True)
class OpenCards:
    """What the ledger and the count have made of the cards in view, by their numbers."""

    spent: Mapping[int, LyingCard] = field(default_factory=dict)  # as they lay when their step ended
    laid: tuple[LaneCard, ...] = ()  # in this step
    counted: Mapping[int, tuple[LyingCard, ...]] = field(default_factory=dict)  # by step of the count
    recounted: Mapping[int, int] = field(default_factory=dict)  # the step that took a card from another
    by_hand: frozenset[int] = frozenset()  # steps of the count


@dataclass(frozen=True)
class Story:
    game: Game
    step: int = 0  # which part of the phase
    spent: float = 0
    ready: bool = False  # all six markers have been seen on their starts
    guessed: frozenset[str] = frozenset()  # forecasts that only their marker has told
    entered: frozenset[str] = frozenset()  # pairs that the players gave, which the camera never overrules
    conflicts: Mapping[str, str] = field(default_factory=dict)  # pairs in view that the round cannot take
    astray: frozenset[str] = frozenset()  # markers that were last seen where they do not belong
    set_aside: frozenset[str] = frozenset()  # markers whose present reading the players have overruled
    early: frozenset[str] = frozenset()  # markers that are ahead of their forecast
    unchecked: frozenset[str] = frozenset()  # markers that have been covered since Movement began
    unresolved: frozenset[str] = frozenset()  # covered since before last round's forecast, which is unknown
    unexplained: frozenset[str] = frozenset()  # in sight after Movement, with no forecast
    bonds_passed: frozenset[int] = frozenset()  # rounds in which nobody said what was bought
    doubts: frozenset[tuple[int, str, str]] = frozenset()  # round, company and part, from stories now dropped
    signs: Signs = Signs()
    cards: OpenCards = OpenCards()

    @cached_property
    def place(self) -> Place:
        return Place.of(self.game.setup, self.game.round_number, self.game.phase, self.step)

    @cached_property
    def cost(self) -> float:
        """What is spent, and what the round's loose ends would cost if nothing more were seen."""
        game, over = self.game, self.game.phase is Phase.ROUND_END
        any_forecast = bool(self.unexplained) and game.unused_forecasts(game.round) is None
        played = {1 if made.steps > 0 else -1 for made in game.round.moves if isinstance(made, Moved)}
        unplayed = self.signs.actions - played if game.phase in FROM_ACTION else ()
        return (
            self.spent
            + len(unplayed) * costs.CARD_NOT_PLAYED
            + sum(game.spaces[c] != self.starts[c] for c in self.guessed) * costs.UNSEEN_PAIR
            + len(self.conflicts) * costs.PAIR_CONFLICT
            + len(self.astray) * (len(self.astray) * costs.ASTRAY + over * costs.LEFT_ASTRAY)
            + self.signs.lifted * costs.PAIR_LIFTED
            + len(self.unexplained) * (costs.DIVIDEND_UNSEEN if any_forecast else costs.PAIR_UNEXPLAINED)
        )

    @cached_property
    def starts(self) -> Mapping[str, int]:
        """Where Action has left the markers."""
        return self.game.after_action(self.game.round)

    @cached_property
    def forecasts(self) -> Mapping[str, str]:
        return self.game.forecasts(self.game.round)

    @property
    def unknown(self) -> list[str]:
        """The companies whose price after Movement has yet to be told."""
        return [c for c in COMPANIES if c not in self.forecasts and c not in self.game.round.closing]

    @property
    def is_revealing(self) -> bool:
        """Whether more is known of the pairs than the public one."""
        return bool(self.game.round.pairs.keys() - {self.game.round.public})

    def at(self, phase: Phase, step: int = 0) -> Place:
        """A place in this round."""
        return Place.of(self.game.setup, self.game.round_number, phase, step)

    def has_reached(self, phase: Phase) -> bool:
        return self.place >= self.at(phase)

    def doing(self, *events: Event) -> "Story":
        return replace(self, game=apply(self.game, *events))

    def paying(self, cost: float) -> "Story":
        return replace(self, spent=self.spent + cost) if cost else self

    def is_behind_calendar(self, view: View) -> bool:
        """The round marker may lag, but it is never moved ahead. A game ends on the calendar's last space."""
        game, spaces = self.game, view.coverage.calendar
        marked = game.setup.rounds - (spaces - view.calendar) if view.calendar and spaces else 0
        return marked > game.round_number + game.forecasts_applied

    def belongs(self, company: str) -> int:
        """The space on which a marker should stand."""
        game = self.game
        if company in self.early and not game.forecasts_applied and company in self.forecasts:
            return game.movement(game.round)[company].end
        return game.spaces[company]

    def last_journey(self, company: str) -> Journey | None:
        game = self.game
        if game.forecasts_applied and company in self.forecasts:
            return game.movement(game.round)[company]
        return next((way for made, way in reversed(game.action(game.round)) if made.company == company), None)

    def allows(self, company: str, space: int) -> bool:
        """Whether a marker may stand there: it belongs there, or waits off its track, or is still to move."""
        is_to_move = self.game.phase is Phase.MOVEMENT and company not in self.game.round.closing
        return space in (OFF_TRACK, self.belongs(company)) or (is_to_move and space == self.starts[company])

    def checked(self, view: View) -> "Story":
        """With the markers in sight compared to where they belong."""
        game = self.game
        if not game.setup.follows_prices or game.phase in (Phase.INVESTORS, Phase.FINALE):
            return self
        in_sight = {c: space for c in COMPANIES if c not in self.set_aside and (space := view.marker(c))}
        wrong = {company for company, space in in_sight.items() if not self.allows(company, space)}
        astray = self.astray.difference(in_sight, self.set_aside) | wrong
        over = game.phase is Phase.ROUND_END
        unexplained = (
            frozenset(c for c in self.unknown if c in in_sight or c in self.unexplained) if over else None
        )
        if (astray, unexplained or frozenset()) == (self.astray, self.unexplained):
            return self
        spent = self.spent + sum(self._miscount(c, in_sight[c]) for c in astray - self.astray)
        return replace(self, astray=astray, unexplained=unexplained or frozenset(), spent=spent)

    def _miscount(self, company: str, space: int) -> float:
        is_far = abs(space - self.belongs(company)) > self.game.rules.action_steps + 1
        return costs.MISCOUNT + costs.FAR_ASTRAY * (is_far and not self.game.forecasts_applied)
