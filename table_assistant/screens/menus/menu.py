"""The menu that a held NEXT opens."""

from collections.abc import Callable
from functools import partial

from table_assistant.core.language import LANGUAGES, N_, _
from table_assistant.core.names import COMPANIES
from table_assistant.rules.phases import Phase
from table_assistant.rules.setup import Player, Setup
from table_assistant.rules.tables import PLAYER_COUNTS
from table_assistant.screens.corrections.menu import choose_any_phase, correct_something
from table_assistant.screens.ledger.menu import menu_items
from table_assistant.screens.menus.help import HelpPage
from table_assistant.screens.menus.new_game import last_setup
from table_assistant.screens.menus.phones import open_phones
from table_assistant.screens.pages import Item, ListPage, Page, confirm, counter, cycle, pick
from table_assistant.screens.phases.page import abandon
from table_assistant.screens.preferences import LOUDEST, Sound
from table_assistant.screens.requests import AppRequest, Chime, Headline, Topic
from table_assistant.screens.screen import BoardView, Row, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.table_question import TableQuestion
from table_assistant.screens.wording import yes_or_no

LANGUAGE = "language"
AUTO_ADVANCE = "auto_advance"
NUDGES = (0, 20, 30, 45, 60, 90)  # seconds
SOUNDS = {Sound.OFF: N_("Off"), Sound.CHIMES: N_("Chimes"), Sound.VOICE: N_("Voice")}


def language_item(session: GameSession) -> Item:
    def change(code: str) -> None:
        session.archive.remember(LANGUAGE, {"format": 1, "code": code})
        session.stack.language = code

    row = Row("language", _("Language"), LANGUAGES[session.stack.language])
    return cycle(row, list(LANGUAGES), session.stack.language, change)


def _auto_advance_item(session: GameSession) -> Item:
    def change(on: bool) -> None:
        session.archive.remember(AUTO_ADVANCE, {"format": 1, "on": on})
        session.auto_advance = on
        if session.log and not on and session.now.told < session.story.place:
            session.reach(session.story.place)  # or the screen would go back to the last press

    row = Row("auto_advance", _("Move on by itself"), yes_or_no(session.auto_advance))
    return cycle(row, (False, True), session.auto_advance, change)


def _preference_items(session: GameSession) -> list[Item]:
    chosen = session.preferences

    def change(**changes: object) -> None:
        session.preferences = chosen.changed(session.archive, **changes)
        if changes.keys() & {"sound", "volume"}:  # a sample of what it now sounds like
            session.stack.ask_for(Chime.TICK)
            session.stack.ask_for(Headline(Topic.PHASE, _("The market is open.")))

    nudge = _("After {count} seconds").format(count=chosen.nudge) if chosen.nudge else _("Off")
    volume = Row("volume", _("Volume"), str(chosen.volume))
    return [
        cycle(
            Row("sound", _("Sound"), _(SOUNDS[chosen.sound])),
            list(Sound),
            chosen.sound,
            lambda new: change(sound=new),
        ),
        counter(volume, chosen.volume, 1, LOUDEST, lambda new: change(volume=new)),
        cycle(
            Row("motion", _("Motion"), yes_or_no(chosen.motion)),
            (False, True),
            chosen.motion,
            lambda new: change(motion=new),
        ),
        cycle(
            Row("nudge", _("Nudge a slow bidder"), nudge), NUDGES, chosen.nudge, lambda new: change(nudge=new)
        ),
    ]


def phones_item(session: GameSession) -> Item:
    return Item(
        Row("phones", _("Phones"), _("On") if session.seating.address else ""), partial(open_phones, session)
    )


def teach_item(session: GameSession) -> Item:
    def teach() -> None:
        session.leave()
        session.stack.ask_for(AppRequest.TEACH)

    def put_the_game_aside() -> None:
        # The wizard shows the camera's picture, which no screen of a game may.
        lines = (_("Teaching shows the camera's picture. Put all secret cards face down first."),)
        confirm(
            session.stack,
            Screen("teach", _("Put the game aside to teach?"), lines),
            _("Yes, resume it later"),
            teach,
        )

    return Item(
        Row("teach", _("Teach the camera")),
        partial(session.stack.at_table, put_the_game_aside if session.log else teach),
    )


class CameraPage(Page):
    outlasts_round = True

    def __init__(self, session: GameSession) -> None:
        super().__init__()
        self.session = session

    def describe(self) -> Screen:
        camera, reading = self.session.camera, self.session.camera.reading
        if camera.taught is None:
            lines = (
                _("There is no camera, or it has not been taught your game."),
                _("The buttons can do everything."),
            )
            return Screen("camera", _("The camera is not in use"), lines)
        if camera.lost:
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
    outlasts_round = True

    def __init__(self, session: GameSession) -> None:
        super().__init__()
        self.session = session

    def describe(self) -> Screen:
        return Screen("menu", _("Menu"))

    def items(self) -> list[Item]:
        session = self.session

        return [
            *(self.game_items() if session.log else []),
            self.instead("help", _("Rules help"), self.help),
            self.instead("camera", _("Camera"), lambda: session.stack.open(CameraPage(session))),
            phones_item(session),
            teach_item(session),
            *([_auto_advance_item(session)] if session.camera.taught else []),
            *_preference_items(session),
            language_item(session),
            *([Item(Row("end", _("End the game")), self.end_game)] if session.log else []),
            Item(Row("quit", _("Quit")), partial(session.stack.at_table, lambda: self.send(AppRequest.QUIT))),
            *([self.shut_down_item()] if session.can_shut_down else []),
        ]

    def shut_down_item(self) -> Item:
        stack = self.session.stack

        def ask() -> None:
            screen = Screen(
                "shut_down", _("Shut down?"), (_("Wait for the screen to go dark before you unplug."),)
            )
            confirm(stack, screen, _("Yes, shut down"), lambda: self.send(AppRequest.SHUT_DOWN))

        return Item(Row("shut_down", _("Shut down")), partial(stack.at_table, ask))

    def instead(self, key: str, label: str, run: Callable[[], object]) -> Item:
        """An item that closes the menu, and in a game the pages under it, which it may outdate."""

        def choose() -> None:
            if self.session.log:
                self.session.stack.clear()
            self.session.stack.hand_over(self, run)

        return Item(Row(key, label), choose)

    def game_items(self) -> list[Item]:
        session, game = self.session, self.session.game
        books = menu_items(session) if game.has_books else []
        return [
            *(
                [self.instead("redo", _("Redo"), session.redo)]
                if session.log and session.log.can_redo
                else []
            ),
            self.instead("correct", _("Correct something"), lambda: correct_something(session)),
            self.instead("jump", _("Go to another phase"), lambda: choose_any_phase(session)),
            *books,
        ]

    def help(self) -> None:
        session = self.session
        if session.log:
            session.stack.open(HelpPage(session.game.setup, session.game.phase))
        else:
            anyone = Setup((Player("", ""),) * PLAYER_COUNTS[2], rules=session.house_rules)
            session.stack.open(HelpPage(last_setup(session) or anyone, Phase.SETUP))

    def send(self, request: AppRequest) -> None:
        """Quits or shuts down, but asks first if that would lose what the disk has refused."""
        stack = self.session.stack

        def go() -> None:
            self.close()
            stack.ask_for(request)

        if self.session.archive.has_unsaved:
            lines = (_("The latest steps are not on the disk. Make room on it, and they will be saved."),)
            stack.open(
                TableQuestion(Screen("unsaved", _("Lose what is not saved?"), lines), _("Yes, lose it"), go)
            )
        else:
            go()

    def end_game(self) -> None:
        session = self.session
        options: list[tuple[Row, Callable[[], object]]] = [(Row("no", _("Keep playing")), self.close)]
        if session.game.setup.has_rounds and session.game.phase not in (Phase.COUNT, Phase.FINALE):
            options.append((Row("score", _("Score it as it stands")), lambda: session.jump(Phase.COUNT)))
        options.append((Row("leave", _("Put it aside for later")), session.leave))
        if session.game.phase is not Phase.FINALE and not session.draft:
            options.append(
                (Row("abandon", _("Give it up, without a score"), tone=Tone.WARN), lambda: abandon(session))
            )
        pick(session.stack, Screen("end_game", _("End the game?")), options, lambda run: run())
