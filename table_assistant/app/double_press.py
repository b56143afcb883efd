"""Drops a press that comes too soon after the screen changed to have been meant for the new one."""

import math
from collections.abc import Callable

from table_assistant.core.inputs import Input, Press, Select, Tap
from table_assistant.screens.screen import Screen

SETTLE_SECONDS = 0.25  # less than anybody needs to read a new screen


def _chooses(given: Input) -> bool:
    return given is Press.NEXT or (isinstance(given, Tap) and not given.step) or isinstance(given, Select)


def page_of(screen: Screen | None) -> object:
    """What stays the same while presses count something up, or walk from one count to the next."""
    return screen and (screen.name, screen.header, screen.editing or screen.title)


class DoublePressGuard:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._page: object = None
        self._settled_at = -math.inf

    def admits(self, given: Input) -> bool:
        return not _chooses(given) or self._clock() >= self._settled_at

    def note(self, shown: Screen | None, cause: Input | None = None) -> None:
        """Notes each paint. A screen that the camera changed is as new to a finger as one that NEXT did."""
        page = page_of(shown)
        if self._page and page != self._page:
            is_guarded = cause is None or _chooses(cause)
            self._settled_at = self._clock() + SETTLE_SECONDS if is_guarded else -math.inf
        self._page = page
