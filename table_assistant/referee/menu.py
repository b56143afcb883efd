"""The menu that a held NEXT opens."""

from collections.abc import Callable

from table_assistant.language import LANGUAGES, _, current_language, use_language
from table_assistant.names import COMPANIES
from table_assistant.referee.corrections import correct_something
from table_assistant.referee.desk import Desk
from table_assistant.referee.differences import choose_phase
from table_assistant.referee.help import HelpPage
from table_assistant.referee.ledger import hooks as ledger
from table_assistant.referee.new_game import last_setup
from table_assistant.referee.pages import Item, ListPage, Page, confirm, cycle, pick
from table_assistant.referee.phase_page import abandon
from table_assistant.referee.requests import Errand
from table_assistant.referee.screen import BoardView, Row, Screen, Tone
from table_assistant.rules.phases import Phase, round_phases
from table_assistant.rules.setup import Player, Setup
from table_assistant.rules.tables import PLAYER_COUNTS

LANGUAGE = "language"


def language_item(desk: Desk) -> Item:
    def change(code: str) -> None:
        desk.archive.remember(LANGUAGE, {"format": 1, "code": code})
        use_language(code)

    row = Row("language", _("Language"), LANGUAGES[current_language()])
    return cycle(row, list(LANGUAGES), current_language(), change)


def teach_item(desk: Desk) -> Item:
    def teach() -> None:
        desk.leave()
        desk.ask_for(Errand.TEACH)

    def put_the_game_aside() -> None:
        # The wizard shows the camera's picture, which no screen of a game may.
        lines = (_("Teaching shows the camera's picture. Put all secret cards face down first."),)
        confirm(
            desk, Screen("teach", _("Put the game aside to teach?"), lines), _("Yes, resume it later"), teach
        )

    return Item(Row("teach", _("Teach the camera")), put_the_game_aside if desk.journal else teach)


class CameraPage(Page):
    passive = True

    def describe(self) -> Screen:
        sight, reading = self.desk.sight, self.desk.sight.reading
        if sight.taught is None:
            lines = (
                _("There is no camera, or it has not been taught your game."),
                _("The buttons can do everything."),
            )
            return Screen("camera", _("The camera is not in use"), lines)
        if sight.lost:
            lines = (_("Check its cable. It comes back by itself."), _("The buttons can do everything."))
            return Screen("camera", _("The camera is not answering"), lines)
        if not reading.board:
            return Screen(
                "camera", _("I cannot see the board"), (_("Bring all of it into view, in good light."),)
            )
        clear = sum(bool(reading.markers.get(company)) for company in COMPANIES)
        line = _("Markers read: {count} of 6. Spaces in doubt: {unsure}.").format(
            count=clear, unsure=len(reading.unsure)
        )
        return Screen("camera", _("What the camera sees"), (line,), BoardView())


class MenuPage(ListPage):
    passive = True

    def describe(self) -> Screen:
        return Screen("menu", _("Menu"))

    def items(self) -> list[Item]:
        desk = self.desk

        def shut_down() -> None:
            screen = Screen(
                "shut_down", _("Shut down?"), (_("Wait for the screen to go dark before you unplug."),)
            )
            confirm(desk, screen, _("Yes, shut down"), lambda: self.send(Errand.SHUT_DOWN))

        return [
            *(self.game_items() if desk.journal else []),
            self.instead("help", _("Rules help"), self.help),
            self.instead("camera", _("Camera"), lambda: desk.open(CameraPage(desk))),
            teach_item(desk),
            language_item(desk),
            *([Item(Row("end", _("End the game")), self.end_game)] if desk.journal else []),
            Item(Row("quit", _("Quit")), lambda: self.send(Errand.QUIT)),
            Item(Row("shut_down", _("Shut down")), shut_down),
        ]

    def instead(self, key: str, label: str, run: Callable[[], object]) -> Item:
        """An item that closes the menu, and in a game the pages under it, which it may outdate."""

        def choose() -> None:
            if self.desk.journal:
                self.desk.pages.clear()
            self.close()
            run()

        return Item(Row(key, label), choose)

    def game_items(self) -> list[Item]:
        desk, game = self.desk, self.desk.game
        phases = round_phases(game.setup) or [Phase.PRICES]
        phases += [Phase.COUNT] if game.phase in (Phase.COUNT, Phase.FINALE) else []
        books = ledger.menu_items(desk) if game.setup.ledger else []
        return [
            *([self.instead("redo", _("Redo"), desk.redo)] if desk.log.can_redo else []),
            self.instead("correct", _("Correct something"), lambda: correct_something(desk)),
            self.instead("jump", _("Go to another phase"), lambda: choose_phase(desk, phases)),
            *books,
        ]

    def help(self) -> None:
        desk = self.desk
        if desk.journal:
            desk.open(HelpPage(desk, desk.game.setup, desk.game.phase))
        else:
            anyone = Setup((Player("", ""),) * PLAYER_COUNTS[2], rules=desk.house_rules)
            desk.open(HelpPage(desk, last_setup(desk) or anyone, Phase.SETUP))

    def send(self, errand: Errand) -> None:
        self.close()
        self.desk.ask_for(errand)

    def end_game(self) -> None:
        desk = self.desk
        options: list[tuple[Row, Callable[[], object]]] = [(Row("no", _("Keep playing")), self.close)]
        if desk.game.phase not in (Phase.COUNT, Phase.FINALE) and not desk.game.setup.score_only:
            options.append((Row("score", _("Score it as it stands")), lambda: desk.jump(Phase.COUNT)))
        options.append((Row("leave", _("Put it aside for later")), desk.leave))
        if desk.game.phase is not Phase.FINALE:
            options.append(
                (Row("abandon", _("Give it up, without a score"), tone=Tone.WARN), lambda: abandon(desk))
            )
        pick(desk, Screen("end_game", _("End the game?")), options, lambda run: run())
