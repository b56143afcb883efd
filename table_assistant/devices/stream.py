"""A camera on the network, such as a phone with a camera app: MJPEG over HTTP, or RTSP.

A thread takes every frame as it comes and keeps only the newest, so none is ever stale.

MJPEG is read here and not by cv2.VideoCapture, which decodes every frame, wanted or not: on a 1080p stream
of 30 frames a second that took 0.24 of an x86 core, against 0.10 (OpenCV 4.6 and 5.1 alike). It also says
only "cannot be opened" for a wrong password or path, and ends after one picture from a still's address.
"""

import base64
import http.client
import io
import os
import re
import string
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from urllib.parse import SplitResult, quote, unquote

import cv2
import numpy as np
import PIL.Image

from table_assistant.core.errors import DeviceError
from table_assistant.devices.capture import has_ffmpeg, open_capture
from table_assistant.formats.addresses import parse_address
from table_assistant.vision.lesson import Image

SILENCE_SECONDS = 2.0  # with no frame for so long, the camera has failed
OPENING_SECONDS = 8.0
MAX_FRAME_MEGABYTES, MAX_MEGAPIXELS = 12, 13
MOST_HEADER_LINES = 50
STILL_SECONDS = 0.2  # between requests to an address that gives one picture
ADVICE = "Start the camera app, and check that the phone is awake and on the same network"

Frames = Iterator[Callable[[], Image | None]]  # each is decoded only if it is wanted


class StreamCamera:
    """A network camera. `frames` runs on a thread of its own, and only the newest frame is kept."""

    def __init__(self, name: str, frames: Callable[["StreamCamera"], Frames]) -> None:
        self.name = name
        self.closing, self.is_wanted = threading.Event(), threading.Event()
        self._newest: Callable[[], Image | None] | None = None
        self._failure = ""
        self._changed = threading.Condition()
        threading.Thread(target=self._receive, args=[frames], name="stream", daemon=True).start()
        try:
            self._next(OPENING_SECONDS)
        except DeviceError:
            self.close()
            raise

    def frame(self) -> Image:
        return self._next(SILENCE_SECONDS)

    def close(self) -> None:
        self.closing.set()

    def _next(self, seconds: float) -> Image:
        """Waits for a frame that has come since the last was taken, skipping damaged ones."""
        deadline = time.monotonic() + seconds
        while True:
            with self._changed:
                self.is_wanted.set()
                self._changed.wait_for(lambda: self._newest or self._failure, deadline - time.monotonic())
                decode, self._newest = self._newest, None
                self.is_wanted.clear()
            if decode and not self._failure and (picture := decode()) is not None:
                return picture
            if self._failure or time.monotonic() >= deadline:
                raise DeviceError(f"{self.name}: {self._failure or 'no picture'}. {ADVICE}")

    def _receive(self, frames: Callable[["StreamCamera"], Frames]) -> None:
        failure = "the stream has ended"
        try:
            for decode in frames(self):
                if self.closing.is_set():
                    break
                with self._changed:
                    self._newest = decode
                    self._changed.notify()
        except (OSError, ValueError, http.client.HTTPException, cv2.error) as error:
            failure = getattr(error, "strerror", None) or str(error) or type(error).__name__
        with self._changed:
            self._failure = failure
            self._changed.notify()


def open_stream(address: str) -> StreamCamera:
    """Connects to the camera at `address`. The camera's name leaves out any password."""
    parts = parse_address(address)
    name = f"{parts.scheme}://{parts.hostname}{f':{parts.port}' if parts.port else ''}"
    if parts.scheme.startswith("rtsp"):
        if not has_ffmpeg():
            raise DeviceError(
                f"{name}: RTSP needs FFmpeg, which this OpenCV lacks. Use the app's http:// address"
            )
        return StreamCamera(name, lambda camera: _decoded_frames(parts.geturl(), camera))
    return StreamCamera(name, lambda camera: _jpeg_frames(parts, camera))


def _decoded_frames(address: str, camera: StreamCamera) -> Frames:
    """Receives video through OpenCV, which decodes every frame. Only those wanted are converted."""
    # Over UDP, lost packets smear the picture.
    os.environ.setdefault("OPENCV_FFMPEG_CAPTURE_OPTIONS", "rtsp_transport;tcp")
    wait = round(1000 * OPENING_SECONDS)
    limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, wait, cv2.CAP_PROP_READ_TIMEOUT_MSEC, wait]
    capture = open_capture(address, cv2.CAP_FFMPEG, limits)
    try:
        if not capture.isOpened():
            raise OSError("it cannot be opened")
        while not camera.closing.is_set() and capture.grab():
            if camera.is_wanted.is_set() and (retrieved := capture.retrieve())[0]:
                camera.is_wanted.clear()
                yield partial(np.asarray, retrieved[1])
    finally:
        capture.release()


def _jpeg_frames(parts: SplitResult, camera: StreamCamera) -> Frames:
    """Receives MJPEG, or fetches a single JPEG again and again."""
    kind = http.client.HTTPSConnection if parts.scheme == "https" else http.client.HTTPConnection
    login = base64.b64encode(f"{unquote(parts.username or '')}:{unquote(parts.password or '')}".encode())
    headers = {"Authorization": f"Basic {login.decode()}"} if parts.username else {}
    # Unquoted, a space would get an error that repeats the query, where some cameras take a password.
    target = quote((parts.path or "/") + (f"?{parts.query}" if parts.query else ""), safe=string.punctuation)
    while True:
        # The first frame may be slow. After it, the camera notices silence sooner than the socket does.
        with closing(kind(parts.hostname or "", parts.port, timeout=OPENING_SECONDS)) as connection:
            connection.request("GET", target, headers=headers)
            with connection.getresponse() as response:
                content_type = response.headers.get_content_type()
                if response.status != http.client.OK:
                    raise OSError(f"it answers {response.status} {response.reason}")
                if content_type.startswith("multipart/"):
                    yield from (partial(_decode, jpeg) for jpeg in _parts(response))
                    return
                if content_type != "image/jpeg":
                    raise OSError(f"it gives {content_type}, not video; the app's stream may be at /video")
                yield partial(_decode, response.read(MAX_FRAME_MEGABYTES << 20))
        if camera.closing.wait(STILL_SECONDS):
            return


def _parts(response: http.client.HTTPResponse) -> Iterator[bytes]:
    """Splits a multipart response into its JPEGs.

    Apps differ on whether the boundary has its dashes, and on whether a part states its length.
    """
    boundary = str(response.headers.get_param("boundary", "")).strip("-").encode()
    most = MAX_FRAME_MEGABYTES << 20
    while True:
        length, has_headers = 0, False
        for _line in range(MOST_HEADER_LINES):
            if not (line := response.readline(1000)):
                return
            if has_headers and not line.strip():
                break
            has_headers |= b":" in line
            if stated := re.match(rb"content-length: *(\d+)", line.lower()):
                length = int(stated[1])
        else:
            raise ValueError("it is no MJPEG stream")
        jpeg = bytearray(response.read(length) if 0 < length <= most else b"")
        while not length and len(jpeg) <= most and (line := response.readline(most)):
            if line.startswith(b"--") and line.strip(b"-\r\n") == boundary:
                break
            jpeg += line
        if max(length, len(jpeg)) > most:
            raise ValueError(f"a frame is over the limit of {MAX_FRAME_MEGABYTES} MB")
        yield bytes(jpeg)


def _decode(jpeg: bytes) -> Image | None:
    try:
        with PIL.Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as picture:
            if picture.width * picture.height > MAX_MEGAPIXELS * 1e6:
                raise DeviceError(
                    f"camera: its frames are over {MAX_MEGAPIXELS} megapixels; choose fewer in the app"
                )
            return np.asarray(cv2.cvtColor(np.asarray(picture.convert("RGB")), cv2.COLOR_RGB2BGR), np.uint8)
    except (OSError, ValueError, PIL.Image.DecompressionBombError):
        return None
