"""A display that goes away is a failed device: one message, and exit status 3."""

import ctypes
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import pygame

from table_assistant.core.errors import DeviceError

GONE = "display: it has gone ({cause}). Start again to resume: every step was saved"
_STDERR = 2


@contextmanager
def as_device_error() -> Iterator[None]:
    try:
        yield
    except pygame.error as error:
        raise DeviceError(GONE.format(cause=error)) from error


def _on_x_server_lost(_display: object) -> int:
    with suppress(OSError):
        os.write(_STDERR, f"table-assistant: {GONE.format(cause='the X server closed')}\n".encode())
    os._exit(DeviceError.exit_status)


_X_HANDLER = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)(_on_x_server_lost)


def report_x_server_loss() -> None:
    """Xlib ends the process itself, with status 1, unless its handler does so first."""
    with suppress(OSError, AttributeError):
        ctypes.CDLL("libX11.so.6").XSetIOErrorHandler(_X_HANDLER)
