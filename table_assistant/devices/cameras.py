"""From `--camera`, or the settings, to an open camera."""

from pathlib import Path

from table_assistant.core.errors import DeviceError, InputError
from table_assistant.devices.camera import Camera
from table_assistant.devices.pi_camera import PiCamera, has_pi_camera
from table_assistant.devices.recordings import FolderCamera, PhotoCamera, VideoCamera, is_photo
from table_assistant.devices.webcam import find_webcam
from table_assistant.formats.settings import Settings


def open_camera(spec: str | None, settings: Settings) -> Camera | None:
    """The camera that `spec` names, else the one that the settings name, else whichever there is."""
    spec = spec or settings.camera or "auto"
    match spec.lower():
        case "none":
            return None
        case "auto":
            return PiCamera(settings) if has_pi_camera() else find_webcam(settings.webcam)
        case "pi":
            return PiCamera(settings)
        case "webcam":
            if webcam := find_webcam(settings.webcam):
                return webcam
            raise DeviceError("webcam: none is plugged in. Plug one in, or play with --camera none")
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
    raise InputError(f"{path}: no such video or folder. The camera is pi, webcam, none, a video or a folder")
