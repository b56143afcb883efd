"""The check of the touch screen, which somebody touches."""

import importlib
import time
from collections.abc import Callable
from contextlib import closing

import pygame

from table_assistant.app.doctor.finding import Finding, Status
from table_assistant.core.errors import DeviceError
from table_assistant.display import theme
from table_assistant.display.quiet import muted_stderr
from table_assistant.display.window import Window, has_display
from table_assistant.formats.settings import Settings

TARGET = (0.2, 0.25)  # shares of the picture; no turn or mirror of it leaves this place where it is
REACH = 0.2
NO_DEVICE_MEND = "If the screen has touch, check its USB lead, and that this user is in the group input."


def check_touch(settings: Settings, seconds: float, ask: Callable[[str], None]) -> Finding:
    """Shows a disc and waits `seconds` for a finger; 0 only looks for a touch screen."""
    if not has_display():
        return Finding("touch", Status.SKIPPED, "there is no display")
    try:
        with muted_stderr():
            window = Window(fullscreen=settings.fullscreen, rotation=settings.rotation)
        with closing(window):
            if not touch_screens():
                return Finding(
                    "touch", Status.SKIPPED, "no touch screen; a mouse does the same", NO_DEVICE_MEND
                )
            if seconds:
                ask(f"Touch the yellow disc on the screen within {seconds:g} seconds (Ctrl-C skips this)")
                return _judge(_next_touch(window, seconds))
    except DeviceError as error:
        return Finding("touch", Status.FAILED, str(error))
    except KeyboardInterrupt:
        pass
    return Finding("touch", Status.SKIPPED, "there is a touch screen; no touch was tried")


def touch_screens() -> int:
    touch = importlib.import_module("pygame._sdl2.touch")
    return sum(touch.get_device(index) != -1 for index in range(touch.get_num_devices()))


def _next_touch(window: Window, seconds: float) -> tuple[float, float] | None:
    deadline = time.monotonic() + seconds
    while (left := deadline - time.monotonic()) > 0:
        width, height = window.surface.get_size()
        window.surface.fill(theme.NIGHT)
        pygame.draw.circle(window.surface, "gold", (TARGET[0] * width, TARGET[1] * height), height / 10)
        window.flip()
        for event in window.events(left):
            if event.type == pygame.MOUSEBUTTONDOWN and getattr(event, "touch", False):
                return event.pos[0] / width, event.pos[1] / height
    return None


def _judge(place: tuple[float, float] | None) -> Finding:
    if place is None:
        mend = "Check the screen's USB or ribbon lead. Until touch works, teach with a USB mouse."
        return Finding("touch", Status.FAILED, "no touch was felt", mend)
    if max(abs(felt - wanted) for felt, wanted in zip(place, TARGET, strict=True)) <= REACH:
        return Finding("touch", Status.OK, "the touch landed on the disc")
    mend = (
        "Turn the picture only by rotation in the settings, which turns touches too, and not by the system."
    )
    detail = f"the touch landed {place[0]:.0%} across and {place[1]:.0%} down, away from the disc"
    return Finding("touch", Status.FAILED, detail, mend)
