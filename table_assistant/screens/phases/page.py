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
from table_assistant.screens.phases.results import winner_step
from table_assistant.screens.screen import Notice, Screen
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import phase_name
from table_assistant.tracking.statements import Stepped
from table_assistant.tracking.story import Place

# A table with no camera presses once for each of these.
DEALING = (Phase.BONDS, Phase.DICE, Phase.INFORMATION, Phase.SUPPLY)
TRADING = (Phase.DEMAND, Phase.ACTION, Phase.SELLING)
CLOSING = (Phase.MOVEMENT, Phase.ROUND_END)


@dataclass(frozen=True)
class Prompt:
    """What a phase shows and offers. With `items` it is a list, which NEXT and DOWN then belong to."""

    screen: Screen
    onward: Action  # NEXT
    extra: Action | None = None  # DOWN
    items: Sequence[Item] = ()
    typed: Callable[[str, int], object] | None = None  # takes the text, and the row of the cursor
    up: Action | None = None  # in place of help
    values: Values = field(default_factory=dict)
    is_question: bool = False  # DOWN answers the tracker's open question

    def saying(self, notice: Notice | None) -> "Prompt":
        return replace(self, screen=replace(self.screen, notice=notice))

    def with_values(self, values: Values) -> "Prompt":
        return replace(self, values={**values, **self.values})

    def with_lines(self, *lines: str) -> "Prompt":
        return replace(self, screen=replace(self.screen, lines=lines))


def reads_markers(session: GameSession) -> bool:
    return session.camera.reads_markers(session.game.setup)


def is_unwatched(session: GameSession) -> bool:
    """Whether this is a guide game that no camera has followed. The books need their phases apart."""
    return not (reads_markers(session) or session.camera_view.markers or session.game.keeps_books)


def sees_only_the_board(session: GameSession) -> bool:
    """Whether the deal and the piles are out of the camera's view."""
    game, view = session.game, session.camera_view
    may_see_piles = Phase.SUPPLY in view.witnessed or (view.coverage.table and game.round_number == 1)
    return view.coverage.things and not (may_see_piles or game.keeps_books) and reads_markers(session)


def phases_shown(session: GameSession) -> list[Phase]:
    """The game's phase, and the later ones that share its screen because nothing shows where they begin."""
    game, together = session.game, list[Sequence[Phase]]()
    if is_unwatched(session):
        together = [DEALING, TRADING, *([CLOSING] if session.story.unknown else [])]
    elif reads_markers(session):
        together = [(Phase.ACTION, Phase.SELLING)]
    if sees_only_the_board(session) and not game.round.bids:
        has_bonds_between = game.setup.bonds and game.rules.bonds_after_deal
        together.append((Phase.INFORMATION, Phase.SUPPLY, Phase.DEMAND)[has_bonds_between:])
    shared = next((phases for phases in together if game.phase in phases), (game.phase,))
    order = evening_phases(game.setup)
    return [phase for phase in order[order.index(game.phase) :] if phase in shared]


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
            if before.prompt.screen.title == prompt.screen.title:
                self.cursor, self.editing = before.cursor, before.editing

    def describe(self) -> Screen:
        return self.prompt.screen

    def items(self) -> list[Item]:
        return list(self.prompt.items)

    def values(self) -> Values:
        return self.prompt.values

    def back(self) -> Action:
        session = self.session
        if session.draft:  # the result has been announced, so BACK only turns pages
            step, is_over = session.story.step, session.game.phase is Phase.FINALE
            if is_over and step > (winner_step(session.game) if session.is_resumed else 0):
                return Action(_("Previous"), partial(session.do, Stepped(step - 1), quietly=True))
            return Action(_("Leave"), session.leave)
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
