"""Which Booms and Busts can have taken a marker from one space to another."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

from table_assistant.rules.market import Journey, move
from table_assistant.rules.tables import Track

LONGEST_STORY = 3


@dataclass(frozen=True)
class Story:
    moves: tuple[int, ...]  # the steps of each card played
    journey: Journey


@cache
def stories(track: Track, start: int, end: int, *, steps: int = 2, nudge: bool = False) -> tuple[Story, ...]:
    """Shortest first, and one for each outcome that holders could tell apart.

    With `nudge`, one of the moves may be an investor's single step.
    """
    cards = [steps, -steps, *([1, -1] if nudge else [])]
    found: dict[object, Story] = {}
    for length in range(1, LONGEST_STORY + 1):
        for moves in product(cards, repeat=length):
            if sum(abs(step) != steps for step in moves) > 1:
                continue
            journey = Journey(start)
            for step in moves:
                journey = journey.then(move(track, journey.end, step))
            if journey.end == end:
                found.setdefault(journey.payouts, Story(moves, journey))
    return tuple(found.values())


def evident(candidates: Sequence[Story]) -> Story | None:
    """The story that can be believed without asking, if there is one."""
    if not candidates:
        return None
    shortest, *others = candidates
    length = len(shortest.moves)
    if any(len(other.moves) == length for other in others):
        return None
    # A marker put on the wrong space looks much like several cards that end in a split or bankruptcy.
    drastic = shortest.journey.splits or shortest.journey.bankrupt
    return shortest if length == 1 or (length == 2 and not drastic) else None
