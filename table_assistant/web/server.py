"""The web server's thread. The table hands it snapshots, and never waits for it."""

import asyncio
import logging
import socket
import threading
from contextlib import suppress

from aiohttp import web
from aiohttp.http import HttpProcessingError

from table_assistant.web import limits
from table_assistant.web.routes import Routes
from table_assistant.web.state import Snapshot
from table_assistant.web.table import Files, Seats

CLOSE_SECONDS = 2.0
KEEP_ALIVE_SECONDS = 15

# A stranger's broken request is no news, and must not fill the log.
_quiet = logging.getLogger(f"{__name__}.requests")
_quiet.addFilter(
    lambda record: not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError | OSError))
)


class PhoneServer:
    """Serves on `listener`, which it closes in the end. `host` is a name that it may be reached by."""

    def __init__(
        self, listener: socket.socket, host: str, seats: Seats, files: Files, first: Snapshot
    ) -> None:
        self.latest = first
        self._listener = listener
        # Windows' default loop closes the listener if one connection is reset early (CPython issue 93821).
        self._loop = asyncio.SelectorEventLoop()
        self._closing = asyncio.Event()
        self._gate = limits.Gate(self._handler)
        self._routes = Routes(seats, files, lambda: self.latest, self._gate, host)
        self._runner = web.AppRunner(
            self._routes.application(),
            access_log=None,
            logger=_quiet,
            keepalive_timeout=KEEP_ALIVE_SECONDS,
            lingering_time=1,
            auto_decompress=False,
        )
        self._thread = threading.Thread(target=self._run, name="phones", daemon=True)
        self._thread.start()

    def publish(self, snapshot: Snapshot) -> None:
        self.latest = snapshot
        if self._routes.clients:
            with suppress(RuntimeError):  # it has just closed
                self._loop.call_soon_threadsafe(self._tell)

    def close(self) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join(CLOSE_SECONDS)

    def _handler(self) -> asyncio.BaseProtocol:
        assert self._runner.server
        return self._runner.server()

    def _tell(self) -> None:
        for client in self._routes.clients:
            client.has_news.set()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner, self._listener:
            runner.run(self._serve())

    async def _serve(self) -> None:
        await self._runner.setup()
        server = await self._loop.create_server(self._gate.protocol, sock=self._listener, backlog=32)
        await self._closing.wait()
        server.close()
        self._gate.close()
