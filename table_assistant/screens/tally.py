"""A short list of counts, filled in from top to bottom."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from table_assistant.core.inputs import Input, Press, Typed
from table_assistant.core.language import _
from table_assistant.screens.pages import Action, Item, ListPage, counter
from table_assistant.screens.screen import Row, Screen


@dataclass(frozen=True)
class Count:
    row: Row
    value: int
    most: int
    change: Callable[[int], object]
    least: int = 0


class Tally(ListPage):
    """UP and DOWN change the count under the cursor, a digit sets it, and NEXT and BACK move along."""

    def __init__(
        self,
        screen: Callable[[], Screen],
        counts: Callable[[], list[Count]],
        done: Callable[[], object] | None = None,
    ) -> None:
        super().__init__()
        self._screen, self.counts, self.done = screen, counts, done
        self.typed = ""  # since the last press

    def describe(self) -> Screen:
        return self._screen()

    def items(self) -> list[Item]:
        return [
            counter(replace(c.row, value=c.row.value or str(c.value)), c.value, c.least, c.most, c.change)
            for c in self.counts()
        ]

    def actions(self) -> dict[Press, Action]:
        items = self.items()
        adjust = self.current(items).adjust
        assert adjust is not None
        onward = Action(_("Next"), lambda: self.point(self.cursor + 1))
        previous = Action(_("Previous"), lambda: self.point(self.cursor - 1))
        return {
            Press.NEXT: Action(_("Done"), self.finish) if self.cursor == len(items) - 1 else onward,
            Press.BACK: previous if self.cursor else Action(_("Back"), self.close),
            Press.UP: Action(_("More"), lambda: adjust(1)),
            Press.DOWN: Action(_("Less"), lambda: adjust(-1)),
        }

    def finish(self) -> None:
        self.close()
        if self.done:
            self.done()

    def press(self, pressed: Input) -> None:
        if not isinstance(pressed, Typed):
            self.typed = ""
        super().press(pressed)

    def type(self, text: str) -> None:
        counts = self.counts()
        count = counts[min(self.cursor, len(counts) - 1)]
        # A count that is shown as something else, such as a space as its price, cannot be typed.
        if len(text) == 1 and text in "0123456789" and not count.row.value:
            self.typed = self.typed + text if int(self.typed + text) <= count.most else text
            value = int(self.typed)
            if count.least <= value <= count.most:
                count.change(value)

    def screen(self) -> Screen:
        return replace(super().screen(), editing=True)
