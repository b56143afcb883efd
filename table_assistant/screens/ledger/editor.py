"""A handful of cards, entered with the buttons."""

from collections import Counter
from collections.abc import Mapping, Sequence

from table_assistant.core.language import _
from table_assistant.rules.tables import SHARES_A_COMPANY
from table_assistant.screens.ledger.words import card_row
from table_assistant.screens.pages import Item, ListPage
from table_assistant.screens.screen import Row, Tone


class CardsEditor(ListPage):
    """NEXT adds one card of the row's kind, since most rows stay at none and the rest at one or two."""

    def names(self) -> Sequence[str]:
        raise NotImplementedError

    def cards(self) -> Mapping[str, int]:
        raise NotImplementedError

    def store(self, cards: dict[str, int]) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        self.close()

    def set_count(self, name: str, count: int) -> None:
        if 0 <= count <= SHARES_A_COMPANY and count != self.cards().get(name, 0):
            self.store(dict(+Counter({**self.cards(), name: count})))

    def items(self) -> list[Item]:
        cards = self.cards()

        def item(name: str) -> Item:
            count = cards.get(name, 0)

            def change(step: int = 1) -> None:
                self.set_count(name, count + step)

            return Item(card_row(name, str(count)), change, change, _("Add one"))

        done = Item(Row("done", _("Done"), tone=Tone.GOOD), self.finish, verb=_("Done"))
        again = Item(Row("clear", _("Start again")), lambda: self.store({}), verb=_("Clear"))
        return [done, *map(item, self.names()), again]

    def type(self, text: str) -> None:
        names = self.names()
        if 1 <= self.cursor <= len(names) and len(text) == 1 and text in "0123456789":
            self.set_count(names[self.cursor - 1], int(text))
