"""The assistant as players meet it: a controller, its screen and its chimes. No threads and no devices."""

from collections.abc import Callable, Sequence
from pathlib import Path

import pygame

from table_assistant.app.export import save_result
from table_assistant.core.inputs import Input
from table_assistant.core.reading import Reading
from table_assistant.display.inputs import input_for
from table_assistant.display.layout import Layout
from table_assistant.display.painter import Painter
from table_assistant.screens.controller import Controller
from table_assistant.screens.requests import AppRequest, Chime, KeepCard, KeepPieces, SaveResult
from table_assistant.screens.screen import BoardView, Screen
from table_assistant.vision.lesson import Image

OwnerRequest = AppRequest | KeepCard | KeepPieces  # what only the owner of the devices and the profile can do


class Assistant:
    """Results are saved in the folder `results`; with None, players are told that nothing is kept."""

    def __init__(
        self,
        controller: Controller,
        *,
        results: Path | None = None,
        sounders: Sequence[Callable[[Chime], None]] = (),
    ) -> None:
        self.controller = controller
        self.shown: Screen | None = None  # as last painted
        self._layout: Layout | None = None
        self._results = results
        self._sounders = sounders
        self._painter = Painter()
        self._requests: list[OwnerRequest] = []
        self._board: Image | None = None
        self._painted_as: object = None

    @property
    def screen(self) -> Screen:
        return self.controller.screen

    @property
    def wants_board(self) -> bool:
        return isinstance(self.screen.figure, BoardView)

    def press(self, given: Input) -> None:
        self.controller.press(given)
        self._serve()

    def see(self, reading: Reading) -> None:
        self.controller.see(reading)
        self._serve()

    def show_board(self, board: Image | None) -> None:
        """`board` comes from `Reader.board_view` and nowhere else: a whole frame shows cards in hands."""
        if self.wants_board and board is not self._board:
            self._board = board
            self.forget_paint()

    def input_for(self, event: pygame.event.Event) -> Input | None:
        """What a key or touch means on the screen as it was last painted."""
        return input_for(event, self._layout, self.shown) if self._layout and self.shown else None

    def take_requests(self) -> list[OwnerRequest]:
        self._serve()
        requests, self._requests = self._requests, []
        return requests

    def paint(self, surface: pygame.Surface) -> bool:
        """Paints only if something has changed since the last time, and says whether it did."""
        screen, painted_as = self.screen, (surface.get_size(), self.controller.language)
        if not isinstance(screen.figure, BoardView):
            self._board = None
        if (self.shown, self._painted_as) == (screen, painted_as):
            return False
        self._layout = self._painter.paint(surface, screen, self.controller.language, board=self._board)
        self.shown, self._painted_as = screen, painted_as
        return True

    def forget_paint(self) -> None:
        """For when something else has drawn on the surface, or it is another surface."""
        self._painted_as = None

    def _serve(self) -> None:
        for request in self.controller.take_requests():
            if isinstance(request, Chime):
                for sound in self._sounders:
                    sound(request)
            elif isinstance(request, SaveResult):
                notice = save_result(request, self._results, self.controller.language)
                self.controller.tell(notice.text, notice.tone)
            else:
                self._requests.append(request)
