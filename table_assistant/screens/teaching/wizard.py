"""The wizard's controller: presses and touches go in, and a screen comes out."""

import re
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from table_assistant.core.errors import InputError, LessonError
from table_assistant.core.inputs import Finger, Input, Press, Touch
from table_assistant.core.language import Text, _, joined
from table_assistant.screens.pages import Action, Page
from table_assistant.screens.screen import Notice, Screen, Tone
from table_assistant.screens.teaching import board, menus, spaces
from table_assistant.screens.teaching.aim import AimPage
from table_assistant.screens.teaching.cards import CardsPage
from table_assistant.screens.teaching.check import CheckPage
from table_assistant.screens.teaching.found import FoundPage
from table_assistant.screens.teaching.four_photos import CapturePage
from table_assistant.screens.teaching.page import LivePage, StepPage
from table_assistant.screens.teaching.pieces import PiecesPage
from table_assistant.screens.teaching.session import BusyPage, TeachingSession

# By the names that a stored draft gives its steps. "cards" is followed by a colon and a batch or a card.
PAGES: dict[str, type[StepPage]] = {
    "welcome": menus.WelcomePage,
    "resume": menus.ResumePage,
    "advanced": menus.AdvancedMenu,
    "pick": menus.PickPage,
    "show": CapturePage,
    "aim": AimPage,
    "photo": board.PhotoPage,
    "cards": CardsPage,
    "check": CheckPage,
}
PAGES_WITH_A_BOARD: dict[str, type[StepPage]] = {
    "found": FoundPage,
    "corners": board.CornersPage,
    "side": board.SidePage,
    "tracks": spaces.TracksPage,
    "area": board.AreaPage,
    "pieces": PiecesPage,
    "bids": spaces.BidsPage,
}
FEWEST_COUNTED_STEPS = 3
STUDY_SECONDS = 0.25  # between two looks at the camera's picture
STORED_PHOTO = re.compile(r"(?:draft/)?photos/[\w-]*[0-9a-f]{12}\.\w+")


class RefusalPage(Page):
    """Says why a photo or a lesson cannot be used."""

    def __init__(self, reason: str) -> None:
        self.reason = reason

    def describe(self) -> Screen:
        comfort = Notice(_("Nothing has been lost, and the old profile stays as it was."), Tone.QUIET)
        return Screen("refused", _("That will not do"), (self.reason,), notice=comfort)

    def actions(self) -> dict[Press, Action]:
        return dict.fromkeys((Press.NEXT, Press.BACK), Action(_("Back"), self.close))


class Wizard:
    """Opens the page of each step, and hands it the presses.

    Not thread-safe. Call `update` often: it starts and collects the work of the session's worker.
    """

    def __init__(self, session: TeachingSession) -> None:
        self.session, self._stack = session, session.stack
        self._study: tuple[Future[None], LivePage, int] | None = None  # with its page, and the turn
        self._studied: object = None
        if session.draft.warning:
            self._stack.tell(session.draft.warning)
        self._open_step()

    @property
    def screen(self) -> Screen:
        screen, steps = self._top.screen(), self.session.steps
        if isinstance(self._top, BusyPage):
            return screen
        if screen.header and len(steps.names) >= FEWEST_COUNTED_STEPS and steps.done < len(steps.names):
            place = _("Step {step} of {steps}").format(step=steps.done + 1, steps=len(steps.names))
            screen = replace(screen, header=replace(screen.header, round=place))
        buttons = replace(screen.buttons, menu=_("Leave"))
        return replace(screen, notice=self._stack.notice or screen.notice, buttons=buttons)

    def press(self, given: Input) -> None:
        if isinstance(self._top, BusyPage):
            return
        if not isinstance(given, Touch) or given.finger is Finger.DOWN:
            self._stack.notice = None
        self._act(self.session.leave if given is Press.MENU else partial(self._top.press, given))

    def update(self, now: float) -> None:
        """Collects the worker's finished jobs, and starts the next study of the live picture."""
        while isinstance(top := self._top, BusyPage) and top.job.done():
            self._act(top.finish)
        if self._study and self._study[0].done():
            job, page, turn = self._study
            page.studied_turn = turn
            job.result()
            self._study = None
            if isinstance(top := self._top, LivePage):
                self._act(top.follow)
            top = self._top
        source = self.session.source
        due = top, source.turns if source.paths else now // STUDY_SECONDS
        if isinstance(top, LivePage) and source.has_photo and not self._study and due != self._studied:
            self._study, self._studied = (self.session.worker.submit(top.study, now), top, source.turns), due

    @property
    def _top(self) -> Page:
        return self._stack.opened[-1]

    def _act(self, action: Callable[[], None]) -> None:
        """Runs an action, shows its refusal if it raises one, and opens the next step's page if needed."""
        try:
            action()
        except InputError as error:
            self._open_step()
            self._stack.open(RefusalPage(self._reason(error)))
        self._open_step()

    def _open_step(self) -> None:
        if not self._stack.opened:
            pages = PAGES | PAGES_WITH_A_BOARD if self.session.draft.board else PAGES
            page = pages.get(self.session.step_name.partition(":")[0], menus.TeachingMenu)(self.session)
            self._stack.open(page)
            page.begin()

    def _reason(self, error: InputError) -> str:
        if isinstance(error, LessonError):
            return _(error.template).format(**{key: self._named(part) for key, part in error.fields.items()})
        return self._named(error)

    def _named(self, part: object) -> str:
        """Part of a message, with the file name of any stored photo replaced by plain words."""
        if isinstance(part, Text):
            return part
        before, *after = STORED_PHOTO.split(str(part).replace(f"{self.session.draft.folder}/", ""))
        return joined(
            "", [before, *(words for rest in after for words in (_("a photo taught earlier"), rest))]
        )
