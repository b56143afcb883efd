"""Photos on disk, turned upright as their EXIF says."""

import io
import stat
import struct
import warnings
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np
import PIL.Image
import PIL.ImageOps

from table_assistant.core.errors import InputError
from table_assistant.vision.lesson import Image, Photo

FORMATS = ("JPEG", "PNG", "BMP", "TIFF", "WEBP")
SUFFIXES = frozenset({".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".webp"})
MAX_MEGAPIXELS = 65
MAX_PHOTO_MEGABYTES = 200
MIN_SIDE = 16
MAX_SIDE = 32_000  # OpenCV warps no picture of 32,767 pixels a side
_TOO_LARGE = f"the limit is {MAX_MEGAPIXELS} megapixels and {MAX_SIDE} pixels a side; scale it down"
_COMPACT_FORMATS = {"JPEG": ".jpg", "MPO": ".jpg", "PNG": ".png", "WEBP": ".webp"}


@dataclass(frozen=True, eq=False)
class _FilePhoto(Photo):
    content: bytes = field(repr=False)
    suffix: str


def load_photo(path: Path | str) -> Photo:
    path = Path(path)
    try:
        _check_file(path)
        content = path.read_bytes()
        with warnings.catch_warnings():
            # Pillow warns of odd EXIF, and of sizes that our own limit refuses.
            warnings.simplefilter("ignore")
            formats = [name for name in FORMATS if name in PIL.Image.registered_extensions().values()]
            with PIL.Image.open(io.BytesIO(content), formats=formats) as picture:
                _check_size(path, *picture.size)
                if suffix := _COMPACT_FORMATS.get(picture.format or ""):
                    return _FilePhoto(str(path), _pixels(picture), content, suffix)
                return Photo(str(path), _pixels(picture))
    except FileNotFoundError as error:
        raise InputError(f"{path}: there is no such photo; check its name and folder") from error
    except PIL.UnidentifiedImageError as error:
        raise InputError(f"{path}: not a JPEG, PNG, BMP, TIFF or WebP photo; save it as one") from error
    except PIL.Image.DecompressionBombError as error:
        raise InputError(f"{path}: too many pixels: {_TOO_LARGE}") from error
    except (OSError, ValueError, SyntaxError, EOFError, TypeError, struct.error) as error:
        # Pillow's decoders raise all of these on a damaged file.
        if isinstance(error, OSError) and error.strerror:
            raise InputError(f"{path}: cannot be read: {error.strerror}") from error
        raise InputError(f"{path}: the photo is damaged ({error}); copy or take it again") from error


def photo_bytes(photo: Photo) -> tuple[bytes, str]:
    """A file's content and suffix that load as the very same pixels: the original, or else a PNG."""
    if isinstance(photo, _FilePhoto):
        return photo.content, photo.suffix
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


def _pixels(picture: PIL.Image.Image) -> Image:
    upright = PIL.ImageOps.exif_transpose(picture) or picture
    if upright.mode.startswith("I"):
        # Pillow would clip 16-bit grey to white.
        upright = PIL.Image.fromarray((np.asarray(upright) >> 8).astype(np.uint8))
    if upright.mode != "RGB":
        upright = upright.convert("RGB")
    return np.asarray(cv2.cvtColor(np.asarray(upright), cv2.COLOR_RGB2BGR), dtype=np.uint8)
