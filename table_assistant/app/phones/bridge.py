"""The way from the server's thread to the table's, which alone may touch the game, and to a worker."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Protocol, TypeVar

from table_assistant.app.mailbox import Mailbox
from table_assistant.core.inputs import Input
from table_assistant.core.language import _
from table_assistant.rules.events import Event
from table_assistant.screens.controller import Controller
from table_assistant.screens.phone.panels import Refused
from table_assistant.screens.screen import Screen
from table_assistant.vision.profile import Profile

T = TypeVar("T")

MOST_JOBS = 8

log = logging.getLogger(__name__)


class PhoneTable(Protocol):
    """The table that the phones are at: a game night, or the demo."""

    @property
    def controller(self) -> Controller: ...

    @property
    def profile(self) -> Profile | None: ...

    @property
    def shown(self) -> Screen | None:
        """The table's screen; None while the wizard has it, which shows the camera's picture."""

    def press_from_phone(self, given: Input) -> None: ...

    def enter_from_seat(self, said: Sequence[Event]) -> None: ...


class Bridge:
    def __init__(self, wake: Callable[[], None]) -> None:
        self._calls: Mailbox[tuple[Callable[[], Any], Future[Any]]] = Mailbox(wake)
        self._worker = ThreadPoolExecutor(1, "phone_files")
        self._jobs = 0

    def post(self, call: Callable[[], T]) -> Future[T]:
        answer: Future[T] = Future()
        self._calls.put((call, answer))
        return answer

    async def at_table(self, call: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self.post(call))

    async def in_worker(self, job: Callable[[], T]) -> T:
        """Runs a long job on the worker, which takes one at a time."""
        if self._jobs >= MOST_JOBS:
            raise Refused(_("The table is busy. Please try again in a moment."), status=503)
        self._jobs += 1
        try:
            return await asyncio.wrap_future(self._worker.submit(job))
        finally:
            self._jobs -= 1

    def serve(self, after_each: Callable[[], None]) -> None:
        """Runs the waiting calls on the table's thread. Whatever a phone has sent, the game goes on."""
        for call, answer in self._calls.take():
            if not answer.set_running_or_notify_cancel():
                continue
            try:
                result = call()
            except Refused as refusal:
                answer.set_exception(refusal)
            except Exception:
                log.exception("A phone's request failed")
                answer.set_exception(Refused(_("That did not work. Please try again."), status=500))
            else:
                after_each()
                answer.set_result(result)

    def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)
