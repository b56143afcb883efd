"""A video, a folder of photos or one photo in the camera's place."""

import logging
import re
import time
from collections.abc import Callable
from pathlib import Path
from typing import cast

import cv2

from table_assistant.core.errors import InputError
from table_assistant.devices.capture import open_capture
from table_assistant.formats.photos import SUFFIXES, load_photo
from table_assistant.vision.lesson import Image

PHOTO_SECONDS = 3.0  # time for the table to count as still, and for people to see what was read
LONGEST_STEP_SECONDS = 0.5
USUAL_FPS = 25.0  # for a video that does not state its own

log = logging.getLogger(__name__)


class Playhead:
    """Seconds played. It waits for a busy reader, so that a slow machine skips nothing that lay still."""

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
    """Plays at the video's own pace, however often it is asked."""

    def __init__(self, path: Path, *, clock: Callable[[], float] = time.monotonic) -> None:
        self.name = path.name
        # An absolute path, so that OpenCV cannot take a name with a colon for an address.
        self._capture = open_capture(str(path.resolve()), cv2.CAP_FFMPEG)
        self._shown = self._decode() if self._capture.grab() else None
        if self._shown is None:
            self._capture.release()
            raise InputError(f"{path}: not a video that can be played; MP4, AVI and MKV files usually can")
        fps = self._capture.get(cv2.CAP_PROP_FPS)
        self._fps = fps if 0 < fps <= 1000 else USUAL_FPS
        self._playhead = Playhead(clock)
        self._index = 0

    def frame(self) -> Image | None:
        wanted = int(self._playhead.advance() * self._fps)
        start = self._index
        while self._index < wanted and self._capture.grab():
            self._index += 1
        if self._index > start or self._index < wanted:
            self._shown = self._decode() if self._index == wanted else None
        return self._shown

    def close(self) -> None:
        self._capture.release()

    def _decode(self) -> Image | None:
        decoded, picture = self._capture.retrieve()
        return cast(Image, picture) if decoded else None


class FolderCamera:
    """Shows the photos in the order of their names, with 2 before 10, and passes over broken ones."""

    def __init__(self, folder: Path, *, clock: Callable[[], float] = time.monotonic) -> None:
        self.name = folder.resolve().name
        try:
            paths = [path for path in folder.iterdir() if is_photo(path)]
        except OSError as error:
            raise InputError(f"{folder}: cannot list the folder: {error.strerror}") from error
        self._waiting = iter(sorted(paths, key=_counting_order))
        self._shown = self._next_photo()
        if self._shown is None:
            raise InputError(f"{folder}: no photo that can be read ({', '.join(sorted(SUFFIXES))})")
        self._playhead = Playhead(clock)
        self._shown_until = PHOTO_SECONDS

    def frame(self) -> Image | None:
        played = self._playhead.advance()
        if played >= self._shown_until:
            self._shown, self._shown_until = self._next_photo(), played + PHOTO_SECONDS
        return self._shown

    def close(self) -> None:
        self._shown = None

    def _next_photo(self) -> Image | None:
        for path in self._waiting:
            try:
                return load_photo(path).image
            except InputError as error:
                log.warning("Passed over %s", error)
        return None


class PhotoCamera:
    """One photo: a table on which nothing ever moves."""

    def __init__(self, path: Path) -> None:
        self.name = path.name
        self._shown: Image | None = load_photo(path).image

    def frame(self) -> Image | None:
        return self._shown

    def close(self) -> None:
        self._shown = None


def is_photo(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and not path.name.startswith(".")


def _counting_order(path: Path) -> list[int | str]:
    parts = re.split(r"([0-9]+)", path.name.casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)]
