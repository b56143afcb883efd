"""A game night with its real threads, whose camera shows what a test puts before it, in lockstep."""

import itertools
import queue
from contextlib import ExitStack, contextmanager
from functools import partial
from unittest import mock

import pygame

from table_assistant.app import startup
from table_assistant.app.camera_worker import CameraWorker
from table_assistant.app.opening import Opening, PlayOptions
from table_assistant.core.inputs import Press
from table_assistant.devices.feed import Feed
from table_assistant.formats.settings import Settings
from table_assistant.simulator.demo.rig import DEMO_LOOK, FRAME_SIZE
from table_assistant.simulator.view.render import render

KEYS = {
    Press.NEXT: pygame.K_RETURN,
    Press.BACK: pygame.K_LEFT,
    Press.UP: pygame.K_UP,
    Press.DOWN: pygame.K_DOWN,
    Press.MENU: pygame.K_ESCAPE,
}
PATIENCE_SECONDS = 60
FULL_SIZE = (2304, 1296)


class StagedCamera:
    name = "staged"

    def __init__(self):
        self.frames = queue.SimpleQueue()
        self.asking = queue.SimpleQueue()

    def frame(self):
        self.asking.put(None)
        frame = self.frames.get()
        if isinstance(frame, Exception):
            raise frame
        return frame

    def close(self):
        pass

    def give(self, frame):
        """Returns once the camera's thread has dealt with the frame, and wants another."""
        self.frames.put(frame)
        self.asking.get(timeout=PATIENCE_SECONDS)


class Staged:
    """Has what the simulator's `Demo` asks of a rig."""

    def __init__(self, night, camera, size):
        self.night, self.camera, self.controller = night, camera, night.assistant.controller
        self.frame = None
        self._size = size
        self._shots = itertools.count()

    @property
    def screen(self):
        return self.controller.screen

    def show(self, scene, hand=None):
        self.show_frame(render(scene, DEMO_LOOK, self._size, shot=next(self._shots)))

    def show_frame(self, frame):
        self.frame = frame
        self.camera.give(frame)
        self.watch()

    def watch(self):
        for _ in range(3 if self.frame is not None else 0):
            self.camera.give(self.frame)
            self.night.loop.turn(0)

    def wait(self, seconds):
        self.watch()

    def key(self, press):
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=KEYS[press], mod=0))
        self.night.loop.turn(0)

    def press(self, press):
        self.key(press)
        self.watch()

    def choose(self, *keys):
        for key in keys:
            while self.screen.rows[self.screen.cursor].key != key:
                wanted = [row.key for row in self.screen.rows].index(key)
                self.key(Press.DOWN if wanted > self.screen.cursor else Press.UP)
            self.press(Press.NEXT)

    def wait_until(self, condition):
        turn_until(self.night.loop, condition)


def turn_until(loop, condition):
    for _ in range(PATIENCE_SECONDS * 20):
        if condition():
            return
        loop.turn(0.05)
    raise AssertionError(f"still waiting, on {loop._top().view.shown}")


def opened(options, closing):
    """The game night, once it has found all that there is."""
    opening = Opening(options, closing)
    opening.load()
    turn_until(opening.loop, lambda: opening.report.is_complete)
    return opening.night


@contextmanager
def staged(data_dir, profile, *, size=FRAME_SIZE, settings=None, **options):
    camera = StagedCamera()

    class EagerFeed(Feed):
        def close(self):
            camera.frames.put(None)
            super().close()

    with ExitStack() as closing:
        for name, stand_in in {
            "open_camera": lambda *_: camera,
            "Feed": partial(EagerFeed, frame_seconds=0, retry_seconds=0),
            "CameraWorker": partial(CameraWorker, clock=itertools.count().__next__),  # a second a frame
        }.items():
            closing.enter_context(mock.patch.object(startup, name, stand_in))
        # An hour passes at each look at the clock, so no press is a double one and nothing is caught moving.
        options.setdefault("clock", itertools.count(step=3600.0).__next__)
        night = opened(PlayOptions(settings or Settings(motion=False), data_dir, profile, **options), closing)
        camera.asking.get(timeout=PATIENCE_SECONDS)
        night.loop.turn(0)
        yield Staged(night, camera, size)
