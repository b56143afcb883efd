"""One step of a count that the camera watches, and the ways to put it right."""

from collections.abc import Callable
from functools import partial

from table_assistant.core.language import N_, _
from table_assistant.rules.scoring import Holding
from table_assistant.screens.corrections.examples import lone_unclear_card, name_card
from table_assistant.screens.pages import pick
from table_assistant.screens.screen import Row, Screen
from table_assistant.screens.session import GameSession
from table_assistant.screens.sheet.cells import Cell, cells_of
from table_assistant.screens.sheet.entry import SheetEntry, enter_cells
from table_assistant.screens.wording import name_of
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
        return count.own_cards(self.session.story, self.session.camera_view)

    @property
    def earlier(self) -> int:
        """How many cards of this step's kind lie in view and are not its own."""
        story, own = self.session.story, self.cards
        return sum(
            count.is_wanted(story, card.name) and card not in own for card in self.session.camera_view.cards
        )

    @property
    def cells(self) -> list[Cell]:
        return [cell for cell in cells_of(self.session.game, self.seat) if cell.part is self.part]

    def enter(self, done: Callable[[], object] = tuple) -> SheetEntry:
        return enter_cells(self.session, self.cells, done=done)

    def offer_corrections(self) -> None:
        session = self.session
        options: list[tuple[Row, Callable[[], object]]] = [
            (Row("by_hand", _("Correct the count")), self.enter)
        ]
        if self.by_camera and (
            self.by_hand or self.earlier or count.is_being_gathered(session.story, session.camera_view)
        ):
            row = Row("by_camera", _("Count all the cards in view"))
            options.append((row, partial(session.do, Recounted())))
        if card := lone_unclear_card(session):
            options.append((Row("name_card", _("Teach the unclear card")), partial(name_card, session, card)))
        if len(options) == 1:
            self.enter()
        else:
            pick(session.stack, Screen("count_correct", self.title), options, lambda run: run())
