"""How a marker moves along its track."""

import re
from dataclasses import dataclass
from functools import cache

from table_assistant.rules.tables import Track

FORECAST = re.compile(r"[+-][1-9]|0|\${1,5}")
EXPANSION_FORECASTS = ("+4", "+3", "+2", "+1", "-1", "-2", "-3", "-4", "$", "$$", "$$$")


@dataclass(frozen=True)
class Payout:
    """Something that holders must act on: a "split", a "bankruptcy", or a "dividend" of `dollars` a share."""

    kind: str
    dollars: int = 0


SPLIT = Payout("split")
BANKRUPTCY = Payout("bankruptcy")


@dataclass(frozen=True)
class MarkerMove:
    start: int
    visited: tuple[int, ...] = ()
    payouts: tuple[Payout, ...] = ()  # in the order in which they happen

    @property
    def end(self) -> int:
        return self.visited[-1] if self.visited else self.start

    @property
    def splits(self) -> int:
        return self.payouts.count(SPLIT)

    @property
    def bankrupt(self) -> bool:
        return BANKRUPTCY in self.payouts

    @property
    def dividend(self) -> int:
        return sum(payout.dollars for payout in self.payouts)

    def then(self, later: "MarkerMove") -> "MarkerMove":
        return MarkerMove(self.start, self.visited + later.visited, self.payouts + later.payouts)


@cache
def move(track: Track, start: int, steps: int) -> MarkerMove:
    visited: list[int] = []
    payouts: list[Payout] = []
    space = start
    for _ in range(abs(steps)):
        space += 1 if steps > 0 else -1
        if space < 1:
            return MarkerMove(start, (*visited, track.start), (BANKRUPTCY,))
        if space > len(track.prices):
            space = track.after_split
            payouts.append(SPLIT)
        elif steps > 0 and track.dividends and track.dividends[space - 1]:
            payouts.append(Payout("dividend", track.dividends[space - 1]))
        visited.append(space)
    return MarkerMove(start, tuple(visited), tuple(payouts))


@cache
def follow_forecast(track: Track, start: int, forecast: str) -> MarkerMove:
    if forecast.startswith("$"):
        return MarkerMove(start, payouts=(Payout("dividend", len(forecast)),))
    return move(track, start, int(forecast))


@cache
def miscounts(track: Track, start: int, forecast: str) -> frozenset[int]:
    """Where a marker ends that is moved one step too far, or one too few."""
    if forecast.startswith("$"):
        return frozenset()
    steps, end = int(forecast), follow_forecast(track, start, forecast).end
    near = {end - 1, end + 1, *(move(track, start, steps + more).end for more in (-1, 1))}
    return frozenset(space for space in near - {start, end} if 1 <= space <= len(track.prices))


def shares_in(ordinary: int, split: int) -> int:
    """How many shares these cards stand for, in sales, dividends and majorities."""
    return ordinary + 2 * split
