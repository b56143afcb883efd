"""Writes that a power cut cannot leave half done: write aside, sync, rename, sync the folder."""

import contextlib
import hashlib
import itertools
import os
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from table_assistant.core.errors import InputError


def write_atomically(path: Path, content: bytes) -> None:
    """Replaces `path` in one step, making its folder if need be. On OSError the old file is left."""
    path.parent.mkdir(parents=True, exist_ok=True)
    prefix = f".draft-{hashlib.sha256(os.fsencode(path.name)).hexdigest()[:16]}"
    draft = path.with_name(prefix + uuid.uuid4().hex[:16])
    try:
        if not _write_unnamed(draft, content):
            with draft.open("xb") as file:
                _write_and_sync(file, content)
        draft.replace(path)
    finally:
        with contextlib.suppress(OSError):
            for left in path.parent.glob(f"{prefix}*"):  # by this write, or by one that was killed
                left.unlink()
    sync_folder(path.parent)


def _write_unnamed(draft: Path, content: bytes) -> bool:
    """Writes a file that gets its name only once it is whole, so that a kill leaves nothing.

    Only Linux can; elsewhere this returns False.
    """
    try:
        descriptor = os.open(draft.parent, os.O_WRONLY | getattr(os, "O_TMPFILE"), 0o666)  # noqa: B009
    except (AttributeError, OSError):
        return False
    with open(descriptor, "wb") as file:
        _write_and_sync(file, content)
        with contextlib.suppress(OSError):
            # Only with a folder's descriptor does Python follow the link; an absolute path ignores which.
            os.link(f"/proc/self/fd/{descriptor}", draft, src_dir_fd=descriptor)
    return draft.exists()


def _write_and_sync(file: BinaryIO, content: bytes) -> None:
    file.write(content)
    file.flush()
    os.fsync(file.fileno())


def unused_path(wanted: Path) -> Path:
    """Returns `wanted`, or the first of name-2, name-3, ... that does not exist."""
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
    """Makes a rename inside `folder` survive a power cut."""
    # Windows and some network file systems cannot sync a folder.
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
