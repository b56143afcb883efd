"""The game's controller with its painting and its chimes. It has no threads and no devices."""

from collections.abc import Callable, Sequence
from pathlib import Path

import pygame

from table_assistant.app.export import save_result
from table_assistant.core.inputs import Input
from table_assistant.core.reading import Reading
from table_assistant.display.fonts import can_draw
from table_assistant.display.view import ScreenView
from table_assistant.screens.controller import Controller
from table_assistant.screens.requests import AppRequest, Chime, KeepCard, KeepPieces, RenameCards, SaveResult
from table_assistant.screens.screen import BoardView, Screen
from table_assistant.vision.lesson import Image

LoopRequest = AppRequest | KeepCard | KeepPieces | RenameCards  # they need the devices or the profile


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
        controller.session.stack.can_draw = can_draw
        self.view = ScreenView()
        self._results = results
        self._sounders = sounders
        self._requests: list[LoopRequest] = []
        self._board: Image | None = None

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
        screen = self.screen
        if not isinstance(screen.figure, BoardView):
            self._board = None
        return self.view.paint(surface, screen, self.controller.language, self._board)

    def forget_paint(self) -> None:
        self.view.forget_paint()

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
