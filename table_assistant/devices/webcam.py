"""A USB or built-in camera, through OpenCV."""

import sys
import time
from pathlib import Path
from typing import cast

import cv2

from table_assistant.core.errors import DeviceError
from table_assistant.devices.capture import open_capture
from table_assistant.vision.lesson import Image

IS_LINUX = sys.platform == "linux"
SIZE = (1920, 1080)  # the driver takes the nearest size that the camera has
QUEUED_FRAMES = 4  # what OpenCV lets the driver fill while nobody is reading
PERMISSION_TRIES, PERMISSION_SECONDS = 10, 1.0
VIDEO_DEVICES = Path("/sys/class/video4linux")
# A Pi lists its ribbon camera and its codecs as video devices. They open, and never give a frame.
NOT_WEBCAMS = ("unicam", "rp1-cfe", "bcm2835", "pispbe", "rpivid", "rpi-hevc")


class Webcam:
    def __init__(self, number: int) -> None:
        self.name = _device_name(number) or f"Webcam {number}"
        self._capture = open_capture(number, cv2.CAP_V4L2 if IS_LINUX else cv2.CAP_ANY)
        if not self._capture.isOpened():
            raise DeviceError(
                f"webcam {number}: cannot be opened. Check its plug, close any program that uses it, "
                "and see that this user may use cameras (on Linux, the group video)" + permission_advice()
            )
        # Uncompressed frames of this size are more than USB 2 carries.
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, SIZE[0])
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, SIZE[1])
        try:
            self.frame()
        except DeviceError:
            self.close()
            raise

    def frame(self) -> Image:
        # The queued frames are stale. Grabbing drops them without the cost of decoding.
        if all(self._capture.grab() for _ in range(QUEUED_FRAMES + 1)):
            decoded, picture = self._capture.retrieve()
            if decoded:
                return cast(Image, picture)
        raise DeviceError(f"{self.name}: no picture. Check its plug, and close any program that uses it")

    def close(self) -> None:
        self._capture.release()


def needs_permission() -> bool:
    return sys.platform == "darwin"


def permission_advice() -> str:
    advice = ". On macOS, allow this terminal in System Settings, Privacy & Security, Camera"
    return advice if needs_permission() else ""


def ask_permission(number: int) -> None:
    """On macOS, opens the webcam so that the system asks for permission, and waits for the answer."""
    for _try in range(PERMISSION_TRIES if needs_permission() else 0):
        capture = open_capture(number, cv2.CAP_ANY)
        is_allowed = capture.isOpened()
        capture.release()
        if is_allowed:
            return
        time.sleep(PERMISSION_SECONDS)


def find_webcam(number: int | None) -> Webcam | None:
    """Opens webcam `number`, or else the first that gives pictures. None if none is plugged in."""
    if number is not None:
        return Webcam(number)
    if not IS_LINUX:
        # Other systems list no devices: the only way to ask is to open one.
        try:
            return Webcam(0)
        except DeviceError:
            return None
    failures = []
    for candidate in _listed_webcams():
        try:
            return Webcam(candidate)
        except DeviceError as error:
            failures.append(error)
    if failures:
        raise failures[0]
    return None


def _listed_webcams() -> list[int]:
    numbers = sorted(int(path.name.removeprefix("video")) for path in VIDEO_DEVICES.glob("video[0-9]*"))
    return [number for number in numbers if not _device_name(number).startswith(NOT_WEBCAMS)]


def _device_name(number: int) -> str:
    try:
        return (VIDEO_DEVICES / f"video{number}" / "name").read_text(errors="replace").split(":")[0].strip()
    except OSError:
        return ""
