"""The game night: one thread that waits for presses and readings, and repaints when the screen changes."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass

import pygame

from table_assistant.app.assistant import Assistant, OwnerRequest
from table_assistant.app.camera_worker import BoardPicture, CameraLost, CameraWorker, FrameRead, Report
from table_assistant.app.mailbox import Mailbox
from table_assistant.app.profile_worker import NOT_KEPT, Outcome, ProfileWorker
from table_assistant.app.recording import Recorder, input_step
from table_assistant.app.tuning import return_memory
from table_assistant.core.archive import Json
from table_assistant.core.errors import AssistantError, DeviceError
from table_assistant.core.inputs import Input, Press
from table_assistant.core.language import _
from table_assistant.devices.power import can_shut_down, shut_down
from table_assistant.display.window import Window
from table_assistant.screens.requests import AppRequest, KeepCard, KeepPieces
from table_assistant.screens.screen import BoardView, Tone
from table_assistant.store.games import GameStore
from table_assistant.vision.lesson import Image
from table_assistant.vision.profile import Profile

SAVE_AGAIN_SECONDS = 3.0

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Rig:
    """All that a game night runs on, opened and ready."""

    window: Window
    store: GameStore
    presses: Mailbox[Press]  # from the GPIO buttons
    mail: Mailbox[Report | Outcome]
    camera_worker: CameraWorker
    profile_worker: ProfileWorker
    recorder: Recorder | None
    has_camera: bool
    teach: Callable[[], Profile | None]  # runs the wizard in the window


class GameNight:
    def __init__(self, assistant: Assistant, rig: Rig) -> None:
        self.assistant = assistant
        self.profile: Profile | None = None
        self.is_over = False
        self._rig = rig
        self._controller = assistant.controller
        self._recorder = rig.recorder
        self._frame: Image | None = None  # the last one read, for a correction that is to be kept
        self._side_asked: str | None = None
        self._save_due = 0.0

    def run(self) -> None:
        self.turn(0)
        while not self.is_over:
            self.turn(SAVE_AGAIN_SECONDS if self._rig.store.is_behind else None)

    def turn(self, timeout: float | None) -> None:
        """Waits for something to happen, deals with it, and paints."""
        rig = self._rig
        for event in rig.window.events(timeout):
            if event.type == pygame.QUIT:
                self.is_over = True
            elif event.type == pygame.VIDEORESIZE:
                self.assistant.forget_paint()
            elif given := self.assistant.input_for(event):
                self._press(given)
        for press in rig.presses.take():
            self._press(press)
        for message in rig.mail.take():
            self.receive(message)
        if rig.store.is_behind and time.monotonic() >= self._save_due:
            rig.store.save()
            self._save_due = time.monotonic() + SAVE_AGAIN_SECONDS
        self._paint()

    def receive(self, message: Report | Outcome) -> None:
        match message:
            case FrameRead() if message.profile is self.profile:
                self._frame = message.frame
                self.assistant.see(message.reading)
                step = {"frame": message.recorded_as, "cards": message.reading.cards is not None}
                self._after(step if message.recorded_as else {"unread": True})
            case BoardPicture(image):
                self.assistant.show_board(image)
            case CameraLost(is_lost):
                self._controller.camera_lost(is_lost)
                self.assistant.show_board(None)
                self._rig.camera_worker.use(self.profile)  # the table may have changed, or seem not to have
                self._after({"lost": is_lost})
            case Outcome():
                self._learn(message)

    def _press(self, given: Input) -> None:
        if not self.is_over:
            self.assistant.press(given)
            self._after(input_step(given))
            self._paint()  # the next touch must land on the screen that this press led to

    def _paint(self) -> None:
        if not self.is_over and self.assistant.paint(self._rig.window.surface):
            self._rig.window.flip()
            shown = self.assistant.shown
            self._rig.camera_worker.wants_board = shown is not None and isinstance(shown.figure, BoardView)

    def _after(self, step: Json) -> None:
        if self._recorder:
            self._recorder.note(step, self.assistant.screen)
            if self._recorder.has_failed:
                self._controller.tell(
                    _("The recording has stopped: the disk is full or read-only."), Tone.WARN
                )
                self._recorder = None
        for request in self.assistant.take_requests():
            self._do(request)
        self._rig.camera_worker.want_cards(self._controller.wants_cards)
        self._follow_side()

    def _follow_side(self) -> None:
        game = self._controller.game
        if game is None or self.profile is None:
            return
        side = game.setup.side
        if (
            side not in (self.profile.taught.side, self._side_asked)
            and side in self._rig.profile_worker.sides
        ):
            self._side_asked = side
            self._rig.profile_worker.load(side)

    def _learn(self, outcome: Outcome) -> None:
        if outcome.profile:
            self.profile, self._side_asked = outcome.profile, None
        if outcome.profile and self._rig.has_camera:
            self._rig.camera_worker.use(outcome.profile)
            self._controller.set_camera(outcome.profile.taught)
            self._after({"lesson": outcome.recorded_as})
        if outcome.message:
            self._controller.tell(_(outcome.message), outcome.tone)

    def _do(self, request: OwnerRequest) -> None:
        match request:
            case KeepCard() | KeepPieces() if self.profile and self._frame is not None:
                self._rig.profile_worker.keep(request, self._frame, self.profile.taught.side)
            case KeepCard() | KeepPieces():
                self._controller.tell(_(NOT_KEPT), Tone.WARN)
            case AppRequest.TEACH:
                self._teach()
            case AppRequest.SHUT_DOWN:
                self._shut_down()
            case AppRequest.QUIT:
                self.is_over = True

    def _teach(self) -> None:
        self._rig.camera_worker.use(None)  # the lesson's markers and cards are no moves of the game
        try:
            if profile := self._rig.teach():
                self.profile = None
                self._rig.profile_worker.adopt(profile)
        except AssistantError as error:
            log.warning("%s", error)
            self._controller.tell(_("Teaching stopped: {reason}").format(reason=error), Tone.BAD)
        self._rig.camera_worker.use(self.profile)
        self.assistant.forget_paint()
        return_memory()

    def _shut_down(self) -> None:
        self._rig.store.save()
        try:
            shut_down()
        except DeviceError as error:
            log.warning("%s", error)
            refusal = _("The Pi refused to shut down. Run the install script again to allow it.")
            left_on = _("This computer is not a Raspberry Pi, so it was left on.")
            self._controller.tell(refusal if can_shut_down() else left_on, Tone.WARN)
        else:
            self.is_over = True
