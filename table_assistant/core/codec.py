"""Dataclasses as plain JSON, and back: events, set-ups, rule tables and screens.

This is not left to cattrs. Bookworm's 22.2 tells classes apart only by their fields, which many events share,
and no release stores one value as its changes from another, as the log's snapshots need.
"""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from enum import Enum
from functools import cache
from itertools import chain, repeat
from types import NoneType, UnionType
from typing import Any, ClassVar, TypeVar, cast, get_args, get_origin, get_type_hints

from table_assistant.core.counts import Counts
from table_assistant.core.language import Text

T = TypeVar("T")


class Tagged:
    """Each direct subclass heads a family, whose members are encoded with their class name as `kind`."""

    kinds: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        if Tagged in cls.__bases__:
            cls.kinds = {}
        else:
            cls.kinds[cls.__name__] = cls


def encode(value: object, *, texts: bool = False) -> Any:
    """A value as JSON. With `texts`, a `Text` keeps what its translation needs; else it is in English."""
    if is_dataclass(value):
        named: dict[str, Any] = {"kind": type(value).__name__} if isinstance(value, Tagged) else {}
        return named | {
            field.name: encode(getattr(value, field.name), texts=texts) for field in fields(value)
        }
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, Text) and texts:
        parts = {"template": value.template, "plural": value.plural, "fields": value.fields}
        return encode({name: part for name, part in parts.items() if part}, texts=True)
    if isinstance(value, Mapping):
        return {str(key): encode(item, texts=texts) for key, item in value.items()}
    if isinstance(value, frozenset):
        return encode(sorted(value), texts=texts)
    if isinstance(value, tuple | list):
        return [encode(item, texts=texts) for item in value]
    return str(value) if isinstance(value, str) else value


def decode(kind: type[T], data: object) -> T:
    """Raises ValueError on data of another shape. Fields that the data lacks keep their defaults."""
    try:
        return cast(T, _decode(kind, data))
    except (AttributeError, KeyError, TypeError) as error:
        raise ValueError(f"not a stored {kind.__name__}: {error!r}") from error


def encode_changes(new: object, old: object) -> Any:
    """Only the fields of a dataclass that differ, at any depth, and likewise the items of a tuple of them."""
    if _is_record(old) and type(new) is type(old):
        parts = ((f.name, getattr(new, f.name), getattr(old, f.name)) for f in fields(cast(Any, old)))
        return {name: encode_changes(now, was) for name, now, was in parts if now != was}
    if isinstance(old, tuple) and isinstance(new, tuple) and _is_list(old):
        items = enumerate(zip(new, chain(old, repeat(None)), strict=False))
        return {"length": len(new)} | {str(at): encode_changes(*two) for at, two in items if two[0] != two[1]}
    return encode(new)


def decode_changes(old: T, data: object) -> T:
    """Raises ValueError on data that `encode_changes` did not make from `old`."""
    try:
        return cast(T, _decode_changes(type(old), old, data))
    except (AttributeError, LookupError, TypeError) as error:
        raise ValueError(f"not a change to a {type(old).__name__}: {error!r}") from error


def _is_record(value: object) -> bool:
    return is_dataclass(value) and not isinstance(value, Tagged)


def _is_list(value: tuple[object, ...]) -> bool:
    return bool(value) and all(is_dataclass(item) or isinstance(item, tuple) for item in value)


def _decode_changes(kind: Any, old: Any, data: Any) -> Any:
    if isinstance(data, dict) and _is_record(old):
        types = _field_types(cast(type, type(old)))
        return replace(old, **{n: _decode_changes(types[n], getattr(old, n), d) for n, d in data.items()})
    if isinstance(data, dict) and isinstance(old, tuple):
        part = get_args(get_args(kind)[0] if get_origin(kind) is UnionType else kind)[0]
        return tuple(
            _decode_changes(part, old[at] if at < len(old) else None, data[str(at)])
            if str(at) in data
            else old[at]
            for at in range(data["length"])
        )
    return _decode(kind, data)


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
    if origin is frozenset:
        return frozenset(_decode(parts[0], item) for item in data)
    if origin in (Mapping, dict):
        return {parts[0](key): _decode(parts[1], item) for key, item in data.items()}
    if origin is Counts:
        return Counts({parts[0](key): _decode(int, item) for key, item in data.items()})
    if issubclass(kind, Tagged):
        kind, data = kind.kinds[data["kind"]], {key: item for key, item in data.items() if key != "kind"}
    if isinstance(kind, type) and is_dataclass(kind):
        types = _field_types(cast(type, kind))
        return kind(**{name: _decode(types[name], item) for name, item in data.items()})
    if issubclass(kind, Enum):
        return kind(data)
    if kind is str and isinstance(data, dict):
        return _decode_text(data)
    if issubclass(kind, str) and isinstance(data, str):
        return kind(data)
    if not isinstance(data, (int, float) if kind is float else kind):
        raise TypeError(f"{data!r} is not {kind.__name__}")
    return data


def _decode_text(data: dict[str, Any]) -> Text:
    if unknown := data.keys() - {"template", "plural", "fields"}:
        raise KeyError(*unknown)
    parts = data.get("fields", {}).items()
    return Text.of(
        data.get("template", ""),
        _decode(tuple[str, int] | None, data.get("plural")),
        {name: _decode_text(part) if isinstance(part, dict) else part for name, part in parts},
    )
