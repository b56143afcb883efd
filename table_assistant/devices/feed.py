"""The thread that owns the camera."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing

from table_assistant.core.errors import AssistantError
from table_assistant.devices.cameras import Camera
from table_assistant.devices.recordings import SourceGone
from table_assistant.vision.lesson import Image

FRAME_SECONDS = 0.25  # a board game needs no more, and an idle table must cost almost nothing
RETRY_SECONDS = 2.0
CLOSE_SECONDS = 3.0  # longer than a camera waits for a frame

log = logging.getLogger(__name__)


class Feed:
    """Hands frames to `on_frame`, on its own thread, and opens the camera anew whenever it fails.

    `on_lost(True)` comes once when frames stop, and `on_lost(False)` when they are back.
    With `on_found`, a camera that is absent at the start is looked for until it comes, and is named there.
    After the end of a video or folder, the table stays as it was last seen.
    """

    def __init__(
        self,
        opener: Callable[[], Camera | None],
        on_frame: Callable[[Image], None],
        on_lost: Callable[[bool], None],
        *,
        on_found: Callable[[str], None] | None = None,
        frame_seconds: float = FRAME_SECONDS,
        retry_seconds: float = RETRY_SECONDS,
    ) -> None:
        self.latest: Image | None = None  # None before the first frame, and while the camera is lost
        self._opener, self._on_frame, self._on_lost = opener, on_frame, on_lost
        self._frame_seconds, self._retry_seconds = frame_seconds, retry_seconds
        self._on_found = on_found
        self._is_lost = self._has_had_camera = False
        self._found: Future[str | None] = Future()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)

    def start(self) -> str | None:
        """Opens the camera and returns its name, or None if there is none. Raises what the opener raises."""
        self._thread.start()
        return self._found.result()

    def close(self) -> None:
        self._closing.set()
        if self._thread.is_alive():
            self._thread.join(CLOSE_SECONDS)

    def _run(self) -> None:
        camera = None
        try:
            camera = self._opener()
            self._has_had_camera = camera is not None
            self._found.set_result(camera.name if camera else None)
        except Exception as error:
            self._found.set_exception(error)
        self._watch(lambda: camera)
        while (self._has_had_camera or self._on_found) and not self._closing.wait(self._retry_seconds):
            self._watch(self._opener)

    def _watch(self, opener: Callable[[], Camera | None]) -> None:
        """Delivers one camera's frames, until it fails or the feed is closed."""
        try:
            if camera := opener():
                with closing(camera):
                    if self._on_found and not self._has_had_camera:
                        self._on_found(camera.name)
                    self._has_had_camera = True
                    self._deliver(camera)
        except Exception as error:
            self._lose(error)  # whatever went wrong, the game goes on by the buttons

    def _lose(self, error: Exception) -> None:
        if self._has_had_camera and not (self._is_lost or self._closing.is_set()):
            log.warning("%s", error, exc_info=not isinstance(error, AssistantError))
            self.latest, self._is_lost = None, True
            self._on_lost(True)

    def _deliver(self, camera: Camera) -> None:
        due, shown = time.monotonic(), None
        while not self._closing.wait(max(0.0, due - time.monotonic())):
            due = time.monotonic() + self._frame_seconds
            try:
                frame = camera.frame()
            except SourceGone as error:
                self._lose(error)  # it stays open, so that it does not begin again when it is back
                continue
            self.latest = shown = shown if frame is None else frame
            if shown is not None:
                self._on_frame(shown)
                if self._is_lost:
                    self._is_lost = False
                    self._on_lost(False)
