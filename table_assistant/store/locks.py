"""Locks on a folder, which end with the process on every system."""

import errno
import os
from pathlib import Path

from filelock import BaseFileLock, FileLock

LOCK_NAME = ".lock"
LONGEST_WAIT_SECONDS = 300  # a Pi may hold a profile for a minute while it teaches


def lock_folder(folder: Path, name: str = LOCK_NAME, *, wait: bool) -> BaseFileLock:
    """Raises TimeoutError if another has it, and any other OSError if the folder cannot be written."""
    if not os.access(folder, os.W_OK):  # filelock may take that for a lock that is held
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))
    lock = FileLock(folder / name)
    lock.acquire(timeout=LONGEST_WAIT_SECONDS if wait else 0)
    return lock
