"""Shows the start screen as soon as can be, and takes presses while the rest of `play` loads behind it.

Nothing that this module imports may import OpenCV, Pillow, gpiozero or aiohttp.
"""

import importlib
import logging
import os
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import pygame

from table_assistant.app.assistant import Assistant
from table_assistant.app.export import short_path
from table_assistant.app.loop import MainLoop
from table_assistant.app.sound import SoundSystem
from table_assistant.app.tuning import frozen_heap
from table_assistant.core.errors import AssistantError, DeviceError
from table_assistant.core.inputs import Input
from table_assistant.core.language import N_, _
from table_assistant.devices.buttons import open_buttons
from table_assistant.devices.buzzer import open_buzzer
from table_assistant.devices.pi import MissingLibrary, can_shut_down
from table_assistant.display.window import Window
from table_assistant.formats.settings import ListenAddress, Settings
from table_assistant.rules.tables import Rules
from table_assistant.screens.controller import Controller
from table_assistant.store.database import FILE_NAME
from table_assistant.store.folders import results_folder
from table_assistant.store.games import LOCK_NAME, GameStore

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
    is_profile_named: bool = False  # by the flag; the folder may then hold nothing else


@dataclass
class StartupReport:
    """What the start screen and the terminal say was found. None stands for what is not known yet."""

    options: PlayOptions
    camera: str | None = None  # empty if there is none
    has_buttons: bool | None = None
    has_profile: Callable[[], bool] | None = None
    camera_trouble: str = ""
    phone_trouble: str = ""
    troubles: list[str] = field(default_factory=list)

    @property
    def is_complete(self) -> bool:
        return self.camera is not None and self.has_profile is not None

    def lines(self) -> tuple[str, ...]:
        folder = self.options.record
        cameras = {None: _("Camera: looking..."), "": _("Camera: none")}
        buttons = {
            None: _("Buttons: looking..."),
            True: _("Buttons: GPIO, keyboard and touch"),
            False: _("Buttons: keyboard and touch"),
        }
        profiles = {
            None: _("Profile: loading..."),
            True: _("Profile: taught"),
            False: _("Profile: not taught yet"),
        }
        return (
            cameras.get(self.camera) or _("Camera: {name}").format(name=self.camera),
            buttons[self.has_buttons],
            profiles[self.has_profile() if self.has_profile else None],
            *([_("Recording to {folder}").format(folder=short_path(folder))] if folder else []),
            *([self.camera_trouble] if self.camera_trouble and not self.camera else []),
            *([self.phone_trouble] if self.phone_trouble else []),
            *dict.fromkeys(self.troubles),
        )


class Opening:
    """The main loop's first `Activity`: the game with no camera, until the `GameNight` takes over.

    What the pages ask of the devices meanwhile waits in the assistant. All that is opened goes to `closing`.
    """

    def __init__(self, options: PlayOptions, closing: ExitStack) -> None:
        settings = options.settings
        self.options, self.closing, self.report = options, closing, StartupReport(options)
        self.is_over = False
        window = Window(options.size, fullscreen=settings.fullscreen, rotation=settings.rotation)
        closing.callback(window.close)
        self.store = self._open_store(options.data_dir)
        controller = Controller(
            self.store,
            rules=options.rules,
            found=self.report.lines,
            language=settings.language,
            auto_advance=settings.auto_advance,
            can_shut_down=can_shut_down(),
        )
        if settings.motion is not None:
            controller.session.preferences = replace(controller.session.preferences, motion=settings.motion)
        self.assistant = Assistant(controller, results=results_folder(options.data_dir), clock=options.clock)
        self.view, self.loop = self.assistant.view, MainLoop(window, options.clock)
        self.loop.open(self)
        self.loop.paint()

    @property
    def timeout(self) -> float | None:
        return self.assistant.timeout

    def press(self, given: Input) -> None:
        if not self.assistant.skip():
            self.assistant.press(given)

    def update(self) -> None:
        """Does nothing: no other thread has results yet."""

    def paint(self, surface: pygame.Surface) -> bool:
        return self.assistant.paint(surface)

    def load(self) -> None:
        """Opens the buttons and the sound, and begins on the rest, whose errors the loop raises."""
        self._open_buttons()
        if self.options.settings.sound:
            self._open_sound()
        if self.options.record:  # which must hold every press
            self._hand_over()
        else:
            threading.Thread(target=self._import_the_rest, name="loading", daemon=True).start()

    def _import_the_rest(self) -> None:
        options, session = self.options, self.assistant.controller.session
        has_phones = options.phones or options.settings.phones or session.seating.was_left_on
        with suppress(Exception):  # the screen's thread meets it again, and reports it
            importlib.import_module("table_assistant.app.startup")
            if has_phones:
                importlib.import_module("table_assistant.app.phones.host")
        self.loop.jobs.put(self._hand_over)

    def _hand_over(self) -> None:
        from table_assistant.app.startup import Startup

        self.closing.enter_context(frozen_heap())
        self.is_over = True
        self.night = Startup(self).night

    def _open_store(self, folder: Path) -> GameStore:
        """Opens the store. If it is new and what a flag names then fails, it is taken away again."""
        new_folders = [path for path in (folder, *folder.parents) if not os.path.lexists(path)]
        is_new = not os.path.lexists(folder / FILE_NAME)
        store = GameStore(folder)

        def close(_kind: object, error: BaseException | None, _traceback: object) -> None:
            is_unused = is_new and isinstance(error, AssistantError) and not store.games()
            store.close()
            if is_unused:
                with suppress(OSError):
                    for name in (FILE_NAME, LOCK_NAME):
                        (folder / name).unlink(missing_ok=True)
                    for path in new_folders:
                        path.rmdir()

        self.closing.push(close)
        return store

    def _open_buttons(self) -> None:
        self.report.has_buttons = False
        try:
            if buttons := open_buttons(self.loop.presses.put, self.options.settings):
                self.closing.callback(buttons.close)
                self.report.has_buttons = True
        except DeviceError as error:
            log.warning("%s", error)
            is_missing = isinstance(error, MissingLibrary)
            self.report.troubles.append(
                _(NOT_INSTALLED) if is_missing else _("The GPIO buttons did not start.")
            )

    def _open_sound(self) -> None:
        buzzers = []
        try:
            if buzzer := open_buzzer(self.options.settings):
                self.closing.callback(buzzer.close)
                buzzers.append(buzzer.play)
        except DeviceError as error:
            log.warning("%s", error)
            self.report.troubles.append(_("The buzzer did not start."))
        self.assistant.sound = SoundSystem(buzzers, self.options.settings.voices)
        self.closing.callback(self.assistant.sound.close)
