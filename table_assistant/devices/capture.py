"""Opens OpenCV's video capture with its logging off, so that a failure gives only our message."""

import os
from collections.abc import Sequence
from typing import Any

import cv2

SILENT = 0  # OpenCV's own errors would also repeat an address, with its password

# Read once, when OpenCV first uses FFmpeg. -8 is FFmpeg's "quiet".
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")


def has_ffmpeg() -> bool:
    return cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG)


def open_capture(source: int | str, backend: int, options: Sequence[int] = ()) -> cv2.VideoCapture:
    # OpenCV 4.6 has setLogLevel at the top; 5 has it in utils.logging.
    logging: Any = getattr(cv2.utils, "logging", cv2)
    logging.setLogLevel(SILENT)
    return cv2.VideoCapture(source, backend, list(options))
