"""A USB or built-in camera, through OpenCV."""

import importlib
import sys
import time
from pathlib import Path
from typing import Any, cast

import cv2

from table_assistant.core.errors import DeviceError
from table_assistant.devices.capture import open_capture
from table_assistant.vision.lesson import Image

IS_LINUX, IS_MAC = sys.platform == "linux", sys.platform == "darwin"
SIZE = (1920, 1080)  # the driver takes the nearest size that the camera has
QUEUED_FRAMES = 4  # what OpenCV lets the driver fill while nobody is reading
PERMISSION_TRIES, PERMISSION_SECONDS = 50, 0.2
NOT_ASKED, ALLOWED = 0, 3  # of AVAuthorizationStatus
MAC_VIDEO, MAC_MUXED = "vide", "muxx"  # AVMediaTypeVideo and AVMediaTypeMuxed
VIDEO_DEVICES = Path("/sys/class/video4linux")
# A Pi lists its ribbon camera and its codecs as video devices. They open, and never give a frame.
NOT_WEBCAMS = ("unicam", "rp1-cfe", "bcm2835", "pispbe", "rpivid", "rpi-hevc")


class Webcam:
    def __init__(self, number: int) -> None:
        self.name = _device_name(number) or f"Webcam {number}"
        capture = (
            open_capture(number, cv2.CAP_V4L2 if IS_LINUX else cv2.CAP_ANY) if _may_try(number) else None
        )
        if capture is None or not capture.isOpened():
            raise DeviceError(
                f"webcam {number}: cannot be opened. Check its plug, close any program that uses it, "
                "and see that this user may use cameras (on Linux, the group video)" + permission_advice()
            )
        self._capture = capture
        # Uncompressed frames of this size are more than USB 2 carries. V4L2 offers sizes by format, while
        # DirectShow, which OpenCV's headless wheel uses on Windows, forgets the format at a change of size.
        size = [(cv2.CAP_PROP_FRAME_WIDTH, SIZE[0]), (cv2.CAP_PROP_FRAME_HEIGHT, SIZE[1])]
        mjpg = (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        for key, value in [mjpg, *size] if IS_LINUX else [*size, mjpg]:
            capture.set(key, value)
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
    return IS_MAC and _mac_permission() != ALLOWED


def _may_try(number: int) -> bool:
    """Whether opening can succeed, as far as macOS says. There OpenCV prints errors at each failure."""
    if not IS_MAC:
        return True
    listed = (len(_mac_cameras().devicesWithMediaType_(kind)) for kind in (MAC_VIDEO, MAC_MUXED))
    return not needs_permission() and number < sum(listed)


def _mac_cameras() -> Any:
    return importlib.import_module("AVFoundation").AVCaptureDevice


def _mac_permission() -> int:
    return int(_mac_cameras().authorizationStatusForMediaType_(MAC_VIDEO))


def permission_advice() -> str:
    advice = ". On macOS, allow this terminal in System Settings, Privacy & Security, Camera"
    return advice if needs_permission() else ""


def ask_permission(number: int) -> None:
    """Has macOS ask for permission, if it never has, by opening the webcam. Waits for the answer."""
    if IS_MAC and _mac_permission() == NOT_ASKED:
        open_capture(number, cv2.CAP_ANY).release()
        for _try in range(PERMISSION_TRIES):
            if _mac_permission() != NOT_ASKED:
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
