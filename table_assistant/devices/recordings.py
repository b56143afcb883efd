"""Plays a video, a folder of photos or one photo in the camera's place: in real time, or at full speed."""

import itertools
import logging
import math
import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import cast

import cv2

from table_assistant.core.errors import DeviceError, InputError
from table_assistant.devices.capture import open_capture
from table_assistant.formats.photos import SUFFIXES, load_photo
from table_assistant.vision.lesson import Image

PHOTO_SECONDS = 3.0  # time for the table to count as still, and for people to see what was read
LONGEST_STEP_SECONDS = 0.5
USUAL_FPS = 25.0  # for a video that does not state its own
LOOKS_A_SECOND = 4
VIDEO_SUFFIXES = (".mp4", ".m4v", ".mov", ".avi", ".mkv", ".webm", ".mpg", ".mpeg", ".mts", ".wmv")

log = logging.getLogger(__name__)


class SourceGone(DeviceError):
    """The file or folder that stands in for a camera is no longer there."""


class Playhead:
    """Counts the seconds played. It waits for a busy reader, so that a slow machine misses nothing."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._asked: float | None = None
        self._played = 0.0

    def advance(self) -> float:
        now = self._clock()
        if self._asked is not None:
            self._played += min(now - self._asked, LONGEST_STEP_SECONDS)
        self._asked = now
        return self._played


class VideoCamera:
    """Plays a video at its own pace, however often a frame is asked for."""

    def __init__(self, path: Path, *, clock: Callable[[], float] = time.monotonic) -> None:
        self.name, self._source = path.name, path
        self._capture, self._fps, first = _open_video(path)
        self._shown: Image | None = first
        self._playhead = Playhead(clock)
        self._index = 0

    def frame(self) -> Image | None:
        _check_there(self._source)
        wanted = int(self._playhead.advance() * self._fps)
        start = self._index
        while self._index < wanted and self._capture.grab():
            self._index += 1
        if self._index > start or self._index < wanted:
            self._shown = _retrieve(self._capture) if self._index == wanted else None
        return self._shown

    def close(self) -> None:
        self._capture.release()


class FolderCamera:
    """Shows a folder's photos in order of name, with 2 before 10, and skips broken ones."""

    def __init__(self, folder: Path, *, clock: Callable[[], float] = time.monotonic) -> None:
        self.name, self._source = folder.resolve().name, folder
        self._waiting = _photos(folder)
        self._shown = next(self._waiting, None)
        self._playhead = Playhead(clock)
        self._shown_until = PHOTO_SECONDS

    def frame(self) -> Image | None:
        _check_there(self._source)
        played = self._playhead.advance()
        if played >= self._shown_until:
            self._shown, self._shown_until = next(self._waiting, None), played + PHOTO_SECONDS
        return self._shown

    def close(self) -> None:
        self._shown = None


class PhotoCamera:
    """Shows one photo for ever, as a table on which nothing moves."""

    def __init__(self, path: Path) -> None:
        self.name, self._source = path.name, path
        self._shown: Image | None = load_photo(path).image

    def frame(self) -> Image | None:
        _check_there(self._source)
        return self._shown

    def close(self) -> None:
        self._shown = None


def _check_there(source: Path) -> None:
    with suppress(OSError):
        if source.is_file() or any(map(is_photo, source.iterdir())):
            return
    raise SourceGone(f"{source}: it has gone; put it back, or play on with the buttons")


def film_frames(path: Path) -> Iterator[tuple[float, Image]]:
    """Yields four frames, with their times, for each second of a video or a folder, without waiting.

    What is not a film raises InputError here, not at the first frame.
    """
    if path.is_dir():
        return _looks_at_photos(_photos(path))
    if not path.exists():
        raise InputError(f"{path}: no such video or folder")
    if is_photo(path):
        raise InputError(f"{path}: one photo is not a film; give a video, or a folder of photos")
    return _looks_at_video(*_open_video(path))


def film_seconds(path: Path) -> float | None:
    """Returns the length that the film's file states, for a progress bar; None if it states none."""
    if path.is_dir():
        return len(_photo_paths(path)) * PHOTO_SECONDS or None
    capture = open_capture(str(path.resolve()), cv2.CAP_FFMPEG)
    frames, fps = capture.get(cv2.CAP_PROP_FRAME_COUNT), _rate(capture)
    capture.release()
    return frames / fps if frames > 0 else None


def _looks_at_video(capture: cv2.VideoCapture, fps: float, first: Image) -> Iterator[tuple[float, Image]]:
    frame: Image | None = first
    index = 0
    try:
        for look in itertools.count():
            # A rate stated as 3.9999 must not show one frame twice.
            wanted = math.floor(look * fps / LOOKS_A_SECOND + 0.01)
            if wanted > index:
                frame = _retrieve(capture) if all(capture.grab() for _ in range(wanted - index)) else None
                index = wanted
            if frame is None:
                return
            yield look / LOOKS_A_SECOND, frame
    finally:
        capture.release()


def _looks_at_photos(photos: Iterator[Image]) -> Iterator[tuple[float, Image]]:
    looks = (photo for photo in photos for _ in range(round(PHOTO_SECONDS * LOOKS_A_SECOND)))
    return ((look / LOOKS_A_SECOND, photo) for look, photo in enumerate(looks))


def _open_video(path: Path) -> tuple[cv2.VideoCapture, float, Image]:
    """Opens a video. Returns the capture, its frames a second and its first frame."""
    # An absolute path, so that OpenCV cannot take a name with a colon for an address.
    capture = open_capture(str(path.resolve()), cv2.CAP_FFMPEG)
    if _rate(capture) < 2 * LOOKS_A_SECOND:
        # Every frame is looked at, so the watcher sets the pace and the decoder's threads only cost CPU.
        capture.release()
        capture = open_capture(str(path.resolve()), cv2.CAP_FFMPEG, one_thread=True)
    first = _retrieve(capture) if capture.grab() else None
    if first is None:
        capture.release()
        raise InputError(f"{path}: not a video that can be played; MP4, AVI and MKV files usually can")
    return capture, _rate(capture), first


def _rate(capture: cv2.VideoCapture) -> float:
    fps = capture.get(cv2.CAP_PROP_FPS)
    return fps if 0 < fps <= 1000 else USUAL_FPS


def _retrieve(capture: cv2.VideoCapture) -> Image | None:
    decoded, picture = capture.retrieve()
    return cast(Image, picture) if decoded else None


def _photos(folder: Path) -> Iterator[Image]:
    """Loads a folder's photos one at a time. A folder with none that can be read is refused at once."""
    refusals: list[InputError] = []
    paths = iter(_photo_paths(folder))
    first = next(_readable(paths, refusals.append), None)
    if first is None:
        cause = f": {refusals[0]}" if refusals else f" ({', '.join(sorted(SUFFIXES))})"
        raise InputError(f"{folder}: no photo that can be read{cause}")
    for refusal in refusals:
        _warn_skipped(refusal)
    return itertools.chain([first], _readable(paths, _warn_skipped))


def _photo_paths(folder: Path) -> list[Path]:
    try:
        return sorted(filter(is_photo, folder.iterdir()), key=_natural_order)
    except OSError as error:
        raise InputError(f"{folder}: cannot list the folder: {error.strerror}") from error


def _readable(paths: Iterator[Path], refused: Callable[[InputError], None]) -> Iterator[Image]:
    for path in paths:
        try:
            yield load_photo(path).image
        except InputError as error:
            refused(error)


def _warn_skipped(refusal: InputError) -> None:
    log.warning("Passed over %s", refusal)


def is_photo(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and not path.name.startswith(".")


def _natural_order(path: Path) -> list[int | str]:
    parts = re.split(r"([0-9]+)", path.name.casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)]
