"""The wizard without its window: touches and presses go in, pages come out."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from table_assistant.core.errors import InputError, LessonError
from table_assistant.core.inputs import Press
from table_assistant.core.language import _, joined
from table_assistant.core.reading import Point
from table_assistant.wizard.page import Button, Page
from table_assistant.wizard.session import Session
from table_assistant.wizard.sources import Album
from table_assistant.wizard.steps.base import Step
from table_assistant.wizard.steps.board import AimStep, AreaStep, CornersStep, PhotoStep, SideStep
from table_assistant.wizard.steps.cards import CardsStep
from table_assistant.wizard.steps.check import CheckStep
from table_assistant.wizard.steps.menus import MenuStep, PickStep, ResumeStep, WelcomeStep
from table_assistant.wizard.steps.pieces import PiecesStep
from table_assistant.wizard.steps.spaces import BidsStep, TracksStep

STEPS: dict[str, type[Step]] = {
    "welcome": WelcomeStep,
    "resume": ResumeStep,
    "menu": MenuStep,
    "pick": PickStep,
    "aim": AimStep,
    "photo": PhotoStep,
    "check": CheckStep,
}
BOARD_STEPS: dict[str, type[Step]] = {
    "corners": CornersStep,
    "side": SideStep,
    "tracks": TracksStep,
    "area": AreaStep,
    "pieces": PiecesStep,
    "bids": BidsStep,
}
SHORTEST_COUNTED_PLAN = 3
STORED_PHOTO = re.compile(r"(?:draft/)?photos/[\w-]*[0-9a-f]{12}\.\w+")


class Wizard:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._step = self._begin_step()
        self._moves = session.moves
        self._focus: str | None = None  # a button's key
        self._refusal = ""
        self._studied: object = None

    def _begin_step(self) -> Step:
        name = self.session.step_name
        if name.startswith("cards:"):
            return CardsStep(self.session, name.removeprefix("cards:"))
        steps = STEPS | BOARD_STEPS if self.session.lesson.board else STEPS
        return steps.get(name, MenuStep)(self.session)

    def page(self) -> Page:
        session = self.session
        if self._refusal:
            again = Button("understood", _("Back"), partial(setattr, self, "_refusal", ""), is_main=True)
            text = _("Nothing has been lost, and the old profile stays as it was.")
            page = Page("refused", _("That will not do"), text, report=self._refusal, buttons=[again])
        else:
            page = self._step.page()
        main = next((button for button in page.choices if button.is_main), None)
        is_counted = len(session.plan) >= SHORTEST_COUNTED_PLAN and session.done < len(session.plan)
        return replace(
            page,
            notice=session.notice or page.notice,
            place=(session.done + 1, len(session.plan)) if is_counted else None,
            focus=next((button for button in page.choices if button.key == self._focus), main),
        )

    def choose(self, button: Button) -> None:
        with self._acting():
            if button.action:
                button.action()

    def press(self, press: Press) -> None:
        """BACK always leaves, so that nobody without a touch screen is trapped; so does the menu key."""
        page = self.page()
        if press in (Press.BACK, Press.MENU):
            self.leave()
        elif press is Press.NEXT and page.focus:
            self.choose(page.focus)
        elif press in (Press.UP, Press.DOWN) and (choices := page.choices):
            step = 1 if press is Press.DOWN else -1
            place = choices.index(page.focus) + step if page.focus else min(step, 0)
            self._focus = choices[place % len(choices)].key

    def leave(self) -> None:
        self.session.is_over = True

    def touch(self, point: Point, finger: float) -> None:
        with self._acting():
            self._step.touch(point, finger)

    def drag(self, point: Point) -> None:
        self._step.drag(point)

    def lift(self) -> None:
        with self._acting():
            self._step.lift()

    def job(self, now: float) -> Callable[[], None] | None:
        """The slow look at the picture in view that is due, if any. Any thread may run it."""
        source = self.session.source
        due = (self._step, source.photo, self._step.wants_study)
        if not (source.photo and self._step.wants_study) or (
            isinstance(source, Album) and due == self._studied
        ):
            self._studied = due
            return None
        self._studied = due
        return partial(self._step.study, source.photo, now)

    def _refuse(self, error: InputError) -> None:
        reason = self._named(str(error))
        if isinstance(error, LessonError):
            fields = {key: self._named(str(field)) for key, field in error.fields.items()}
            reason = _(error.template).format(**fields)
        self._refusal = reason

    def _named(self, text: str) -> str:
        """A stored photo is named after its content, which tells the owner nothing."""
        before, *after = STORED_PHOTO.split(text.replace(f"{self.session.folder}/", ""))
        return joined("", [before, *(part for rest in after for part in (_("a photo taught earlier"), rest))])

    @contextmanager
    def _acting(self) -> Iterator[None]:
        session = self.session
        session.notice = None
        try:
            yield
        except InputError as error:
            self._refuse(error)
        while self._moves != session.moves:
            self._moves, self._focus = session.moves, None
            try:
                self._step = self._begin_step()
            except InputError as error:
                self._refuse(error)
                session.go_back()
