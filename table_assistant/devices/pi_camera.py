"""A ribbon camera on a Raspberry Pi, through picamera2."""

import gc
import logging
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from table_assistant.core.errors import DeviceError
from table_assistant.devices.pi import INSTALL_ADVICE, MissingLibrary
from table_assistant.devices.pi_tuning import Focus, Tuner
from table_assistant.formats.settings import Settings
from table_assistant.vision.lesson import Image

LEAST_WIDTH = 1600  # pixels across the table at which cards can still be told apart
MOST_WIDTH = 2304  # more only slows the reader
SAME_VIEW = 0.98  # modes that see the whole sensor differ by a few rows
FORMAT = "RGB888"  # which, despite its name, is blue, green, red in memory
BUFFERS = 3
WAIT_SECONDS = 2.0  # with a loose cable, a capture with no limit never returns
CABLE_ADVICE = "Switch the Pi off and seat both ends of the ribbon again"

log = logging.getLogger(__name__)


class PiCamera:
    """Opens quickly. The first frame takes some seconds more, to meter and focus."""

    def __init__(self, settings: Settings) -> None:
        library = import_picamera2()
        # A closed Picamera2 keeps files open until it is collected, and a loose cable makes one every few
        # seconds. They are young, so this finds them without the pause of a full collection.
        gc.collect(1)
        with _as_device_error():
            ribbons = _ribbon_cameras(library)
            if not ribbons:
                raise DeviceError(
                    f"Pi camera: none found. {CABLE_ADVICE}; `rpicam-hello --list-cameras` should list it"
                )
            number, model = ribbons[0]
            self._camera = library(number)
            try:
                self._tuner = Tuner(self._camera, settings, wait=WAIT_SECONDS)
                self._configure()
                self._camera.start()
            except BaseException:
                self.close()
                raise
        self.name = f"Pi camera {model}"

    @property
    def focus(self) -> Focus | None:
        """None before the first frame, and for a lens that does not move."""
        return self._tuner.focus

    def frame(self) -> Image:
        with _as_device_error():
            self._tuner.adjust()
            picture: Image = self._camera.capture_array("main", wait=WAIT_SECONDS)
        self._tuner.notice(picture)
        return picture

    def close(self) -> None:
        with _as_device_error():
            try:
                # A capture that timed out is still queued, and stop() would wait behind it for ever.
                self._camera.cancel_all_and_flush()
                self._camera.stop()
            finally:
                self._camera.close()

    def _configure(self) -> None:
        # Reading the modes configures each in turn, so it comes first. After this we never switch.
        mode = full_view_mode(self._camera.sensor_modes)
        self._camera.configure(
            self._camera.create_video_configuration(
                main={"size": output_size(mode["size"]), "format": FORMAT},
                sensor={"output_size": mode["size"], "bit_depth": mode["bit_depth"]},
                controls=self._tuner.opening_controls(),
                buffer_count=BUFFERS,
                queue=False,
            )
        )
        # libcamera alters what it cannot give, and says nothing.
        given = self._camera.camera_configuration()
        if given["main"]["format"] != FORMAT:
            raise DeviceError(f"Pi camera: gives {given['main']['format']} pictures, not {FORMAT}")
        if tuple(given["sensor"]["output_size"]) != tuple(mode["size"]):
            log.warning(
                "Pi camera: sensor mode %s was given for %s, and may not see the whole table",
                given["sensor"]["output_size"],
                mode["size"],
            )


def has_pi_camera() -> bool:
    try:
        with _as_device_error():
            return bool(_ribbon_cameras(import_picamera2()))
    except DeviceError:
        return False


def full_view_mode(modes: Sequence[Mapping[str, Any]]) -> Mapping[str, Any]:
    """The smallest adequate mode that sees the whole sensor. Left alone, libcamera picks a cropped one."""

    def view(mode: Mapping[str, Any]) -> int:
        _, _, width, height = mode["crop_limits"]
        return int(width * height)

    widest = max(map(view, modes))
    whole = [mode for mode in modes if view(mode) >= SAME_VIEW * widest]
    enough = min(LEAST_WIDTH, max(mode["size"][0] for mode in whole))
    adequate = (mode for mode in whole if mode["size"][0] >= enough)
    return min(adequate, key=lambda mode: (mode["size"][0], -mode["bit_depth"]))


def output_size(sensor_size: tuple[int, int]) -> tuple[int, int]:
    """Of the sensor's shape, because any other shape is cropped to fit."""
    width, height = sensor_size
    if width <= MOST_WIDTH:
        return width, height
    return MOST_WIDTH, 2 * round(height * MOST_WIDTH / width / 2)


def import_picamera2() -> Any:
    os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "*:WARN")
    try:
        from picamera2 import Picamera2
    except ImportError as error:
        raise MissingLibrary(f"Pi camera: picamera2 cannot be loaded ({error}). {INSTALL_ADVICE}") from error
    except ValueError as error:
        raise MissingLibrary(
            f"Pi camera: picamera2 does not fit this numpy ({error}). pip has replaced the system's numpy: "
            "run hardware/install.sh, and use the table-assistant that it installs"
        ) from error
    return Picamera2


def _ribbon_cameras(library: Any) -> list[tuple[int, str]]:
    """Numbers and models. libcamera lists webcams too, but gives them none of the controls that we use."""
    cameras = enumerate(library.global_camera_info())
    return [(number, camera.get("Model", "")) for number, camera in cameras if "/usb" not in camera["Id"]]


@contextmanager
def _as_device_error() -> Iterator[None]:
    try:
        yield
    except TimeoutError as error:
        raise DeviceError(f"Pi camera: no picture for {WAIT_SECONDS:g} seconds. {CABLE_ADVICE}") from error
    # IndexError is how picamera2 up to 0.3.36 says that the camera has gone.
    except (RuntimeError, OSError, IndexError) as error:
        raise DeviceError(
            f"Pi camera: {error.__cause__ or error}. If another program has it, such as the assistant "
            "itself, quit that first"
        ) from error
