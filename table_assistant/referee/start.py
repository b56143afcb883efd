"""The start page."""

from collections.abc import Callable

from table_assistant.language import _
from table_assistant.referee.desk import Desk
from table_assistant.referee.history import hall_of_fame, past_games, resume
from table_assistant.referee.menu import language_item, teach_item
from table_assistant.referee.new_game import ask_players, last_setup, rematch
from table_assistant.referee.pages import Action, Item, ListPage
from table_assistant.referee.routes import page_for
from table_assistant.referee.screen import Picture, Row, Screen, Tone


class StartPage(ListPage):
    def __init__(self, desk: Desk, found: Callable[[], tuple[str, ...]]) -> None:
        super().__init__(desk)
        self.found = found
        self.games = desk.archive.games()
        self.last_setup = last_setup(desk)

    def describe(self) -> Screen:
        return Screen("start", "Table Assistant", self.found(), Picture("title"))

    def back(self) -> Action | None:
        return None

    def items(self) -> list[Item]:
        desk, games, setup = self.desk, self.games, self.last_setup
        items = []
        if games and not games[-1].finished:
            row = Row("resume", _("Resume the game"), tone=Tone.GOOD)
            items.append(Item(row, lambda: resume(desk, games[-1].id)))
        items.append(Item(Row("new", _("New game")), lambda: ask_players(desk)))
        if setup:
            items.append(Item(Row("rematch", _("Rematch")), lambda: rematch(desk, setup)))
        if games and games[-1].result and games[-1].id == desk.notes.game:
            items.append(Item(Row("resume", _("Back to the result")), lambda: resume(desk, games[-1].id)))
        items += [
            Item(Row("learn", _("Learn to play")), lambda: ask_players(desk, first_game=True)),
            Item(Row("score_only", _("Score only")), lambda: ask_players(desk, score_only=True)),
        ]
        if games:
            items += [
                Item(Row("fame", _("Hall of fame")), lambda: hall_of_fame(desk)),
                Item(Row("past", _("Past games")), lambda: past_games(desk, page_for)),
            ]
        return [*items, teach_item(desk), language_item(desk)]
