"""The controller: presses and readings go in, events are stored, and a screen comes out."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from table_assistant.core.archive import Archive, Json
from table_assistant.core.inputs import Input, Press
from table_assistant.core.language import LANGUAGES, _, joined, locale_language
from table_assistant.core.reading import Reading, Taught
from table_assistant.rules.game import Game
from table_assistant.rules.phases import Phase
from table_assistant.rules.tables import Rules
from table_assistant.screens.menus.help import HelpPage
from table_assistant.screens.menus.menu import LANGUAGE, MenuPage
from table_assistant.screens.menus.start import StartPage
from table_assistant.screens.pages import Page, Question
from table_assistant.screens.phases.finale import announced_result
from table_assistant.screens.phases.movement import MovementPage
from table_assistant.screens.phases.results import result_of
from table_assistant.screens.requests import Chime, Request
from table_assistant.screens.routes import page_for
from table_assistant.screens.screen import Mark, Notice, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.status import with_game

MOST_STEPS_A_READING = 40  # six moves, six pairs and a few phases need far fewer
WITHOUT_CARDS = (Phase.INVESTORS, Phase.SETUP, Phase.PRICES, Phase.FINALE)
NOT_EXPLAINED = (Phase.INVESTORS, Phase.PRICES, Phase.FINALE)
CHIMES = {"split": Chime.SPLIT, "bankruptcy": Chime.BANKRUPTCY}


def choose_language(archive: Archive, language: str | None = None) -> str:
    """The language asked for, or else the menu's last choice, or else the locale's."""
    choices = (language, (archive.recall(LANGUAGE) or {}).get("code"), locale_language())
    return next(code for code in choices if code in LANGUAGES)


class Controller:
    """Not thread-safe. It keeps the last reading, so a still table need not be sent again."""

    def __init__(
        self,
        archive: Archive,
        *,
        rules: Rules | None = None,
        taught: Taught | None = None,
        found: Callable[[], tuple[str, ...]] = tuple,
        language: str | None = None,
    ) -> None:
        self.session = GameSession(archive, rules or Rules(), taught, choose_language(archive, language))
        self._found = found
        self._place: object = None
        self._page: Page = StartPage(self.session, found)
        self._question: Question | None = None
        self._alarm: Notice | None = None
        self._marked: tuple[int, Json | None] = (0, None)
        self._explained: set[tuple[int, Phase]] = set()

    @property
    def game(self) -> Game | None:
        return self.session.journal.game if self.session.journal else None

    @property
    def language(self) -> str:
        return self.session.stack.language

    @property
    def wants_cards(self) -> bool:
        taught = self.session.sight.taught
        return bool(self.game and self.game.phase not in WITHOUT_CARDS and taught and taught.cards)

    @property
    def screen(self) -> Screen:
        session, top = self.session, self._top
        screen = top.screen()
        if self.game:
            screen = with_game(
                screen, session, self._page.marks() if isinstance(self._page, MovementPage) else None
            )
        menu = _("Close") if isinstance(top, MenuPage) else _("Menu")
        return replace(
            screen,
            notice=self._notice(screen),
            buttons=replace(screen.buttons, menu=menu),
            camera=self._camera(),
        )

    def press(self, pressed: Input) -> None:
        session, before = self.session, self._payouts()
        session.stack.notice = None
        menu = next((page for page in session.stack.opened if isinstance(page, MenuPage)), None)
        if pressed is not Press.MENU:
            self._top.press(pressed)
        elif menu:
            menu.close()
        else:
            session.stack.open(MenuPage(session))
        self._settle(before)

    def see(self, reading: Reading) -> None:
        self.session.sight.see(reading)
        self._settle(self._payouts())

    def set_camera(self, taught: Taught | None) -> None:
        self.session.sight.taught = taught
        self.see(Reading())

    def camera_lost(self, lost: bool) -> None:
        self.session.sight.lost = lost
        if lost:
            self.see(Reading())

    def tell(self, text: str, tone: Tone = Tone.PLAIN) -> None:
        self.session.stack.tell(text, tone)

    def take_requests(self) -> list[Request]:
        requests, self.session.stack.requests = self.session.stack.requests, []
        return list(dict.fromkeys(r for r in requests if isinstance(r, Chime))) + [
            request for request in requests if not isinstance(request, Chime)
        ]

    @property
    def _top(self) -> Page:
        return self.session.stack.opened[-1] if self.session.stack.opened else self._question or self._page

    def _camera(self) -> Mark:
        sight = self.session.sight
        if sight.taught is None:
            return Mark.NONE
        if sight.lost:
            return Mark.WRONG
        return Mark.ARRIVED if sight.reading.board or not sight.taught.spaces else Mark.UNSURE

    def _notice(self, screen: Screen) -> Notice | None:
        """The most pressing of all that there is to say."""
        session = self.session
        lost = _("The camera is not answering. Carry on with the buttons.") if session.sight.lost else ""
        standing = [Notice(text, Tone.BAD) for text in (session.archive.warning, lost) if text]
        if session.stack.notice and (
            session.stack.notice.tone is not Tone.PLAIN or not (screen.notice or standing)
        ):
            return session.stack.notice
        if session.archive.warning and screen.notice:
            return Notice(joined(" · ", (screen.notice.text, _("Not being saved!"))), Tone.BAD)
        return screen.notice or next(iter(standing), None)

    def _payouts(self) -> tuple[object, Counter[str]]:
        """Which round it is, and how many splits and bankruptcies it has had."""
        if not (game := self.game):
            return None, Counter()
        journeys = [journey for _made, journey in game.action(game.round)]
        journeys += game.movement(game.round).values() if game.forecasts_applied else []
        kinds = Counter(payout.kind for journey in journeys for payout in journey.payouts)
        return (self.session.game_id, game.round_number), kinds

    def _settle(self, before: tuple[object, Counter[str]]) -> None:
        session = self.session
        for _step in range(MOST_STEPS_A_READING):
            self._turn_page()
            game, pages = self.game, len(session.stack.opened)
            if game is None or session.sight.paused:
                break
            next((page for page in reversed(session.stack.opened) if not page.passive), self._page).watch()
            if self.game is game and len(session.stack.opened) == pages:
                break
            if session.stack.notice and session.stack.notice.tone is Tone.PLAIN:
                session.stack.notice = None
        self._turn_page()
        self._ask()
        self._mark()
        session.keep_notes()
        self._explain()
        when, payouts = self._payouts()
        if when == before[0]:
            session.stack.requests += [CHIMES[kind] for kind in payouts - before[1] if kind in CHIMES]

    def _turn_page(self) -> None:
        """A page lives for as long as the game stays in its step, so that its cursor does."""
        session, game = self.session, self.game
        place = game and (
            session.log,
            game.round_number,
            game.phase,
            game.step,
            game.keeps_books,
            game.phase is Phase.FINALE and result_of(game) is None,
        )
        if place != self._place:
            self._place = place
            self._page = page_for(session) if game else StartPage(session, self._found)

    def _ask(self) -> None:
        question = self._page.question()
        if question and self._question and question.asks_the_same(self._question):
            question.cursor = self._question.cursor
        elif question:
            self.session.stack.ask_for(Chime.ALERT)
        self._question = question
        notice = self._page.screen().notice if self.game else None
        alarm = notice if notice and notice.tone is Tone.BAD else None
        if alarm and alarm != self._alarm and not self.session.sight.paused:
            self.session.stack.ask_for(Chime.ALERT)
        self._alarm = alarm

    def _mark(self) -> None:
        """Keeps the store's note of whether the game is over, and of its result, in step with the log."""
        if not (game := self.game):
            self._marked = (0, None)
            return
        result = announced_result(game)
        marked = (self.session.game_id, result.to_json() if result else None)
        if marked != self._marked:
            self.session.archive.mark(marked[0], finished=result is not None, result=marked[1])
            if result and self._marked[1] is None:
                self.session.stack.ask_for(Chime.WINNER)
            self._marked = marked

    def _explain(self) -> None:
        """In a first game, each phase is explained as it first comes up."""
        session, game = self.session, self.game
        if not game or not game.setup.first_game or game.phase in NOT_EXPLAINED or session.stack.opened:
            return
        first_time = game.round_number == 1 or (game.phase is Phase.COUNT and game.step == 0)
        if first_time and (session.game_id, game.phase) not in self._explained:
            self._explained.add((session.game_id, game.phase))
            session.stack.open(HelpPage(session, game.setup, game.phase, in_passing=True))
