"""Runs the wizard in the main loop, wired to its photos, its draft and its worker thread."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

import pygame

from table_assistant.app.photo_sources import PhotoSource
from table_assistant.app.teacher import PhotoTeacher
from table_assistant.core.inputs import Input
from table_assistant.display.painter import ScreenView
from table_assistant.rules.tables import Rules
from table_assistant.screens.requests import Chime
from table_assistant.screens.screen import PhotoView
from table_assistant.screens.teaching.session import TeachingSession
from table_assistant.screens.teaching.wizard import Wizard
from table_assistant.store.draft import StoredDraft
from table_assistant.vision.profile import Profile


class Teaching:
    """The wizard as an `Activity` of the main loop."""

    timeout = 0.1  # the camera's picture and the progress bar change without waking the loop

    def __init__(
        self,
        source: PhotoSource,
        folder: Path,
        rules: Rules | None,
        language: str,
        sounders: Sequence[Callable[[Chime], None]] = (),
    ) -> None:
        self._sounders = sounders
        source.refresh()
        draft, rules = StoredDraft(folder), rules or Rules()
        self.view, self.teacher = ScreenView(), PhotoTeacher(source, draft, rules.board)
        self._source, self._language = source, language
        self._worker = ThreadPoolExecutor(1, "teacher")
        self.wizard = Wizard(TeachingSession(source, draft, self.teacher, self._worker, rules))

    @property
    def is_over(self) -> bool:
        return self.wizard.session.is_over

    @property
    def saved(self) -> Profile | None:
        return self.teacher.saved

    def press(self, given: Input) -> None:
        self.wizard.press(given)

    def update(self) -> None:
        self._source.refresh()
        self.wizard.update(time.monotonic())
        stack = self.wizard.session.stack
        for chime, sound in product(stack.requests, self._sounders):
            if isinstance(chime, Chime):
                sound(chime)
        stack.requests.clear()

    def paint(self, surface: pygame.Surface) -> bool:
        screen = self.wizard.screen
        photo = self.teacher.photo(screen.figure.photo) if isinstance(screen.figure, PhotoView) else None
        return self.view.paint(surface, screen, self._language, photo.image if photo else None)

    def close(self, *, wait: bool) -> None:
        """Stops the worker. With `wait`, lets it finish: the window may have been closed during a save."""
        self._worker.shutdown(wait)
        self.wizard.session.stack.clear()  # the pages refer back to it, which would keep the photos in memory
