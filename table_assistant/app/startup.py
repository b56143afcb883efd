"""Opens the devices, store and profile for `play`. A missing one is an error only if a flag named it."""

import logging
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from table_assistant.app.assistant import Assistant
from table_assistant.app.camera_worker import CameraWorker, Report
from table_assistant.app.export import short_path
from table_assistant.app.game_night import GameNight, Services
from table_assistant.app.loop import MainLoop
from table_assistant.app.mailbox import Mailbox
from table_assistant.app.photo_sources import Album, LiveCamera
from table_assistant.app.profile_worker import ProfileUpdate, ProfileWorker
from table_assistant.app.recording import Recorder
from table_assistant.app.sound import SoundSystem
from table_assistant.app.teaching import Teaching
from table_assistant.core.errors import AssistantError, DeviceError
from table_assistant.core.inputs import Press
from table_assistant.core.language import N_, _
from table_assistant.devices.buttons import open_buttons
from table_assistant.devices.buzzer import open_buzzer
from table_assistant.devices.cameras import ask_for_camera, is_switched_off, open_camera
from table_assistant.devices.feed import Feed
from table_assistant.devices.pi import MissingLibrary, can_shut_down
from table_assistant.devices.webcam import needs_permission
from table_assistant.display.painter import Painter
from table_assistant.display.window import Window
from table_assistant.formats.settings import ListenAddress, Settings
from table_assistant.rules.tables import Rules
from table_assistant.screens.controller import Controller, choose_language
from table_assistant.screens.screen import Picture, Screen
from table_assistant.store.folders import results_folder
from table_assistant.store.games import GameStore

if TYPE_CHECKING:
    from table_assistant.app.phones.host import PhoneHost

NOT_INSTALLED = N_("For buttons and ribbon camera, run hardware/install.sh.")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class PlayOptions:
    settings: Settings
    data_dir: Path
    profile: Path
    camera: str | None = None  # as the flag names it; it then has to work
    rules: Rules | None = None
    size: tuple[int, int] | None = None
    record: Path | None = None
    phones: ListenAddress | None = None  # as the flag names it; it then has to work
    clock: Callable[[], float] = time.monotonic


@dataclass
class StartupReport:
    """What the start screen and the terminal say was found."""

    options: PlayOptions
    camera: str | None = None
    has_buttons: bool = False
    has_profile: Callable[[], bool] = bool
    camera_trouble: str = ""
    troubles: list[str] = field(default_factory=list)

    def lines(self) -> tuple[str, ...]:
        folder = self.options.record
        return (
            _("Camera: {name}").format(name=self.camera) if self.camera else _("Camera: none"),
            _("Buttons: GPIO, keyboard and touch") if self.has_buttons else _("Buttons: keyboard and touch"),
            _("Profile: taught") if self.has_profile() else _("Profile: not taught yet"),
            *([_("Recording to {folder}").format(folder=short_path(folder))] if folder else []),
            *([self.camera_trouble] if self.camera_trouble and not self.camera else []),
            *dict.fromkeys(self.troubles),
        )


def open_game_night(options: PlayOptions, closing: ExitStack) -> GameNight:
    """Opens all that `play` needs, and hands it to `closing`. Where it can, it raises before writing."""
    settings, report, camera_worker = options.settings, StartupReport(options), CameraWorker()
    feed = _open_feed(options, camera_worker, report, closing)
    window = Window(options.size, fullscreen=settings.fullscreen, rotation=settings.rotation)
    closing.callback(window.close)
    store = closing.enter_context(GameStore(options.data_dir))
    language = choose_language(store, settings.language)
    recorder = (
        Recorder(options.record, store, options.rules, language, settings.auto_advance, can_shut_down())
        if options.record
        else None
    )

    mail: Mailbox[Report | ProfileUpdate] = Mailbox(window.wake)
    profile_worker = ProfileWorker(options.profile, mail.put, recorder)
    closing.callback(profile_worker.close)
    profile_worker.load()
    loaded = _wait_for_profile(window, mail, language)

    loop = MainLoop(window, options.clock)
    _open_buttons(settings, loop.presses, report, closing)
    sound = _open_sound(settings, report, closing)

    controller = Controller(
        store,
        rules=options.rules,
        found=report.lines,
        language=settings.language,
        auto_advance=settings.auto_advance,
        can_shut_down=can_shut_down(),
    )

    if settings.motion is not None:
        controller.session.preferences = replace(controller.session.preferences, motion=settings.motion)

    def open_wizard(album: Album | None) -> Teaching:
        sounders = [sound.chime] if sound else []
        return Teaching(
            album or LiveCamera(lambda: feed.latest),
            options.profile,
            options.rules,
            controller.language,
            sounders,
        )

    def open_phones(night: GameNight) -> "PhoneHost":
        # Imported only now, so that a game without phones pays nothing for them.
        try:
            from table_assistant.app.phones.files import Storage
            from table_assistant.app.phones.host import PhoneHost
        except ImportError as error:
            raise MissingLibrary(
                f"phones: {error.name} is not installed; run hardware/install.sh again"
            ) from error
        keeping = Storage(store, options.data_dir, options.profile, night.teach_from, profile_worker.adopt)
        phones = PhoneHost(night, options.phones or settings.phones or ListenAddress(), window.wake, keeping)
        closing.callback(phones.close)
        return phones

    assistant = Assistant(
        controller, results=results_folder(options.data_dir), sound=sound, clock=options.clock
    )
    services = Services(
        store,
        mail,
        camera_worker,
        profile_worker,
        recorder,
        lambda: bool(report.camera),
        open_wizard,
        open_phones,
    )
    night = GameNight(loop, assistant, services)
    loop.open(night)
    report.has_profile = lambda: night.profile is not None
    if loaded:
        night.receive(loaded)
    camera_worker.start(mail.put, recorder)
    night.is_over = loaded is None
    joining = _open_phones(night, options, report)
    with suppress(OSError):  # a full log is no reason to stop the game
        print(*report.lines(), f"Games are kept in {options.data_dir}", *joining, sep="\n", flush=True)
    return night


def _open_phones(night: GameNight, options: PlayOptions, report: StartupReport) -> list[str]:
    """Starts the phones if asked to, or if a power cut ended a game for which the menu had turned them on."""
    session = night.controller.session
    was_cut = any(game.id == session.last_open and not game.finished for game in session.archive.games())
    try:
        if options.phones or options.settings.phones or (was_cut and session.seating.was_left_on):
            return [f"Phones join at {night.start_phones()}"]
    except DeviceError as error:
        if options.phones:
            raise
        log.warning("%s", error)
        report.troubles.append(_("Phones cannot be served: {reason}").format(reason=error))
    if session.seating.was_left_on and not was_cut:
        session.seating.note(on=False)
    return []


def _wait_for_profile(
    window: Window, mail: Mailbox[Report | ProfileUpdate], language: str
) -> ProfileUpdate | None:
    """Waits for the profile to load; None if the window is closed meanwhile."""
    waiting = Screen("starting", _("Getting ready..."), figure=Picture("title"))
    while True:
        for message in mail.take():
            if isinstance(message, ProfileUpdate):
                return message
        Painter().paint(window.surface, waiting, language, buttons=False)
        window.flip()
        if any(event.type == pygame.QUIT for event in window.events()):
            return None


def _open_feed(
    options: PlayOptions, camera_worker: CameraWorker, report: StartupReport, closing: ExitStack
) -> Feed:
    def found(name: str) -> None:
        report.camera = name
        camera_worker.on_found()

    spec, settings = options.camera, options.settings
    is_wanted = not is_switched_off(spec, settings)
    feed = Feed(
        lambda: open_camera(spec, settings),
        camera_worker.on_frame,
        camera_worker.on_lost,
        on_found=found if is_wanted else None,
    )
    closing.callback(feed.close)
    closing.callback(camera_worker.close)
    ask_for_camera(spec, settings)
    try:
        report.camera = feed.start() or report.camera
    except AssistantError as error:
        if spec:
            raise
        log.warning("%s", error)
        if isinstance(error, MissingLibrary):
            report.troubles.append(_(NOT_INSTALLED))
        else:
            report.camera_trouble = _("The camera did not start. Play on with the buttons.")
    if is_wanted and needs_permission():
        report.camera_trouble = _("Allow the camera in System Settings, Privacy & Security.")
    return feed


def _open_buttons(
    settings: Settings, presses: Mailbox[Press], report: StartupReport, closing: ExitStack
) -> None:
    try:
        if buttons := open_buttons(presses.put, settings):
            closing.callback(buttons.close)
            report.has_buttons = True
    except DeviceError as error:
        log.warning("%s", error)
        is_missing = isinstance(error, MissingLibrary)
        report.troubles.append(_(NOT_INSTALLED) if is_missing else _("The GPIO buttons did not start."))


def _open_sound(settings: Settings, report: StartupReport, closing: ExitStack) -> SoundSystem | None:
    if not settings.sound:
        return None
    buzzers = []
    try:
        if buzzer := open_buzzer(settings):
            closing.callback(buzzer.close)
            buzzers.append(buzzer.play)
    except DeviceError as error:
        log.warning("%s", error)
        report.troubles.append(_("The buzzer did not start."))
    sound = SoundSystem(buzzers, settings.voices)
    closing.callback(sound.close)
    return sound
