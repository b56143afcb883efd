"""Writes that a power cut cannot leave half done: write aside, sync, rename, sync the folder."""

import contextlib
import itertools
import os
import shutil
import uuid
from collections.abc import Iterator
from pathlib import Path

from table_assistant.errors import InputError


def write_atomically(path: Path, content: bytes) -> None:
    """Replaces `path`, whose folder is made if need be. Raises OSError, and then leaves the old file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = _draft_beside(path)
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


@contextlib.contextmanager
def replacing_folder(folder: Path) -> Iterator[Path]:
    """Yields an empty folder, which takes the place of `folder` only if the block ends well."""
    folder = folder.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    recover_folder(folder)
    draft, previous = _draft_beside(folder), _previous(folder)
    draft.mkdir()
    try:
        yield draft
        shutil.rmtree(previous, ignore_errors=True)
        if folder.exists():
            folder.rename(previous)
        draft.rename(folder)
        sync_folder(folder.parent)
        shutil.rmtree(previous, ignore_errors=True)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        recover_folder(folder)


def recover_folder(folder: Path) -> None:
    """Puts the old folder back if the power failed between the two renames of `replacing_folder`."""
    folder = folder.resolve()
    with contextlib.suppress(OSError):
        if not folder.exists():
            _previous(folder).rename(folder)


def set_aside(path: Path) -> Path:
    """Renames a damaged file or folder to a name not yet taken, and returns that."""
    aside = unused_path(path.with_name(f"{path.stem}-damaged{path.suffix}"))
    path.rename(aside)
    sync_folder(path.parent)
    return aside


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


def _draft_beside(path: Path) -> Path:
    return path.with_name(f".draft-{uuid.uuid4().hex}")


def _previous(folder: Path) -> Path:
    return folder.with_name(f".{folder.name}.previous")
