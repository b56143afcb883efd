"""Tells a held key or finger from a short press, as the real buttons do."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import pygame
from pygame.event import Event

HOLD_SECONDS = 0.6
REPEAT_AFTER_SECONDS = 0.4
REPEAT_SECONDS = 0.1

# Each has `pos`, where the finger came down. They follow a MOUSEBUTTONDOWN that has `may_hold` set.
SHORT_TOUCH = pygame.event.custom_type()  # it was lifted before it counted as held
LONG_TOUCH = pygame.event.custom_type()  # it is held: once with `repeat` false, then over and over

ENTER_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER)
_REPEATING_KEYS = (pygame.K_UP, pygame.K_DOWN)


@dataclass
class _Hold:
    event: Event  # that began it
    due: float
    fired: bool = False


class Holds:
    """Keeps Enter back until it is let go, or turns it into the Menu key; repeats Up and Down.

    `is_down` says whether the key or finger of an event is still down, so a lost release sticks nothing.
    """

    def __init__(self, is_down: Callable[[Event], bool]) -> None:
        self._is_down = is_down
        self._hold: _Hold | None = None

    def filter(self, events: Iterable[Event], now: float) -> list[Event]:
        passed: list[Event] = []
        for event in events:
            if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
                passed += self._release()
                passed += self._press(event, now)
            else:
                passed.append(event)
        if self._hold and not self._is_down(self._hold.event):
            passed += self._release()
        if self._hold and now >= self._hold.due:
            passed += self._fire(self._hold, now)
        return passed

    def _press(self, event: Event, now: float) -> list[Event]:
        if not self._is_down(event):
            return [event]
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._hold = _Hold(event, now + HOLD_SECONDS)
            return [Event(event.type, {**event.dict, "may_hold": True})]
        if event.key in ENTER_KEYS:
            self._hold = _Hold(event, now + HOLD_SECONDS)
            return []
        if event.key in _REPEATING_KEYS:
            self._hold = _Hold(event, now + REPEAT_AFTER_SECONDS)
        return [event]

    def _release(self) -> list[Event]:
        hold, self._hold = self._hold, None
        if hold is None or hold.fired:
            return []
        if hold.event.type == pygame.MOUSEBUTTONDOWN:
            return [Event(SHORT_TOUCH, pos=hold.event.pos)]
        return [hold.event] if hold.event.key in ENTER_KEYS else []

    def _fire(self, hold: _Hold, now: float) -> list[Event]:
        repeat, hold.fired, hold.due = hold.fired, True, now + REPEAT_SECONDS
        if hold.event.type == pygame.MOUSEBUTTONDOWN:
            return [Event(LONG_TOUCH, pos=hold.event.pos, repeat=repeat)]
        if hold.event.key in ENTER_KEYS:
            return [] if repeat else [Event(pygame.KEYDOWN, key=pygame.K_MENU, mod=0, unicode="")]
        return [hold.event]
