"""How long this table takes, and whom it has been waiting for. Nothing here moves the game on."""

import statistics
from collections import defaultdict

from table_assistant.tracking.story import Place

BREAK_SECONDS = 600  # one phase that takes longer held a break, or the clock has jumped


class Pace:
    """Holds no clock: `now` is the caller's, in seconds."""

    def __init__(self) -> None:
        self._last: tuple[int, Place, float] | None = None  # a game, where it came to, and when
        self._spent: dict[int, float] = defaultdict(float)  # by round
        self._first_whole = 0  # an earlier round was under way before this began to time it
        self._has_begun = False
        self._longest = 0.0  # of the phases that were no break
        self._turn: object = None
        self._turn_began: float | None = None

    def note(self, game_id: int, place: Place, now: float, *, has_begun: bool) -> None:
        """Notes where the screen is. Until the first round `has_begun`, time does not count."""
        if not (self._last and self._last[0] == game_id):
            self._spent.clear()
            self._first_whole = place.round + has_begun
        elif place == self._last[1]:
            return
        elif self._has_begun:
            seconds = now - self._last[2]
            seconds = seconds if 0 <= seconds <= BREAK_SECONDS else self._longest
            self._spent[self._last[1].round] += seconds
            self._longest = max(self._longest, seconds)
        self._last, self._has_begun = (game_id, place, now), has_begun

    def seconds_left(self, number: int, rounds: int) -> float | None:
        """Going by the middle one of the whole rounds so far; None until there is one."""
        if not (
            taken := [self._spent[past] for past in range(self._first_whole, number) if past in self._spent]
        ):
            return None
        usual = statistics.median_low(taken)
        return (rounds - number) * usual + max(usual - self._spent.get(number, 0), 0)

    def wait_for(self, turn: object, now: float) -> None:
        """Notes whose bid is awaited, and at which bids; None for nobody's."""
        if turn != self._turn:
            self._turn, self._turn_began = turn, now if turn else None

    def nudge_due(self, patience: int) -> float | None:
        return self._turn_began + patience if patience and self._turn_began is not None else None

    def nudged(self) -> None:
        self._turn_began = None
