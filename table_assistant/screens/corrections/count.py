"""One step of the count, and the ways to put it right by hand."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from table_assistant.core.language import N_, _
from table_assistant.core.money import money
from table_assistant.core.names import COMMODITIES, COMPANIES
from table_assistant.rules.events import Counted
from table_assistant.rules.scoring import Holding
from table_assistant.rules.tables import ALL_FEES, CARDS_A_COMMODITY, SHARES_A_COMPANY, TAX_CARDS
from table_assistant.screens import wording
from table_assistant.screens.corrections.examples import lone_unclear_card, name_card
from table_assistant.screens.keypads import NumberPad
from table_assistant.screens.pages import Choice, Item, counter
from table_assistant.screens.screen import Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.tally import Count, Tally
from table_assistant.screens.wording import company_name, name_of
from table_assistant.tracking import count
from table_assistant.tracking.count import Part
from table_assistant.tracking.observations import LyingCard
from table_assistant.tracking.statements import Recounted

TITLES = {
    Part.SHARES: N_("{player}: ordinary shares"),
    Part.SPLIT: N_("{player}: split shares"),
    Part.GOODS: N_("{player}: commodities and taxes"),
    Part.BONDS: N_("{player}: bonds"),
    Part.MONEY: N_("{player}: money"),
}


class CountStep:
    def __init__(self, session: GameSession) -> None:
        self.session = session
        self.seat, self.part = count.steps(session.game)[session.story.step]
        self.title = _(TITLES[self.part]).format(player=name_of(session.game, self.seat))
        self.by_camera = session.camera.reads(count.KINDS[self.part][0])

    @property
    def holding(self) -> Holding:
        return self.session.game.holdings[self.seat]

    @property
    def by_hand(self) -> bool:
        return self.session.story.step in self.session.story.cards.by_hand

    @property
    def is_untouched(self) -> bool:
        return not self.by_hand and count.holding_of(self.session.story, ()) == self.holding

    @property
    def cards(self) -> list[LyingCard]:
        return count.own_cards(self.session.story, self.session.view)

    @property
    def earlier(self) -> int:
        """How many cards of this step's kind lie in view and are not its own."""
        story, own = self.session.story, self.cards
        return sum(count.is_wanted(story, card.name) and card not in own for card in self.session.view.cards)

    def counts(self) -> list[Count]:
        holding, game = self.holding, self.session.game

        def of_kind(field: str, key: str, row: Row, most: int) -> Count:
            held: Mapping[str, int] = getattr(holding, field)
            return Count(
                row, held.get(key, 0), most, lambda n: self._correct(field, count.present({**held, key: n}))
            )

        if self.part is Part.BONDS:
            most = game.setup.rounds * game.rules.bond_limit
            return [Count(Row("bonds", _("Bonds")), holding.bonds, most, partial(self._correct, "bonds"))]
        if self.part is Part.GOODS:
            rows = {kind: Row(kind, _(wording.COMMODITIES[kind])) for kind in COMMODITIES}
            tax = Count(
                Row("tax", _("Tax")), holding.tax_cards, TAX_CARDS, partial(self._correct, "tax_cards")
            )
            return [
                *(of_kind("commodities", kind, row, CARDS_A_COMMODITY) for kind, row in rows.items()),
                tax,
            ]
        return [
            of_kind(self.part, c, Row(c, company_name(c), company=c), SHARES_A_COMPANY) for c in COMPANIES
        ]

    def open_tally(self, done: Callable[[], object] | None = None) -> None:
        self.session.stack.clear()
        self.session.stack.open(Tally(lambda: Screen("count_tally", self.title), self.counts, done))

    def type_cash(self) -> NumberPad:
        title = _("{player}: how much cash?").format(player=name_of(self.session.game, self.seat))
        stack = self.session.stack
        pad = NumberPad(stack, Screen("count_cash", title), partial(self._correct, "cash"), self.holding.cash)
        stack.open(pad)
        return pad

    def offer_corrections(self) -> None:
        if [item.row.key for item in self._corrections()] == ["by_hand", "done"]:
            self.open_tally()
        else:
            self.session.stack.open(Choice(Screen("count_correct", self.title), self._corrections))

    def _correct(self, field: str, value: Any) -> None:
        self.session.do(Counted(self.seat, replace(self.holding, **{field: value}), by_hand=True))

    def _corrections(self) -> list[Item]:
        session, holding = self.session, self.holding

        def by_camera() -> None:
            session.stack.clear()
            session.do(Recounted())

        items = [Item(Row("by_hand", _("Correct the count")), self.open_tally)]
        if self.part is Part.MONEY:
            fees = Row("fees", _("Fees owed"), money(holding.fees_owed))
            items = [
                Item(Row("cash", _("Cash"), money(holding.cash)), self.type_cash),
                counter(fees, holding.fees_owed, 0, ALL_FEES, partial(self._correct, "fees_owed")),
            ]
        if self.by_camera and (
            self.by_hand or self.earlier or count.is_being_gathered(session.story, session.view)
        ):
            items.append(Item(Row("by_camera", _("Count all the cards in view")), by_camera))
        if card := lone_unclear_card(session):
            items.append(
                Item(Row("name_card", _("Teach the unclear card")), partial(name_card, session, card))
            )
        return [*items, Item(Row("done", _("Done"), tone=Tone.GOOD), session.stack.clear)]
