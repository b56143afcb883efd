"""The assistant set up over the simulated table. It is given only frames, presses and phones' taps."""

from collections.abc import Callable
from dataclasses import replace

from gpiozero.pins.mock import MockFactory

from table_assistant.app.assistant import Assistant
from table_assistant.app.sound import SoundSystem
from table_assistant.core.inputs import Input, Press
from table_assistant.core.reading import Reading
from table_assistant.devices.buttons import GpioButtons
from table_assistant.formats.settings import Settings
from table_assistant.rules.events import Event
from table_assistant.rules.setup import GameKind, Setup
from table_assistant.screens.controller import Controller
from table_assistant.simulator.view.lesson import cards_for, four_photo_lesson, make_lesson
from table_assistant.simulator.view.optics import Lens
from table_assistant.simulator.view.render import Look, render
from table_assistant.simulator.view.scene import Hand, Scene
from table_assistant.vision.lesson import Image
from table_assistant.vision.profile import teach
from table_assistant.vision.reader import Reader
from table_assistant.vision.watcher import Watcher
from table_assistant.vision.watching.motion import SETTLE_SECONDS

FRAME_SIZE = (1280, 720)
DEMO_LOOK = Look(lens=Lens(barrel=0.012, tilt=(0.0, 0.02)))
NEVER = 3600.0  # seconds: a busy machine must not turn a press into a hold
MOST_FEEDS = 40  # of one still table: cards take several, and one screen leads to another that wants them

Given = Input | Reading | tuple[Event, ...]  # the last is said from a phone


class DrawnCamera:
    """The real watcher and reader, fed drawn frames on a clock of its own."""

    def __init__(self, setup: Setup, look: Look = DEMO_LOOK, *, full_lesson: bool = False) -> None:
        """The books need the full lesson, for the bids and the piles."""
        profile = teach(
            make_lesson(look, FRAME_SIZE, side=setup.side, cards=cards_for(setup), card_area=False)
            if full_lesson or setup.kind is GameKind.BOOKS
            else four_photo_lesson(look, FRAME_SIZE, setup.rules.board, setup.side)
        )
        self.taught = profile.taught
        self.reader = Reader(profile)
        self.frame: Image = render(Scene(setup.side), look, FRAME_SIZE)
        self._look = look
        self._watcher = Watcher(self.reader)
        self._scene: Scene | None = None
        self._shots = 0
        self._now = 0.0

    @property
    def is_busy(self) -> bool:
        return self._watcher.is_busy

    def point_at(self, scene: Scene) -> bool:
        """Shows the camera a scene, and says whether anything has changed."""
        if scene == self._scene:
            return False
        self._shots += 1
        self._scene, self.frame = scene, render(scene, self._look, FRAME_SIZE, shot=self._shots)
        return True

    def wait(self, seconds: float, *, cards: bool) -> Reading | None:
        self._now += seconds
        return self._watcher.feed(self.frame, self._now, cards=cards)


class Rig:
    def __init__(
        self,
        controller: Controller,
        camera: DrawnCamera,
        *,
        sound: SoundSystem | None = None,
        clock: Callable[[], float] | None = None,
    ) -> None:
        self.controller, self.camera, self.sound, self.clock = controller, camera, sound, clock
        self.assistant = Assistant(controller, sound=sound, clock=clock)
        self.history: list[Given] = []  # all that the assistant was given
        self._pressed: list[Press] = []
        self._pins = MockFactory()
        self._buttons: GpioButtons | None = None

    def give(self, given: Given) -> None:
        self.history.append(given)
        if isinstance(given, Reading):
            self.assistant.see(given)
        elif isinstance(given, tuple):
            self.assistant.enter_from_seat(given)
        else:
            self.assistant.press(given)

    def press(self, press: Press) -> None:
        # Claimed only now, since a visitor's rig is never pressed, and gpiozero 1's factories share pins.
        self._buttons = self._buttons or GpioButtons(
            self._pressed.append, pin_factory=self._pins, hold_seconds=NEVER, repeat_seconds=NEVER
        )
        pin = self._pins.pin(Settings().pins[press])
        pin.drive_low()
        pin.drive_high()
        while self._pressed:
            self.give(self._pressed.pop(0))
        self.watch()

    def show(self, scene: Scene, hand: Hand | None = None) -> None:
        if hand and self.camera.point_at(replace(scene, hands=(*scene.hands, hand))):
            self._feed(SETTLE_SECONDS / 4)
        if self.camera.point_at(scene):
            self._feed(SETTLE_SECONDS / 4)
        self.watch()

    def wait(self, seconds: float) -> None:
        self._feed(seconds)
        self.watch()

    def watch(self) -> None:
        """Lets the table lie still until the assistant has read all that it wants to."""
        for _ in range(MOST_FEEDS):
            if not self._feed(SETTLE_SECONDS) and not self.camera.is_busy:
                break
        if self.assistant.wants_board:
            self.assistant.show_board(self.camera.reader.board_view(self.camera.frame))

    def close(self) -> None:
        if self._buttons:
            self._buttons.close()

    def _feed(self, seconds: float) -> bool:
        reading = self.camera.wait(seconds, cards=self.controller.wants_cards)
        if reading:
            self.give(reading)
        return reading is not None
