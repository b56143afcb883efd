"""Packs a profile into one ZIP file, and unpacks it again."""

import io
import itertools
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import TypeVar

from table_assistant.core.errors import InputError
from table_assistant.formats.atomic import write_atomically
from table_assistant.store.profile_folder import (
    LESSON_NAME,
    MANIFEST,
    PHOTO_NAME,
    PHOTOS,
    checked_files,
    learned_files,
    read_manifest,
)

Member = TypeVar("Member")

MAX_MEGABYTES = 200  # of the file, and of what it unpacks to
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_FILES = 1000
MAX_DEPTH, MAX_LOOKED_AT = 3, 10_000  # of the search for a profile in a folder
# The other methods of the format can unpack far more than they declare before the excess is noticed.
METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


def pack(folder: Path, file: Path) -> None:
    names = [MANIFEST, *checked_files(folder, read_manifest(folder)), *learned_files(folder)]
    if file.resolve() in {(folder / name).resolve() for name in names}:
        raise InputError(f"{file}: this is a file of the profile itself; export to another name")
    _check_size(folder, len(names), sum((folder / name).stat().st_size for name in names))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in dict.fromkeys(names):
            archive.writestr(zipfile.ZipInfo(name), (folder / name).read_bytes())
    try:
        write_atomically(file, packed.getvalue())
    except OSError as error:
        raise InputError(f"{file}: cannot write it: {error.strerror}") from error


@contextmanager
def unpacked(file: Path) -> Iterator[Path]:
    """Copies a profile out of an archive, or a folder that one was unpacked into, to a temporary folder."""
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, PHOTOS).mkdir()
        try:
            (_copy if file.is_dir() else _unpack)(file, Path(scratch))
        except OSError as error:
            raise InputError(f"{file}: cannot read it: {error.strerror or error}") from error
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
            raise InputError(f"{file}: not an exported profile, or a damaged one ({error})") from error
        yield Path(scratch)


def _unpack(file: Path, folder: Path) -> None:
    _check_size(file, 1, file.stat().st_size)
    if not file.is_file():
        raise InputError(f"{file}: not a file; give one that `table-assistant profile export` wrote")
    with zipfile.ZipFile(file) as archive:
        members = _profile_files(file, {member.filename: member for member in archive.infolist()})
        _check_size(file, len(members), sum(member.file_size for member in members.values()))
        for name, member in members.items():
            if member.compress_type not in METHODS:
                raise InputError(f"{file}: {name} is compressed by a method other than deflate")
            with archive.open(member) as packed, (folder / name).open("wb") as copy:
                shutil.copyfileobj(packed, copy)


def _copy(source: Path, folder: Path) -> None:
    within = (path for depth in range(1, MAX_DEPTH + 2) for path in source.glob("/".join("*" * depth)))
    files = (path for path in itertools.islice(within, MAX_LOOKED_AT) if path.is_file())
    members = _profile_files(source, {path.relative_to(source).as_posix(): path for path in files})
    _check_size(source, len(members), sum(path.stat().st_size for path in members.values()))
    for name, path in members.items():
        shutil.copyfile(path, folder / name)


def _profile_files(source: Path, members: Mapping[str, Member]) -> dict[str, Member]:
    """Picks out the profile's files, by their names within it, however deep it was packed."""
    paths = {PurePosixPath(name.replace("\\", "/")): member for name, member in members.items()}
    for path in paths:
        if ".." in path.parts or path.is_absolute():
            raise InputError(f"{source}: holds {str(path)[:80]!r}, which is no file of a profile")
    homes = sorted((path.parent for path in paths if path.name == MANIFEST), key=lambda home: len(home.parts))
    if not homes:
        raise InputError(f"{source}: not an exported profile: it holds no {MANIFEST}")
    if homes[1:] and len(homes[0].parts) == len(homes[1].parts):
        raise InputError(f"{source}: holds two profiles, in {homes[0]} and {homes[1]}; import one of them")
    named = {str(path.relative_to(homes[0])): paths[path] for path in paths if path.is_relative_to(homes[0])}
    return {
        name: member
        for name, member in named.items()
        if name == MANIFEST or LESSON_NAME.fullmatch(name) or PHOTO_NAME.fullmatch(name)
    }


def _check_size(place: Path, files: int, size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{place}: {size / 2**20:.0f} MB is over the limit of {MAX_MEGABYTES} MB a profile")
    if files > MAX_FILES:
        raise InputError(f"{place}: {files} files are over the limit of {MAX_FILES} a profile")
