"""A queue from other threads to the main loop, which alone may touch the controller and the window."""

import queue
from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

Item = TypeVar("Item")


class Mailbox(Generic[Item]):
    def __init__(self, wake: Callable[[], None]) -> None:
        self._items: queue.SimpleQueue[Item] = queue.SimpleQueue()
        self._wake = wake

    def put(self, item: Item) -> None:
        self._items.put(item)
        self._wake()

    def take(self) -> Iterator[Item]:
        """Takes only what is there now, so that a fast sender cannot keep the screen from being painted."""
        for _ in range(self._items.qsize()):
            yield self._items.get()
