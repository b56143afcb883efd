"""Says what looks mistaken in a lesson. NEXT and BACK both lead to mending it."""

from collections.abc import Callable, Sequence

from table_assistant.core.language import _
from table_assistant.core.teaching import Doubt
from table_assistant.screens.pages import Action, Item
from table_assistant.screens.screen import Notice, Row, Screen
from table_assistant.screens.teaching.page import StepPage
from table_assistant.screens.teaching.session import TeachingSession

MOST_TOLD = 2


class DoubtPage(StepPage):
    def __init__(
        self,
        session: TeachingSession,
        doubts: Sequence[Doubt],
        go_on: Callable[[], object],
        mend: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__(session)
        self._doubts, self._go_on, self._mend = doubts, go_on, mend

    def describe(self) -> Screen:
        lines = tuple(doubt.text for doubt in self._doubts[:MOST_TOLD])
        warning = Notice(_("Used as it is, it may read wrongly and not say so."))
        return Screen("doubt", _("Something looks wrong"), lines, notice=warning)

    def items(self) -> list[Item]:
        return [Item(Row("anyway", _("Use it anyway")), lambda: self._leave(self._go_on))]

    def main(self) -> Action:
        return Action(_("Mend it"), lambda: self._leave(self._mend))

    def back(self) -> Action:
        return Action(_("Back"), self.close)

    def _leave(self, then: Callable[[], object]) -> None:
        self.close()
        then()


def unless_doubted(
    session: TeachingSession,
    doubts: Sequence[Doubt],
    go_on: Callable[[], object],
    mend: Callable[[], object] = lambda: None,
) -> None:
    if doubts:
        session.stack.open(DoubtPage(session, doubts, go_on, mend))
    else:
        go_on()
