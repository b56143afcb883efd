"""Figures that are filled in one after another: what the buttons and the keyboard do, and a list of them."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from table_assistant.core.inputs import RUB_OUT, Input, Press, Tap, Typed
from table_assistant.core.language import _
from table_assistant.screens.pages import Action, Item, ListPage, Page, counter
from table_assistant.screens.screen import Row, Screen, Tone

DIGITS = "0123456789"


class Typing:
    """The digits typed into the figure under a page's cursor. Typing never moves the cursor."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self.digits: str | None = None  # None until a key is typed; empty once all are rubbed out

    def reset(self) -> None:
        self.digits = None

    def take(self, text: str, shown: int | None, most: int) -> bool:
        """Says whether the digits changed. The first digit replaces `shown`, and Backspace shortens it."""
        before = self.digits
        for key in text:
            if key == RUB_OUT:
                self.digits = (str(shown or "") if self.digits is None else self.digits)[:-1]
            elif key in DIGITS:
                self._add(key, most)
        return self.digits != before

    def _add(self, digit: str, most: int) -> None:
        has_one_digit = most < len(DIGITS)
        figure = int(digit if has_one_digit else (self.digits or "") + digit)
        if figure <= most:
            self.digits = str(figure)
        elif self._page.stack:
            self._page.stack.tell(
                _("{figure} is too much: the most is {most}.").format(figure=figure, most=most)
            )


@dataclass(frozen=True)
class Count:
    """One row of a `Tally`."""

    row: Row
    value: int
    most: int
    change: Callable[[int], object]
    least: int = 0


def counting_actions(
    adjust: Callable[[int], object], move: Callable[[int], object], *, is_first: bool, is_last: bool
) -> dict[Press, Action]:
    """The buttons of a count: UP is more, DOWN is less, NEXT is the next count and BACK the one before."""
    return {
        Press.NEXT: Action(_("Done") if is_last else _("Next"), lambda: move(1)),
        Press.BACK: Action(_("Back") if is_first else _("Previous"), lambda: move(-1)),
        Press.UP: Action(_("More"), lambda: adjust(1)),
        Press.DOWN: Action(_("Less"), lambda: adjust(-1)),
    }


class Tally(ListPage):
    """A short list of counts. Each can be typed, and a last row lets a finger end the list early."""

    def __init__(
        self,
        screen: Callable[[], Screen],
        counts: Callable[[], list[Count]],
        done: Callable[[], object] | None = None,
        cursor: int = 0,
    ) -> None:
        super().__init__(cursor)
        self._screen, self.counts, self.done = screen, counts, done
        self.typing = Typing(self)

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
            self.typing.reset()
        super().press(pressed)

    def type(self, text: str) -> None:
        counts = self.counts()
        count = counts[min(self.cursor, len(counts) - 1)]
        if self.typing.take(text, count.value, count.most):
            count.change(max(int(self.typing.digits or 0), count.least))

    def screen(self) -> Screen:
        screen = super().screen()
        return replace(screen, rows=(*screen.rows, Row("done", _("Done"), tone=Tone.GOOD)), editing=True)
