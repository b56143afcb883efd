"""A question that only the table's own screen and buttons can answer with Yes."""

from collections.abc import Callable
from functools import partial

from table_assistant.core.inputs import Input, Press
from table_assistant.core.language import _
from table_assistant.screens.pages import Item, ListPage
from table_assistant.screens.screen import Row, Screen
from table_assistant.screens.stack import PageStack


class TableQuestion(ListPage):
    """Phones see it, and can withdraw it with BACK. They cannot even move its cursor from No."""

    def __init__(self, screen: Screen | Callable[[], Screen], yes: str, then: Callable[[], object]) -> None:
        super().__init__()
        self._screen, self._yes, self._then = screen, yes, then

    def describe(self) -> Screen:
        return self._screen() if callable(self._screen) else self._screen

    def items(self) -> list[Item]:
        return [Item(Row("no", _("No")), self.close), Item(Row("yes", self._yes), self._agree)]

    def press(self, pressed: Input) -> None:
        if self.stack and pressed is not Press.BACK:
            self.stack.at_table(partial(super().press, pressed))
        else:
            self.close()

    def _agree(self) -> None:
        self.close()
        self._then()


def change_records(stack: PageStack, what: str, change: Callable[[], object]) -> None:
    """Makes a change to the records at once for the table, and for a phone once the table has said Yes."""
    if stack.is_remote:
        screen = Screen("allow_change", _("Let a phone change the records?"), (what,))
        stack.open(TableQuestion(screen, _("Yes, allow it"), change))
    else:
        change()
