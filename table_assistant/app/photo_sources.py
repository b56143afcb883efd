"""Where the wizard's pictures come from: a live camera, or photos taken beforehand."""

from collections.abc import Callable, Sequence
from pathlib import Path
from weakref import WeakValueDictionary

from table_assistant.core.errors import InputError
from table_assistant.core.language import _
from table_assistant.formats.photos import SUFFIXES, load_lesson_photo
from table_assistant.vision.lesson import Image, Photo

MAX_PHOTOS = 200


class LiveCamera:
    """Gives the wizard a camera's pictures. `frames` returns the newest without waiting."""

    def __init__(self, frames: Callable[[], Image | None]) -> None:
        self._frames = frames
        self.paths: Sequence[Path] = ()
        self.index, self.turns, self.has_photo = 0, 0, False
        self.photo: Photo | None = None

    def refresh(self) -> None:
        frame = self._frames()
        if frame is not (self.photo.image if self.photo else None):
            self.photo = None if frame is None else Photo(_("the camera's picture"), frame)
            self.has_photo = frame is not None

    def turn(self, by: int) -> None:
        """Does nothing: a camera has one picture."""


class Album:
    """Gives the wizard photos from files.

    Only the photo on show is kept in memory, and those that the lesson uses.
    """

    def __init__(self, places: Sequence[Path]) -> None:
        self.paths: Sequence[Path] = [path for place in places for path in _photos_at(place)]
        if len(self.paths) > MAX_PHOTOS:
            raise InputError(f"{places[0]}: {len(self.paths)} photos are over the limit of {MAX_PHOTOS}")
        self._loaded: WeakValueDictionary[Path, Photo] = WeakValueDictionary()
        self.index, self.turns, self.has_photo = 0, 0, True
        # Going once round tells of a broken photo now, not ten taps into the lesson.
        for _path in self.paths:
            self.turn(1)

    def turn(self, by: int) -> None:
        self.index = (self.index + by) % len(self.paths)
        self.turns += 1
        path = self.paths[self.index]
        self.photo = self._loaded[path] = self._loaded.get(path) or load_lesson_photo(path)[0]

    def refresh(self) -> None:
        """Does nothing: files do not change."""


def _photos_at(place: Path) -> list[Path]:
    try:
        if not place.is_dir():
            return [place]
        paths = sorted(path for path in place.iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise InputError(f"{place}: cannot be read: {error.strerror}") from error
    photos = [path for path in paths if path.suffix.lower() in SUFFIXES]
    if not photos:
        raise InputError(f"{place}: the folder holds no photos ({', '.join(sorted(SUFFIXES))})")
    return photos


PhotoSource = LiveCamera | Album
