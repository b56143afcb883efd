"""Loads photos from disk, upright as their EXIF says."""

import importlib
import math
import stat
import struct
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path

import cv2
import numpy as np
import PIL.Image

from table_assistant.core.errors import InputError
from table_assistant.vision.lesson import Image, Photo

FORMATS = ("JPEG", "PNG", "BMP", "TIFF", "WEBP", "HEIF")
HEIC_SUFFIXES = (".heic", ".heif")
SUFFIXES = frozenset({".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".webp", *HEIC_SUFFIXES})
MAX_MEGAPIXELS = 65
LESSON_MEGAPIXELS = 5  # more than the camera gives, and so more than teaching can use
READING_MEGAPIXELS = 16  # half of a larger one still has more than the reader uses
MAX_PHOTO_MEGABYTES = 200
MIN_SIDE = 16
MAX_SIDE = 32_000  # OpenCV warps no picture of 32,767 pixels a side
_TOO_LARGE = f"the limit is {MAX_MEGAPIXELS} megapixels and {MAX_SIDE} pixels a side; scale it down"
_ORIENTATION = 0x0112  # EXIF's tag, and what its values call for
_TRANSPOSED = (5, 6, 7, 8)
_FLIPS: dict[object, int] = {2: 1, 3: -1, 4: 0, 6: 1, 7: -1, 8: 0}
_STRIP_ROWS = 64
_COMPACT_FORMATS = {"JPEG": ".jpg", "MPO": ".jpg", "PNG": ".png", "WEBP": ".webp"}


@dataclass(frozen=True, eq=False)
class _FilePhoto(Photo):
    """A photo that keeps its file's bytes, so that saving it again loses nothing."""

    content: bytes = field(repr=False)
    suffix: str


class _PhotoOnDisk(Photo):
    """A photo that is decoded when it is looked at."""

    def __init__(self, path: Path, suffix: str, decode: Callable[[Path], Image]) -> None:
        object.__setattr__(self, "name", str(path))
        self.path, self.suffix, self._decode = path, suffix, decode

    @property
    def image(self) -> Image:
        return self._decode(self.path)


_decode_later: ContextVar[Callable[[Path], Image] | None] = ContextVar("decode_later", default=None)


@contextmanager
def photos_left_on_disk() -> Iterator[None]:
    """Of the photos that this thread loads meanwhile, only the one last looked at is ever in memory.

    Their files must stay as they are for as long as they are used.
    """
    token = _decode_later.set(lru_cache(maxsize=1)(lambda path: _decoded(path, MAX_MEGAPIXELS)[0]))
    try:
        yield
    finally:
        _decode_later.reset(token)


def load_photo(path: Path | str) -> Photo:
    return _load(Path(path), MAX_MEGAPIXELS)[0]


def load_lesson_photo(path: Path) -> tuple[Photo, int]:
    """Loads a photo, halved until it is of a camera's size. Also returns how many times smaller it is."""
    return _load(path, LESSON_MEGAPIXELS)


def load_frame(path: Path) -> tuple[Image, int]:
    """Loads a photo to read, halved if it is huge. Also returns how many times smaller it is."""
    return _decoded(path, READING_MEGAPIXELS)


def stated_pixels(path: Path) -> int:
    """Counts a photo's pixels from its header, without decoding it."""
    with _as_input_error(path), _open(path) as picture:
        return math.prod(picture.size)


def _load(path: Path, megapixels: int) -> tuple[Photo, int]:
    with _as_input_error(path), _open(path) as picture:
        suffix = _COMPACT_FORMATS.get(picture.format or "") if _reduction(picture, megapixels) == 1 else None
    if suffix and (decode := _decode_later.get()):
        return _PhotoOnDisk(path, suffix, decode), 1
    image, reduction = _decoded(path, megapixels)
    if suffix:
        with _as_input_error(path):
            return _FilePhoto(str(path), image, path.read_bytes(), suffix), reduction
    return Photo(str(path), image), reduction


def _decoded(path: Path, megapixels: int) -> tuple[Image, int]:
    with _as_input_error(path), _open(path) as picture:
        _check_size(path, *picture.size)
        reduction = _reduction(picture, megapixels)
        reduced = _reduced(picture, reduction)
        image, orientation = _pixels(reduced), reduced.getexif().get(_ORIENTATION)
    del picture, reduced  # before turning makes another copy
    return _upright(image, orientation), reduction


def _reduction(picture: PIL.Image.Image, megapixels: int) -> int:
    reduction = 1
    while math.prod(picture.size) > megapixels * 1e6 * reduction**2:
        reduction *= 2
    return reduction


def _open(path: Path) -> PIL.Image.Image:
    return PIL.Image.open(path, formats=_available_formats())


@cache
def _available_formats() -> list[str]:
    """Lists the FORMATS that Pillow can open here. HEIF needs pi-heif, which a 32-bit Pi lacks."""
    with suppress(ImportError):
        importlib.import_module("pi_heif").register_heif_opener()
    return [name for name in FORMATS if name in PIL.Image.registered_extensions().values()]


@contextmanager
def _as_input_error(path: Path) -> Iterator[None]:
    try:
        _check_file(path)
        with warnings.catch_warnings():
            # Pillow warns of odd EXIF, and of sizes that our own limit refuses.
            warnings.simplefilter("ignore")
            yield
    except FileNotFoundError as error:
        raise InputError(f"{path}: there is no such photo; check its name and folder") from error
    except PIL.UnidentifiedImageError as error:
        if path.suffix.lower() in HEIC_SUFFIXES and "HEIF" not in _available_formats():
            raise InputError(
                f"{path}: a HEIC photo needs pi-heif, which is not installed here; export it as a JPEG"
            ) from error
        if path.suffix.lower() in HEIC_SUFFIXES:
            cause = "this HEIC photo is damaged, or of a kind that cannot be decoded"
            raise InputError(f"{path}: {cause}; export it as a JPEG") from error
        raise InputError(f"{path}: not a JPEG, PNG, BMP, TIFF, WebP or HEIC photo; save it as one") from error
    except PIL.Image.DecompressionBombError as error:
        raise InputError(f"{path}: too many pixels: {_TOO_LARGE}") from error
    except MemoryError as error:
        raise InputError(f"{path}: there is not enough memory for this photo; scale it down") from error
    except (OSError, ValueError, SyntaxError, EOFError, TypeError, RuntimeError, struct.error) as error:
        # The decoders raise all of these on a damaged file.
        if isinstance(error, OSError) and error.strerror:
            raise InputError(f"{path}: cannot be read: {error.strerror}") from error
        cause = str(error).strip()
        raise InputError(f"{path}: the photo is damaged ({cause}); copy or take it again") from error


def photo_bytes(photo: Photo) -> tuple[bytes, str]:
    """Returns the content and suffix of a file with exactly these pixels: the original, or a PNG."""
    if isinstance(photo, _FilePhoto):
        return photo.content, photo.suffix
    if isinstance(photo, _PhotoOnDisk):
        return photo.path.read_bytes(), photo.suffix
    return png_bytes(photo.image), ".png"


def png_bytes(image: Image) -> bytes:
    return cv2.imencode(".png", image)[1].tobytes()


def _check_file(path: Path) -> None:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise InputError(f"{path}: not a file; name a photo")
    if status.st_size == 0:
        raise InputError(f"{path}: the file is empty; copy or take the photo again")
    if status.st_size > MAX_PHOTO_MEGABYTES << 20:
        raise InputError(f"{path}: larger than the limit of {MAX_PHOTO_MEGABYTES} MB for a photo")


def _check_size(path: Path, width: int, height: int) -> None:
    if width * height > MAX_MEGAPIXELS * 1e6 or max(width, height) > MAX_SIDE:
        raise InputError(f"{path}: {width}x{height} pixels: {_TOO_LARGE}")
    if min(width, height) < MIN_SIDE:
        raise InputError(f"{path}: {width}x{height} pixels: a photo needs at least {MIN_SIDE} a side")


def _reduced(picture: PIL.Image.Image, reduction: int) -> PIL.Image.Image:
    """Scales a picture down by `reduction` and converts it to RGB, keeping its EXIF."""
    width, height = picture.size
    if reduction > 1:
        picture.draft(None, (width // reduction, height // reduction))  # a JPEG is then never whole in memory
        reduction //= round(width / picture.width)
    if picture.format == "TIFF":
        # Pillow turns it as it loads, and an old Pillow then leaves the tag in place.
        picture = picture.copy()
        picture.info = {}
    if picture.mode.startswith("I"):
        # Pillow would clip 16-bit grey to white.
        grey = PIL.Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
        grey.info, picture = picture.info, grey
    if picture.mode != "RGB":
        picture = picture.convert("RGB")
    return picture.reduce(reduction) if reduction > 1 else picture


def _pixels(picture: PIL.Image.Image) -> Image:
    """Converts a strip at a time: all at once, Pillow makes two more copies."""
    width, height = picture.size
    image = np.empty((height, width, 3), np.uint8)
    for top in range(0, height, _STRIP_ROWS):
        strip = picture.crop((0, top, width, min(top + _STRIP_ROWS, height)))
        image[top : top + _STRIP_ROWS] = cv2.cvtColor(np.asarray(strip), cv2.COLOR_RGB2BGR)
    return image


def _upright(image: Image, orientation: object) -> Image:
    if orientation in _TRANSPOSED:
        image = np.asarray(cv2.transpose(image), np.uint8)
    if orientation in _FLIPS:
        cv2.flip(image, _FLIPS[orientation], image)
    return image
