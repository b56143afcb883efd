"""The wizard in a window."""

import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import pygame
from pygame.event import Event

from table_assistant.core.inputs import Press, Tap
from table_assistant.core.language import _
from table_assistant.display.inputs import KEYS
from table_assistant.display.window import Window
from table_assistant.rules.tables import Rules
from table_assistant.vision.lesson import Image
from table_assistant.vision.profile import Profile
from table_assistant.wizard.flow import Wizard
from table_assistant.wizard.page import Page
from table_assistant.wizard.painter import Painted, paint
from table_assistant.wizard.session import Session
from table_assistant.wizard.sources import Album, LiveCamera

POLL_SECONDS = 0.1
STUDY_SECONDS = 0.25  # between the starts of two looks at the picture


class Controls:
    """Paints the wizard, and turns pygame's events into what they mean on the page that was painted."""

    def __init__(self, wizard: Wizard, surface: pygame.Surface, language: str = "en") -> None:
        self.wizard, self.language = wizard, language
        self._is_touching = False
        self.paint(surface)

    def paint(self, surface: pygame.Surface) -> None:
        self.painted: Painted = paint(surface, self.wizard.page(), self.language)

    def handle(self, event: Event) -> bool:
        """Whether the page may have changed."""
        wizard, view = self.wizard, self.painted.view
        is_finger = getattr(event, "button", None) == pygame.BUTTON_LEFT
        if event.type == pygame.KEYDOWN and event.key in KEYS:
            wizard.press(KEYS[event.key])
        elif event.type == pygame.MOUSEBUTTONDOWN and is_finger:
            self._touch(event.pos)
        elif event.type == pygame.MOUSEMOTION and self._is_touching and view:
            wizard.drag(view.to_picture(event.pos))
        elif event.type == pygame.MOUSEBUTTONUP and is_finger and self._is_touching:
            self._is_touching = False
            if view:
                wizard.drag(view.to_picture(event.pos))
            wizard.lift()
        else:
            return event.type == pygame.VIDEORESIZE
        return True

    def _touch(self, pixel: tuple[int, int]) -> None:
        meaning, view = self.painted.layout.input_at(pixel), self.painted.view
        if isinstance(meaning, Tap):
            self.wizard.choose(self.painted.page.choices[meaning.index])
        elif isinstance(meaning, Press):
            self.wizard.press(meaning)
        elif view and view.rect.collidepoint(pixel):
            self._is_touching = True
            self.wizard.touch(view.to_picture(pixel), view.finger)


def busy_page(share: float) -> Page:
    return Page("busy", _("Learning"), _("This takes a moment."), progress=share)


class _Busy:
    def __init__(self, window: Window, language: str) -> None:
        self._window, self._language = window, language
        self._was_shown = False

    def show(self, share: float) -> None:
        paint(self._window.surface, busy_page(share), self._language)
        self._window.flip()
        pygame.event.pump()  # or the desktop calls the window unresponsive
        self._was_shown = True

    def drop_impatient_taps(self) -> None:
        """A second tap during a long job would land on a page that nobody has seen yet."""
        if self._was_shown:
            pygame.event.clear(pygame.MOUSEBUTTONDOWN)
        self._was_shown = False


def run_wizard(
    window: Window,
    frames: Callable[[], Image | None] | None,
    profile_folder: Path,
    *,
    presses: Callable[[], Iterable[Press]] | None = None,
    rules: Rules | None = None,
    album: Album | None = None,
    language: str = "en",
) -> Profile | None:
    """Returns the profile that was saved, if one was. A QUIT event is left for the caller to see.

    `frames` gives the newest frame without waiting, and `presses` the buttons' presses since last time.
    """

    busy = _Busy(window, language)
    session = Session(album or LiveCamera(frames), profile_folder, rules or Rules(), busy.show)
    session.source.refresh()
    worker = ThreadPoolExecutor(1, "wizard")
    try:
        _loop(window, Controls(Wizard(session), window.surface, language), presses or list, worker, busy)
    finally:
        worker.shutdown(wait=False)  # leaving does not wait for a look at the picture
    return session.profile


def _loop(
    window: Window,
    controls: Controls,
    presses: Callable[[], Iterable[Press]],
    worker: ThreadPoolExecutor,
    busy: _Busy,
) -> None:
    wizard, session = controls.wizard, controls.wizard.session
    studying: Future[None] | None = None
    next_study = 0.0
    window.flip()
    while not session.is_over:
        is_stale = False
        for event in window.events(POLL_SECONDS):
            if event.type == pygame.QUIT:
                pygame.event.post(event)
                return
            if not session.is_over and controls.handle(event):
                is_stale = True
                if event.type != pygame.MOUSEMOTION:
                    controls.paint(window.surface)  # the next touch belongs to the new page
        for press in presses():
            if not session.is_over:
                wizard.press(press)
                is_stale = True
        busy.drop_impatient_taps()
        is_stale |= session.source.refresh()
        if studying and studying.done():
            studying.result()
            studying, is_stale = None, True
        now = time.monotonic()
        if not studying and now >= next_study and (job := wizard.job(now)):
            studying, next_study = worker.submit(job), now + STUDY_SECONDS
        if is_stale:
            controls.paint(window.surface)
            window.flip()
