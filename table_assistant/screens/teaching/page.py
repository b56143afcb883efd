"""The kinds of page that the wizard's steps are built on."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from table_assistant.core.geometry import Polygon, contains, is_outline, polygon, within
from table_assistant.core.inputs import Finger, Input, Press, Tap, Touch
from table_assistant.core.language import _
from table_assistant.core.reading import Point
from table_assistant.core.teaching import LessonWarning
from table_assistant.screens.pages import Action, Item, ListPage
from table_assistant.screens.screen import (
    Figure,
    Header,
    Notice,
    Outline,
    PhotoKind,
    PhotoView,
    Row,
    Screen,
    Tone,
)
from table_assistant.screens.teaching.session import TeachingSession

NO_ROW = -1
LEAST_SIDE = 12  # pixels of the photo

MOST_WARNINGS = 2


def step_screen(name: str, heading: str, title: str, figure: Figure, notice: Notice | None = None) -> Screen:
    return Screen(name, title, figure=figure, notice=notice, header=Header("", heading, None, None))


class StepPage(ListPage):
    """A page of the wizard. Its cursor starts on no row, and there NEXT does the `main` action."""

    def __init__(self, session: TeachingSession) -> None:
        super().__init__(NO_ROW)
        self.session, self.teacher, self.draft = session, session.teacher, session.draft

    def begin(self) -> None:
        """Prepares the step. It is called once the page is open, so it may open another."""

    def main(self) -> Action | None:
        """What NEXT does while the cursor is on no row."""
        return None

    def items(self) -> list[Item]:
        return []

    def back(self) -> Action | None:
        return Action(_("Back"), self.session.go_back)

    def actions(self) -> dict[Press, Action]:
        items = self.items()
        if self.cursor >= len(items):
            self.cursor = NO_ROW
        choose = None if self.cursor == NO_ROW else items[self.cursor].choose
        actions = {
            Press.BACK: self.back(),
            Press.NEXT: Action(_("Choose"), choose) if choose else self.main(),
        }
        for press, label, step in ((Press.UP, _("Up"), -1), (Press.DOWN, _("Down"), 1)) if items else ():
            actions[press] = Action(
                label, partial(self.point, (self.cursor + 1 + step) % (len(items) + 1) - 1)
            )
        return {press: action for press, action in actions.items() if action}

    def press(self, pressed: Input) -> None:
        super().press(pressed)
        if isinstance(pressed, Tap | Touch):
            self.point(NO_ROW)


class LivePage(StepPage):
    """A page that shows the camera's picture, or one of the given photos with rows to choose another."""

    studied_turn: int | None = None  # the source's `turns` when the last finished study began

    @property
    def is_studied(self) -> bool:
        """Whether what the last study found belongs to the picture on show, and so may be drawn over it."""
        return self.studied_turn == self.session.source.turns

    def study(self, now: float) -> None:
        """Does slow work on the live picture. It runs on the worker's thread, so only assigns a result."""

    def follow(self) -> None:
        """Acts on what a study has found, on the screen's thread."""

    def use_photo(self) -> None:
        """Goes on with the photo that has just been taken."""

    def main(self) -> Action | None:
        def take() -> None:
            self.teacher.take_photo()
            self.use_photo()

        source = self.session.source
        label = _("Use this photo") if source.paths else _("Take the photo")
        return Action(label, take) if source.has_photo else None

    def items(self) -> list[Item]:
        source = self.session.source
        turns = (("earlier", _("Earlier photo"), -1), ("later", _("Later photo"), 1))
        return [
            Item(Row(key, label), partial(source.turn, by)) for key, label, by in turns if source.paths[1:]
        ]

    def screen(self) -> Screen:
        screen, source = super().screen(), self.session.source
        if not source.has_photo:
            waiting = Notice(_("No picture from the camera. Check its cable, or teach from photos."))
            return replace(screen, notice=waiting)
        if source.paths and not screen.notice:
            return replace(screen, notice=Notice(source.paths[source.index].name[-40:], Tone.QUIET))
        return screen


class OutlinePage(StepPage):
    """A page with four corners to drag on a photo. A drag from well inside moves them all."""

    photo = PhotoKind.BOARD
    corners: Polygon
    _held: int | None = None  # None, while a finger is down, holds them all
    _from: tuple[Point, Polygon] | None = None

    def view(self, *, shows_top: bool = True) -> PhotoView:
        magnified = None if self._from is None or self._held is None else self.corners[self._held]
        outline = Outline(self.corners, has_handles=True, shows_top=shows_top)
        return PhotoView(self.photo, (outline,), magnified=magnified)

    def touch(self, touch: Touch) -> None:
        if touch.finger is Finger.DOWN:
            self._grab(touch.point, touch.reach)
        elif self._from:
            start, corners = self._from
            across, down = touch.point[0] - start[0], touch.point[1] - start[1]
            moved = [(x + across, y + down) for x, y in corners]
            self._reshape([moved[n] if self._held in (None, n) else corners[n] for n in range(len(corners))])
        if touch.finger is Finger.UP:
            self._from = None

    def _grab(self, point: Point, reach: float) -> None:
        nearest = min(range(len(self.corners)), key=lambda n: math.dist(self.corners[n], point))
        is_far = math.dist(self.corners[nearest], point) > 2 * reach
        self._held = None if is_far and contains(self.corners, point) else nearest
        if is_far and self._held is not None:
            self._reshape([point if n == nearest else corner for n, corner in enumerate(self.corners)])
        # A near miss keeps its distance, so that the corner does not jump under the finger.
        self._from = point, self.corners

    def _reshape(self, corners: Sequence[Point]) -> None:
        inside = polygon(within(self.teacher.size(self.photo), corner) for corner in corners)
        if is_outline(inside, least_side=LEAST_SIDE):
            self.corners = inside


class WarningPage(StepPage):
    """Says what looks mistaken in a lesson. NEXT and BACK both lead to mending it."""

    def __init__(
        self,
        session: TeachingSession,
        warnings: Sequence[LessonWarning],
        go_on: Callable[[], object],
        mend: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__(session)
        self._warnings, self._go_on, self._mend = warnings, go_on, mend

    def describe(self) -> Screen:
        lines = tuple(warning.text for warning in self._warnings[:MOST_WARNINGS])
        risk = Notice(_("Used as it is, it may read wrongly and not say so."))
        return Screen("warning", _("Something looks wrong"), lines, notice=risk)

    def items(self) -> list[Item]:
        return [Item(Row("anyway", _("Use it anyway")), lambda: self._leave(self._go_on))]

    def main(self) -> Action:
        return Action(_("Mend it"), lambda: self._leave(self._mend))

    def back(self) -> Action:
        return Action(_("Back"), self.close)

    def _leave(self, then: Callable[[], object]) -> None:
        self.close()
        then()


def warn_or_go_on(
    session: TeachingSession,
    warnings: Sequence[LessonWarning],
    go_on: Callable[[], object],
    mend: Callable[[], object] = lambda: None,
) -> None:
    """Opens a page with the warnings, or calls `go_on` at once if there are none."""
    if warnings:
        session.stack.open(WarningPage(session, warnings, go_on, mend))
    else:
        go_on()
