"""Writes that a power cut cannot leave half done: write aside, sync, rename, sync the folder."""

import contextlib
import itertools
import os
import uuid
from collections.abc import Iterator
from pathlib import Path

from table_assistant.core.errors import InputError


def write_atomically(path: Path, content: bytes) -> None:
    """Replaces `path`, whose folder is made if need be. Raises OSError, and then leaves the old file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".draft-{uuid.uuid4().hex}")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
    sync_folder(path.parent)


def unused_path(wanted: Path) -> Path:
    """`wanted`, or the first of name-2, name-3, ... that does not exist."""
    numbered = (wanted.with_name(f"{wanted.stem}-{n}{wanted.suffix}") for n in itertools.count(2))
    return next(path for path in itertools.chain([wanted], numbered) if not os.path.lexists(path))


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    """Reports a disk's refusal as bad input, for a path that the user gave."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror or error}") from error


def sync_folder(folder: Path) -> None:
    # Windows and some network file systems cannot sync a folder.
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
