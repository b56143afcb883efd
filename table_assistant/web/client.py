"""One open page: its socket, the messages that it sends, and the latest state that it is owed."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from aiohttp import WSCloseCode, WSMsgType, web

from table_assistant.core.archive import Json
from table_assistant.core.inputs import Input, Press, Select, Tap, Typed
from table_assistant.core.language import LANGUAGES
from table_assistant.screens.phone.books import PAST
from table_assistant.screens.phone.panels import Refused
from table_assistant.screens.phone.seating import fingerprint
from table_assistant.web import limits
from table_assistant.web.state import Snapshot
from table_assistant.web.table import HostTask, Seats, ShowCode
from table_assistant.web.words import words

ADDRESS_GONE = 4404  # a close code


class Client:
    def __init__(
        self,
        request: web.Request,
        socket: web.WebSocketResponse,
        seats: Seats,
        latest: Callable[[], Snapshot],
        grant: Callable[[HostTask, ShowCode], Awaitable[str]],
    ) -> None:
        self._transport, self._socket, self._seats, self._latest, self._grant = (
            request.transport,
            socket,
            seats,
            latest,
            grant,
        )
        self._code, self._language, self._fingerprint = latest().code, latest().language, ""
        self._sent: Json | None = None
        self._has_said_hello = False
        self._past = 0  # the earlier round that the player has opened
        self._shown_code = ""
        self._waiting: asyncio.Task[None] | None = None  # for an answer on the table's screen
        self._sending = asyncio.Lock()
        self.has_news = asyncio.Event()

    async def serve(self) -> None:
        allowance = limits.Allowance(limits.MESSAGES_A_SECOND, limits.MESSAGE_BURST)
        following = asyncio.create_task(self._follow())
        try:
            async for frame in self._socket:
                if not allowance.take():
                    limits.cut(self._transport)
                    limits.brake()
                    break
                if frame.type is WSMsgType.PING:
                    await self._socket.pong(frame.data)
                elif frame.type is not WSMsgType.PONG and not await self._take(frame.data):
                    await self._socket.close(code=WSCloseCode.POLICY_VIOLATION)
        except ConnectionError:
            pass
        finally:
            for task in filter(None, (following, self._waiting)):
                task.cancel()

    async def _take(self, data: object) -> bool:
        """False for a message that no page of ours sends."""
        try:
            message = json.loads(data) if isinstance(data, str) else None
        except (ValueError, RecursionError):
            return False
        if not isinstance(message, dict) or not isinstance(message.get("id"), int):
            return False
        if "sit" not in message and "ask" not in message:
            await self._answer(message)
        elif self._waiting is None or self._waiting.done():
            self._waiting = asyncio.create_task(self._answer(message))
        else:
            await self._send({"id": message["id"], "refused": words(self._language)["busy"]})
        return True

    async def _answer(self, message: Json) -> None:
        try:
            reply = await self._do(message) if self._code == self._latest().code else {}
        except Refused as refusal:
            reply = {"refused": refusal.told(self._language)}
        if "sit" in message or "ask" in message:
            self._shown_code = ""
        await self._send({"id": message["id"], **reply})

    def _show_code(self, code: str) -> None:
        self._shown_code = code
        self.has_news.set()

    async def _do(self, message: Json) -> Json:
        match message:
            case {"hello": str(secret), "language": str(language)}:
                self._fingerprint, self._has_said_hello = fingerprint(secret), True
                self._language = language if language in LANGUAGES else self._language
                return {"language": self._language, "languages": LANGUAGES, "words": words(self._language)}
            case {"serial": int(serial)} if (given := _input(message)) is not None:
                await self._seats.press(self, serial, given)
            case {"sit": int(seat)}:
                if secret := await self._seats.sit(seat, self._fingerprint, self._show_code):
                    self._fingerprint = fingerprint(secret)
                    return {"secret": secret}
            case {"alive": True}:
                pass
            case {"leave": True}:
                await self._seats.leave(self._fingerprint)
            case {"set": str(key), "value": str(value)}:
                await self._seats.set(self._fingerprint, key, value, self._past)
                if key == PAST:
                    self._past = int(value) if value.isascii() and value.isdecimal() else 0
            case {"ask": str(task)} if task in tuple(HostTask):
                return {"grant": await self._grant(HostTask(task), self._show_code)}
            case _:
                raise Refused(words(self._language)["failed"])
        return {}

    async def _follow(self) -> None:
        while await self.has_news.wait():
            self.has_news.clear()
            await self._send()

    async def _send(self, reply: Json | None = None) -> None:
        """The state first, so that a reply is read against it. A slow phone only ever gets the latest."""
        try:
            async with asyncio.timeout(limits.SEND_SECONDS), self._sending:
                if (snapshot := self._latest()).code != self._code:
                    await self._socket.close(code=ADDRESS_GONE)
                    return
                state = None
                if self._has_said_hello:
                    own = snapshot.state(self._fingerprint, self._language, self._past)
                    state = own | {"code": self._shown_code}
                if state != self._sent:
                    self._sent = state
                    await self._socket.send_json({"state": state})
                if reply:
                    await self._socket.send_json(reply)
        except (TimeoutError, ConnectionError):
            with suppress(OSError):
                limits.cut(self._transport)


def _input(message: dict[str, Any]) -> Input | None:
    match message:
        case {"press": str(name)} if name in [press.value for press in Press]:
            return Press(name)
        case {"tap": [int(index), -1 | 0 | 1 as step]}:
            return Tap(int(index), int(step))
        case {"select": str(key)}:
            return Select(key)
        case {"typed": str(text)}:
            return Typed(text[:60])
    return None
