"""What a camera offers, and how `--camera` or the settings choose and open one."""

import os
from pathlib import Path
from typing import Protocol

from table_assistant.core.errors import DeviceError, InputError
from table_assistant.devices.pi import pi_model
from table_assistant.devices.pi_camera import PiCamera, has_pi_camera, import_picamera2
from table_assistant.devices.recordings import FolderCamera, PhotoCamera, VideoCamera, is_photo
from table_assistant.devices.stream import open_stream
from table_assistant.devices.webcam import ask_permission, find_webcam, permission_advice
from table_assistant.formats.addresses import NO_ADDRESS, is_stream, may_hold_password
from table_assistant.formats.settings import Settings
from table_assistant.vision.lesson import Image


class Camera(Protocol):
    """A source of frames. One thread opens, reads and closes it."""

    @property
    def name(self) -> str: ...

    def frame(self) -> Image | None:
        """Returns the table as it is now, or None at the end of a video or folder. Raises DeviceError."""

    def close(self) -> None: ...


def is_switched_off(spec: str | None, settings: Settings) -> bool:
    return (spec or settings.camera or "").lower() == "none"


def ask_for_camera(spec: str | None, settings: Settings) -> None:
    """Has macOS ask for permission to use a webcam. Call it on the main thread, before opening one."""
    if (spec or settings.camera or "auto").lower() in ("auto", "webcam"):
        ask_permission(settings.webcam or 0)


def open_camera(spec: str | None, settings: Settings) -> Camera | None:
    """Opens the camera that `spec` names, else the one in the settings, else whichever there is."""
    spec = spec or settings.camera or "auto"
    match spec.lower():
        case "none":
            return None
        case "auto":
            if has_pi_camera():
                return PiCamera(settings)
            if not (webcam := find_webcam(settings.webcam)) and pi_model():
                import_picamera2()  # which says so, if that is why no ribbon camera was found
            return webcam
        case "pi":
            return PiCamera(settings)
        case "webcam":
            if webcam := find_webcam(settings.webcam):
                return webcam
            raise DeviceError(
                f"webcam: none is plugged in. Plug one in, or play with --camera none{permission_advice()}"
            )
    if is_stream(spec):
        return open_stream(spec)
    if may_hold_password(spec) and not os.path.exists(spec):
        raise InputError(f"{NO_ADDRESS}, and no video or folder has that name")
    return _open_recording(Path(spec))


def _open_recording(path: Path) -> Camera:
    try:
        is_folder, is_file = path.is_dir(), path.is_file()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    if is_folder:
        return FolderCamera(path)
    if is_file:
        return PhotoCamera(path) if is_photo(path) else VideoCamera(path)
    raise InputError(
        f"{path}: no such video or folder. The camera is pi, webcam, none, an address, a video or a folder"
    )
