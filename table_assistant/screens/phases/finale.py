"""The finale: the reveal step by step, the winner, and what to do afterwards."""

from table_assistant.core.inputs import Press
from table_assistant.core.language import _
from table_assistant.rules.errors import MissingTable
from table_assistant.rules.events import Stepped
from table_assistant.rules.game import Game
from table_assistant.rules.phases import Phase
from table_assistant.rules.scoring import Result, score
from table_assistant.screens.ledger import hooks as ledger
from table_assistant.screens.menus import missing_figures
from table_assistant.screens.menus.history import hall_of_fame, offer_to_save
from table_assistant.screens.menus.new_game import rematch
from table_assistant.screens.pages import Action, Choice, Item
from table_assistant.screens.phases import results
from table_assistant.screens.phases.page import PhasePage
from table_assistant.screens.screen import Picture, Row, Screen


def announced_result(game: Game) -> Result | None:
    """The result, once the winner has been shown."""
    result = results.result_of(game) if game.phase is Phase.FINALE else None
    return result if result and game.step >= len(results.reveal(game, result)) else None


class MissingTablePage(PhasePage):
    def describe(self) -> Screen:
        lines = (_("Commodities and taxes are scored by tables in your game's rules."),)
        return Screen("missing_table", _("I need figures from the box"), lines, Picture("count"))

    def onward(self) -> Action:
        return Action(_("Enter them"), self.ask)

    def ask(self) -> None:
        try:
            score(self.game.sheet, self.game.rules)
        except MissingTable as missing:
            missing_figures.ask_table(self.session, missing.key)


class FinalePage(PhasePage):
    built_for: Game | None = None
    built: tuple[int, list[Screen]]

    def screens(self) -> tuple[int, list[Screen]]:
        """How many steps the reveal has, and every screen of the finale."""
        game = self.game
        if game is not self.built_for:
            result = score(game.sheet, game.rules)
            steps = results.reveal(game, result)
            books = ledger.result_screens(game) if game.setup.ledger and game.step >= len(steps) else []
            self.built_for, self.built = game, (len(steps), [*steps, *results.summary(game, result), *books])
        return self.built

    def describe(self) -> Screen:
        _steps, screens = self.screens()
        return screens[min(self.game.step, len(screens) - 1)]

    def onward(self) -> Action:
        steps, screens = self.screens()
        step = self.game.step
        if step + 1 >= len(screens):
            return Action(_("What next?"), self.afterwards)
        return Action(
            _("The winner") if step + 1 == steps else _("Next"), lambda: self.session.do(Stepped(step + 1))
        )

    def actions(self) -> dict[Press, Action]:
        actions = super().actions()
        if self.game.step >= self.screens()[0]:
            actions[Press.UP] = Action(_("Rematch"), lambda: rematch(self.session, self.game.setup))
            actions[Press.DOWN] = Action(_("Save"), lambda: offer_to_save(self.session, self.game))
        return actions

    def afterwards(self) -> None:
        session = self.session

        def items() -> list[Item]:
            return [
                *(ledger.result_items(session) if self.game.setup.ledger else []),
                Item(Row("start", _("Back to the start")), session.leave),
                Item(Row("rematch", _("Rematch")), lambda: rematch(session, self.game.setup)),
                Item(Row("save", _("Save the result")), lambda: offer_to_save(session, self.game)),
                Item(Row("fame", _("Hall of fame")), lambda: hall_of_fame(session)),
            ]

        session.stack.open(
            Choice(Screen("afterwards", _("Thanks for playing!"), figure=Picture("title")), items)
        )
