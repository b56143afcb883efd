"""A profile as one file: a ZIP archive of its folder."""

import io
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from table_assistant.core.errors import InputError
from table_assistant.formats.atomic import write_atomically
from table_assistant.store.profile_folder import (
    LESSON_NAME,
    MANIFEST,
    PHOTO_NAME,
    checked_files,
    read_manifest,
)

MAX_MEGABYTES = 200  # of the file, and of what it unpacks to
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_FILES = 1000
# The other methods of the format can unpack far more than they declare before the excess is noticed.
METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


def pack(folder: Path, file: Path) -> None:
    names = [MANIFEST, *checked_files(folder, read_manifest(folder))]
    if file.resolve() in {(folder / name).resolve() for name in names}:
        raise InputError(f"{file}: this is a file of the profile itself; export to another name")
    _check_size(folder, len(names), sum((folder / name).stat().st_size for name in names))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in names:
            archive.writestr(zipfile.ZipInfo(name), (folder / name).read_bytes())
    try:
        write_atomically(file, packed.getvalue())
    except OSError as error:
        raise InputError(f"{file}: cannot write it: {error.strerror}") from error


@contextmanager
def unpacked(file: Path) -> Iterator[Path]:
    """A temporary folder that holds the archive's profile."""
    with tempfile.TemporaryDirectory() as scratch:
        try:
            _unpack(file, Path(scratch))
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
        members = [member for member in archive.infolist() if not member.filename.endswith("/")]
        _check_size(file, len(members), sum(member.file_size for member in members))
        if MANIFEST not in archive.namelist():
            raise InputError(f"{file}: not an exported profile: it holds no {MANIFEST}")
        for member in members:
            name = member.filename
            if not (name == MANIFEST or LESSON_NAME.fullmatch(name) or PHOTO_NAME.fullmatch(name)):
                raise InputError(f"{file}: holds {name[:80]!r}, which is no file of a profile")
            if member.compress_type not in METHODS:
                raise InputError(f"{file}: {name} is compressed by a method other than deflate")
            archive.extract(member, folder)


def _check_size(place: Path, files: int, size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{place}: {size / 2**20:.0f} MB is over the limit of {MAX_MEGABYTES} MB a profile")
    if files > MAX_FILES:
        raise InputError(f"{place}: {files} files are over the limit of {MAX_FILES} a profile")
