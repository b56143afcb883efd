"""Starts and stops the server, and tells it of every change at the table."""

from collections.abc import Callable
from dataclasses import replace

from table_assistant.app.phones.bridge import Bridge, PhoneTable
from table_assistant.app.phones.files import PhoneFiles, Storage
from table_assistant.app.phones.seats import PhoneSeats, has_secrets
from table_assistant.core.language import _
from table_assistant.devices.network import listen, reachable_host
from table_assistant.formats.settings import ListenAddress
from table_assistant.rules.setup import Player
from table_assistant.screens.records import Records
from table_assistant.screens.screen import Picture, QrCode, Screen
from table_assistant.web.server import PhoneServer
from table_assistant.web.state import Snapshot

NO_NETWORK = "127.0.0.1"


class PhoneHost:
    """Runs the phones' server from the table's thread. Nothing listens until `start`."""

    def __init__(
        self,
        table: PhoneTable,
        where: ListenAddress,
        wake: Callable[[], None],
        storage: Storage | None = None,
        seats: Callable[[PhoneTable, Bridge], PhoneSeats] = PhoneSeats,
    ) -> None:
        self._table, self._where = table, where
        self._bridge = Bridge(wake)
        self._seats = seats(table, self._bridge)
        self._files = PhoneFiles(table, self._bridge, self._seats, storage)
        self._server: PhoneServer | None = None
        self._port = 0
        self._game: tuple[int, tuple[Player, ...]] = (0, ())  # the last one that was open

    def start(self) -> str:
        """Starts listening, and returns the address to join by, looked up afresh. Raises DeviceError."""
        session = self._table.controller.session
        seating = session.seating
        if not self._server:
            listener = listen(self._where, seating.port)
            self._port = listener.getsockname()[1]
            seating.note(port=self._port)
            self._server = PhoneServer(listener, self._where.host, self._seats, self._files, self._snapshot())
        host = reachable_host(self._where)
        seating.has_network = host is not None
        seating.address = f"http://{host or NO_NETWORK}:{self._port}/{seating.code}"
        seating.qr_code = QrCode.of(seating.address).rows
        return seating.address

    def stop(self) -> None:
        if self._server:
            self._server.close()
        self._server, self._table.controller.session.seating.address = None, ""

    def close(self) -> None:
        self.stop()
        self._bridge.close()

    def pressed_at_table(self) -> None:
        self._seats.serial.pressed()

    def serve(self) -> None:
        """Carries out what phones have asked for."""
        self._bridge.serve(self.publish)
        self._seats.update()

    def publish(self) -> None:
        if self._server:
            old, new = self._server.latest, self._snapshot()
            if vars(replace(old)) != vars(new):  # the copy has nothing cached
                self._server.publish(new)

    def _snapshot(self) -> Snapshot:
        controller, screen = self._table.controller, self._table.shown
        session, profile = controller.session, self._table.profile
        if screen is None or controller.is_local:
            screen = Screen("at_table", _("Look at the table's screen"), figure=Picture("title"))
        self._seats.serial.shown(screen)
        snapshot = Snapshot(
            session.seating.code,
            self._seats.serial.number,
            screen,
            controller.language,
            remark=self._seats.remark,
        )
        if not session.log:
            return snapshot
        game, seating = session.game, session.seating
        if self._game != (session.game_id, game.setup.players):
            self._game = session.game_id, game.setup.players
            seating.carry_over(*self._game, is_new=not (session.is_resumed or has_secrets(session)))
        records = Records(session.archive)
        stored = records.game(session.game_id) if session.draft else None
        return replace(
            snapshot,
            game_id=session.game_id,
            stories=tuple(map(session.story_for, game.setup.seats)),
            holders=seating.holders(session.game_id),
            shares_seats=self._seats.are_shared,
            taught=profile.taught.cards if profile else frozenset(),
            result_link=records.bg_stats_link(stored) if stored and stored.result else "",
        )
