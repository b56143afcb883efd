"""The main loop: one thread that waits for input and for the workers, and repaints what has changed."""

import time
from collections.abc import Callable
from typing import Protocol

import pygame

from table_assistant.app.double_press import DoublePressGuard
from table_assistant.app.mailbox import Mailbox
from table_assistant.core.inputs import Finger, Input, Press, Touch
from table_assistant.display.painter import ScreenView
from table_assistant.display.window import Window, as_device_error


class Activity(Protocol):
    """The game or the wizard."""

    view: ScreenView

    @property
    def is_over(self) -> bool: ...

    @property
    def timeout(self) -> float | None:
        """The most seconds that may pass before the next `update`."""

    def press(self, given: Input) -> None: ...

    def update(self) -> None:
        """Collects the results of other threads. It is called even while another activity is on top."""

    def paint(self, surface: pygame.Surface) -> bool:
        """Paints, and says whether anything had changed."""


class MainLoop:
    """Gives the window and the buttons to the activity opened last, until it is over."""

    def __init__(self, window: Window, clock: Callable[[], float] = time.monotonic) -> None:
        self.window = window
        self._guard = DoublePressGuard(clock)
        self.presses: Mailbox[Press] = Mailbox(window.wake)  # from the GPIO buttons
        self.jobs: Mailbox[Callable[[], object]] = Mailbox(window.wake)  # to be done on this thread
        self.after_paint: Callable[[], object] = tuple
        self._activities: list[Activity] = []

    def open(self, activity: Activity) -> None:
        self._top()  # so that one that is over does not stay beneath it
        self._activities.append(activity)

    @as_device_error()
    def run(self) -> None:
        self.turn(0)
        while self._top():
            timeouts = (activity.timeout for activity in self._activities)
            self.turn(min((seconds for seconds in timeouts if seconds is not None), default=None))

    def turn(self, timeout: float | None) -> None:
        """Waits for something to happen, deals with it, and paints."""
        for event in self.window.events(timeout):
            self._handle(event)
        for press in self.presses.take():
            self.press(press)
        for activity in tuple(self._activities):
            activity.update()
        for job in self.jobs.take():
            if self._top():
                job()
        self.paint()

    def _top(self) -> Activity | None:
        while self._activities and self._activities[-1].is_over:
            self._activities.pop()
            for activity in self._activities:
                activity.view.forget_paint()
            self.window.wake()  # so that the one beneath is updated at once
        return self._activities[-1] if self._activities else None

    def _handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.QUIT:
            self._activities.clear()
        elif (top := self._top()) and event.type == pygame.VIDEORESIZE:
            top.view.forget_paint()
        elif top and (given := top.view.input_for(event)):
            self.press(given)

    def press(self, given: Input) -> None:
        if (top := self._top()) and self._guard.admits(given):
            top.press(given)
            # The next touch must land on the screen that this one led to. A drag is painted once a turn.
            if not (isinstance(given, Touch) and given.finger is Finger.MOVED):
                self.paint(given)

    def paint(self, cause: Input | None = None) -> None:
        if (top := self._top()) and top.paint(self.window.surface):
            self.window.flip()
            self._guard.note(top.view.shown, cause)
        self.after_paint()
