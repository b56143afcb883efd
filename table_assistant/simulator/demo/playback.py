"""A demo that people watch, step through or join."""

import threading
import time
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pygame
from pygame.event import Event

from table_assistant.core.inputs import Input, Press
from table_assistant.core.language import _
from table_assistant.core.reading import Point
from table_assistant.display.window import Window
from table_assistant.screens.controller import Controller
from table_assistant.screens.requests import AppRequest
from table_assistant.screens.screen import Entry, Tone
from table_assistant.simulator.demo.demo_window import Control, DemoStatus, DemoWindow
from table_assistant.simulator.demo.joining import Thing, Visit, carried, thing_at
from table_assistant.simulator.demo.rig import DEMO_LOOK, FRAME_SIZE, Given, Rig
from table_assistant.simulator.demo.run import Demo
from table_assistant.simulator.view.render import render
from table_assistant.simulator.view.scene import Scene

SPEEDS = (1, 2, 4, 8, 0.5)
# Seconds at the usual speed.
LOOK_AT_TABLE, LOOK_AT_HABIT, LOOK_AT_SCREEN, STEP_THROUGH_LIST, REACH = 1.7, 3.5, 1.8, 0.4, 0.45
LOOK_AT_PHONE = 0.8
VISIT_SECONDS, LINGER_SECONDS = 30, 60
ANIMATION_STEP = 1 / 30
SMALLEST_DISPLAY = (200, 120)
ARM_TRAVEL = 420  # millimetres
KEYS = {
    pygame.K_p: Control.PLAY,
    pygame.K_s: Control.STEP,
    pygame.K_f: Control.SPEED,
    pygame.K_h: Control.HOST,
}


class Playback:
    """Paces the demo. It holds no clock: `now` is the caller's, in seconds."""

    def __init__(self, demo: Demo, rig: Rig, new_controller: Callable[[], Controller]) -> None:
        assert demo.upcoming
        self.is_open = True
        self.visit: Visit | None = None
        self._demo, self._main, self._new_controller = demo, rig, new_controller
        self._shown = demo.upcoming  # the one being shown
        self._scene = self._shown.scene
        self._playing, self._hosting, self._speed = True, False, 0
        self._due = self._active_at = self._visit_ends = 0.0
        self._reach_began: float | None = None
        self._held: tuple[Thing, Scene] | None = None  # and the scene while it is carried
        self._demo_window: DemoWindow | None = None
        self._display = pygame.Surface(SMALLEST_DISPLAY)

    @property
    def rig(self) -> Rig:
        return self.visit.rig if self.visit else self._main

    @property
    def scene(self) -> Scene:
        return self.visit.scene if self.visit else self._scene

    @property
    def _awaited(self) -> Press | None:
        """The press that the host would make next."""
        return self._demo.upcoming.press if self._demo.upcoming and not self.visit else None

    def run(self, window: Window, after_each: Callable[[], None]) -> None:
        while self.is_open:
            wait = self.advance(time.monotonic())
            after_each()
            self.paint(window.surface, time.monotonic())
            window.flip()
            waits = (seconds for seconds in (wait, self.rig.assistant.timeout) if seconds is not None)
            for event in window.events(min(waits, default=None)):
                self.handle(event, time.monotonic())
        self.end_visit()

    def run_unseen(self, woken: threading.Event, after_each: Callable[[], None]) -> None:
        """Plays with no window, for visitors with a browser."""
        self._active_at = time.monotonic()
        while self._demo.upcoming or time.monotonic() - self._active_at < LINGER_SECONDS:
            wait = self.advance(time.monotonic())
            after_each()
            woken.wait(1 if wait is None else wait)
            woken.clear()

    def visit_with(self, given: Given) -> None:
        """Takes what a visitor's phone gives."""
        self._active_at = time.monotonic()
        self._visit().give(given)
        self._visit_ends = self._active_at + VISIT_SECONDS
        self.rig.assistant.take_requests()

    def advance(self, now: float) -> float | None:
        """Does what is due, and returns the seconds until something else is; None if nothing will be."""
        if self.visit and self._visit_ends:  # a phone has no Play button
            if now < self._visit_ends:
                return self._visit_ends - now
            self._control(Control.PLAY, now)
        upcoming, speed = self._demo.upcoming, SPEEDS[self._speed]
        if not upcoming or not self._playing or (self._hosting and upcoming.press):
            return None
        if upcoming.press and speed <= 1 and self._main.assistant.timeout is not None:
            return ANIMATION_STEP  # the host lets it play out
        if now < self._due:
            return self._due - now
        if upcoming.hand and self._reach_began is None:
            self._reach_began, self._shown = now, upcoming
        if self._reach_began is not None and now - self._reach_began < REACH / speed:
            return ANIMATION_STEP
        self._step(now)
        return self._due - now

    def _step(self, now: float) -> None:
        step, self._reach_began = self._demo.upcoming, None
        if not step:
            return
        name = self._main.controller.screen.name
        self._demo.step()
        self._shown, self._scene, self._active_at = step, step.scene, now
        pause = LOOK_AT_HABIT if step.habit else LOOK_AT_PHONE if step.phone else LOOK_AT_TABLE
        if step.press:
            same_list = self._main.controller.screen.name == name and self._main.controller.screen.rows
            pause = STEP_THROUGH_LIST if same_list else LOOK_AT_SCREEN
        self._due = now + pause / SPEEDS[self._speed]

    def handle(self, event: Event, now: float) -> None:
        typing = isinstance(self.rig.controller.screen.figure, Entry) and not self._playing
        if event.type == pygame.QUIT:
            self.is_open = False
        elif event.type == pygame.KEYDOWN and event.key in KEYS and not typing:
            self._control(KEYS[event.key], now)
        elif event.type == pygame.TEXTINPUT and event.text.isalpha() and not typing:
            return
        elif not hasattr(event, "pos"):
            self._give(self.rig.assistant.input_for(event), now)
        elif self._demo_window:
            self._point(self._demo_window, event, now)

    def _control(self, control: Control, now: float) -> None:
        if control is Control.SPEED:
            self._speed, self._due = (self._speed + 1) % len(SPEEDS), now
            return
        self._held, self._reach_began = None, None
        self.end_visit()
        if control is Control.STEP:
            self._step(now)
        self._hosting ^= control is Control.HOST
        self._playing = not self._playing if control is Control.PLAY else control is Control.HOST

    def _point(self, demo_window: DemoWindow, event: Event, now: float) -> None:
        is_left = getattr(event, "button", None) == pygame.BUTTON_LEFT
        down = event.type == pygame.MOUSEBUTTONDOWN and is_left
        if self._held:
            thing, drop = self._held[0], event.type == pygame.MOUSEBUTTONUP and is_left
            moved = carried(self.scene, thing, _on_table(demo_window, event.pos), drop=drop)
            self._held = None if drop else (thing, moved)
            if drop:
                self._visit().rearrange(moved)
        elif demo_window.display.collidepoint(event.pos):
            inside = (event.pos[0] - demo_window.display.x, event.pos[1] - demo_window.display.y)
            self._give(self.rig.assistant.input_for(Event(event.type, {**event.dict, "pos": inside})), now)
        elif down and demo_window.table.collidepoint(event.pos):
            if picked := thing_at(self.scene, _on_table(demo_window, event.pos)):
                self._held, self._playing, self._reach_began = (picked, self.scene), False, None
        elif down and (button := demo_window.button_at(event.pos)):
            if isinstance(button, Control):
                self._control(button, now)
            else:
                self._give(button, now)

    def _give(self, given: Input | None, now: float) -> None:
        if given is None or self._held or self.rig.assistant.skip():
            return
        if given == self._awaited:
            self._step(now)
            return
        self._visit().give(given)
        for request in self.rig.assistant.take_requests():
            if request in (AppRequest.QUIT, AppRequest.SHUT_DOWN):
                self.is_open = False
            else:
                self.rig.controller.tell(_("The simulated table has been taught already."), Tone.QUIET)

    def _visit(self) -> Visit:
        self._playing, self._reach_began, self._visit_ends = False, None, 0
        if not self.visit:
            self.visit = Visit(self._main, self._scene, self._new_controller)
            self.visit.rig.assistant.paint(
                self._display
            )  # keys mean nothing on a screen that was never painted
        return self.visit

    def end_visit(self) -> None:
        if self.visit:
            self.visit.end()
            self.visit = None

    def paint(self, surface: pygame.Surface, now: float) -> None:
        self._demo_window = DemoWindow(surface, self.rig.controller.language)
        size = self._demo_window.display.union((self._demo_window.display.topleft, SMALLEST_DISPLAY)).size
        if self._display.get_size() != size:
            self._display = pygame.Surface(size)
        self.rig.assistant.paint(self._display)
        moving = self._held[1] if self._held else self._reaching(now)
        frame = render(moving, DEMO_LOOK, FRAME_SIZE) if moving else self.rig.camera.frame
        self._demo_window.paint(
            frame, self._display, self.status, self._main.controller.session.seating.address
        )

    def _reaching(self, now: float) -> Scene | None:
        hand = self._shown.hand
        if self._reach_began is None or not hand:
            return None
        left = max(0.0, 1 - (now - self._reach_began) * SPEEDS[self._speed] / REACH)
        center = (hand.center[0], hand.center[1] + ARM_TRAVEL * left**2)
        return replace(self._scene, hands=(*self._scene.hands, replace(hand, center=center)))

    @property
    def status(self) -> DemoStatus:
        step = self._shown
        status = DemoStatus(step.caption, "", self._playing, SPEEDS[self._speed], self._hosting, step.press)
        if self.visit or self._held:
            caption = _("Press Play, and the players put everything back and carry on.")
            return replace(status, caption=caption, remark=_("The table is yours"), lit=None)
        if not self._demo.upcoming:
            return replace(
                status, caption=_("The game is over. The score is what really lies on the table."), lit=None
            )
        if self._hosting and self._awaited:
            return replace(
                status,
                remark=_("Your turn: press {button}").format(button=_(self._awaited.name)),
                lit=self._awaited,
            )
        remark = _("As at a real table: {habit}").format(habit=_(step.habit.value)) if step.habit else ""
        return replace(status, remark=remark)


def _on_table(demo_window: DemoWindow, point: tuple[int, int]) -> Point:
    rect = demo_window.table
    pixel = np.clip(np.subtract(point, rect.topleft) / np.maximum(rect.size, 1), 0, 1) * FRAME_SIZE
    x, y = DEMO_LOOK.lens.to_table(pixel, FRAME_SIZE)
    return float(x), float(y)
