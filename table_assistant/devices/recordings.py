"""Plays a video, a folder of photos or one photo in the camera's place: in real time, or at full speed."""

import itertools
import logging
import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import cast

import cv2

from table_assistant.core.errors import DeviceError, InputError
from table_assistant.devices.capture import has_ffmpeg, open_capture
from table_assistant.formats.addresses import unless_secret
from table_assistant.formats.photos import SUFFIXES, load_photo
from table_assistant.vision.lesson import Image

PHOTO_SECONDS = 3.0  # time for the table to count as still, and for people to see what was read
LONGEST_STEP_SECONDS = 0.5
USUAL_FPS = 25.0  # for a video that does not state its own
LOOKS_A_SECOND = 4
LOOK_SECONDS = 1 / LOOKS_A_SECOND
ROUNDING_SECONDS = 0.002  # some files time their frames in whole milliseconds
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


class _Video:
    """A video's frames, by the time that each is stamped with: a phone's rate varies with the light."""

    def __init__(self, path: Path) -> None:
        self._capture = _open_video(path)
        self._mean_step = 1 / _rate(self._capture)
        if 2 * self._mean_step > LOOK_SECONDS:
            # Every frame is looked at, so the watcher sets the pace and the decoder's threads only cost CPU.
            self.close()
            self._capture = _open_video(path, one_thread=True)
        self._shown = _retrieve(self._capture) if self._capture.grab() else None
        if self._shown is None:
            self.close()
            raise InputError(f"{path}: not a video that can be played; MP4, AVI and MKV files usually can")
        self._start = self._capture.get(cv2.CAP_PROP_POS_MSEC)
        # Of the frame last grabbed: its time, how long after the one before it came, and whether it is shown.
        self._time, self._step, self._is_shown = 0.0, self._mean_step, True

    def at(self, seconds: float) -> Image | None:
        """Returns the picture at that time, or None after the end. Time only goes forward."""
        seconds += ROUNDING_SECONDS
        # Converting every frame would be slow, so the last step foretells which one is wanted.
        while self._time + min(self._step, LOOK_SECONDS) <= seconds:
            if not self._capture.grab():
                return self._shown if seconds < self._time + self._mean_step else None
            stamp = (self._capture.get(cv2.CAP_PROP_POS_MSEC) - self._start) / 1000
            if stamp > self._time:  # some files have no stamps, and OpenCV 4.6 gives the last frames none
                self._step = stamp - self._time
            self._time, self._is_shown = self._time + self._step, False
        if not self._is_shown and self._time < seconds + LOOK_SECONDS / 2:
            self._shown, self._is_shown = _retrieve(self._capture), True
        return self._shown

    def close(self) -> None:
        self._capture.release()


class VideoCamera:
    """Plays a video at its own pace, however often a frame is asked for."""

    def __init__(self, path: Path, *, clock: Callable[[], float] = time.monotonic) -> None:
        self.name, self._source = path.name, path
        self._video = _Video(path)
        self._playhead = Playhead(clock)

    def frame(self) -> Image | None:
        _check_there(self._source)
        return self._video.at(self._playhead.advance())

    def close(self) -> None:
        self._video.close()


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
    if os.path.isdir(path):
        return _looks_at_photos(_photos(path))
    if not os.path.exists(path):
        raise InputError(f"{unless_secret(str(path))}: no such video or folder")
    if is_photo(path):
        raise InputError(f"{path}: one photo is not a film; give a video, or a folder of photos")
    return _looks_at_video(_Video(path))


def film_seconds(path: Path) -> float | None:
    """Returns the length that the film's file states, for a progress bar; None if it states none."""
    if path.is_dir():
        return len(_photo_paths(path)) * PHOTO_SECONDS or None
    capture = _open_video(path)
    frames, fps = capture.get(cv2.CAP_PROP_FRAME_COUNT), _rate(capture)
    capture.release()
    return frames / fps if frames > 0 else None


def _looks_at_video(video: _Video) -> Iterator[tuple[float, Image]]:
    with closing(video):
        for seconds in itertools.count(0.0, LOOK_SECONDS):
            if (frame := video.at(seconds)) is None:
                return
            yield seconds, frame


def _looks_at_photos(photos: Iterator[Image]) -> Iterator[tuple[float, Image]]:
    looks = (photo for photo in photos for _ in range(round(PHOTO_SECONDS * LOOKS_A_SECOND)))
    return ((look / LOOKS_A_SECOND, photo) for look, photo in enumerate(looks))


def _open_video(path: Path, *, one_thread: bool = False) -> cv2.VideoCapture:
    # An absolute path, so that OpenCV cannot take a name with a colon for an address.
    source = str(path.resolve())
    if not has_ffmpeg():
        return open_capture(source, cv2.CAP_ANY)
    is_limited = one_thread and hasattr(cv2, "CAP_PROP_N_THREADS")  # not in 4.6
    return open_capture(source, cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1] if is_limited else [])


def _rate(capture: cv2.VideoCapture) -> float:
    fps = capture.get(cv2.CAP_PROP_FPS)
    return fps if 0 < fps < 1000 else USUAL_FPS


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
