"""Reads frames on the camera thread and queues the results for the main loop."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from table_assistant.app.recording import Recorder
from table_assistant.core.reading import Reading
from table_assistant.vision.cards.learned import KnownFaces
from table_assistant.vision.lesson import Image
from table_assistant.vision.profile import Profile
from table_assistant.vision.reader import Reader
from table_assistant.vision.watcher import Watcher

BOARD_VIEW_SECONDS = 0.5

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class FrameRead:
    """A reading, with the frame that it came from."""

    reading: Reading
    frame: Image
    profile: Profile  # that it was read with
    recorded_as: str | None


@dataclass(frozen=True, eq=False)
class BoardPicture:
    """The flattened board, for a screen that shows it."""

    image: Image | None  # None while anything covers the board


@dataclass(frozen=True)
class CameraLost:
    """The camera has stopped giving frames, or has started again."""

    is_lost: bool


@dataclass(frozen=True)
class CameraFound:
    """A camera has been looked for, and may now be there."""


Report = FrameRead | BoardPicture | CameraLost | CameraFound


class CameraWorker:
    """Feeds the camera's frames to the watcher, and sends its readings to the main loop.

    The `on_` methods belong to the camera's thread. The others only swap a reference, and never wait.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.wants_board = False
        self._clock = clock
        self._send: Callable[[Report], None] | None = None
        self._recorder: Recorder | None = None
        self._started = threading.Event()
        self._watcher: Watcher | None = None
        self._board_due = 0.0
        # Each time that cards come to be wanted has a number, so that two in quick succession are told apart.
        self._card_requests = 0
        self._card_request: int | None = None
        self._fed_request: int | None = None
        self._is_lost = False
        self._has_failed = False

    def start(self, send: Callable[[Report], None], recorder: Recorder | None) -> None:
        self._recorder, self._send = recorder, send
        if self._is_lost:
            send(CameraLost(True))
        self._started.set()

    def wait_for_start(self) -> None:
        self._started.wait()

    def close(self) -> None:
        self._watcher = None
        self._started.set()

    def use(self, profile: Profile | None, known_faces: KnownFaces | None = None) -> None:
        """Reads the table afresh with this profile; with None, does not read it."""
        self._watcher = Watcher(Reader(profile), known_faces) if profile else None

    def want_cards(self, wanted: bool) -> None:
        if not wanted:
            self._card_request = None
        elif self._card_request is None:
            self._card_requests += 1
            self._card_request = self._card_requests

    def on_frame(self, frame: Image) -> None:
        self.wait_for_start()  # or a video would play on, unread, while the profile loads
        watcher, send = self._watcher, self._send
        if watcher is None or send is None:
            return
        try:
            self._read(frame, send, watcher)
        except Exception:
            # A frame that trips the reader must not end the evening, or pass for a broken cable.
            if not self._has_failed:
                log.exception("A frame could not be read")
            self._has_failed = True
            if self._watcher is watcher:
                self._watcher = Watcher(
                    watcher.reader, watcher.known_faces
                )  # it reads again, though nothing moves
            send(FrameRead(Reading(), frame, watcher.reader.profile, None))

    def on_lost(self, is_lost: bool) -> None:
        self._is_lost = is_lost
        if self._send:
            self._send(CameraLost(is_lost))

    def _read(self, frame: Image, send: Callable[[Report], None], watcher: Watcher) -> None:
        reader = watcher.reader
        now, request = self._clock(), self._card_request
        # The watcher repeats its cards when `cards` turns true, so it must be false between two requests.
        self._fed_request = request if self._fed_request in (None, request) else None
        if reading := watcher.feed(frame, now, cards=self._fed_request is not None):
            recorder, read = self._recorder, watcher.as_taught(frame)
            recorded_as = recorder.keep_frame(read) if recorder and not recorder.has_failed else None
            send(FrameRead(reading, read, reader.profile, recorded_as))
        if self.wants_board and now >= self._board_due:
            send(BoardPicture(reader.board_view(watcher.as_taught(frame))))
            self._board_due = self._clock() + BOARD_VIEW_SECONDS
