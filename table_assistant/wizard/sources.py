"""Where the wizard's pictures come from: a live camera, or photos taken beforehand."""

from collections.abc import Callable, Sequence
from pathlib import Path
from weakref import WeakValueDictionary

from table_assistant.core.errors import InputError
from table_assistant.formats.photos import SUFFIXES, load_photo
from table_assistant.vision.lesson import Image, Photo

MAX_PHOTOS = 200


class LiveCamera:
    def __init__(self, frames: Callable[[], Image | None] | None) -> None:
        self._frames = frames
        self.photo: Photo | None = None

    def refresh(self) -> bool:
        """Takes the newest frame, and says whether it differs from the one before."""
        frame = self._frames() if self._frames else None
        if frame is (self.photo.image if self.photo else None):
            return False
        self.photo = None if frame is None else Photo("the camera's picture", frame)
        return True


class Album:
    """Only the photo on show is kept in memory, and those that the lesson uses."""

    def __init__(self, places: Sequence[Path]) -> None:
        self.paths = [path for place in places for path in _photos_at(place)]
        if len(self.paths) > MAX_PHOTOS:
            raise InputError(f"{places[0]}: {len(self.paths)} photos are over the limit of {MAX_PHOTOS}")
        self._loaded: WeakValueDictionary[Path, Photo] = WeakValueDictionary()
        self.index = 0
        # Going once round tells of a broken photo now, not ten taps into the lesson.
        for _ in self.paths:
            self.turn(1)

    def turn(self, by: int) -> None:
        self.index = (self.index + by) % len(self.paths)
        path = self.paths[self.index]
        self.photo = self._loaded[path] = self._loaded.get(path) or load_photo(path)

    def refresh(self) -> bool:
        return False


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


Source = LiveCamera | Album
