"""The lesson that the wizard is working on, kept beside the profile until it is saved as the profile."""

import json
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from table_assistant.core.cards import Card
from table_assistant.core.errors import InputError
from table_assistant.core.geometry import Polygon
from table_assistant.core.language import _
from table_assistant.core.names import price_of, price_space
from table_assistant.core.teaching import BoardMarks, Steps
from table_assistant.formats.atomic import write_atomically
from table_assistant.formats.fields import read_fields
from table_assistant.formats.lessons import LESSON_FILE, load_lesson, save_lesson
from table_assistant.store import profiles
from table_assistant.store.profile_folder import DRAFT, DamagedProfile, next_damaged_folder
from table_assistant.vision.lesson import BoardLesson, Lesson, Photo
from table_assistant.vision.profile import Profile, teach

FORMAT = 1
PLAN_FILE = "plan.json"
MAX_STEPS = 40
MAX_STEP_NAME = 120
RETIRED_STEPS = ("lay",)  # in plans of earlier releases; the steps after it do its work


def has_draft(profile_folder: Path) -> bool:
    return (profile_folder / DRAFT / PLAN_FILE).exists()


class StoredDraft:
    """Implements the wizard's `Draft` on disk. It starts as the profile's own lesson."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.warning = ""
        self._is_fresh = False  # saving replaces both sides of the profile
        self.lesson = self._saved = self._checkpoint = self._load_profile()
        self._unfinished = self._load_unfinished()

    def _load_profile(self) -> Lesson:
        try:
            return (
                profiles.load_profile_lesson(self.folder) if profiles.has_profile(self.folder) else Lesson()
            )
        except DamagedProfile:
            self.warning = _("The old profile is damaged. It will be set aside when you save.")
            return Lesson()

    def _load_unfinished(self) -> tuple[Lesson, Steps, bool] | None:
        if not has_draft(self.folder):
            return None
        folder, keys = self.folder / DRAFT, ("plan", "done", "fresh")
        try:
            fields = read_fields(folder / PLAN_FILE, keys, keys, newest_format=FORMAT)
            names = tuple(step.text(MAX_STEP_NAME) for step in fields["plan"].items(most=MAX_STEPS))
            done = names[: fields["done"].whole(0, len(names))]
            kept = tuple(name for name in names if name not in RETIRED_STEPS)
            steps = Steps(kept, sum(name in kept for name in done))
            return load_lesson(folder / LESSON_FILE), steps, fields["fresh"].flag()
        except InputError:
            with suppress(OSError):
                folder.rename(next_damaged_folder(self.folder))
            self.warning = _("The unfinished lesson could not be opened, and was set aside.")
            return None

    @property
    def board(self) -> BoardMarks | None:
        board = self.lesson.board
        return BoardMarks(board.corners, board.spaces, board.side, board.card_area) if board else None

    @property
    def cards(self) -> list[Card]:
        return [Card(card.name) for card in self.lesson.cards]

    @property
    def learned(self) -> list[Card]:
        return sorted({Card(card.name) for card in self.lesson.learned})

    @property
    def has_pieces(self) -> bool:
        return bool(self.lesson.pieces)

    @property
    def is_saved(self) -> bool:
        return self.lesson is self._saved

    @property
    def can_resume(self) -> bool:
        return self._unfinished is not None

    @property
    def board_lesson(self) -> BoardLesson:
        assert self.lesson.board, "the wizard opens no step that needs a board before there is one"
        return self.lesson.board

    def new_board(self, photo: Photo, corners: Polygon) -> None:
        self.lesson = replace(self.lesson, board=BoardLesson(photo, corners, {}), pieces=())

    def set_board(self, marks: BoardMarks) -> None:
        board = BoardLesson(self.board_lesson.photo, marks.corners, marks.spaces, marks.side, marks.card_area)
        self.lesson = _without_stray_pieces(replace(self.lesson, board=board))

    def swap_tracks(self, one: str, other: str) -> None:
        def renamed(space: str) -> str:
            company, number = price_of(space) or ("", 0)
            return (
                price_space({one: other, other: one}[company], number) if company in (one, other) else space
            )

        spaces = {renamed(space): outline for space, outline in self.board_lesson.spaces.items()}
        pieces = (
            replace(shown, on={renamed(at): piece for at, piece in shown.on.items()})
            for shown in self.lesson.pieces
        )
        self.lesson = replace(
            self.lesson, board=replace(self.board_lesson, spaces=spaces), pieces=tuple(pieces)
        )

    def draw_spaces(self, spaces: Mapping[str, Polygon]) -> None:
        self.lesson = replace(self.lesson, board=replace(self.board_lesson, spaces=spaces))

    def resume(self, *, carry_on: bool) -> Steps:
        """Takes up the unfinished lesson and returns its steps, or without `carry_on` leaves it."""
        unfinished, self._unfinished = self._unfinished, None
        if not (unfinished and carry_on):
            return Steps()
        lesson, steps, self._is_fresh = unfinished
        self.lesson = lesson if self._is_fresh else replace(lesson, learned=self._saved.learned)
        return steps

    def checkpoint(self) -> None:
        self._checkpoint = self.lesson

    def roll_back(self) -> None:
        """Returns the lesson to the last checkpoint."""
        self.lesson = self._checkpoint
        if self.is_saved or (self._is_fresh and not self.lesson.board):
            self.lesson, self._is_fresh = self._saved, False

    def clear(self) -> None:
        self.lesson, self._is_fresh = Lesson(), True

    def open_side(self, side: str) -> bool:
        """Switches to the saved lesson of a board side. False if that side was never taught."""
        if side not in profiles.taught_sides(self.folder):
            return False
        self.lesson = self._saved = profiles.load_profile_lesson(self.folder, side)
        return True

    def keep(self, steps: Steps) -> None:
        """Writes the unsaved lesson and its steps to disk, or removes them if nothing is unsaved."""
        folder = self.folder / DRAFT
        if not self.is_saved and (self.lesson.board or self.lesson.cards):
            # The lesson goes first: a kill in between only repeats a step.
            save_lesson(replace(_without_stray_pieces(self.lesson), learned=()), folder)
            plan = {"format": FORMAT, "plan": steps.names, "done": steps.done, "fresh": self._is_fresh}
            write_atomically(folder / PLAN_FILE, json.dumps(plan).encode())
        elif has_draft(self.folder):  # a folder of that name without our plan in it is somebody else's
            (folder / PLAN_FILE).unlink()
            shutil.rmtree(folder, ignore_errors=True)

    def forget_learned(self) -> None:
        """Deletes the learned cards, from the saved profile too. Other unsaved work stays unsaved."""
        profiles.keep_learned(self.folder, ())
        was_saved, self._saved = self.is_saved, replace(self._saved, learned=())
        self.lesson = self._checkpoint = self._saved if was_saved else replace(self.lesson, learned=())

    def saved_profile(self) -> Profile:
        return teach(self._saved)

    def save_as_profile(self) -> None:
        """Makes the lesson the profile. `teach` must have accepted it."""
        self.lesson = profiles.store_taught(self.lesson, self.folder, keep_other_side=not self._is_fresh)
        self._saved, self._is_fresh = self.lesson, False


def _without_stray_pieces(lesson: Lesson) -> Lesson:
    """Drops the pieces whose spaces are no longer on the board."""
    spaces = lesson.board.spaces if lesson.board else {}
    pieces = (
        replace(shown, on={space: piece for space, piece in shown.on.items() if space in spaces})
        for shown in lesson.pieces
    )
    return replace(lesson, pieces=tuple(shown for shown in pieces if shown.on))
