"""The game in the main loop: passes on readings and profiles, and carries out what the pages ask for."""

import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import pygame

from table_assistant.app.assistant import Assistant, LoopRequest
from table_assistant.app.camera_worker import (
    BoardPicture,
    CameraFound,
    CameraLost,
    CameraWorker,
    FrameRead,
    Report,
)
from table_assistant.app.loop import MainLoop
from table_assistant.app.mailbox import Mailbox
from table_assistant.app.photo_sources import Album
from table_assistant.app.profile_worker import NOT_KEPT, ProfileUpdate, ProfileWorker
from table_assistant.app.recording import Recorder, input_step
from table_assistant.app.teaching import Teaching
from table_assistant.app.tuning import return_memory
from table_assistant.core.archive import Json
from table_assistant.core.codec import encode
from table_assistant.core.errors import AssistantError, DeviceError
from table_assistant.core.inputs import Input
from table_assistant.core.language import _
from table_assistant.core.reading import Reading
from table_assistant.devices.network import NetworkWatch, NoNetworkYet
from table_assistant.devices.pi import shut_down
from table_assistant.rules.events import Event
from table_assistant.screens.requests import AppRequest, KeepCard, KeepPieces, RenameCards
from table_assistant.screens.screen import BoardView, Screen, Tone
from table_assistant.store.games import GameStore
from table_assistant.vision.cards.learned import KnownFaces
from table_assistant.vision.lesson import Image
from table_assistant.vision.profile import Profile

if TYPE_CHECKING:
    from table_assistant.app.phones.host import PhoneHost

SAVE_AGAIN_SECONDS = 3.0

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Services:
    """What a game night runs on, opened and ready."""

    store: GameStore
    mail: Mailbox[Report]
    camera_worker: CameraWorker
    profile_worker: ProfileWorker
    recorder: Recorder | None
    has_camera: Callable[[], bool]
    open_wizard: Callable[[Album | None], Teaching]  # on these photos, or on the camera
    open_phones: Callable[["GameNight"], "PhoneHost"]
    network: NetworkWatch


class GameNight:
    """An `Activity` of the main loop, and the phones' `PhoneTable`."""

    def __init__(self, loop: MainLoop, assistant: Assistant, services: Services) -> None:
        self.loop, self.assistant, self.view = loop, assistant, assistant.view
        self.profile: Profile | None = None
        self.teaching: Teaching | None = None  # while the wizard lies over the game
        self.is_over = False
        self.on_address: Callable[[str], object] = str  # told the address to join by, whenever it changes
        self._services = services
        self.controller = assistant.controller
        self._recorder = services.recorder
        self._known_faces = KnownFaces()
        self._frame: Image | None = None  # the last one read, for a correction that is to be kept
        self._recorded_as: str | None = None  # the profile's lesson, in a recording
        self._side_asked: str | None = None
        self._save_due = 0.0
        self._phones: PhoneHost | None = None
        self._is_remote = False

    @property
    def timeout(self) -> float | None:
        saving = SAVE_AGAIN_SECONDS if self._services.store.is_behind else None
        dues = saving, self._services.network.timeout, self.assistant.timeout
        return min((due for due in dues if due is not None), default=None)

    @property
    def shown(self) -> Screen | None:
        return (
            None if self.teaching and not self.teaching.is_over else self.view.shown or self.assistant.screen
        )

    def press(self, given: Input) -> None:
        self._end_teaching()
        if self._phones and not self._is_remote:
            self._phones.pressed_at_table()
        if not self.assistant.skip():
            step = (
                {}
                if self.controller.is_local
                else input_step(given) | ({"remote": True} if self._is_remote else {})
            )
            self.assistant.press(given, is_remote=self._is_remote)
            self._after(step)

    def press_from_phone(self, given: Input) -> None:
        self._is_remote = True
        try:
            self.loop.press(given)
        finally:
            self._is_remote = False

    def enter_from_seat(self, said: Sequence[Event]) -> None:
        self.assistant.enter_from_seat(said)
        self._after({"said": encode(tuple(said))})

    def catch_up(self) -> None:
        """Carries out what the pages asked for before there was a game night."""
        self._after({})

    def start_phones(self) -> None:
        """Starts the server, and again whenever the network changes, even if this try raises DeviceError."""
        self._phones = self._phones or self._services.open_phones(self)
        self.loop.after_paint = self._phones.publish
        self._services.network.start()
        before = self.controller.session.seating.address
        if (address := self._phones.start()) != before:
            self.on_address(address)

    def teach_from(self, album: Album) -> None:
        self.controller.session.leave()
        self.assistant.see(Reading())
        self._after({"put_aside": True})
        self._teach(album)

    def update(self) -> None:
        self._end_teaching()
        for message in self._services.mail.take():
            self.receive(message)
        if self._services.network.has_changed():
            self._follow_network()
        if self._phones:
            self._phones.serve()
        if self._services.store.is_behind and time.monotonic() >= self._save_due:
            self._services.store.save()
            self._save_due = time.monotonic() + SAVE_AGAIN_SECONDS

    def paint(self, surface: pygame.Surface) -> bool:
        has_painted, shown = self.assistant.paint(surface), self.view.shown
        self._services.camera_worker.wants_board = shown is not None and isinstance(shown.figure, BoardView)
        return has_painted

    def receive(self, message: Report | ProfileUpdate) -> None:
        match message:
            case FrameRead() if message.profile is self.profile:
                self._frame = message.frame
                self.assistant.see(message.reading)
                name = message.recorded_as
                self._after({"frame": name, "reading": encode(message.reading)} if name else {"unread": True})
            case BoardPicture(image):
                self.assistant.show_board(image)
            case CameraLost(is_lost):
                self.controller.camera_lost(is_lost)
                self.assistant.show_board(None)
                self._read_afresh()  # the table may have changed, or seem not to have
                self._after({"lost": is_lost})
            case CameraFound():
                self._use_profile()
            case ProfileUpdate():
                self._learn(message)

    def _read_afresh(self) -> None:
        """Reads the table anew, unless the wizard is open: a lesson's markers and cards are no moves."""
        self._services.camera_worker.use(None if self.teaching else self.profile, self._known_faces)

    def _after(self, step: Json) -> None:
        if self._recorder and step:
            self._recorder.note(step, self.assistant.screen, is_local=self.controller.is_local)
            if self._recorder.has_failed:
                self.controller.tell(
                    _("The recording has stopped: the disk is full or read-only."), Tone.WARN
                )
                self._recorder = None
        for request in self.assistant.take_requests():
            self._do(request)
        self._services.camera_worker.want_cards(self.controller.wants_cards)
        if self.profile and self._known_faces.rename(self.controller.card_names):
            self._services.profile_worker.keep_learned(self._known_faces.learned)
        self._follow_side()

    def _follow_side(self) -> None:
        game = self.controller.game
        if game is None or self.profile is None:
            return
        side = game.setup.side
        if (
            side not in (self.profile.taught.side, self._side_asked)
            and side in self._services.profile_worker.sides
        ):
            self._side_asked = side
            self._services.profile_worker.load(side)

    def _learn(self, update: ProfileUpdate) -> None:
        if update.profile:
            self.profile, self._recorded_as, self._side_asked = update.profile, update.recorded_as, None
            self._known_faces = KnownFaces(update.profile.learned)
            self._use_profile()
        if update.message:
            self.controller.tell(update.message, update.tone)

    def _use_profile(self) -> None:
        if self.profile and self._services.has_camera():
            self._read_afresh()
            self.controller.set_camera(self.profile.taught)
            self._after({"lesson": self._recorded_as})

    def _do(self, request: LoopRequest) -> None:
        match request:
            case KeepCard() | KeepPieces() if self.profile and self._frame is not None:
                self._services.profile_worker.keep(request, self._frame, self.profile.taught.side)
            case KeepCard() | KeepPieces():
                self.controller.tell(NOT_KEPT, Tone.WARN)
            case RenameCards(names):
                self._services.profile_worker.rename(
                    names, self.profile.taught.side if self.profile else None
                )
            case AppRequest.TEACH:
                self._teach()
            case AppRequest.START_PHONES:
                self._switch_phones_on()
            case AppRequest.STOP_PHONES if self._phones:
                self._services.network.stop()
                self._phones.stop()
                self.controller.session.seating.note(on=False)
            case AppRequest.SHUT_DOWN:
                self._shut_down()
            case AppRequest.QUIT:
                self.is_over = True

    def _follow_network(self) -> None:
        try:
            self.start_phones()
        except NoNetworkYet:
            pass
        except DeviceError as error:
            log.warning("%s", error)

    def _switch_phones_on(self) -> None:
        try:
            self.start_phones()
        except DeviceError as error:
            log.warning("%s", error)
            self.controller.tell(_("Phones cannot be served: {reason}").format(reason=error), Tone.BAD)
        else:
            self.controller.session.seating.note(on=True)

    def _teach(self, album: Album | None = None) -> None:
        try:
            self.teaching = self._services.open_wizard(album)
        except AssistantError as error:
            log.warning("%s", error)
            self.controller.tell(_("Teaching stopped: {reason}").format(reason=error), Tone.BAD)
        else:
            self.loop.open(self.teaching)
            self._read_afresh()

    def _end_teaching(self) -> None:
        if not (self.teaching and self.teaching.is_over):
            return
        self.teaching.close(wait=False)
        saved, self.teaching = self.teaching.saved, None
        if saved:
            self.profile = None
            self._services.profile_worker.adopt(saved)
        self._read_afresh()
        return_memory()

    def _shut_down(self) -> None:
        self._services.store.save()
        try:
            shut_down()
        except DeviceError as error:
            log.warning("%s", error)
            refusal = _("The Pi refused to shut down. Run the install script again to allow it.")
            self.controller.tell(refusal, Tone.WARN)
        else:
            self.is_over = True
