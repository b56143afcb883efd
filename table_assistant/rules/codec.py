"""Events, set-ups and rule tables as plain JSON, and back."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

from table_assistant.rules.events import Event

T = TypeVar("T")


def encode(value: object) -> Any:
    if is_dataclass(value):
        named: dict[str, Any] = {"kind": type(value).__name__} if isinstance(value, Event) else {}
        return named | {field.name: encode(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, Mapping):
        return {str(key): encode(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [encode(item) for item in value]
    return value


def decode(kind: type[T], data: object) -> T:
    """Raises ValueError on data of another shape. Fields that the data lacks keep their defaults."""
    try:
        return cast(T, _decode(kind, data))
    except (AttributeError, KeyError, TypeError) as error:
        raise ValueError(f"not a stored {kind.__name__}: {error!r}") from error


@cache
def _field_types(kind: type) -> dict[str, Any]:
    return get_type_hints(kind)


def _decode(kind: Any, data: Any) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return None if data is None and NoneType in parts else _decode(parts[0], data)
    if origin is tuple:
        kinds = [parts[0]] * len(data) if parts[-1] is Ellipsis else parts
        return tuple(_decode(part, item) for part, item in zip(kinds, data, strict=True))
    if origin in (Mapping, dict):
        return {parts[0](key): _decode(parts[1], item) for key, item in data.items()}
    if issubclass(kind, Event):
        kind, data = Event.kinds[data["kind"]], {key: item for key, item in data.items() if key != "kind"}
    if isinstance(kind, type) and is_dataclass(kind):
        types = _field_types(cast(type, kind))
        return kind(**{name: _decode(types[name], item) for name, item in data.items()})
    if issubclass(kind, Enum):
        return kind(data)
    if not isinstance(data, kind):
        raise TypeError(f"{data!r} is not {kind.__name__}")
    return data
