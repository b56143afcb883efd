"""The one page of a game in play. Each phase only says what it shows and offers, as a Prompt."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from table_assistant.core.inputs import Input, Press
from table_assistant.core.language import _
from table_assistant.rules.events import Event
from table_assistant.rules.phases import Phase, evening_phases, round_phases
from table_assistant.screens.menus.help import HelpPage
from table_assistant.screens.pages import Action, Item, ListPage, Values, confirm
from table_assistant.screens.screen import Notice, Screen
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import phase_name
from table_assistant.tracking.story import Place

# With nothing to enter between them, these share a screen in a game of prompts only.
PROMPTED_TOGETHER: tuple[tuple[Phase, ...], ...] = (
    (Phase.INFORMATION, Phase.SUPPLY),
    (Phase.DEMAND, Phase.ACTION, Phase.SELLING),
    (Phase.MOVEMENT, Phase.ROUND_END),
)


@dataclass(frozen=True)
class Prompt:
    """With `items` it is a list, which NEXT and DOWN then belong to."""

    screen: Screen
    onward: Action  # NEXT
    extra: Action | None = None  # DOWN
    items: Sequence[Item] = ()
    typed: Callable[[str, int], object] | None = None  # takes the text, and the row of the cursor
    up: Action | None = None  # in place of help
    values: Values = field(default_factory=dict)

    def saying(self, notice: Notice | None) -> "Prompt":
        return replace(self, screen=replace(self.screen, notice=notice))

    def with_values(self, values: Values) -> "Prompt":
        return replace(self, values={**values, **self.values})

    def with_lines(self, *lines: str) -> "Prompt":
        return replace(self, screen=replace(self.screen, lines=lines))


def sells_in_action(session: GameSession) -> bool:
    """The camera cannot see Action end, so one screen serves Selling too. The ledger needs them apart."""
    return session.camera.reads_markers(session.game.setup) and not session.game.lays_cards


def sees_only_the_board(session: GameSession) -> bool:
    """Then nothing shows the deal or the piles, and one screen serves until the auction is over."""
    game, view = session.game, session.view
    may_see_piles = Phase.SUPPLY in view.witnessed or (view.coverage.table and game.round_number == 1)
    return view.coverage.things and not (may_see_piles or game.keeps_books) and sells_in_action(session)


def phases_shown(session: GameSession) -> list[Phase]:
    game = session.game
    together = PROMPTED_TOGETHER if game.setup.prompts_only else ()
    if not together and sells_in_action(session):
        together = ((Phase.ACTION, Phase.SELLING),)
    if sees_only_the_board(session) and not game.round.bids:
        has_bonds_between = game.setup.bonds and game.rules.bonds_after_deal
        together += ((Phase.INFORMATION, Phase.SUPPLY, Phase.DEMAND)[has_bonds_between:],)
    shown = next((phases for phases in together if game.phase in phases), (game.phase,))
    return list(shown[shown.index(game.phase) :])


def following(session: GameSession) -> Place:
    game, last = session.game, phases_shown(session)[-1]
    if last is Phase.ROUND_END and not game.last_round:
        return Place.of(game.setup, game.round_number + 1, round_phases(game.setup)[0])
    order = evening_phases(game.setup)
    return session.story.at(order[order.index(last) + 1])


def onward(session: GameSession, *before: Event, label: str = "") -> Action:
    place = following(session)
    name = _("Next round") if place.round > session.game.round_number else phase_name(place.phase)
    return Action(label or name, partial(session.reach, place, *before))


def next_step(session: GameSession, label: str, *before: Event) -> Action:
    story = session.story
    return Action(label, partial(session.reach, story.at(story.game.phase, story.step + 1), *before))


def abandon(session: GameSession) -> None:
    session.archive.mark(session.game_id, finished=True, result=None)
    session.leave()


class PhasePage(ListPage):
    """NEXT goes on, BACK undoes, UP explains, and DOWN does whatever else the prompt offers."""

    def __init__(self, session: GameSession, prompt: Prompt, before: "PhasePage | None" = None) -> None:
        super().__init__()
        self.session, self.prompt, self.place = session, prompt, session.story.place
        self.is_in_use: bool = False
        if before and before.place == self.place:
            self.is_in_use = before.is_in_use
            if before.prompt.screen.title == prompt.screen.title or self.place.phase is Phase.DICE:
                self.cursor, self.editing = before.cursor, before.editing

    def describe(self) -> Screen:
        return self.prompt.screen

    def items(self) -> list[Item]:
        return list(self.prompt.items)

    def values(self) -> Values:
        return self.prompt.values

    def back(self) -> Action:
        session = self.session
        if session.log and session.log.can_undo:
            return Action(_("Undo"), session.undo)
        screen = Screen("abandon", _("Give up this game?"))
        give_up = partial(
            confirm, session.stack, screen, _("Yes, without a score"), partial(abandon, session)
        )
        return Action(_("Leave"), give_up)

    def actions(self) -> dict[Press, Action]:
        prompt, game, actions = self.prompt, self.session.game, super().actions()
        if not prompt.items:
            actions |= {Press.NEXT: prompt.onward} | ({Press.DOWN: prompt.extra} if prompt.extra else {})
        if not prompt.items or not (self.cursor or self.editing):
            explain = Action(_("Help"), lambda: self.session.stack.open(HelpPage(game.setup, game.phase)))
            actions[Press.UP] = prompt.up or explain
        return actions

    def type(self, text: str) -> None:
        if self.prompt.typed:
            self.prompt.typed(text, self.cursor)

    def press(self, pressed: Input) -> None:
        self.is_in_use = pressed is not Press.BACK
        super().press(pressed)
