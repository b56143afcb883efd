"""What every source of frames offers."""

from typing import Protocol

from table_assistant.core.errors import DeviceError
from table_assistant.vision.lesson import Image


class SourceGone(DeviceError):
    """The file or folder that stands in for a camera is no longer there."""


class Camera(Protocol):
    """Opened, asked and closed by one thread."""

    @property
    def name(self) -> str: ...

    def frame(self) -> Image | None:
        """The table as it is now, or None at the end of a video or folder. Raises DeviceError."""

    def close(self) -> None: ...
