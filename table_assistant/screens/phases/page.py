"""What the pages of a game have in common."""

from dataclasses import replace

from table_assistant.core.inputs import Press
from table_assistant.core.language import _
from table_assistant.rules.engine import apply
from table_assistant.rules.events import Advanced
from table_assistant.rules.game import Game
from table_assistant.rules.phases import Phase
from table_assistant.screens.catch_up import offer_catch_up, revealing
from table_assistant.screens.corrections import markers as differences
from table_assistant.screens.corrections.pairs import watch_for_clearing
from table_assistant.screens.menus.help import help_action
from table_assistant.screens.pages import Action, ListPage, Page, Question, confirm
from table_assistant.screens.phases.reminders import reminders
from table_assistant.screens.screen import Notice, Screen
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import phase_name


def abandon(session: GameSession) -> None:
    session.archive.mark(session.game_id, finished=True, result=None)
    session.leave()


def ask_to_abandon(session: GameSession) -> None:
    confirm(
        session.stack,
        Screen("abandon", _("Give up this game?")),
        _("Yes, without a score"),
        lambda: abandon(session),
    )


class PhasePage(Page):
    """NEXT goes on, BACK undoes, UP explains, and DOWN does whatever `extra` offers."""

    def __init__(self, session: GameSession) -> None:
        self.session = session

    @property
    def game(self) -> Game:
        return self.session.game

    def onward(self) -> Action:
        following = apply(self.game, Advanced())
        if following.round_number > self.game.round_number:
            return Action(_("Next round"), self.finish)
        return Action(phase_name(following.phase), self.finish)

    def finish(self) -> None:
        self.session.advance()

    def extra(self) -> Action | None:
        return None

    def back(self) -> Action | None:
        if self.session.log.can_undo:
            return Action(_("Undo"), self.session.undo)
        return Action(_("Leave"), lambda: ask_to_abandon(self.session))

    def actions(self) -> dict[Press, Action]:
        offered = {
            Press.NEXT: self.onward(),
            Press.BACK: self.back(),
            Press.UP: help_action(self.session),
            Press.DOWN: self.extra(),
        }
        return {press: action for press, action in offered.items() if action}


class PhaseList(ListPage, PhasePage):
    """A phase whose page is a list. UP from its top row explains it."""

    def __init__(self, session: GameSession) -> None:
        ListPage.__init__(self)
        super(ListPage, self).__init__(session)

    def back(self) -> Action | None:
        return PhasePage.back(self)

    def actions(self) -> dict[Press, Action]:
        actions = ListPage.actions(self)
        if self.cursor == 0 and not self.editing:
            actions[Press.UP] = help_action(self.session)
        return actions


class RoundPage(PhasePage):
    """A phase of a round: it keeps an eye on the markers, and on pairs that appear too soon."""

    asks_about_markers = True

    def watch(self) -> None:
        session, sight = self.session, self.session.sight
        watch_for_clearing(session)
        self.forget_withdrawn_pairs()
        if self.game.phase in (Phase.SELLING, Phase.MOVEMENT):
            sight.idle_meeples |= sight.meeples(self.game)
        elif self.game.phase is Phase.ROUND_END:  # any others may be the next round's first bids
            sight.idle_meeples |= sight.meeples(self.game) & set(self.game.round.bids)
        if not revealing(session):
            sight.before_pairs |= sight.markers(self.game)
            if not self.game.forecasts_applied:
                differences.watch_early_moves(session)
            self.watch_table()

    def forget_withdrawn_pairs(self) -> None:
        """An undone pair is read again once it has been taken away and laid anew. A corrected one is not."""
        sight, played = self.session.sight, self.game.round
        if sight.sees_cards and not (self.game.phase is Phase.INFORMATION and played.public):
            held = sight.held_pairs.items()
            sight.held_pairs = {c: f for c, f in held if c in sight.reading.pairs or c in played.pairs}

    def watch_table(self) -> None:
        """What this phase alone takes from the camera."""

    def question(self) -> Question | None:
        if revealing(self.session):
            return offer_catch_up(self.session)
        found = differences.fresh_differences(self.session) if self.asks_about_markers else []
        return differences.ask_about(self.session, found[0]) if found else None

    def notice(self) -> Notice | None:
        return differences.marker_notice(self.session)

    def sort_out(self) -> Action | None:
        found = differences.differences(self.session)
        if not found:
            return None
        return Action(
            _("Sort it out"), lambda: self.session.stack.open(differences.ask_about(self.session, found[0]))
        )

    def extra(self) -> Action | None:
        return self.sort_out()

    def screen(self) -> Screen:
        screen, game = super().screen(), self.game
        shows_dice = game.round.dice and game.phase not in (Phase.DICE, Phase.ROUND_END)
        dice = [_("Dice: {values}").format(values="  ".join(game.round.dice))] if shows_dice else []
        lines = (*screen.lines, *reminders(game), *dice)
        return replace(screen, lines=lines, notice=screen.notice or self.notice())
