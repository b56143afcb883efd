"""The start page."""

from collections.abc import Callable

from table_assistant.core.language import _
from table_assistant.rules.setup import GameKind
from table_assistant.screens.menus.history import past_games, resume
from table_assistant.screens.menus.league import open_league
from table_assistant.screens.menus.menu import language_item, teach_item
from table_assistant.screens.menus.new_game import ask_players, last_setup, rematch
from table_assistant.screens.pages import Action, Item, ListPage
from table_assistant.screens.records import Records
from table_assistant.screens.routes import prompt_for
from table_assistant.screens.screen import Picture, Row, Screen, Tone
from table_assistant.screens.session import GameSession


class StartPage(ListPage):
    def __init__(self, session: GameSession, found: Callable[[], tuple[str, ...]]) -> None:
        super().__init__()
        self.session = session
        self.found = found
        self.look_again()

    def look_again(self) -> None:
        """Reads the records again, since the pages over this one may have changed them."""
        self.latest = next(Records(self.session.archive).latest_first(), None)
        self.last_setup = last_setup(self.session)
        self.has_history = bool(self.session.archive.games())

    def describe(self) -> Screen:
        return Screen("start", "Table Assistant", self.found(), Picture("title"))

    def back(self) -> Action | None:
        return None

    def items(self) -> list[Item]:
        session, latest, setup = self.session, self.latest, self.last_setup
        items = []
        if latest and latest.events and not latest.finished:
            row = Row("resume", _("Resume the game"), tone=Tone.GOOD)
            items.append(Item(row, lambda: resume(session, latest.id)))
        items.append(Item(Row("new", _("New game")), lambda: ask_players(session)))
        if setup:
            items.append(Item(Row("rematch", _("Rematch")), lambda: rematch(session, setup)))
        if latest and latest.result and latest.id == session.last_open:
            items.append(Item(Row("resume", _("Back to the result")), lambda: resume(session, latest.id)))
        items += [
            Item(Row("learn", _("Learn to play")), lambda: ask_players(session, first_game=True)),
            Item(Row("score_only", _("Score only")), lambda: ask_players(session, GameKind.SCORE_ONLY)),
        ]
        if self.has_history:
            items += [
                Item(Row("league", _("The league")), lambda: open_league(session)),
                Item(Row("past", _("Past games")), lambda: past_games(session, prompt_for)),
            ]
        return [*items, teach_item(session), language_item(session)]
