"""Keeps the system's libraries from talking over our own messages."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

STDERR = 2


@contextmanager
def muted_stderr() -> Iterator[None]:
    """Silences standard error, where ALSA and Wayland complain as SDL looks for devices."""
    try:
        kept = os.dup(STDERR)
    except OSError:  # there is no standard error to mute
        yield
        return
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), STDERR)
        yield
    finally:
        os.dup2(kept, STDERR)
        os.close(kept)
