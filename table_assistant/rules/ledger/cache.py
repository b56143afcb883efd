"""A cache for what is worked out from a game. Callers share its results, so these must be frozen."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from typing import Generic, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

ENTRIES = 32  # the rounds of a few games, or a few alternatives for one round


@dataclass(frozen=True)
class _Key(Generic[T]):
    ids: tuple[int, ...]
    # Holds on to the arguments, so that no other object can be given one of those ids.
    work: Callable[[], T] = field(compare=False)


def cached(
    depends_on: Callable[..., tuple[object, ...]] = lambda *arguments: arguments,
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Reuses a result while the parts of the arguments that it `depends_on` are the very same objects.

    A game never changes, but it holds dicts and so cannot be hashed.
    """

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @lru_cache(ENTRIES)
        def result(key: _Key[T]) -> T:
            return key.work()

        @wraps(function)
        def look_up(*arguments: P.args, **named: P.kwargs) -> T:
            ids = tuple(map(id, depends_on(*arguments, **named)))
            return result(_Key(ids, lambda: function(*arguments, **named)))

        return look_up

    return decorate
