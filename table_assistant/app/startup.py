"""Opens the camera, profile and phones behind the start screen. Only one that a flag named has to work."""

import logging
import threading
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from table_assistant.app.camera_worker import CameraFound, CameraWorker, Report
from table_assistant.app.game_night import GameNight, Services
from table_assistant.app.mailbox import Mailbox
from table_assistant.app.opening import NOT_INSTALLED, Opening
from table_assistant.app.photo_sources import Album, LiveCamera
from table_assistant.app.profile_worker import ProfileUpdate, ProfileWorker
from table_assistant.app.recording import Recorder, check_empty
from table_assistant.app.teaching import Teaching
from table_assistant.core.errors import AssistantError, DeviceError
from table_assistant.core.language import _
from table_assistant.devices.cameras import ask_for_camera, is_switched_off, open_camera
from table_assistant.devices.feed import Feed
from table_assistant.devices.network import NetworkWatch, NoNetworkYet
from table_assistant.devices.pi import MissingLibrary, can_shut_down
from table_assistant.devices.webcam import needs_permission
from table_assistant.formats.settings import ListenAddress
from table_assistant.store.profiles import check_writable

if TYPE_CHECKING:
    from table_assistant.app.phones.host import PhoneHost

log = logging.getLogger(__name__)


class Startup:
    """Makes the `GameNight`, and hands it each thing as it is found. It runs on the screen's thread."""

    def __init__(self, opening: Opening) -> None:
        options, closing, loop = opening.options, opening.closing, opening.loop
        self._opening, self._options, self._report = opening, options, opening.report
        self._address = options.phones or options.settings.phones or ListenAddress()
        self._joining: list[str] = []  # what the terminal has yet to say about phones
        if options.is_profile_named:
            check_writable(options.profile)
        if options.record:
            check_empty(options.record)
        self._camera_worker = CameraWorker()
        self._feed = self._make_feed()
        ask_for_camera(options.camera, options.settings)
        if options.record:  # which writes at once, and so waits for the camera
            self._note_camera(self._try_camera())
        self._recorder = self._open_recorder()
        self._mail: Mailbox[Report] = Mailbox(loop.window.wake)
        self._profile_worker = ProfileWorker(
            options.profile, lambda update: loop.jobs.put(partial(self._on_profile, update)), self._recorder
        )
        closing.callback(self._profile_worker.close)
        services = Services(
            opening.store,
            self._mail,
            self._camera_worker,
            self._profile_worker,
            self._recorder,
            lambda: bool(self._report.camera),
            self._open_wizard,
            self._open_phones,
            NetworkWatch(self._address, options.clock),
        )
        self.night = GameNight(loop, opening.assistant, services)
        loop.open(self.night)
        self.night.catch_up()
        if options.record or not options.camera:
            self._open_the_rest()
        if not options.record:
            threading.Thread(
                target=lambda: loop.jobs.put(partial(self._on_camera, self._try_camera())),
                name="finding the camera",
                daemon=True,
            ).start()

    def _make_feed(self) -> Feed:
        def found(name: str) -> None:
            worker.wait_for_start()  # so that the first try is reported first
            self._opening.loop.jobs.put(partial(self._on_late_camera, name))

        spec, settings, worker = self._options.camera, self._options.settings, self._camera_worker
        is_wanted = not is_switched_off(spec, settings)
        feed = Feed(
            lambda: open_camera(spec, settings),
            worker.on_frame,
            worker.on_lost,
            on_found=found if is_wanted else None,
        )
        self._opening.closing.callback(feed.close)
        self._opening.closing.callback(worker.close)
        return feed

    def _try_camera(self) -> str | Exception:
        """Waits for the camera, and returns its name (empty if there is none) or its error."""
        try:
            return self._feed.start() or ""
        except Exception as error:
            return error

    def _note_camera(self, outcome: str | Exception) -> None:
        report, spec = self._report, self._options.camera
        report.camera = outcome if isinstance(outcome, str) else ""
        if isinstance(outcome, Exception):
            if spec or not isinstance(outcome, AssistantError):
                raise outcome
            log.warning("%s", outcome)
            if isinstance(outcome, MissingLibrary):
                report.troubles.append(_(NOT_INSTALLED))
            else:
                report.camera_trouble = _("The camera did not start. Play on with the buttons.")
        if needs_permission() and not is_switched_off(spec, self._options.settings):
            report.camera_trouble = _("Allow the camera in System Settings, Privacy & Security.")

    def _on_camera(self, outcome: str | Exception) -> None:
        self._note_camera(outcome)
        self.night.receive(CameraFound())
        if self._options.camera:
            self._open_the_rest()
        self._finish()

    def _on_late_camera(self, name: str) -> None:
        self._report.camera = name
        self.night.receive(CameraFound())

    def _open_the_rest(self) -> None:
        """Both of these may write, so they wait for a camera that has to work."""
        self._start_phones()
        self._profile_worker.load()

    def _on_profile(self, update: ProfileUpdate) -> None:
        self.night.receive(update)
        if self._report.has_profile is None:
            self._report.has_profile = lambda: self.night.profile is not None
            self._finish()

    def _finish(self) -> None:
        if self._report.is_complete:
            self._camera_worker.start(self._mail.put, self._recorder)
            _say(*self._report.lines(), f"Games are kept in {self._options.data_dir}", *self._joining[-1:])

    def _open_recorder(self) -> Recorder | None:
        options, language = self._options, self._opening.assistant.controller.language
        if not options.record:
            return None
        store, auto_advance = self._opening.store, options.settings.auto_advance
        return Recorder(options.record, store, options.rules, language, auto_advance, can_shut_down())

    def _open_wizard(self, album: Album | None) -> Teaching:
        assistant, options = self._opening.assistant, self._options
        source = album or LiveCamera(lambda: self._feed.latest)
        sounders = [assistant.sound.chime] if assistant.sound else []
        return Teaching(source, options.profile, options.rules, assistant.controller.language, sounders)

    def _open_phones(self, night: GameNight) -> "PhoneHost":
        # Imported only now, so that a game without phones pays nothing for them.
        try:
            from table_assistant.app.phones.files import Storage
            from table_assistant.app.phones.host import PhoneHost
        except ImportError as error:
            raise MissingLibrary(
                f"phones: {error.name} is not installed; run hardware/install.sh again"
            ) from error
        options, store, adopt = self._options, self._opening.store, self._profile_worker.adopt
        keeping = Storage(store, options.data_dir, options.profile, night.teach_from, adopt)
        phones = PhoneHost(night, self._address, night.loop.window.wake, keeping)
        self._opening.closing.callback(phones.close)
        return phones

    def _start_phones(self) -> None:
        """Starts the phones if asked to, or if a power cut ended a game that had them on."""
        options, session = self._options, self.night.controller.session
        was_cut = any(game.id == session.last_open and not game.finished for game in session.archive.games())
        if session.seating.was_left_on and not (was_cut or session.seating.address):
            session.seating.note(on=False)
        if not (options.phones or options.settings.phones or (was_cut and session.seating.was_left_on)):
            return
        self.night.on_address = self._on_address
        try:
            self.night.start_phones()
        except NoNetworkYet:
            self._say_of_phones("Phones can join once the network is up")
        except DeviceError as error:
            if options.phones:
                raise
            log.warning("%s", error)
            self._report.phone_trouble = _("Phones cannot be served: {reason}").format(reason=error)

    def _on_address(self, address: str) -> None:
        self._report.phone_trouble = ""
        self._say_of_phones(f"Phones join at {address}")

    def _say_of_phones(self, line: str) -> None:
        if self._report.is_complete:
            _say(line)
        else:
            self._joining.append(line)


def _say(*lines: str) -> None:
    with suppress(OSError):  # a full log is no reason to stop the game
        print(*lines, sep="\n", flush=True)
