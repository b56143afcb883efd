"""Does the image work that the wizard's pages ask for, and holds the photos that they only name."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from table_assistant.app.photo_sources import PhotoSource
from table_assistant.core.cards import Card
from table_assistant.core.geometry import Polygon, Size, contains, middle
from table_assistant.core.language import _
from table_assistant.core.names import COMPANIES, MARKER
from table_assistant.core.reading import Point, Reading
from table_assistant.core.teaching import Aim, BoardRules, FoundBoard, LessonWarning, Shot
from table_assistant.screens.screen import PhotoKind
from table_assistant.store.draft import StoredDraft
from table_assistant.vision.arrays import size_of
from table_assistant.vision.cards.learned import card_sheet
from table_assistant.vision.four_photos.board import lesson_from_photos
from table_assistant.vision.four_photos.live import PhotoCapture
from table_assistant.vision.lesson import CardLesson, Lesson, Photo, PiecesLesson
from table_assistant.vision.lesson_checks.cards import card_companies, card_warnings
from table_assistant.vision.lesson_checks.pieces import misread
from table_assistant.vision.profile import Profile, board_warnings, teach, teach_checked
from table_assistant.vision.reader import Reader
from table_assistant.vision.teaching.aim import measure_aim
from table_assistant.vision.teaching.cards import CardFinder, card_at, still_lies
from table_assistant.vision.teaching.corners import guess_corners, propose_card_area, propose_corners
from table_assistant.vision.teaching.flat import flatten
from table_assistant.vision.teaching.tracks import FlatBoard
from table_assistant.vision.watcher import Watcher


class PhotoTeacher:
    """The wizard's `Teacher`. That protocol says what each method does."""

    _taken: Photo
    _flat: Photo
    _sheet: Photo
    _watcher: Watcher  # with the profile of the last `learn`

    def __init__(self, source: PhotoSource, draft: StoredDraft, rules: BoardRules) -> None:
        self.capture = PhotoCapture(rules)
        self._rules = rules
        self.progress = 0.0
        self.saved: Profile | None = None
        self._source, self._draft = source, draft
        self._finder = CardFinder(None)
        self._reading: Reading | None = None

    @property
    def has_saved(self) -> bool:
        return self.saved is not None

    def photo(self, kind: PhotoKind) -> Photo | None:
        if kind is PhotoKind.LIVE:
            return self._source.photo
        if kind is PhotoKind.BOARD:
            return self._draft.board_lesson.photo
        if kind is PhotoKind.SHOWN:
            board = self.capture.state.board
            return self.capture.photos[Shot(board.order[0])] if board else None
        if kind is PhotoKind.LEARNED:
            return self._sheet
        return self._taken if kind is PhotoKind.TAKEN else self._flat

    def size(self, kind: PhotoKind) -> Size:
        photo = self.photo(kind)
        return size_of(photo.image) if photo else (0, 0)

    def take_photo(self) -> None:
        assert self._source.photo, "no page offers to take a photo while there is none"
        self._taken = self._source.photo
        self._source.turn(1)

    def propose_card_area(self) -> Polygon:
        return propose_card_area(self._draft.board_lesson.photo.image)

    def flatten_board(self) -> FlatBoard:
        board = self._draft.board_lesson
        flat = flatten(board.photo.image, board.corners)
        self._flat = replace(board.photo, image=flat.image)
        return FlatBoard(flat)

    def measure_aim(self) -> Aim | None:
        photo = self._source.photo
        return measure_aim(photo.image) if photo else None

    def begin_capture(self) -> PhotoCapture:
        self.capture = PhotoCapture(self._rules)
        return self.capture

    def watch_capture(self, now: float) -> None:
        if (photo := self._source.photo) and not self._source.paths:
            self.capture.watch(photo, now)

    def capture_photo(self) -> None:
        self.capture.take(self._taken)

    def add_found_board(self, board: FoundBoard) -> None:
        lesson = lesson_from_photos(board, [self.capture.photos[shot] for shot in Shot], self._rules)
        self._draft.lesson = replace(self._draft.lesson, board=lesson.board, pieces=lesson.pieces)

    def add_board(self) -> bool:
        photo = self._taken if self._source.paths else replace(self._taken, name=_("the empty board's photo"))
        corners = propose_corners(photo.image)
        self._draft.new_board(photo, corners or guess_corners(photo.image))
        return corners is not None

    def check_board(self, corners: Polygon) -> None:
        self._teach(Lesson(replace(self._draft.board_lesson, corners=corners)))

    def find_spaces(self) -> Reading:
        return Reader(self._teach(Lesson(self._draft.board_lesson))).read(self._taken.image, cards=False)

    def track_warnings(self) -> list[LessonWarning]:
        return board_warnings(Lesson(self._draft.board_lesson), self._rules)

    def piece_warnings(self, on: Mapping[str, str]) -> Sequence[LessonWarning]:
        profile = self._teach(Lesson(self._draft.board_lesson, (PiecesLesson(self._taken, on),)))
        return profile.warnings or misread(Reader(profile).read(self._taken.image, cards=False), on)

    def add_pieces(self, on: Mapping[str, str], *, keep_earlier: bool) -> None:
        earlier = (
            shown
            for shown in self._draft.lesson.pieces
            if keep_earlier and set(shown.on.values()) == {MARKER}
        )
        self._draft.lesson = replace(
            self._draft.lesson, pieces=(*earlier, PiecesLesson(self._taken, dict(on)))
        )

    def by_colour(self, cards: Mapping[Card, Polygon]) -> list[Card]:
        names = {name.company: name for name in cards}
        is_each_company = len(cards) == len(COMPANIES) and names.keys() == set(COMPANIES)
        shown = [CardLesson(name, self._taken, corners) for name, corners in cards.items()]
        seen = card_companies(shown) if is_each_company else None
        return [names[company] for company in seen] if seen else list(cards)

    def find_cards(self, kind: PhotoKind, batch: Collection[Card]) -> list[Polygon]:
        photo = self.photo(kind)
        return self._untaught(photo, self._card_finder.find(photo.image), batch) if photo else []

    def missed_cards(self, cards: Sequence[Polygon], batch: Collection[Card]) -> list[Polygon]:
        return self._untaught(self._taken, self._card_finder.missed(self._taken.image, cards), batch)

    def card_at(self, point: Point, cards: Sequence[Polygon]) -> tuple[Polygon, bool]:
        return card_at(self._taken.image, point, cards)

    @property
    def _card_finder(self) -> CardFinder:
        if self._finder.board is not self._draft.lesson.board:
            self._finder = CardFinder(self._draft.lesson.board)
        return self._finder

    def _untaught(self, photo: Photo, found: Sequence[Polygon], batch: Collection[Card]) -> list[Polygon]:
        """The outlines found, without the cards of other batches that still lie where they were taught."""
        others = (card for card in self._draft.lesson.cards if card.name not in batch)
        taught = [middle(card.corners) for card in others if card.corners and still_lies(photo.image, card)]
        return [card for card in found if not any(contains(card, center) for center in taught)]

    def card_warnings(self, cards: Mapping[Card, Polygon]) -> list[LessonWarning]:
        deck = self._with(cards)
        self._teach(Lesson(cards=deck[-len(cards) :]))  # refuses blurred cards, and two that are alike
        return [warning for warning in card_warnings(deck) if not cards.keys().isdisjoint(warning.cards)]

    def add_cards(self, cards: Mapping[Card, Polygon]) -> None:
        self._draft.lesson = replace(self._draft.lesson, cards=self._with(cards))

    def _with(self, cards: Mapping[Card, Polygon]) -> tuple[CardLesson, ...]:
        """The lesson's cards, with these added in place of any of the same names."""
        kept = (card for card in self._draft.lesson.cards if card.name not in cards)
        return (*kept, *(CardLesson(name, self._taken, corners) for name, corners in cards.items()))

    def learn(self) -> Sequence[LessonWarning]:
        profile = teach_checked(self._draft.lesson, self._rules, self._report)
        self._watcher, self._reading = Watcher(Reader(profile)), None
        return profile.warnings

    def read_afresh(self) -> Reading | None:
        return self._watcher.reader.read(photo.image) if (photo := self._source.photo) else None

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
        self.saved = replace(self._watcher.reader.profile, learned=self._draft.lesson.learned)

    def lay_out_learned(self) -> dict[Card, Polygon]:
        sheet, places = card_sheet(self._draft.lesson.learned)
        self._sheet = Photo("", sheet)
        return places

    def forget_learned(self) -> None:
        self._draft.forget_learned()
        # A game that is waiting takes up `saved`, and so forgets them too.
        self.saved = replace(self.saved, learned=()) if self.saved else self._draft.saved_profile()

    def _teach(self, lesson: Lesson) -> Profile:
        return teach(lesson, self._report)

    def _report(self, done: int, total: int, _what: str) -> None:
        self.progress = done / max(total, 1)
