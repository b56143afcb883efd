"""Settings of the whole process that keep a game night quick to answer and small in memory."""

import ctypes
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import ModuleType
from typing import cast

# Painting lets go of the interpreter's lock many times, and waits this long for the reader after each.
# Any shorter, and handing the lock to and fro costs more than it saves.
THREAD_SWITCH_SECONDS = 0.001

# From malloc.h.
_M_TRIM_THRESHOLD = -1
_M_MMAP_THRESHOLD = -3
LARGE_BLOCK = 4 << 20  # a frame is larger, and the reader's working pictures are smaller
SPARE_BYTES = 16 << 20


def tune_process() -> None:
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    # Left alone, glibc keeps each thread's peak of freed pictures for good.
    _call_libc("mallopt", _M_MMAP_THRESHOLD, LARGE_BLOCK)
    _call_libc("mallopt", _M_TRIM_THRESHOLD, SPARE_BYTES)


@contextmanager
def quick_imports() -> Iterator[None]:
    """Spares imports the collector, which finds nothing among them, and spares pygame `pkg_resources`.

    That takes as long to import as all the rest of pygame, which finds its files without it.
    """
    is_hidden = sys.modules.setdefault("pkg_resources", cast(ModuleType, None)) is None
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
        if is_hidden:
            del sys.modules["pkg_resources"]


@contextmanager
def frozen_heap() -> Iterator[None]:
    """Keeps all that start-up made out of collections, each of which would stop every thread to walk it."""
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()


@contextmanager
def one_opencv_thread() -> Iterator[None]:
    """Limits OpenCV to one thread. The watcher's pictures are small, and others would spin for nothing."""
    import cv2  # only here, since `play` shows its first screen without it

    threads = cv2.getNumThreads()
    cv2.setNumThreads(1)
    try:
        yield
    finally:
        cv2.setNumThreads(threads)


def return_memory() -> None:
    """Gives freed memory back to the system. Teaching frees far more than a game needs again."""
    _call_libc("malloc_trim", 0)


def _call_libc(name: str, *arguments: int) -> None:
    if sys.platform == "linux":
        with suppress(AttributeError):  # another C library
            getattr(ctypes.CDLL(None), name)(*arguments)
