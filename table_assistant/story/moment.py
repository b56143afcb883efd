"""A moment of a game, and what is known of the game that it is drawn from."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from table_assistant.core.names import COMPANIES
from table_assistant.rules.game import Game
from table_assistant.rules.phases import Phase
from table_assistant.tracking.explain import Explanation
from table_assistant.tracking.record import parts_doubted


class MomentKind(StrEnum):
    SPLIT = auto()
    BANKRUPTCY = auto()
    BEST_RUN = auto()  # from `was` to `dollars`
    WORST_FALL = auto()
    SAVED = auto()  # by a Boom, from a forecast that would have made it bankrupt
    SUNK = auto()  # by a Bust, where its forecast alone would not have
    BIGGEST_BID = auto()
    BIDDING_WAR = auto()  # `count` bids on the pile were beaten
    FREE_PILE = auto()  # the first of `count`
    MARGIN = auto()
    DECIDING_MAJORITY = auto()
    LAST_MOVEMENT = auto()  # what it added to the winner's shares
    MOST_CASH = auto()
    MOST_SHARES = auto()
    MOST_BONDS = auto()
    MAJORITY = auto()
    BEST_SALE = auto()  # of `count` cards at `was`; a share was then worth `dollars`
    WORST_SALE = auto()
    BEST_BARGAIN = auto()  # bought for `was`, and worth `dollars` at the round's end
    LEAD = auto()  # taken at the round's end


@dataclass(frozen=True)
class Moment:
    kind: MomentKind
    weight: float  # how much it mattered: roughly the dollars that hung on it
    round: int
    company: str = ""
    player: int | None = None
    dollars: int | None = None
    was: int | None = None
    count: int | None = None
    phase: Phase = Phase.MOVEMENT  # or ACTION, for anything before the forecasts

    def to_json(self, game: Game) -> dict[str, Any]:
        player = None if self.player is None else game.setup.players[self.player].name
        parts = {"company": self.company or None, "player": player}
        figures = {"dollars": self.dollars, "was": self.was, "count": self.count}
        known = {key: part for key, part in (parts | figures).items() if part is not None}
        return {"kind": self.kind.value, "round": self.round, **known}


@dataclass(frozen=True)
class Known:
    """A game, and the parts of its rounds on which nothing may be said."""

    game: Game
    doubted: frozenset[tuple[int, str, str]] = frozenset()  # round, company and part

    @classmethod
    def of(cls, now: Explanation, game: Game) -> "Known":
        """`game` is the explained one, with such notes and names as its reader may have."""
        if not game.setup.has_rounds:
            return cls(game)
        unwatched = (company for company in COMPANIES if company not in now.view.markers)
        return cls(game, parts_doubted(now).union(*(_untold(game, company) for company in unwatched)))

    def is_sure(self, number: int, company: str, *parts: str) -> bool:
        return not any((number, company, part) in self.doubted for part in parts)


def _untold(game: Game, company: str) -> Iterator[tuple[int, str, str]]:
    """With no camera, a price is unknown from the first pair that was not entered until it is told."""
    is_lost = False
    for number, played in enumerate(game.rounds, 1):
        yield from ((number, company, part) for part in ("before", "outcome", "payouts") if is_lost)
        is_lost = company not in played.closing and (is_lost or company not in game.forecasts(played))
        yield from [(number, company, "after")] if is_lost else []
