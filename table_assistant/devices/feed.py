"""The thread that owns the camera."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing

from table_assistant.core.errors import AssistantError
from table_assistant.devices.camera import Camera
from table_assistant.vision.lesson import Image

FRAME_SECONDS = 0.25  # a board game needs no more, and an idle table must cost almost nothing
RETRY_SECONDS = 2.0
CLOSE_SECONDS = 3.0  # longer than a camera waits for a frame

log = logging.getLogger(__name__)


class Feed:
    """Hands frames to `on_frame`, on its own thread, and opens the camera anew whenever it fails.

    `on_lost(True)` comes once when frames stop, and `on_lost(False)` when they are back.
    After the end of a video or folder, the table stays as it was last seen.
    """

    def __init__(
        self,
        opener: Callable[[], Camera | None],
        on_frame: Callable[[Image], None],
        on_lost: Callable[[bool], None],
        *,
        frame_seconds: float = FRAME_SECONDS,
        retry_seconds: float = RETRY_SECONDS,
    ) -> None:
        self.latest: Image | None = None  # None before the first frame, and while the camera is lost
        self.has_ended = False
        self._opener, self._on_frame, self._on_lost = opener, on_frame, on_lost
        self._frame_seconds, self._retry_seconds = frame_seconds, retry_seconds
        self._is_lost = False
        self._found: Future[str | None] = Future()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)

    def start(self) -> str | None:
        """The camera's name, or None if there is none. Raises what the opener raises the first time."""
        self._thread.start()
        return self._found.result()

    def close(self) -> None:
        self._closing.set()
        if self._thread.is_alive():
            self._thread.join(CLOSE_SECONDS)

    def _run(self) -> None:
        try:
            camera = self._opener()
        except Exception as error:
            self._found.set_exception(error)
            return
        self._found.set_result(camera.name if camera else None)
        if camera is None:
            return
        self._watch(lambda: camera)
        while not self._closing.wait(self._retry_seconds):
            self._watch(self._opener)

    def _watch(self, opener: Callable[[], Camera | None]) -> None:
        """Delivers one camera's frames, until it fails or the feed is closed."""
        try:
            if camera := opener():
                with closing(camera):
                    self._deliver(camera)
        except Exception as error:
            # Whatever went wrong here, the game goes on by the buttons.
            if not (self._is_lost or self._closing.is_set()):
                log.warning("%s", error, exc_info=not isinstance(error, AssistantError))
                self.latest, self._is_lost = None, True
                self._on_lost(True)

    def _deliver(self, camera: Camera) -> None:
        due = time.monotonic()
        while not self._closing.wait(max(0.0, due - time.monotonic())):
            due = time.monotonic() + self._frame_seconds
            frame = None if self.has_ended else camera.frame()
            if frame is None:
                self.has_ended = True
            else:
                self.latest = frame
            if self.latest is not None:
                self._on_frame(self.latest)
                if self._is_lost:
                    self._is_lost = False
                    self._on_lost(False)
