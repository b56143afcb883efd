"""A handful of cards, entered with the buttons."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from table_assistant.core.cards import Card
from table_assistant.core.language import _
from table_assistant.rules.tables import SHARES_A_COMPANY
from table_assistant.screens.ledger.words import card_row
from table_assistant.screens.pages import Choice, Item
from table_assistant.screens.screen import Row, Screen, Tone


class CardsEditor(Choice):
    """NEXT adds one card of the row's kind, since most rows stay at none and the rest at one or two."""

    def __init__(
        self,
        screen: Screen | Callable[[], Screen],
        names: Sequence[Card],
        cards: Callable[[], Mapping[Card, int]],
        store: Callable[[dict[Card, int]], object],
        done: Callable[[], object] = tuple,
        stands: Callable[[], bool] = lambda: True,
    ) -> None:
        super().__init__(screen, self._rows, stands=stands)
        self._names, self._cards, self._store, self._done = names, cards, store, done

    def type(self, text: str) -> None:
        if 1 <= self.cursor <= len(self._names) and len(text) == 1 and text in "0123456789":
            self._set(self._names[self.cursor - 1], int(text))

    def _set(self, name: Card, count: int) -> None:
        if 0 <= count <= SHARES_A_COMPANY and count != self._cards().get(name, 0):
            self._store(dict(+Counter({**self._cards(), name: count})))

    def _rows(self) -> list[Item]:
        cards = self._cards()

        def item(name: Card) -> Item:
            def change(step: int = 1) -> None:
                self._set(name, cards.get(name, 0) + step)

            return Item(card_row(name, str(cards.get(name, 0))), change, change, _("Add one"))

        def finish() -> None:
            self.close()
            self._done()

        done = Item(Row("done", _("Done"), tone=Tone.GOOD), finish, verb=_("Done"))
        again = Item(Row("clear", _("Start again")), lambda: self._store({}), verb=_("Clear"))
        return [done, *map(item, self._names), again]
