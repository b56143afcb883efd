"""The table's pages about phones: the code to join by, the seats, and a phone's requests to the host."""

from collections.abc import Callable
from functools import partial

from table_assistant.core.language import _, joined
from table_assistant.screens.pages import Action, Item, ListPage, confirm
from table_assistant.screens.requests import AppRequest, Chime
from table_assistant.screens.screen import Notice, QrCode, Row, Screen, Tone
from table_assistant.screens.session import GameSession


def open_phones(session: GameSession) -> None:
    def show() -> None:
        session.stack.ask_for(AppRequest.START_PHONES)
        session.stack.open(PhonesPage(session))

    session.stack.at_table(show)


class PhonesPage(ListPage):
    is_local = outlasts_round = True

    def __init__(self, session: GameSession) -> None:
        super().__init__()
        self.session = session

    def describe(self) -> Screen:
        seating = self.session.seating
        if not seating.address:
            return Screen("phones_off", _("Phones are off"))
        alone = Notice(_("This computer is on no network, so only its own browser can join."))
        title, notice = _("Scan to join, on the same Wi-Fi"), None if seating.has_network else alone
        return Screen("phones", title, (seating.address,), QrCode(seating.qr_code), notice=notice)

    def items(self) -> list[Item]:
        session, seating = self.session, self.session.seating
        done = Item(Row("done", _("Done"), tone=Tone.GOOD), self.close)
        if not seating.address:
            return [done]

        def seat_item(seat: int) -> Item:
            player = session.game.setup.players[seat]
            screen = Screen(
                "free_seat",
                _("Free {player}'s seat?").format(player=player.name),
                (_("Another phone can then take it."),),
            )
            free = partial(
                confirm,
                session.stack,
                screen,
                _("Yes, free it"),
                partial(seating.free, session.game_id, seat),
            )
            return Item(
                Row(f"player:{seat}", player.name, _("Has a phone"), colour=player.colour),
                free,
                verb=_("Free the seat"),
            )

        def renew() -> None:
            seating.renew()
            session.stack.ask_for(AppRequest.START_PHONES)

        def stop() -> None:
            self.close()
            session.stack.ask_for(AppRequest.STOP_PHONES)

        again = Screen(
            "new_address", _("Make a new address?"), (_("Every phone must then scan the code again."),)
        )
        return [
            done,
            *map(seat_item, sorted(seating.holders(session.game_id)) if session.log else ()),
            Item(Row("renew", _("New address")), partial(confirm, session.stack, again, _("Yes"), renew)),
            Item(Row("off", _("Turn phones off")), stop),
        ]


class ConsentPage(ListPage):
    """Asks the table whether a phone may do something. The answer is No unless somebody chooses Yes."""

    is_local = outlasts_round = True

    def __init__(
        self, session: GameSession, title: str, line: str, code: str, answer: Callable[[bool], object]
    ) -> None:
        super().__init__()
        check = _("Say Yes only if that phone shows {code}.").format(code=code)
        self._screen, self._answer = Screen("consent", joined(" · ", (code, title)), (check, line)), answer
        session.stack.open(self)
        session.stack.ask_for(Chime.TICK)

    def describe(self) -> Screen:
        return self._screen

    def back(self) -> Action:
        return Action(_("No"), partial(self.answer, False))

    def items(self) -> list[Item]:
        return [
            Item(Row("no", _("No")), partial(self.answer, False)),
            Item(Row("yes", _("Yes, allow it")), partial(self.answer, True)),
        ]

    def answer(self, is_allowed: bool) -> None:
        self.close()
        self._answer(is_allowed)
