"""The pages of help, which open on one phase and leaf through the whole game."""

from collections.abc import Callable

from table_assistant.core.inputs import Press
from table_assistant.core.language import _
from table_assistant.rules.phases import Phase
from table_assistant.rules.setup import Setup
from table_assistant.screens.menus.rulebook import chapter, last_round, rulebook
from table_assistant.screens.pages import Action, Page
from table_assistant.screens.screen import Screen
from table_assistant.screens.session import GameSession

NOT_EXPLAINED = (Phase.INVESTORS, Phase.PRICES, Phase.FINALE)


class HelpPage(Page):
    """Shows the pages of help.

    With `due` pages, NEXT leads through those and BACK retraces them. UP and DOWN leaf on regardless.
    """

    outlasts_round = True

    def __init__(
        self,
        setup: Setup,
        phase: Phase,
        due: tuple[Screen, ...] = (),
        stands: Callable[[], bool] = lambda: True,
    ) -> None:
        self.book, self.due, self._stands = rulebook(setup), due, stands
        self.page = due[0] if due else chapter(setup, phase)[0]

    def stands(self) -> bool:
        return self._stands()

    def describe(self) -> Screen:
        return self.page

    def actions(self) -> dict[Press, Action]:
        at = self.due.index(self.page) if self.page in self.due else None

        def turn(label: str, step: int, otherwise: Action) -> Action:
            if at is None or not 0 <= at + step < len(self.due):
                return otherwise
            return Action(label, lambda: setattr(self, "page", self.due[at + step]))

        return {
            Press.NEXT: turn(_("Next"), 1, Action(_("Got it"), self.close)),
            Press.BACK: turn(_("Back"), -1, Action(_("Back"), self.go_back)),
            Press.UP: Action(_("Previous"), lambda: self.leaf(-1)),
            Press.DOWN: Action(_("More help"), lambda: self.leaf(1)),
        }

    def leaf(self, step: int) -> None:
        at = self.book.index(self.page) if self.page in self.book else 0
        self.page = self.book[(at + step) % len(self.book)]


def explain_in_passing(session: GameSession, *phases: Phase, is_new_round: bool = False) -> None:
    """Opens help as each phase of a first game comes up. It closes by itself once the table gets on."""
    game, place = session.game, session.story.place
    if not game.setup.first_game or game.phase in NOT_EXPLAINED:
        return
    is_first_time = game.round_number == 1 or game.phase is Phase.COUNT
    due = [page for phase in phases for page in chapter(game.setup, phase)] if is_first_time else []
    if game.last_round and is_new_round:
        due.insert(0, last_round(game.setup))

    def stands() -> bool:
        now = session.game
        return session.story.place == place and (now.round, now.holdings) == (game.round, game.holdings)

    if due:
        session.stack.open(HelpPage(game.setup, game.phase, tuple(due), stands))
