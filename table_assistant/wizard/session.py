"""What the steps share: the lesson so far, the plan of steps, and the profile that it will become."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from table_assistant.core.errors import InputError
from table_assistant.core.language import _
from table_assistant.rules.tables import Rules
from table_assistant.store import profiles
from table_assistant.vision.lesson import BoardLesson, Lesson, Photo, Polygon
from table_assistant.vision.profile import Profile, teach
from table_assistant.wizard.batches import BASE_BATCHES
from table_assistant.wizard.draft import Draft, discard_draft, load_draft, save_draft, set_draft_aside
from table_assistant.wizard.loose_cards import LooseCards
from table_assistant.wizard.page import Notice
from table_assistant.wizard.sources import Source

BOARD_PLAN = ("aim", "photo", "corners", "side", "tracks", "area", "pieces")
BASE_PLAN = (*BOARD_PLAN, *(f"cards:{batch}" for batch in BASE_BATCHES))


def _without_stray_pieces(lesson: Lesson) -> Lesson:
    """Pieces are forgotten where their spaces have gone."""
    spaces = lesson.board.spaces if lesson.board else {}
    pieces = (
        replace(shown, on={space: piece for space, piece in shown.on.items() if space in spaces})
        for shown in lesson.pieces
    )
    return replace(lesson, pieces=tuple(shown for shown in pieces if shown.on))


class Session:
    """`show_progress` hears how far a long job has come, from 0 to 1."""

    def __init__(
        self, source: Source, folder: Path, rules: Rules, show_progress: Callable[[float], None]
    ) -> None:
        self.source, self.folder, self.rules, self.show_progress = source, folder, rules, show_progress
        self.notice: Notice | None = None
        self.profile: Profile | None = None  # the last one saved
        self.is_over = False
        self.moves = 0  # from step to step, so that the wizard knows when to begin the next
        self.spare_cards: tuple[Photo, list[Polygon]] | None = None  # left over from the last batch
        self.plan: tuple[str, ...] = ()
        self.done = 0
        self._is_fresh = False
        self._loose_cards = LooseCards(None)
        self.lesson = self._saved = self._before = self._load_saved()
        self.draft = self._load_draft()  # until the owner has said whether to carry on with it

    def _load_saved(self) -> Lesson:
        try:
            return (
                profiles.load_profile_lesson(self.folder) if profiles.has_profile(self.folder) else Lesson()
            )
        except profiles.DamagedProfile:
            self.notice = Notice(_("The old profile is damaged. It will be set aside when you save."))
            return Lesson()

    def _load_draft(self) -> Draft | None:
        try:
            return load_draft(self.folder)
        except InputError:
            with suppress(OSError):
                set_draft_aside(self.folder)
            self.notice = Notice(_("The unfinished lesson could not be opened, and was set aside."))
            return None

    @property
    def step_name(self) -> str:
        if self.draft:
            return "resume"
        if self.done < len(self.plan):
            return self.plan[self.done]
        return "menu" if self.lesson.board or self.lesson.cards else "welcome"

    @property
    def board(self) -> BoardLesson:
        assert self.lesson.board, "the wizard opens no step that needs a board before there is one"
        return self.lesson.board

    @property
    def loose_cards(self) -> LooseCards:
        if not self._loose_cards.suits(self.lesson.board):
            self._loose_cards = LooseCards(self.lesson.board)
        return self._loose_cards

    @property
    def has_unsaved_work(self) -> bool:
        return self.lesson is not self._saved

    def set_board(self, board: BoardLesson) -> None:
        self.lesson = _without_stray_pieces(replace(self.lesson, board=board))

    def draw_spaces(self, spaces: Mapping[str, Polygon]) -> None:
        """Keeps spaces that are still being marked, so that leaving or a power cut loses no tap."""
        self.lesson = replace(self.lesson, board=replace(self.board, spaces=spaces))
        self.keep_draft()

    def start(self, plan: Sequence[str]) -> None:
        self._before, self.spare_cards = self.lesson, None
        self.plan = tuple(plan)
        self._go_to(0)

    def start_afresh(self) -> None:
        self.lesson, self._is_fresh = Lesson(), True
        self.start(BASE_PLAN)

    def advance(self) -> None:
        self._go_to(self.done + 1)

    def go_back(self) -> None:
        """From a plan's first step, gives up what the plan has changed."""
        self.spare_cards = None
        if self.done > 0:
            self._go_to(self.done - 1)
            return
        self.lesson, self.plan = self._before, ()
        if self.lesson is self._saved or (self._is_fresh and not self.lesson.board):
            self.lesson, self._is_fresh = self._saved, False
        self._go_to(0)

    def _go_to(self, done: int) -> None:
        self.done = done
        self.moves += 1
        self.keep_draft()

    def keep_draft(self) -> None:
        try:
            if self.has_unsaved_work and (self.lesson.board or self.lesson.cards):
                lesson = _without_stray_pieces(self.lesson)
                save_draft(Draft(lesson, self.plan, self.done, self._is_fresh), self.folder)
            else:
                discard_draft(self.folder)
        except OSError:
            self.notice = Notice(_("Your work cannot be saved. Is the disk full or read-only?"))

    def resume(self, *, carry_on: bool) -> None:
        draft, self.draft = self.draft, None
        if draft and carry_on:
            self.lesson, self.plan, self._is_fresh = draft.lesson, draft.plan, draft.is_fresh
            if draft.plan[:1] != BOARD_PLAN[:1]:
                self._before = draft.lesson
        self._go_to(draft.done if draft and carry_on else 0)

    def teach(self, lesson: Lesson) -> Profile:
        return teach(lesson, lambda done, total, _what: self.show_progress(done / max(total, 1)))

    def save(self, profile: Profile) -> None:
        """`profile` is what the lesson has just been taught as."""
        self.show_progress(1)
        profiles.store_taught(self.lesson, self.folder, keep_other_side=not self._is_fresh)
        self.profile, self._saved, self._is_fresh = profile, self.lesson, False
        self.keep_draft()

    def turn_to(self, side: str) -> None:
        """Saves the side in hand, then opens `side`, or begins to teach it."""
        if self.has_unsaved_work and self.lesson.board:
            self.save(self.teach(self.lesson))
        if side in profiles.taught_sides(self.folder):
            self.lesson = self._saved = profiles.load_profile_lesson(self.folder, side)
            self.start(())
        else:
            self.start(BOARD_PLAN)
