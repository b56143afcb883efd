"""Counts that are filled in one after another, with the same four buttons wherever that is."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from table_assistant.core.inputs import Input, Press, Tap, Typed
from table_assistant.core.language import _
from table_assistant.screens.pages import Action, Item, ListPage, counter
from table_assistant.screens.screen import Row, Screen, Tone


@dataclass(frozen=True)
class Count:
    row: Row
    value: int
    most: int
    change: Callable[[int], object]
    least: int = 0


def counting_actions(
    adjust: Callable[[int], object], move: Callable[[int], object], *, is_first: bool, is_last: bool
) -> dict[Press, Action]:
    """UP is more, DOWN is less, NEXT is the next count and BACK the one before."""
    return {
        Press.NEXT: Action(_("Done") if is_last else _("Next"), lambda: move(1)),
        Press.BACK: Action(_("Back") if is_first else _("Previous"), lambda: move(-1)),
        Press.UP: Action(_("More"), lambda: adjust(1)),
        Press.DOWN: Action(_("Less"), lambda: adjust(-1)),
    }


class Tally(ListPage):
    """A short list of counts. A digit sets one, and a last row lets a finger end the list early."""

    def __init__(
        self,
        screen: Callable[[], Screen],
        counts: Callable[[], list[Count]],
        done: Callable[[], object] | None = None,
        cursor: int = 0,
    ) -> None:
        super().__init__(cursor)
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
        return counting_actions(
            adjust, self.move, is_first=not self.cursor, is_last=self.cursor == len(items) - 1
        )

    def move(self, step: int) -> None:
        if self.cursor + step < 0:
            self.go_back()
        elif self.cursor + step == len(self.counts()):
            self.finish()
        else:
            self.point(self.cursor + step)

    def tap(self, tap: Tap) -> None:
        if tap.index == len(self.counts()):
            self.finish()
        else:
            super().tap(tap)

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
        screen = super().screen()
        return replace(screen, rows=(*screen.rows, Row("done", _("Done"), tone=Tone.GOOD)), editing=True)
