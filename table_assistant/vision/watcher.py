"""Watches a stream of frames, and reads each part of the table when it has come to rest after a change."""

from dataclasses import replace
from functools import partial

from table_assistant.core.reading import Reading, SeenCard
from table_assistant.vision.arrays import mirrored
from table_assistant.vision.cards.learned import KnownFaces
from table_assistant.vision.lesson import Image
from table_assistant.vision.reader import Reader, with_cards
from table_assistant.vision.watching.board import BoardWatch
from table_assistant.vision.watching.cards import CardWatch
from table_assistant.vision.watching.motion import FrameMotion, MotionDetector
from table_assistant.vision.watching.things import ThingWatch
from table_assistant.vision.watching.thumbnails import CellGrid, thumbnail_of


class Watcher:
    """Turns a stream of frames into a reading for each change to the table.

    It has no thread and no clock: the caller gives `now`, in seconds.
    """

    def __init__(self, reader: Reader, known_faces: KnownFaces | None = None) -> None:
        self.reader = reader
        self.known_faces = known_faces or KnownFaces(reader.profile.learned)
        self._stream: _Stream | None = None
        # None until the board is seen.
        self._is_mirrored: bool | None = None if reader.profile.board else False

    @property
    def is_busy(self) -> bool:
        """Whether a change is still unread, so that feeding the same frame again may bring a reading."""
        return self._stream is None or self._stream.is_busy

    def feed(self, frame: Image, now: float, *, cards: bool) -> Reading | None:
        """Takes the next frame, and returns a reading if anything has changed.

        The reading's `cards` are all those on the table, or None while some are still unread.
        """
        frame = self.as_taught(frame)
        if self._stream is None or self._stream.shape != frame.shape:
            self._stream = _Stream(self.reader, self.known_faces, frame, now)
        reading = self._stream.feed(frame, now, cards)
        if reading and self._is_mirrored is None:
            if reading.board:
                self._is_mirrored = False
            elif self.reader.read_board(mirrored(frame)).pose:
                self._is_mirrored, self._stream = True, None
                return None
        return reading

    def as_taught(self, frame: Image) -> Image:
        """Flips the frame back if the camera mirrors its picture, as some do for video calls."""
        return mirrored(frame) if self._is_mirrored else frame


class _Stream:
    """The watcher's state. It starts afresh when the frames change size."""

    def __init__(self, reader: Reader, known_faces: KnownFaces, frame: Image, now: float) -> None:
        thumbnail = thumbnail_of(frame)
        grid, profile = CellGrid(frame, thumbnail), reader.profile
        self.shape = frame.shape
        self.is_busy = True
        self._reader = reader
        self._detector = MotionDetector(thumbnail, now)
        self._board = BoardWatch(reader, grid)
        self._cards = (
            CardWatch(profile.deck, grid, thumbnail) if profile.deck and profile.deck.faces else None
        )
        self._things: ThingWatch | None = None
        self._watch_things = partial(ThingWatch, known_faces, grid) if profile.taught.needs_things else None
        self._has_begun = False
        self._published: tuple[SeenCard, ...] | None = None  # None when a reading of the cards is owed

    def feed(self, frame: Image, now: float, wants_cards: bool) -> Reading | None:
        motion = self._detector.follow(frame, thumbnail_of(frame), now)
        # Without a board there is one reading, to say so.
        has_board = self._reader.profile.board is not None
        news = self._board.update(motion) if has_board or not self._has_begun else None
        self._has_begun |= news is not None
        board = self._board.latest
        if self._cards:
            self._cards.note(motion, board)
        watch = self._cards if wants_cards and self._reader.can_read_cards(board) else None
        cards: tuple[SeenCard, ...] | None = () if wants_cards and self._has_begun else None
        if watch and self._has_begun:
            cards = watch.cards_at(self._after_board(motion), board, may_search=news is None)
        if self._watch_things and board.pose and not self._things:
            self._things = self._watch_things(motion, board.pose)
        if self._things and self._things.update(self._after_board(motion), board):
            news = self._board.reading
        is_owed = cards is not None and cards != self._published
        if cards is not None or news or not wants_cards:
            self._published = cards
        self.is_busy = (
            self._detector.is_busy or (has_board and self._board.is_busy) or bool(watch and watch.is_busy)
        )
        if not (news or is_owed):
            return None
        reading = replace(self._board.reading, things=self._things.things if self._things else None)
        return reading if cards is None else with_cards(reading, cards)

    def _after_board(self, motion: FrameMotion) -> FrameMotion:
        """Marks the board's unread cells as moving, so that what lies there waits until the board is read."""
        return replace(motion, moving=motion.moving | self._board.unread) if self._board.is_busy else motion
