"""What the pages of a game have in common."""

from dataclasses import replace

from table_assistant.controls import Press
from table_assistant.language import _
from table_assistant.referee import differences
from table_assistant.referee.catch_up import offer_catch_up, revealing
from table_assistant.referee.desk import Desk
from table_assistant.referee.help import help_action
from table_assistant.referee.pages import Action, ListPage, Page, Question, confirm
from table_assistant.referee.pairs import watch_for_clearing
from table_assistant.referee.reminders import reminders
from table_assistant.referee.screen import Notice, Screen
from table_assistant.referee.wording import phase_name
from table_assistant.rules.engine import apply
from table_assistant.rules.events import Advanced
from table_assistant.rules.game import Game
from table_assistant.rules.phases import Phase


def abandon(desk: Desk) -> None:
    desk.archive.mark(desk.game_id, finished=True, result=None)
    desk.leave()


def ask_to_abandon(desk: Desk) -> None:
    confirm(
        desk, Screen("abandon", _("Give up this game?")), _("Yes, without a score"), lambda: abandon(desk)
    )


class PhasePage(Page):
    """NEXT goes on, BACK undoes, UP explains, and DOWN does whatever `extra` offers."""

    @property
    def game(self) -> Game:
        return self.desk.game

    def onward(self) -> Action:
        following = apply(self.game, Advanced())
        if following.round_number > self.game.round_number:
            return Action(_("Next round"), self.finish)
        return Action(phase_name(following.phase), self.finish)

    def finish(self) -> None:
        self.desk.advance()

    def extra(self) -> Action | None:
        return None

    def back(self) -> Action | None:
        if self.desk.log.can_undo:
            return Action(_("Undo"), self.desk.undo)
        return Action(_("Leave"), lambda: ask_to_abandon(self.desk))

    def actions(self) -> dict[Press, Action]:
        offered = {
            Press.NEXT: self.onward(),
            Press.BACK: self.back(),
            Press.UP: help_action(self.desk),
            Press.DOWN: self.extra(),
        }
        return {press: action for press, action in offered.items() if action}


class PhaseList(ListPage, PhasePage):
    """A phase whose page is a list. UP from its top row explains it."""

    def back(self) -> Action | None:
        return PhasePage.back(self)

    def actions(self) -> dict[Press, Action]:
        actions = ListPage.actions(self)
        if self.cursor == 0 and not self.editing:
            actions[Press.UP] = help_action(self.desk)
        return actions


class RoundPage(PhasePage):
    """A phase of a round: it keeps an eye on the markers, and on pairs that appear too soon."""

    asks_about_markers = True

    def watch(self) -> None:
        desk, sight = self.desk, self.desk.sight
        watch_for_clearing(desk)
        self.forget_withdrawn_pairs()
        if self.game.phase in (Phase.SELLING, Phase.MOVEMENT):
            sight.idle_meeples |= sight.meeples(self.game)
        elif self.game.phase is Phase.ROUND_END:  # any others may be the next round's first bids
            sight.idle_meeples |= sight.meeples(self.game) & set(self.game.round.bids)
        if not revealing(desk):
            sight.before_pairs |= sight.markers(self.game)
            if not self.game.forecasts_applied:
                differences.watch_early_moves(desk)
            self.watch_table()

    def forget_withdrawn_pairs(self) -> None:
        """An undone pair is read again once it has been taken away and laid anew. A corrected one is not."""
        sight, played = self.desk.sight, self.game.round
        if sight.sees_cards and not (self.game.phase is Phase.INFORMATION and played.public):
            held = sight.held_pairs.items()
            sight.held_pairs = {c: f for c, f in held if c in sight.reading.pairs or c in played.pairs}

    def watch_table(self) -> None:
        """What this phase alone takes from the camera."""

    def question(self) -> Question | None:
        if revealing(self.desk):
            return offer_catch_up(self.desk)
        found = differences.fresh_differences(self.desk) if self.asks_about_markers else []
        return differences.ask_about(self.desk, found[0]) if found else None

    def notice(self) -> Notice | None:
        return differences.marker_notice(self.desk)

    def sort_out(self) -> Action | None:
        found = differences.differences(self.desk)
        if not found:
            return None
        return Action(_("Sort it out"), lambda: self.desk.open(differences.ask_about(self.desk, found[0])))

    def extra(self) -> Action | None:
        return self.sort_out()

    def screen(self) -> Screen:
        screen, game = super().screen(), self.game
        shows_dice = game.round.dice and game.phase not in (Phase.DICE, Phase.ROUND_END)
        dice = [_("Dice: {values}").format(values="  ".join(game.round.dice))] if shows_dice else []
        lines = (*screen.lines, *reminders(game), *dice)
        return replace(screen, lines=lines, notice=screen.notice or self.notice())
