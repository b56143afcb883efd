"""A Counter that cannot be changed."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

K = TypeVar("K")


class Counts(Mapping[K, int]):
    """How many there are of each thing. Whatever it lacks counts as 0, and zeros are not kept."""

    __slots__ = ("_counts",)

    def __init__(self, counts: Mapping[K, int]) -> None:
        self._counts = {key: count for key, count in counts.items() if count}

    def __getitem__(self, key: K) -> int:
        return self._counts.get(key, 0)

    def __contains__(self, key: object) -> bool:
        return key in self._counts

    def __iter__(self) -> Iterator[K]:
        return iter(self._counts)

    def __len__(self) -> int:
        return len(self._counts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Mapping) and self._counts == Counts(other)._counts

    def __hash__(self) -> int:
        return hash(frozenset(self._counts.items()))

    def __repr__(self) -> str:
        return f"Counts({self._counts!r})"

    def total(self) -> int:
        return sum(self._counts.values())


NONE: Counts[Any] = Counts({})
