"""Presses and readings go in, the game's log is stored, and a screen comes out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from table_assistant.core.archive import Archive, Json
from table_assistant.core.cards import Card
from table_assistant.core.inputs import Input, Press
from table_assistant.core.language import LANGUAGES, _, joined, locale_language
from table_assistant.core.reading import Reading, Taught
from table_assistant.rules.events import Event
from table_assistant.rules.game import Game
from table_assistant.rules.market import BANKRUPTCY, SPLIT
from table_assistant.rules.phases import Phase, round_phases
from table_assistant.rules.setup import Setup
from table_assistant.rules.tables import Rules
from table_assistant.screens.announcer import CHIMES, Announced, news
from table_assistant.screens.corrections.markers import wrong_markers
from table_assistant.screens.corrections.questions import open_question
from table_assistant.screens.menus.help import explain_in_passing
from table_assistant.screens.menus.menu import AUTO_ADVANCE, LANGUAGE, MenuPage
from table_assistant.screens.menus.start import StartPage
from table_assistant.screens.pages import Page
from table_assistant.screens.phases.demand import waited_for
from table_assistant.screens.phases.finale import announced_result, change_question
from table_assistant.screens.phases.page import PhasePage, phases_shown
from table_assistant.screens.phases.results import winner_step
from table_assistant.screens.phone.count import following_the_books
from table_assistant.screens.records import Records
from table_assistant.screens.requests import Chime, Headline, Request, Topic
from table_assistant.screens.routes import prompt_for
from table_assistant.screens.screen import Mark, Notice, Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.sheet.entry import CellEntry
from table_assistant.screens.status import with_game
from table_assistant.screens.tally import Tally
from table_assistant.tracking.statements import Stepped
from table_assistant.tracking.story import Place


def choose_language(archive: Archive, language: str | None = None) -> str:
    """The language asked for, or else the menu's last choice, or else the locale's."""
    choices = (language, (archive.recall(LANGUAGE) or {}).get("code"), locale_language())
    return next(code for code in choices if code in LANGUAGES)


class Controller:
    """Runs the screens, on one thread. It keeps the last reading, so a still table need not be sent again."""

    def __init__(
        self,
        archive: Archive,
        *,
        rules: Rules | None = None,
        taught: Taught | None = None,
        found: Callable[[], tuple[str, ...]] = tuple,
        language: str | None = None,
        auto_advance: bool | None = None,
        can_shut_down: bool = False,
    ) -> None:
        self.session = GameSession(archive, rules or Rules(), taught, choose_language(archive, language))
        remembered = (archive.recall(AUTO_ADVANCE) or {}).get("on") is not False
        self.session.auto_advance = remembered if auto_advance is None else auto_advance
        self.session.can_shut_down = can_shut_down
        self._found = found
        self._page: Page = StartPage(self.session, found)
        self._has_browsed = False
        self._announced = Announced()
        self._shows_winner = False
        self._question: Page | None = None  # whether to keep the draft's changes

    @property
    def game(self) -> Game | None:
        """The open game with all its secrets, which no page is given."""
        return self.session.log.game if self.session.log else None

    @property
    def language(self) -> str:
        return self.session.stack.language

    @property
    def wants_cards(self) -> bool:
        taught = self.session.camera.taught
        game = self.session.story.game if self.session.log else None
        if not (game and taught and taught.cards):
            return False
        # Shares and money are of no use until the count, but for the books.
        is_of_use = taught.reads_pairs or game.keeps_books or not taught.needs_things
        in_play = game.setup.has_rounds and game.phase is not Phase.FINALE
        return game.phase is Phase.COUNT or (in_play and is_of_use)

    @property
    def card_names(self) -> Mapping[str, Card | None]:
        """What this game has shown of the faces that were not taught, by label."""
        return self.session.log.explanation.history.names if self.session.log else {}

    @property
    def place(self) -> Place | None:
        """Where in the game the screen is."""
        return self._page.place if isinstance(self._page, PhasePage) else None

    @property
    def alert(self) -> str | None:
        """The company whose marker the screen calls wrong, or "question" for any other alarm."""
        return next(iter(wrong_markers(self.session)), "question") if self._announced.alarm else None

    @property
    def payouts(self) -> list[Json]:
        """The splits and bankruptcies that the screen announces, shows or asks about."""
        place, announced = self.place, self._announced
        sure = [
            paid for paid in announced.told if paid in announced.fresh or (place and paid[0] == place.round)
        ]
        doubt = open_question(self.session) if self._is_asking else None
        asked = [(doubt.company, kind) for kind in (SPLIT, BANKRUPTCY) if doubt and doubt.differs_over(kind)]
        return [
            *({"kind": paid[2].kind, "company": paid[1], "sure": True} for paid in sure if paid[2] in CHIMES),
            *({"kind": payout.kind, "company": company, "sure": False} for company, payout in asked),
        ]

    @property
    def screen(self) -> Screen:
        top = self._top
        screen = top.screen()
        if isinstance(self._page, PhasePage):
            screen = with_game(screen, self._page.session)
        buttons = replace(
            screen.buttons, menu=_("Close") if isinstance(top, MenuPage) or self.is_local else _("Menu")
        )
        return replace(screen, notice=self._notice(screen), buttons=buttons, camera=self._camera())

    def begin(self, setup: Setup) -> None:
        """Starts a game, as choosing Start does."""
        self.session.begin(setup)
        self._refresh()

    @property
    def is_local(self) -> bool:
        """Whether the screen is for the table alone."""
        return any(page.is_local for page in self.session.stack.opened)

    def enter_from_seat(self, said: Sequence[Event]) -> None:
        """Enters what a player says from their own seat. It leaves the table's pages as they are."""
        before = self.game
        self.session.enter_own(*said)
        if before and (after := self.game):
            self.session.enter_own(*following_the_books(before, after))
        self._refresh()

    def press(self, pressed: Input, *, is_remote: bool = False) -> None:
        stack = self.session.stack
        stack.notice, stack.is_remote = None, is_remote
        menu = next((page for page in stack.opened if isinstance(page, MenuPage)), None)
        if pressed is Press.MENU and self.is_local:
            stack.close(next(page for page in stack.opened if page.is_local))
        elif pressed is not Press.MENU:
            self._top.press(pressed)
        elif menu:
            menu.close()
        else:
            stack.open(MenuPage(self.session))
        self._refresh()

    def see(self, reading: Reading) -> None:
        session, stack = self.session, self.session.stack
        before = session.story.game if session.log else None
        session.see(reading)
        if before and (game := session.story.game) is not before:
            if stack.notice and stack.notice.tone is Tone.PLAIN:
                stack.notice = None
            if game.round_number != before.round_number:  # what was being entered belongs to another round
                for page in [page for page in stack.opened if not page.outlasts_round][:1]:
                    page.close()
        self._refresh(by_camera=True)

    def look_at_records(self) -> None:
        """Reads the records again, after something other than a page has changed them."""
        if isinstance(self._page, StartPage):
            self._page.look_again()

    def set_camera(self, taught: Taught | None) -> None:
        self.session.camera.taught = taught
        self.see(Reading())

    def camera_lost(self, lost: bool) -> None:
        self.session.camera.lost = lost
        self.see(Reading() if lost else self.session.camera.reading)

    def tell(self, text: str, tone: Tone = Tone.PLAIN) -> None:
        self.session.stack.tell(text, tone)

    def keep_time(self, now: float) -> float | None:
        """Times the table, and nudges a slow bidder. Returns when to call it again, if that matters."""
        session, pace, place = self.session, self.session.pace, self.place
        bidder = waited_for(session) if place and not session.stack.opened else ""
        pace.wait_for((bidder, session.game.round.bids) if bidder else None, now)
        if place:
            is_in_round = place.phase in round_phases(session.story.game.setup)
            pace.note(session.game_id, place, now, has_begun=is_in_round)
        if (due := pace.nudge_due(session.preferences.nudge)) is None or now < due:
            return due
        pace.nudged()
        session.stack.ask_for(Headline(Topic.TURN, _("{player}, it is your bid.").format(player=bidder)))
        return None

    def take_requests(self) -> list[Request]:
        requests, self.session.stack.requests = self.session.stack.requests, []
        chimes = dict.fromkeys(request for request in requests if isinstance(request, Chime))
        return [*chimes, *(request for request in requests if not isinstance(request, Chime))]

    @property
    def _is_asking(self) -> bool:
        return isinstance(top := self._top, PhasePage) and top.prompt.is_question

    @property
    def _top(self) -> Page:
        return self.session.stack.opened[-1] if self.session.stack.opened else self._page

    def _camera(self) -> Mark:
        camera = self.session.camera
        if camera.taught is None:
            return Mark.NONE
        if camera.lost:
            return Mark.WRONG
        return Mark.ARRIVED if camera.reading.board or not camera.taught.spaces else Mark.UNSURE

    def _notice(self, screen: Screen) -> Notice | None:
        """The most pressing of all that there is to say."""
        told, warning = self.session.stack.notice, self.session.archive.warning
        lost = (
            _("The camera is not answering. Carry on with the buttons.") if self.session.camera.lost else ""
        )
        standing = [Notice(text, Tone.BAD) for text in (warning, lost) if text]
        if told and (told.tone is not Tone.PLAIN or not (screen.notice or standing)):
            return told
        if warning and screen.notice:
            return Notice(joined(" · ", (screen.notice.text, _("Not being saved!"))), Tone.BAD)
        return screen.notice or next(iter(standing), None)

    def _refresh(self, *, by_camera: bool = False) -> None:
        session, old = self.session, self._page
        if not session.log:
            self._page = old if isinstance(old, StartPage) else StartPage(session, self._found)
            if old is self._page and self._has_browsed and not session.stack.opened:
                self._page.look_again()
            self._has_browsed = bool(session.stack.opened)
            self._announced, self._shows_winner, self._question = Announced(), False, None
            return
        for page in [page for page in session.stack.opened if not page.stands()][:1]:
            page.close()
        self._ask_about_changes()
        self._stay_at_winner()
        same = old if isinstance(old, PhasePage) and old.session.log is session.log else None
        place, at = self._place_to_show(same), session.story.place
        shown = session if place >= at else session.looking_at(lambda: session.now.held_back(place))
        self._page = PhasePage(shown, prompt_for(shown, is_behind=place[:2] < at[:2]), same)
        self._announce(self._page, by_camera=by_camera)

    def _place_to_show(self, page: PhasePage | None) -> Place:
        now = self.session.now
        if not self.session.auto_advance:
            return now.told
        # A list that somebody is filling in does not vanish as the cards are dealt.
        is_entering = page and page.is_in_use and page.place.phase is Phase.INVESTORS
        if page and is_entering and now.told <= page.place < now.story.place:
            return (
                page.place
                if now.story.place[:2] < page.session.story.at(Phase.DEMAND)[:2]
                else now.story.place
            )
        return now.story.place

    def _ask_about_changes(self) -> None:
        """Has the table confirm a change to an announced result. Any way out but Yes drops it."""
        session, stack = self.session, self.session.stack
        has_changes = bool(session.draft and session.draft.has_changes)
        is_entering = any(isinstance(page, CellEntry | Tally) for page in stack.opened)
        if self._question and not (has_changes and self._question in stack.opened):
            self._question.close()
            self._question = None
            if has_changes:
                session.drop_changes()
                stack.tell(_("The result stays as it was."), Tone.PLAIN)
        elif has_changes and not (self._question or is_entering):
            self._question = change_question(session)
            stack.open(self._question)

    def _stay_at_winner(self) -> None:
        """Keeps the winner on screen when a correction adds a page to the reveal."""
        session, old = self.session, self._announced
        is_same_page = old.game_id == session.game_id and old.place == session.story.place
        if self._shows_winner and is_same_page and (step := winner_step(session.game)) > session.story.step:
            session.do(Stepped(step), quietly=True)

    def _announce(self, page: PhasePage, *, by_camera: bool) -> None:
        """Sounds what is new, and keeps the store's notes of the result and the players in step."""
        session, old, stack = self.session, self._announced, self.session.stack
        new = self._announced = old.followed_by(session, page)
        stack.requests += news(old, new, page, by_camera=by_camera)
        is_same_game, shown = new.game_id == old.game_id, announced_result(session.story)
        if not session.draft:
            if is_same_game and old.game and old.game.setup.players != session.game.setup.players:
                Records(session.archive).note_players(new.game_id, session.game.setup.players)
            if shown or not is_same_game:
                session.store_result(shown.to_json() if shown else None)
        if shown and not self._shows_winner:
            stack.ask_for(Chime.WINNER)
        self._shows_winner = bool(shown)
        has_moved_on = (
            old.place[:2] < page.place[:2] if old.place and is_same_game else not session.is_resumed
        )
        if has_moved_on and page.place == session.story.place and not stack.opened:
            is_new_round = bool(old.place and old.place.round < page.place.round)
            explain_in_passing(session, *phases_shown(session), is_new_round=is_new_round)
