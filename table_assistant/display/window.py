"""The window or whole screen, turned if need be, and its events."""

import ctypes
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import pygame
from pygame.event import Event

from table_assistant.core.errors import DeviceError, InputError
from table_assistant.display import theme
from table_assistant.display.canvas import Canvas
from table_assistant.display.icons import draw_emblem
from table_assistant.display.inputs import HoldDetector, PointerMapper
from table_assistant.display.quiet import STDERR, muted_stderr

_GONE = "display: it has gone ({cause}). Start again to resume: every step was saved"

ROTATIONS = (0, 90, 180, 270)  # of the picture, clockwise
POLL_SECONDS = 1 / 60  # pygame's own wait looks a thousand times a second
_UNSEEN_DRIVERS = ("dummy", "offscreen", "evdev")
_ICON_SIZE = 64
_ADVICE = (
    "Start it inside the desktop session, or on Pi OS Lite from the console with apt's python3-pygame "
    "and SDL_VIDEODRIVER=kmsdrm. `table-assistant doctor` checks the display."
)


@contextmanager
def as_device_error() -> Iterator[None]:
    """Reports a display that goes away as a failed device: one message, and exit status 3."""
    try:
        yield
    except pygame.error as error:
        raise DeviceError(_GONE.format(cause=error)) from error


def _on_x_server_lost(_display: object) -> int:
    with suppress(OSError):
        os.write(STDERR, f"table-assistant: {_GONE.format(cause='the X server closed')}\n".encode())
    os._exit(DeviceError.exit_status)


_X_HANDLER = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)(_on_x_server_lost)


def _report_x_server_loss() -> None:
    """Makes a lost X server end the process with our message and status, not with Xlib's status 1."""
    with suppress(OSError, AttributeError):
        ctypes.CDLL("libX11.so.6").XSetIOErrorHandler(_X_HANDLER)


def has_display() -> bool:
    """Whether anybody would see a window."""
    was_open = pygame.display.get_init()
    try:
        with muted_stderr():
            pygame.display.init()
    except pygame.error:
        return False
    seen = pygame.display.get_driver().lower() not in _UNSEEN_DRIVERS
    # A real one stays open: a bare X server resets when its last client leaves, and refuses the next.
    if not seen and not was_open:
        pygame.display.quit()
    return seen


def _icon() -> pygame.Surface:
    icon = pygame.Surface((_ICON_SIZE, _ICON_SIZE), pygame.SRCALPHA, 32)
    canvas = Canvas(icon, 1)
    draw_emblem(canvas, "bottomline", canvas.box.center, _ICON_SIZE / 2)
    return icon


class Window:
    """The window: paint on `surface`, then `flip`. `size` is the upright one; fullscreen ignores it."""

    def __init__(
        self, size: tuple[int, int] | None = None, *, fullscreen: bool = False, rotation: int = 0
    ) -> None:
        if rotation not in ROTATIONS:
            raise InputError(f"rotation: {rotation} is not one of 0, 90, 180 and 270")
        self._rotation = rotation
        self._upright: pygame.Surface | None = None
        self._woken = threading.Event()
        self._holds = HoldDetector(self._is_down)
        try:
            self._open(self._turn_size(size or theme.DESIGN_SIZE), fullscreen)
        except pygame.error as error:
            pygame.display.quit()
            raise DeviceError(f"display: no usable display ({error}). {_ADVICE}") from error
        is_console = pygame.display.get_driver().lower() == "kmsdrm"
        self._pointers = PointerMapper(rotation, owns_pointer=is_console and rotation != 0)
        if self._pointers.owns_pointer:
            pygame.event.set_grab(True)  # with SDL's pointer hidden, movements then go on past its edges

    def _open(self, size: tuple[int, int], fullscreen: bool) -> None:
        with muted_stderr():
            pygame.display.init()
        driver = pygame.display.get_driver().lower()
        if driver in _UNSEEN_DRIVERS and os.environ.get("SDL_VIDEODRIVER", "").lower() != "dummy":
            raise pygame.error(f"SDL found only its {driver} driver, which nobody can see")
        if driver == "x11":  # with no GPU, SDL would draw through Mesa's software renderer, for 90 MB more
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
            _report_x_server_loss()
        if driver == "kmsdrm":  # without vsync it flips asynchronously, which garbles some Pi screens
            os.environ.setdefault("SDL_RENDER_VSYNC", "1")
        pygame.display.set_caption("Table Assistant")
        pygame.display.set_icon(_icon())
        if fullscreen or driver == "kmsdrm":  # a console has no windows
            pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
            pygame.mouse.set_visible(False)
        else:
            pygame.display.set_mode(size, pygame.RESIZABLE)
        pygame.display.set_allow_screensaver(False)
        pygame.key.start_text_input()

    @property
    def surface(self) -> pygame.Surface:
        """The upright picture. Ask anew for each paint: resizing the window replaces it."""
        shown = pygame.display.get_surface()
        if not self._rotation:
            return shown
        size = self._turn_size(shown.get_size())
        if self._upright is None or self._upright.get_size() != size:
            self._upright = pygame.Surface(size, 0, shown)
        return self._upright

    @as_device_error()
    def flip(self) -> None:
        if self._rotation:
            turned = pygame.transform.rotate(self._pointers.with_pointer(self.surface), -self._rotation)
            pygame.display.get_surface().blit(turned, (0, 0))
        pygame.display.flip()

    @as_device_error()
    def events(self, timeout: float | None = None) -> list[Event]:
        """Waits for events, for `wake` or for `timeout` seconds. Paint again after a VIDEORESIZE."""
        deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
        while True:
            events = self._holds.filter(self._take(pygame.event.get()), time.monotonic())
            left = deadline - time.monotonic()
            if events or left <= 0:
                return events
            if self._woken.wait(min(left, POLL_SECONDS)):
                self._woken.clear()
                deadline = 0

    def wake(self) -> None:
        """Ends the wait in `events`, or the next one. Any thread may call it."""
        self._woken.set()

    def close(self) -> None:
        pygame.display.quit()

    def _take(self, given: list[Event]) -> list[Event]:
        pointers, now, events = self._pointers, time.monotonic(), []
        pointer = pointers.pointer
        for event in given:
            is_mouse = event.type == pygame.MOUSEMOTION and not getattr(event, "touch", True)
            if is_mouse and any(event.rel) and not pointers.owns_pointer:
                pygame.mouse.set_visible(True)  # a real mouse needs its pointer, even in fullscreen
            if taken := pointers.take(event, pygame.display.get_surface().get_size(), now):
                events.append(taken)
        if pointers.pointer != pointer or any(event.type == pygame.VIDEOEXPOSE for event in events):
            self.flip()
        return events

    def _is_down(self, event: Event) -> bool:
        if event.type == pygame.KEYDOWN:
            return bool(pygame.key.get_pressed()[event.key])
        if getattr(event, "touch", False):  # which the mouse's state knows nothing of
            return self._pointers.is_touched
        return event.button == pygame.BUTTON_LEFT and bool(pygame.mouse.get_pressed()[0])

    def _turn_size(self, size: tuple[int, int]) -> tuple[int, int]:
        return (size[1], size[0]) if self._rotation in (90, 270) else size
