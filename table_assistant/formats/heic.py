"""HEIC, in which phones save photos. Its decoder is optional, so such a photo is turned into a JPEG."""

import importlib
import io
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from table_assistant.core.errors import InputError

SUFFIXES = (".heic", ".heif")
QUALITY = 95
CONVERT_SECONDS = 120
_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"mif1", b"msf1")
_LIBRARIES = ("pi_heif", "pillow_heif")
_PROGRAM = "heif-convert"


def is_heic(start: bytes) -> bool:
    return start[4:8] == b"ftyp" and start[8:12] in _BRANDS


def stated_size(path: Path) -> tuple[int, int] | None:
    """Without decoding it; None where no library is there to ask."""
    library = _library()
    return tuple(library.open_heif(path).size) if library else None


def as_jpeg(path: Path, check_size: Callable[[int, int], None]) -> bytes:
    """Upright. Raises ValueError or OSError for a damaged photo."""
    if library := _library():
        photo, content = library.open_heif(path), io.BytesIO()
        check_size(*photo.size)
        photo.to_pillow().convert("RGB").save(content, "JPEG", quality=QUALITY)
        return content.getvalue()
    if program := shutil.which(_PROGRAM):
        return _converted(program, path)
    raise InputError(
        f"{path}: a HEIC photo needs a decoder. Run `pip install pi-heif`, or on a Raspberry Pi "
        "`sudo apt install libheif-examples`; or export the photo as a JPEG"
    )


def _library() -> Any:
    for name in _LIBRARIES:
        with suppress(ImportError):
            return importlib.import_module(name)
    return None


def _converted(program: str, path: Path) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        command = [program, "-q", str(QUALITY), str(path.resolve()), str(Path(scratch, "photo.jpg"))]
        with suppress(subprocess.TimeoutExpired):
            subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=CONVERT_SECONDS)
        # A file of several pictures gives numbered ones, and a portrait a depth map as well.
        for made in (Path(scratch, "photo.jpg"), Path(scratch, "photo-1.jpg")):
            if made.exists():
                return made.read_bytes()
    raise ValueError(f"{_PROGRAM} could not decode it")
