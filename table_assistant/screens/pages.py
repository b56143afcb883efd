"""The kinds of page, and how the four buttons, touch and typing work on each."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from table_assistant.core.inputs import Input, Press, Scroll, Select, Tap, Touch, Typed
from table_assistant.core.language import _
from table_assistant.screens.screen import Buttons, Row, Screen
from table_assistant.screens.stack import PageStack

T = TypeVar("T")
Values = Mapping[str, Callable[[], object]]


@dataclass(frozen=True)
class Action:
    label: str
    run: Callable[[], object]


@dataclass(frozen=True)
class Item:
    """A row and what it does. NEXT runs `choose`, or without one lets UP and DOWN `adjust` it."""

    row: Row
    choose: Callable[[], object] | None = None
    adjust: Callable[[int], object] | None = None
    verb: str = ""  # NEXT's label, where "Choose" would mislead


class Page:
    """A screen, and what each button does on it."""

    is_local = False  # phones neither see it nor press on it
    outlasts_round = False  # any other is closed when the table goes on to another round

    stack: PageStack | None = None  # that it was opened on
    came_from: "Page | None" = None  # that closed to make way for it

    def describe(self) -> Screen:
        """The screen, but for its buttons, header and ticker."""
        raise NotImplementedError

    def actions(self) -> dict[Press, Action]:
        return {Press.BACK: Action(_("Back"), self.go_back)}

    def values(self) -> Values:
        """What a touch does on each value that is no row."""
        return {}

    def tap(self, tap: Tap) -> None:
        """Takes a touch on a row. A page without rows ignores it."""

    def touch(self, touch: Touch) -> None:
        """Takes a touch on a photo. A page without one ignores it."""

    def point(self, index: int) -> None:
        """Moves the cursor. A page without rows has none."""

    def type(self, text: str) -> None:
        """Takes typed text. A page without a number or a name ignores it."""

    def stands(self) -> bool:
        """Whether there is still cause for this page. It is closed as soon as there is not."""
        return True

    def close(self) -> None:
        if self.stack:
            self.stack.close(self)

    def go_back(self) -> None:
        self.close()
        if self.stack and self.came_from and self.came_from.stands():
            self.stack.open(self.came_from)

    def screen(self) -> Screen:
        labels = {press.value: action.label for press, action in self.actions().items()}
        return replace(self.describe(), buttons=Buttons(**labels), values=tuple(self.values()))

    def press(self, pressed: Input) -> None:
        if isinstance(pressed, Tap):
            self.tap(pressed)
        elif isinstance(pressed, Select):
            self.values().get(pressed.key, tuple)()
        elif isinstance(pressed, Touch):
            self.touch(pressed)
        elif isinstance(pressed, Typed):
            self.type(pressed.text)
        elif isinstance(pressed, Scroll):
            self.point(max(0, pressed.index))
        elif action := self.actions().get(pressed):
            action.run()


class ListPage(Page):
    def __init__(self, cursor: int = 0) -> None:
        self.cursor = cursor
        self.editing = False

    def items(self) -> list[Item]:
        raise NotImplementedError

    def back(self) -> Action | None:
        return Action(_("Back"), self.go_back)

    def current(self, items: list[Item]) -> Item:
        # The list may have shrunk under the cursor.
        self.cursor = max(0, min(self.cursor, len(items) - 1))
        return items[self.cursor]

    def actions(self) -> dict[Press, Action]:
        items = self.items()
        back = self.back()
        actions = {Press.BACK: back} if back else {}
        if not items:
            return actions
        item = self.current(items)
        if self.editing and (adjust := item.adjust):
            done = Action(_("Done"), lambda: self.edit(False))
            more, less = Action(_("More"), lambda: adjust(1)), Action(_("Less"), lambda: adjust(-1))
            return {Press.NEXT: done, Press.BACK: done, Press.UP: more, Press.DOWN: less}
        if item.choose:
            actions[Press.NEXT] = Action(item.verb or _("Choose"), item.choose)
        elif item.adjust:
            actions[Press.NEXT] = Action(_("Change"), lambda: self.edit(True))
        if len(items) > 1:
            actions[Press.UP] = Action(_("Up"), lambda: self.point((self.cursor - 1) % len(items)))
            actions[Press.DOWN] = Action(_("Down"), lambda: self.point((self.cursor + 1) % len(items)))
        return actions

    def edit(self, editing: bool) -> None:
        self.editing = editing

    def point(self, index: int) -> None:
        self.cursor, self.editing = index, False

    def tap(self, tap: Tap) -> None:
        items = self.items()
        if not 0 <= tap.index < len(items):
            return
        self.point(tap.index)
        item = items[tap.index]
        if tap.step and item.adjust:
            item.adjust(tap.step)
        elif item.choose:
            item.choose()

    def screen(self) -> Screen:
        screen = super().screen()
        rows = tuple(replace(item.row, adjustable=item.adjust is not None) for item in self.items())
        return replace(screen, rows=rows, cursor=self.cursor, editing=self.editing)


class Choice(ListPage):
    """A list that needs no class of its own. Give functions for what changes while it is open."""

    def __init__(
        self,
        screen: Screen | Callable[[], Screen],
        items: Sequence[Item] | Callable[[], list[Item]],
        start: str = "",
        stands: Callable[[], bool] = lambda: True,
    ) -> None:
        self._screen, self._items, self._stands = screen, items, stands
        keys = [item.row.key for item in self.items()] if start else []
        super().__init__(keys.index(start) if start in keys else 0)

    def describe(self) -> Screen:
        return self._screen() if callable(self._screen) else self._screen

    def items(self) -> list[Item]:
        return self._items() if callable(self._items) else list(self._items)

    def stands(self) -> bool:
        return self._stands()


def pick(
    stack: PageStack,
    screen: Screen,
    options: Sequence[tuple[Row, T]],
    then: Callable[[T], object],
    start: str = "",
    stands: Callable[[], bool] = lambda: True,
) -> None:
    """Opens a list, and closes it again as one option is chosen."""

    def chosen(value: T) -> Callable[[], None]:
        return lambda: stack.hand_over(page, lambda: then(value))

    page = Choice(screen, [Item(row, chosen(value)) for row, value in options], start, stands)
    stack.open(page)


def confirm(stack: PageStack, screen: Screen, yes: str, then: Callable[[], object]) -> None:
    """Asks Yes or No. The cursor starts on No, so that one press too many does no harm."""
    options = [(Row("no", _("No")), False), (Row("yes", yes), True)]
    pick(stack, screen, options, lambda sure: then() if sure else None)


def cycle(row: Row, options: Sequence[T], current: T, change: Callable[[T], object]) -> Item:
    """A row whose few values follow one another at each press."""

    def turn(step: int = 1) -> None:
        at = options.index(current) if current in options else -step
        change(options[(at + step) % len(options)])

    return Item(row, turn, turn, _("Change"))


def counter(row: Row, value: int, low: int, high: int, change: Callable[[int], object]) -> Item:
    def adjust(step: int) -> None:
        if low <= value + step <= high or (value > high and step < 0):
            change(value + step)

    return Item(row, adjust=adjust)
