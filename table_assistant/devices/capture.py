"""Opens OpenCV's video capture with its logging off, so that a failure gives only our message."""

import os
from typing import Any

import cv2

ERRORS_ONLY = 2

# Read once, when OpenCV first uses FFmpeg. -8 is FFmpeg's "quiet".
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")


def open_capture(
    source: int | str, backend: int, *, one_thread: bool = False, timeout: float | None = None
) -> cv2.VideoCapture:
    # OpenCV 4.6 has setLogLevel at the top; 5 has it in utils.logging.
    logging: Any = getattr(cv2.utils, "logging", cv2)
    logging.setLogLevel(ERRORS_ONLY)
    if timeout:
        limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, round(3000 * timeout), cv2.CAP_PROP_READ_TIMEOUT_MSEC]
        return cv2.VideoCapture(source, backend, [*limits, round(1000 * timeout)])
    if one_thread and hasattr(cv2, "CAP_PROP_N_THREADS"):  # not in 4.6
        return cv2.VideoCapture(source, backend, [cv2.CAP_PROP_N_THREADS, 1])
    return cv2.VideoCapture(source, backend)
