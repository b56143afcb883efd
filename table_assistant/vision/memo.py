"""Remembers what was worked out from pictures, since a profile is taught anew at every change to it."""

import hashlib
import threading
from collections.abc import Callable
from typing import Generic, TypeVar

import numpy as np

from table_assistant.vision.arrays import Array

Result = TypeVar("Result")


class PictureMemo(Generic[Result]):
    """Keeps the latest few results by the pixels that they came from, and keeps none of those pixels."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._results: dict[object, Result] = {}
        self._lock = threading.Lock()

    def get(self, pictures: tuple[Array, ...], work_out: Callable[[], Result]) -> Result:
        key = tuple(
            (each.shape, hashlib.sha256(np.ascontiguousarray(each).data).digest()) for each in pictures
        )
        with self._lock:
            kept = self._results.pop(key, None)
        result = work_out() if kept is None else kept
        with self._lock:
            self._results[key] = result
            if len(self._results) > self._most:
                del self._results[next(iter(self._results))]
        return result
