"""The demo's phones: the real web server, the simulated players' sockets to it, and any visitor's browser."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import aiohttp

from table_assistant.app.phones.bridge import Bridge, PhoneTable
from table_assistant.app.phones.host import PhoneHost
from table_assistant.app.phones.seats import PhoneSeats
from table_assistant.core.codec import decode
from table_assistant.core.inputs import Input
from table_assistant.core.language import _
from table_assistant.formats.settings import ListenAddress
from table_assistant.rules.events import Event
from table_assistant.screens.controller import Controller
from table_assistant.screens.phone.panels import Panel
from table_assistant.screens.screen import Screen
from table_assistant.simulator.demo.rig import Given, Rig
from table_assistant.simulator.evening.checks import Mismatch
from table_assistant.simulator.evening.phone_uses import Controls, PhoneUse, controls_of
from table_assistant.vision.profile import Profile
from table_assistant.web.table import ShowCode

PATIENCE_SECONDS = 30
POLL_SECONDS = 0.002


class SharedSeats(PhoneSeats):
    """Lets a visitor sit with any simulated player, and take no seat away."""

    are_shared = True

    def __init__(
        self, secrets: dict[int, str], remark: Callable[[], str], table: PhoneTable, bridge: Bridge
    ) -> None:
        super().__init__(table, bridge)
        self._secrets, self._remark = secrets, remark

    @property
    def remark(self) -> str:
        return self._remark()

    async def sit(self, seat: int, fingerprint: str, show: ShowCode) -> str:
        return self._secrets.get(seat) or await super().sit(seat, fingerprint, show)

    async def leave(self, fingerprint: str) -> None:
        """The page forgets the secret."""


class DemoPhones:
    """A `PhoneTable`. `current` is the rig on show, and `visit` takes what a visitor's phone gives."""

    def __init__(self, rig: Rig, where: ListenAddress, tell: Callable[[str], object]) -> None:
        self.current: Callable[[], Rig] = lambda: rig
        self.visit: Callable[[Given], object] = rig.give
        self.wake: Callable[[], object] = tuple
        self._rig = rig
        self._secrets: dict[int, str] = {}
        self._is_simulated = False
        self._loop = asyncio.new_event_loop()
        self._host = PhoneHost(
            self, where, self._woken, seats=partial(SharedSeats, self._secrets, self._remark)
        )
        self.address = self._host.start()
        tell(f"Phones join at {self.address}")

    @property
    def controller(self) -> Controller:
        return self.current().controller

    @property
    def profile(self) -> Profile:
        return self._rig.camera.reader.profile

    @property
    def shown(self) -> Screen:
        return self.controller.screen

    def press_from_phone(self, given: Input) -> None:
        self.visit(given)

    def enter_from_seat(self, said: Sequence[Event]) -> None:
        (self._rig.give if self._is_simulated else self.visit)(tuple(said))

    def serve(self) -> None:
        session = self._rig.controller.session
        if session.log and not self._secrets:
            self._secrets.update(
                {seat: session.seating.take(session.game_id, seat) for seat in session.game.seats}
            )
        self._host.serve()
        self._host.publish()

    def use(self, use: PhoneUse) -> None:
        """Uses a phone as one does that has slept: it connects, names its seat, and is shown the state."""
        self.serve()
        self._is_simulated, run = True, self._loop.run_until_complete
        session = run(_session())
        try:
            socket, state = run(session.ws_connect(f"{self.address}/socket")), dict[str, Any]()

            def send(**message: object) -> dict[str, Any]:
                return run(self._exchange(socket, message, state))

            def controls() -> Controls:
                return controls_of(decode(tuple[Panel, ...], state["panels"]))

            send(hello=self._secrets[use.seat], language="en")
            use.carry_out(controls, lambda key, value: send(set=key, value=value))
            run(socket.close())
        except (aiohttp.ClientError, OSError) as error:
            raise Mismatch(f"demo: a simulated phone lost the table: {error!r}") from error
        finally:
            self._is_simulated = False
            run(session.close())

    def close(self) -> None:
        self._host.close()
        self._loop.close()

    def _remark(self) -> str:
        text = _("The demo waits while you try things, and then undoes them and goes on.")
        return "" if self.current() is self._rig else text

    def _woken(self) -> None:
        self.wake()

    async def _exchange(
        self, socket: aiohttp.ClientWebSocketResponse, message: dict[str, object], state: dict[str, Any]
    ) -> dict[str, Any]:
        """The table shares this thread, so it is served while the phone waits."""

        async def reply() -> dict[str, Any]:
            async for frame in socket:
                if "state" not in (answer := frame.json()):
                    return dict(answer)
                state.update(answer["state"])
            raise ConnectionError("the socket was closed")

        await socket.send_json({"id": 1, **message})
        waiting = asyncio.ensure_future(asyncio.wait_for(reply(), PATIENCE_SECONDS))
        while not waiting.done():
            self._host.serve()
            await asyncio.wait([waiting], timeout=POLL_SECONDS)
        if "refused" in waiting.result():
            raise Mismatch(f"demo: a phone's {message} was refused: {waiting.result()['refused']}")
        return waiting.result()


async def _session() -> aiohttp.ClientSession:
    return aiohttp.ClientSession()
