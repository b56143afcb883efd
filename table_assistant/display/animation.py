"""Keeps time for the parts of a screen that move. A part starts moving when it is first drawn."""

import math


class AnimationClock:
    """Says how far each animation has come. Given no time, it says that all have ended."""

    def __init__(self) -> None:
        self.is_moving = False  # in the last paint
        self.is_hiding_result = False  # the last paint kept something back, such as the winner
        self._now: float | None = None
        self._scope: object = None
        self._began: dict[object, float] = {}

    def begin_paint(self, now: float | None, scope: object) -> None:
        """Starts a frame. A part moves once within a scope, such as a round, however often it is covered."""
        if scope != self._scope:
            self._began.clear()
        self._now, self._scope = now, scope
        self.is_moving = self.is_hiding_result = False

    def progress(
        self, part: object, seconds: float, *, delay: float = 0, hides_result: bool = False
    ) -> float:
        """How far this part has moved, from 0 to 1."""
        if self._now is None:
            return 1
        share = min(max((self._now - self._began.setdefault(part, self._now) - delay) / seconds, 0), 1)
        self.is_moving |= share < 1
        self.is_hiding_result |= hides_result and share < 1
        return share

    def skip(self) -> None:
        """Ends every animation that has begun."""
        self._began = dict.fromkeys(self._began, -math.inf)
        self.is_hiding_result = False


def eased(share: float) -> float:
    return share * share * (3 - 2 * share)


def part_of(share: float, start: float, end: float) -> float:
    """The progress of a movement that fills only that stretch of a longer one."""
    return min(max((share - start) / (end - start), 0), 1)
