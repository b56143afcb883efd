"""A ribbon camera on a Raspberry Pi, through picamera2."""

import gc
import logging
import os
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from table_assistant.core.errors import DeviceError
from table_assistant.devices.pi import INSTALL_ADVICE, MissingLibrary
from table_assistant.formats.settings import Settings
from table_assistant.vision.lesson import Image

LEAST_WIDTH = 1600  # pixels across the table at which cards can still be told apart
MOST_WIDTH = 2304  # more only slows the reader
SAME_VIEW = 0.98  # modes that see the whole sensor differ by a few rows
FORMAT = "RGB888"  # which, despite its name, is blue, green, red in memory
BUFFERS = 3
WAIT_SECONDS = 2.0  # with a loose cable, a capture with no limit never returns
CABLE_ADVICE = "Switch the Pi off and seat both ends of the ribbon again"


# Ten frames a second costs little, and lifts the video configuration's 33 ms limit on exposure.
FRAME_MICROSECONDS = 100_000

# Counted in the sensor's frames.
CONTROL_DELAY_FRAMES = 6  # before a control shows in the metadata
STEADY_FRAMES = 4
MOST_METERING_FRAMES = 40
MOST_FOCUS_FRAMES = 60
STEADY_SPREAD = 0.01  # white balance creeps to its goal, a twentieth of the way each frame

# Counted in the frames that we take. A reaching arm is gone sooner, and rarely moves the median.
CHANGED_FRAMES = 8
CHANGED_SHARE = 0.2
DARKEST_LEVEL = 40  # below this, sensor noise alone is a large share
SAMPLE_STEP = 32

FALLBACK_DIOPTRES = 1.0  # one metre, about the height of a stand

# libcamera's enumerations.
AUTOMATIC = 0
FLICKER_OFF, FLICKER_MANUAL = 0, 1
AF_MANUAL, AF_AUTO = 0, 1
AF_START = 0
AF_SCANNING, AF_FOCUSED, AF_FAILED = 1, 2, 3

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Focus:
    is_found: bool
    dioptres: float  # one over the distance in metres


class PiCamera:
    """A ribbon camera. It opens quickly, but the first frame takes some seconds, to meter and focus."""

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
                self._tuner = Tuner(self._camera, settings)
                self._configure()
                self._camera.start()
            except BaseException:
                self.close()
                raise
        self.name = f"Pi camera {model}"

    @property
    def focus(self) -> Focus | None:
        """Where the lens is held; None before the first frame, and for a lens that does not move."""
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
    """Picks the smallest adequate mode that sees the whole sensor. libcamera would pick a cropped one."""

    def view(mode: Mapping[str, Any]) -> int:
        _, _, width, height = mode["crop_limits"]
        return int(width * height)

    widest = max(map(view, modes))
    whole = [mode for mode in modes if view(mode) >= SAME_VIEW * widest]
    enough = min(LEAST_WIDTH, max(mode["size"][0] for mode in whole))
    adequate = (mode for mode in whole if mode["size"][0] >= enough)
    return min(adequate, key=lambda mode: (mode["size"][0], -mode["bit_depth"]))


def output_size(sensor_size: tuple[int, int]) -> tuple[int, int]:
    """Picks the frames' size. It keeps the sensor's shape, because any other is cropped to fit."""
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
    """Lists ribbon cameras by number and model, without the webcams that libcamera also lists."""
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


class Tuner:
    """Finds exposure, white balance and focus once, and holds them while the room stays the same.

    On automatic, all three would hunt whenever a hand reached in, and a still table would never look still.
    """

    def __init__(self, camera: Any, settings: Settings) -> None:
        self.focus: Focus | None = None
        self._camera, self._settings = camera, settings
        self._levels: NDArray[np.float64] | None = None  # of the first frame after metering
        self._changed_frames = CHANGED_FRAMES

    def opening_controls(self) -> dict[str, Any]:
        controls: dict[str, Any] = {"FrameDurationLimits": (FRAME_MICROSECONDS, FRAME_MICROSECONDS)}
        if hertz := self._settings.mains_hz:
            # Lamps pulse twice in each cycle of the mains.
            controls |= {"AeFlickerMode": FLICKER_MANUAL, "AeFlickerPeriod": round(1e6 / (2 * hertz))}
        else:
            controls["AeFlickerMode"] = FLICKER_OFF
        return self._supported(controls)

    def adjust(self) -> None:
        """Meters and focuses if that is due, which takes a second or more. Call it before each frame."""
        if self._changed_frames < CHANGED_FRAMES:
            return
        self._meter()
        # A search that failed, as one does in the dark, gets another try in the new light.
        if "LensPosition" in self._camera.camera_controls and not (self.focus and self.focus.is_found):
            self.focus = self._find_focus()
            self._set({"AfMode": AF_MANUAL, "LensPosition": self.focus.dioptres})
        for _ in range(CONTROL_DELAY_FRAMES):
            self._metadata()
        self._levels, self._changed_frames = None, 0

    def notice(self, picture: Image) -> None:
        """Counts the frames whose brightness or colour is far from what was metered. Call it after each."""
        levels = np.median(picture[::SAMPLE_STEP, ::SAMPLE_STEP].reshape(-1, 3), axis=0)
        if self._levels is None:
            self._levels = levels
        change = np.abs(levels - self._levels) / np.maximum(self._levels, DARKEST_LEVEL)
        self._changed_frames = self._changed_frames + 1 if change.max() > CHANGED_SHARE else 0

    def _meter(self) -> None:
        # Zero means automatic in every picamera2; the newer ones turn it into libcamera's mode controls.
        self._set({"ExposureTime": AUTOMATIC, "AnalogueGain": float(AUTOMATIC), "AwbEnable": True})
        recent: deque[tuple[float, ...]] = deque(maxlen=STEADY_FRAMES)
        for count in range(1, MOST_METERING_FRAMES + 1):
            metadata = self._metadata()
            light = metadata["ExposureTime"] * metadata["AnalogueGain"]
            recent.append((light, *metadata.get("ColourGains", (1.0, 1.0))))
            is_steady = (np.ptp(recent, axis=0) <= STEADY_SPREAD * np.mean(recent, axis=0)).all()
            if is_steady and count >= CONTROL_DELAY_FRAMES + STEADY_FRAMES:
                break
        held = ("ExposureTime", "AnalogueGain", "ColourGains")
        self._set({"AwbEnable": False} | {name: metadata[name] for name in held if name in metadata})

    def _find_focus(self) -> Focus:
        if centimetres := self._settings.focus_cm:
            return Focus(True, 100 / centimetres)
        # Frame by frame, not by autofocus_cycle(), so that a pulled cable is noticed as quickly as ever.
        self._set({"AfMode": AF_AUTO, "AfTrigger": AF_START})
        has_started = False
        for count in range(MOST_FOCUS_FRAMES):
            metadata = self._metadata()
            state = metadata.get("AfState")
            has_started = has_started or state == AF_SCANNING or count > CONTROL_DELAY_FRAMES
            if has_started and state == AF_FOCUSED:
                return Focus(True, metadata["LensPosition"])
            if has_started and state == AF_FAILED:
                break
        return Focus(False, FALLBACK_DIOPTRES)

    def _metadata(self) -> Mapping[str, Any]:
        metadata: Mapping[str, Any] = self._camera.capture_metadata(wait=WAIT_SECONDS)
        return metadata

    def _set(self, controls: Mapping[str, Any]) -> None:
        self._camera.set_controls(self._supported(controls))

    def _supported(self, controls: Mapping[str, Any]) -> dict[str, Any]:
        """Drops the controls that this camera lacks, for which picamera2 would raise."""
        known = self._camera.camera_controls
        return {name: value for name, value in controls.items() if name in known}
