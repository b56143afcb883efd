"""The folders in which games, the profile and results are kept, and locks on them."""

import argparse
import errno
import os
from pathlib import Path

import platformdirs
from filelock import BaseFileLock, FileLock

from table_assistant.core.errors import InputError

APPLICATION = "table-assistant"

LOCK_NAME = ".lock"
LONGEST_WAIT_SECONDS = 300  # a Pi may hold a profile for a minute while it teaches


def add_data_dir_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data-dir",
        type=Path,
        metavar="DIR",
        help="keep games and the profile here, not in your data folder",
    )


def data_folder(chosen: Path | None = None) -> Path:
    """Returns the folder that --data-dir names, or else the user's own. It need not exist yet."""
    if chosen is None:
        return Path(platformdirs.user_data_dir(APPLICATION, appauthor=False))
    try:
        if chosen.exists() and not chosen.is_dir():
            raise InputError(f"{chosen}: --data-dir must name a folder, and this is a file")
    except OSError as error:
        raise InputError(f"{chosen}: cannot be the data folder: {error.strerror}") from error
    return chosen


def profile_folder(data_dir: Path | None = None) -> Path:
    """Returns where the profile is when --profile does not say."""
    return data_folder(data_dir) / "profile"


def results_folder(data_dir: Path | None = None) -> Path:
    return data_folder(data_dir) / "results"


def lock_folder(folder: Path, name: str = LOCK_NAME, *, wait: bool) -> BaseFileLock:
    """Locks a folder against other programs, until it is released or this process ends.

    Raises TimeoutError if another has the lock, and any other OSError if the folder cannot be written.
    """
    if not os.access(folder, os.W_OK):  # filelock may take that for a lock that is held
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))
    lock = FileLock(folder / name)
    lock.acquire(timeout=LONGEST_WAIT_SECONDS if wait else 0)
    return lock
