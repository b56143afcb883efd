"""The game's controller with its painting, its interludes and its sounds."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from table_assistant.app.export import save_result
from table_assistant.app.sound import SoundSystem
from table_assistant.core.inputs import Input
from table_assistant.core.reading import Reading
from table_assistant.display.fonts import can_draw
from table_assistant.display.painter import ScreenView
from table_assistant.rules.events import Event
from table_assistant.screens.controller import Controller
from table_assistant.screens.requests import (
    AppRequest,
    Chime,
    Headline,
    Interlude,
    KeepCard,
    KeepPieces,
    RenameCards,
    SaveResult,
)
from table_assistant.screens.screen import BoardView, Screen

if TYPE_CHECKING:
    from table_assistant.vision.lesson import Image

FRAME_SECONDS = 1 / 30
INTERLUDE_SECONDS = 5.0
MOST_INTERLUDES = 3

LoopRequest = AppRequest | KeepCard | KeepPieces | RenameCards  # they need the devices or the profile


class Assistant:
    """Shows and sounds a game. It saves results in the folder `results`, or with None keeps nothing.

    Without a `clock` nothing moves, and there are no interludes.
    """

    def __init__(
        self,
        controller: Controller,
        *,
        results: Path | None = None,
        sound: SoundSystem | None = None,
        clock: Callable[[], float] | None = None,
    ) -> None:
        self.controller = controller
        controller.session.stack.can_draw = can_draw
        self.view = ScreenView()
        self._results = results
        self.sound, self._clock = sound, clock
        self._interludes: list[Screen] = []
        self._interlude_ends: float | None = None
        self._nudge_due: float | None = None
        self._requests: list[LoopRequest] = []
        self._board: Image | None = None

    @property
    def screen(self) -> Screen:
        return self.controller.screen

    @property
    def wants_board(self) -> bool:
        return isinstance(self.screen.figure, BoardView)

    @property
    def timeout(self) -> float | None:
        """The seconds until the picture changes by itself; None if it does not."""
        if self.view.animations.is_moving:
            return FRAME_SECONDS
        due = min(filter(None, (self._interlude_ends, self._nudge_due)), default=None)
        return max(due - self._clock(), 0) if due and self._clock else None

    def skip(self) -> bool:
        """Ends all that moves. True if that was hiding the screen, so that the press can mean no more."""
        was_hiding = self._interlude_ends is not None or self.view.animations.is_hiding_result
        self._interludes, self._interlude_ends = [], None
        self.view.animations.skip()
        return was_hiding

    def press(self, given: Input, *, is_remote: bool = False) -> None:
        self.skip()
        self.controller.press(given, is_remote=is_remote)
        self._serve()

    def enter_from_seat(self, said: Sequence[Event]) -> None:
        self.controller.enter_from_seat(said)
        self._serve()

    def see(self, reading: Reading) -> None:
        self.controller.see(reading)
        self._serve()

    def show_board(self, board: "Image | None") -> None:
        """Shows a picture from `Reader.board_view` and nowhere else: a whole frame shows cards in hands."""
        if self.wants_board:
            self._board = board

    def input_for(self, event: pygame.event.Event) -> Input | None:
        return self.view.input_for(event)

    def take_requests(self) -> list[LoopRequest]:
        self._serve()
        requests, self._requests = self._requests, []
        return requests

    def paint(self, surface: pygame.Surface) -> bool:
        """Paints only if something has changed since the last time, and says whether it did."""
        now = self._clock() if self._clock else None
        if now is not None:
            self._nudge_due = self.controller.keep_time(now)
            self._serve()
        screen = self.screen
        if not isinstance(screen.figure, BoardView):
            self._board = None
        if now is not None:
            screen = self._interlude(now) or screen
        moves = self.controller.session.preferences.motion
        return self.view.paint(surface, screen, self.controller.language, self._board, now if moves else None)

    def forget_paint(self) -> None:
        self.view.forget_paint()

    def _interlude(self, now: float) -> Screen | None:
        if self._interlude_ends is not None and now >= self._interlude_ends:
            self._interludes, self._interlude_ends = self._interludes[1:], None
        if self._interludes and self._interlude_ends is None:
            self._interlude_ends = now + INTERLUDE_SECONDS
        return self._interludes[0] if self._interludes else None

    def _serve(self) -> None:
        if self.sound:
            self.sound.follow(self.controller.session.preferences)
        for request in self.controller.take_requests():
            if isinstance(request, Chime):
                if self.sound:
                    self.sound.chime(request)
            elif isinstance(request, Headline):
                if self.sound:
                    self.sound.say(request, self.controller.language)
            elif isinstance(request, Interlude):
                if self._clock and len(self._interludes) < MOST_INTERLUDES:
                    self._interludes.append(request.screen)
            elif isinstance(request, SaveResult):
                notice = save_result(request, self._results, self.controller.language)
                self.controller.tell(notice.text, notice.tone)
            else:
                self._requests.append(request)
