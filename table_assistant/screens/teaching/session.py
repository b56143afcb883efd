"""What the wizard's pages share: the draft, the steps to go through, and the open pages."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from table_assistant.core.inputs import Press
from table_assistant.core.language import _
from table_assistant.core.teaching import BoardMarks, Steps
from table_assistant.rules.tables import Rules
from table_assistant.screens.pages import Action, Page
from table_assistant.screens.screen import Progress, Screen
from table_assistant.screens.stack import PageStack
from table_assistant.screens.teaching.protocols import Draft, Source, Teacher

T = TypeVar("T")

BOARD_STEPS = ("show", "found")
HAND_STEPS = ("aim", "photo", "corners", "side", "tracks", "pieces", "found")


@dataclass(eq=False)
class BusyPage(Page):
    """Shows a progress bar during a slow job.

    It ignores every press, which would be meant for a page that nobody has seen yet.
    """

    teacher: Teacher
    job: Future[Any]
    then: Callable[[Any], object]
    if_refused: Callable[[], object] | None

    def describe(self) -> Screen:
        return Screen("busy", _("Learning"), (_("This takes a moment."),), Progress(self.teacher.progress))

    def actions(self) -> dict[Press, Action]:
        return {}

    def finish(self) -> None:
        """Closes the page and hands on the job's result, or raises what the job raised."""
        self.close()
        if self.job.exception() and self.if_refused:
            self.if_refused()
        self.then(self.job.result())


@dataclass
class TeachingSession:
    """The state of one visit to the wizard, and the ways from step to step."""

    source: Source
    draft: Draft
    teacher: Teacher
    worker: Executor  # of one thread, so that jobs never overlap
    rules: Rules
    stack: PageStack = field(default_factory=PageStack)
    steps: Steps = field(default_factory=Steps)
    menu: str = "menu"  # or "advanced": the page to come back to when the steps are done
    is_over: bool = False
    _steps_taken: set[str] = field(default_factory=set)

    @property
    def step_name(self) -> str:
        if self.draft.can_resume:
            return "resume"
        if self.steps.done < len(self.steps.names):
            return self.steps.names[self.steps.done]
        return self.menu if self.draft.board or self.draft.cards else "welcome"

    @property
    def board(self) -> BoardMarks:
        board = self.draft.board
        assert board, "the wizard opens no step that needs a board before there is one"
        return board

    @property
    def is_of_cards(self) -> bool:
        """Whether this visit has taught cards and nothing else."""
        return {name.partition(":")[0] for name in self._steps_taken} - {"pick", "check"} == {"cards"}

    def wait_for(
        self,
        job: Callable[[], T],
        then: Callable[[T], object],
        if_refused: Callable[[], object] | None = None,
    ) -> None:
        """Runs a slow job on the worker's thread, under a progress bar."""
        self.teacher.progress = 0
        self.stack.open(BusyPage(self.teacher, self.worker.submit(job), then, if_refused))

    def start(self, names: Sequence[str]) -> None:
        """Begins these steps. With none, returns to the menu."""
        self.draft.checkpoint()
        self._go_to(Steps(tuple(names)))

    def open_menu(self, name: str) -> None:
        self.menu = name
        self.start(())

    def go_on_with(self, names: Sequence[str]) -> None:
        """Puts these steps in the place of the present one and the rest."""
        self._go_to(Steps((*self.steps.names[: self.steps.done], *names), self.steps.done))

    def start_afresh(self) -> None:
        self.draft.clear()
        self.start(BOARD_STEPS)

    def resume(self, *, carry_on: bool) -> None:
        steps = self.draft.resume(carry_on=carry_on)
        # Backing out of a new board returns to the saved one; backing out of anything else keeps the draft.
        if steps.names[:1] not in (BOARD_STEPS[:1], HAND_STEPS[:1]):
            self.draft.checkpoint()
        self._go_to(steps)

    def advance(self) -> None:
        self._go_to(replace(self.steps, done=self.steps.done + 1))

    def go_back(self) -> None:
        """Returns to the step before. From the first, gives up what these steps have changed."""
        if self.steps.done > 0:
            self._go_to(replace(self.steps, done=self.steps.done - 1))
        else:
            self.draft.roll_back()
            self._go_to(Steps())

    def leave(self) -> None:
        self.is_over = True

    def keep_draft(self) -> None:
        """Stores the unfinished lesson, and says so on screen if the disk refuses it."""
        try:
            self.draft.keep(self.steps)
        except OSError:
            self.stack.tell(_("Your work cannot be saved. Is the disk full or read-only?"))

    def _go_to(self, steps: Steps) -> None:
        self.steps = steps
        self._steps_taken.update(steps.names)
        self.stack.clear()  # the wizard then opens the step's page
        self.keep_draft()
