"""Does the image work that the wizard's pages ask for, and holds the photos that they only name."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from table_assistant.app.photo_sources import PhotoSource
from table_assistant.core.cards import Card
from table_assistant.core.geometry import Polygon, Size, contains, middle
from table_assistant.core.language import _
from table_assistant.core.reading import Reading
from table_assistant.core.teaching import Aim
from table_assistant.screens.screen import PhotoKind
from table_assistant.store.draft import StoredDraft
from table_assistant.vision.arrays import size_of
from table_assistant.vision.lesson import CardLesson, Lesson, Photo, PiecesLesson
from table_assistant.vision.profile import Profile, teach
from table_assistant.vision.reader import Reader
from table_assistant.vision.teaching.aim import measure_aim
from table_assistant.vision.teaching.cards import CardFinder
from table_assistant.vision.teaching.corners import guess_corners, propose_card_area, propose_corners
from table_assistant.vision.teaching.flat import flatten
from table_assistant.vision.teaching.tracks import FlatBoard
from table_assistant.vision.watcher import Watcher


class PhotoTeacher:
    """The wizard's `Teacher`."""

    _taken: Photo
    _flat: Photo
    _watcher: Watcher  # with the profile of the last `learn`

    def __init__(self, source: PhotoSource, draft: StoredDraft) -> None:
        self.progress = 0.0
        self.saved: Profile | None = None
        self._source, self._draft = source, draft
        self._card_finder = CardFinder(None)
        self._reading: Reading | None = None

    def photo(self, kind: PhotoKind) -> Photo | None:
        if kind is PhotoKind.LIVE:
            return self._source.photo
        if kind is PhotoKind.BOARD:
            return self._draft.board_lesson.photo
        return self._taken if kind is PhotoKind.TAKEN else self._flat

    def size(self, kind: PhotoKind) -> Size:
        photo = self.photo(kind)
        return size_of(photo.image) if photo else (0, 0)

    def take_photo(self) -> None:
        assert self._source.photo, "no page offers to take a photo while there is none"
        self._taken = self._source.photo
        self._source.turn(1)

    def propose_card_area(self) -> Polygon:
        board = self._draft.board_lesson
        return propose_card_area(board.photo.image, board.corners)

    def flatten_board(self) -> FlatBoard:
        board = self._draft.board_lesson
        flat = flatten(board.photo.image, board.corners)
        self._flat = replace(board.photo, image=flat.image)
        return FlatBoard(flat)

    def measure_aim(self) -> Aim | None:
        photo = self._source.photo
        return measure_aim(photo.image) if photo else None

    def add_board(self) -> bool:
        photo = self._taken if self._source.paths else replace(self._taken, name=_("the empty board's photo"))
        corners = propose_corners(photo.image)
        self._draft.new_board(photo, corners or guess_corners(photo.image))
        return corners is not None

    def check_board(self, corners: Polygon) -> None:
        self._teach(Lesson(replace(self._draft.board_lesson, corners=corners)))

    def find_spaces(self) -> Reading:
        return self._read_taken(())

    def misread_spaces(self, on: Mapping[str, str]) -> set[str]:
        seen = self._read_taken((PiecesLesson(self._taken, on),))
        return {space for space, _piece in seen.pieces.items() ^ on.items()} | seen.unsure

    def add_pieces(self, on: Mapping[str, str]) -> None:
        self._draft.lesson = replace(self._draft.lesson, pieces=(PiecesLesson(self._taken, dict(on)),))

    def find_cards(self, kind: PhotoKind, batch: Collection[Card]) -> list[Polygon]:
        photo, lesson = self.photo(kind), self._draft.lesson
        if self._card_finder.board is not lesson.board:
            self._card_finder = CardFinder(lesson.board)
        others = (card for card in lesson.cards if card.photo is photo and card.name not in batch)
        taught = [middle(card.corners) for card in others if card.corners]
        found = self._card_finder.find(photo.image) if photo else []
        return [card for card in found if not any(contains(card, center) for center in taught)]

    def add_cards(self, cards: Mapping[Card, Polygon]) -> None:
        added = tuple(CardLesson(name, self._taken, corners) for name, corners in cards.items())
        self._teach(Lesson(cards=added))  # refuses blurred cards, and two that are alike
        kept = (card for card in self._draft.lesson.cards if card.name not in cards)
        self._draft.lesson = replace(self._draft.lesson, cards=(*kept, *added))

    def learn(self) -> None:
        self._watcher, self._reading = Watcher(Reader(self._teach(self._draft.lesson))), None

    def read(self, now: float) -> Reading | None:
        photo = self._source.photo
        if photo and (self._source.paths or self._reading is None):
            self._reading = self._watcher.reader.read(photo.image)
        elif photo:
            self._reading = self._watcher.feed(photo.image, now, cards=True) or self._reading
        return self._reading

    def save(self) -> None:
        self.progress = 1
        self._draft.save_as_profile()
        self.saved = self._watcher.reader.profile

    def _read_taken(self, pieces: tuple[PiecesLesson, ...]) -> Reading:
        profile = self._teach(Lesson(self._draft.board_lesson, pieces))
        return Reader(profile).read(self._taken.image, cards=False)

    def _teach(self, lesson: Lesson) -> Profile:
        return teach(lesson, lambda done, total, _what: setattr(self, "progress", done / max(total, 1)))
