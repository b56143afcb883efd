"""A game night that serves phones on loopback, and phones that talk to it while its loop is turned."""

import asyncio
import json
from contextlib import ExitStack

import aiohttp
import pytest

from table_assistant.formats.settings import ListenAddress
from tests.app.staged import PATIENCE_SECONDS, staged

LOOPBACK = ListenAddress("127.0.0.1", 0)


class Phone:
    def __init__(self, table):
        self.table, self.state, self.secret = table, None, ""
        self.address = table.controller.session.seating.address
        self._loop, self._socket, self._asked = asyncio.new_event_loop(), None, 0
        self._session = self.wait(self._open())

    async def _open(self):
        return aiohttp.ClientSession()

    def wait(self, awaitable, meanwhile=tuple):
        async def pumped():
            task = asyncio.ensure_future(asyncio.wait_for(awaitable, PATIENCE_SECONDS))
            while not task.done():
                self.table.night.loop.turn(0)
                meanwhile()
                await asyncio.wait([task], timeout=0.002)
            return task.result()

        return self._loop.run_until_complete(pumped())

    def connect(self, language="en", **options):
        self._socket = self.wait(self._connect(options))
        self.send(hello=self.secret, language=language)
        return self

    async def _connect(self, options):
        return await self._session.ws_connect(f"{self.address}/socket", **options)

    def send(self, meanwhile=tuple, **message):
        """The reply; None if the socket is closed instead."""
        self._asked += 1
        return self.send_text(json.dumps({"id": self._asked, **message}), meanwhile)

    def send_text(self, text, meanwhile=tuple):
        async def exchange():
            try:
                await self._socket.send_str(text)
            except ConnectionError:
                return None
            async for frame in self._socket:
                answer = frame.json() if frame.type is aiohttp.WSMsgType.TEXT else None
                if not answer or "state" not in answer:
                    return answer
                self.state = answer["state"]
            return None

        return self.wait(exchange(), meanwhile)

    def look(self):
        self.send(alive=True)
        return self.state

    def sit(self, seat, **options):
        reply = self.send(sit=seat, **options)
        self.secret = reply.get("secret", self.secret)
        return reply

    def answering(self, key):
        """What somebody at the table does while the phone waits."""
        return lambda: self.table.screen.name == "consent" and self.table.choose(key)

    def fetch(self, path, method="GET", **options):
        async def fetch():
            url = path if path.startswith("http") else f"{self.address}/{path}"
            headers = {"Authorization": f"Bearer {self.secret}", **options.pop("headers", {})}
            async with self._session.request(method, url, headers=headers, **options) as response:
                return response.status, await response.read()

        return self.wait(fetch())

    def close(self):
        self._loop.run_until_complete(self._session.close())
        self._loop.close()


@pytest.fixture
def closing():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def table(tmp_path, closing):
    return closing.enter_context(staged(tmp_path / "data", tmp_path / "profile", phones=LOOPBACK))


@pytest.fixture
def phone(closing):
    def open_phone(table):
        closing.callback((opened := Phone(table)).close)
        return opened

    return open_phone
