"""What phones do at the table: press its buttons, take seats, speak from them, and ask the host."""

import asyncio
import secrets
import time
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass

from table_assistant.app.double_press import page_of
from table_assistant.app.phones.bridge import Bridge, PhoneTable
from table_assistant.core.inputs import Input
from table_assistant.core.language import N_, _
from table_assistant.rules.events import CountState, PhoneCount
from table_assistant.rules.phases import Phase
from table_assistant.rules.setup import GameKind
from table_assistant.screens.menus.phones import ConsentPage
from table_assistant.screens.phone.panels import Refused
from table_assistant.screens.phone.seat import SeatPage
from table_assistant.screens.screen import Screen, Tone
from table_assistant.screens.session import GameSession
from table_assistant.screens.wording import name_of
from table_assistant.tracking.story import Place
from table_assistant.web.table import HostTask, ShowCode

CONSENT_SECONDS = 60
QUIET_SECONDS = 20  # after a No, so that nobody can keep a question on the table's screen
CODES = range(100, 1000)
QUESTIONS = {
    HostTask.TEACH: (N_("Teach from a phone's photos?"), N_("A game in play is put aside meanwhile.")),
    HostTask.BACKUP: (N_("Send a backup to a phone?"), N_("It holds all games and the camera's profile.")),
    HostTask.RESTORE: (
        N_("Restore a backup from a phone?"),
        N_("Its games are added, and its profile is used."),
    ),
}


class ScreenSerial:
    """Numbers the screens, so that a press can say which one it was meant for."""

    def __init__(self) -> None:
        self.number = time.time_ns() // 1_000_000  # so that no screen from before a restart passes
        self._page: object = None
        self._run: tuple[object, int] = (None, 0)  # who alone has pressed, and since which screen

    def shown(self, screen: Screen) -> None:
        if (page := (page_of(screen), [row.key for row in screen.rows])) != self._page:
            self.number, self._page, self._run = self.number + 1, page, (None, 0)

    def pressed(self, client: object = None) -> None:
        self._run = (client, self._run[1] if self._run[0] is client else self.number)
        self.number += 1

    def is_current(self, number: int, client: object) -> bool:
        """Whether a press is for this screen. A phone's own quick presses on one page all count."""
        return number == self.number or (self._run[0] is client and self._run[1] <= number < self.number)


def has_secrets(session: GameSession) -> bool:
    """Whether every seat's books hold something that only its player may see."""
    game = session.game
    has_bid = game.setup.kind is GameKind.BOOKS and session.story.place >= Place.of(
        game.setup, 1, Phase.DEMAND
    )
    return has_bid and game.phase is not Phase.FINALE


@dataclass
class _Question:
    page: ConsentPage
    answer: Future[bool]


class PhoneSeats:
    are_shared = False

    def __init__(self, table: PhoneTable, bridge: Bridge) -> None:
        self.serial = ScreenSerial()
        self._table, self._bridge = table, bridge
        self._question: _Question | None = None
        self._quiet_until = 0.0

    @property
    def _session(self) -> GameSession:
        return self._table.controller.session

    @property
    def remark(self) -> str:
        """What every phone should be told."""
        return ""

    def seat_of(self, fingerprint: str) -> int:
        holders = self._session.seating.holders(self._session.game_id) if self._session.log else {}
        for seat in (seat for seat, held in holders.items() if held == fingerprint):
            return seat
        raise Refused(_("Take a seat first."), status=403)

    def update(self) -> None:
        """Takes a question that has left the screen as a No, and tells the count who has a phone."""
        session = self._session
        if session.log and session.game.phase is Phase.COUNT and self._table.shown and not self.are_shared:
            awaited = session.seating.holders(session.game_id).keys() - session.game.phone_counts.keys()
            if awaited:
                self._table.enter_from_seat(
                    [PhoneCount(seat, CountState.AWAITED) for seat in sorted(awaited)]
                )
        if self._question and self._question.page not in self._session.stack.opened:
            self._answered(False)

    async def press(self, client: object, serial: int, given: Input) -> None:
        def press() -> None:
            if (
                self.serial.is_current(serial, client)
                and self._table.shown
                and not self._table.controller.is_local
            ):
                self.serial.pressed(client)
                self._table.press_from_phone(given)

        await self._bridge.at_table(press)

    async def sit(self, seat: int, fingerprint: str, show: ShowCode) -> str:
        def is_own() -> bool:
            return self._session.seating.holders(self._session.game_id).get(seat) == fingerprint

        def check() -> tuple[int, str, bool]:
            session = self._session
            if not session.log or seat not in session.game.setup.seats:
                raise Refused(_("The game has moved on. Please look again."))
            if seat in session.seating.holders(session.game_id):
                raise Refused(
                    _("That seat has a phone. The host can free it, under Phones in the table's menu.")
                )
            is_guarded = has_secrets(session) or any(note.player == seat for note in session.game.notes)
            return session.game_id, name_of(session.game, seat), is_guarded

        def take() -> str:
            session, (now_id, now_name, is_guarded) = self._session, check()
            if (now_id, now_name) != (game_id, name) or (is_guarded and not was_guarded):
                raise Refused(_("The game has moved on. Please look again."))
            with suppress(Refused):
                session.seating.free(game_id, self.seat_of(fingerprint))
            session.stack.tell(_("A phone has taken {player}'s seat.").format(player=name), Tone.PLAIN)
            return session.seating.take(game_id, seat)

        if await self._bridge.at_table(is_own):
            return ""
        game_id, name, was_guarded = await self._bridge.at_table(check)
        if was_guarded:
            title = _("Give {player}'s seat to a phone?").format(player=name)
            await self._ask(title, _("It will see that seat's sealed books."), show)
        return await self._bridge.at_table(take)

    async def leave(self, fingerprint: str) -> None:
        await self._bridge.at_table(
            lambda: self._session.seating.free(self._session.game_id, self.seat_of(fingerprint))
        )

    async def set(self, fingerprint: str, key: str, value: str, past: int) -> None:
        def say() -> None:
            session, seat = self._session, self.seat_of(fingerprint)
            page = SeatPage(session.story_for(seat), seat, past=past, can_draw=session.stack.can_draw)
            if said := page.events_for(key, value):
                self._table.enter_from_seat(said)

        await self._bridge.at_table(say)

    async def consent(self, task: HostTask, show: ShowCode) -> None:
        title, line = map(_, QUESTIONS[task])
        await self._ask(title, line, show)

    async def _ask(self, title: str, line: str, show: ShowCode) -> None:
        """Asks the table. Its screen and the asking phone show one code, so that no other gets the Yes."""
        answer, code = Future[bool](), str(secrets.choice(CODES))

        def ask() -> None:
            if self._question or time.monotonic() < self._quiet_until or not self._table.shown:
                raise Refused(_("The table is busy. Please try again in a moment."), status=503)
            self._question = _Question(ConsentPage(self._session, title, line, code, self._answered), answer)

        def withdraw() -> None:
            if self._question and self._question.answer is answer:
                self._question.page.answer(False)

        try:
            await self._bridge.at_table(ask)
            show(code)
            with suppress(TimeoutError):
                await asyncio.wait_for(asyncio.shield(asyncio.wrap_future(answer)), CONSENT_SECONDS)
        finally:  # also when the phone has gone
            self._bridge.post(withdraw)
        if not (answer.done() and answer.result()):
            raise Refused(_("That has not been allowed on the table's screen."), status=403)

    def _answered(self, is_allowed: bool) -> None:
        if question := self._question:
            self._question, self._quiet_until = None, 0 if is_allowed else time.monotonic() + QUIET_SECONDS
            question.answer.set_result(is_allowed)
