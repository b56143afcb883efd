"""Reads rows straight from the pages of a damaged SQLite file, which SQLite itself refuses.

The layout is that of https://www.sqlite.org/fileformat.html. Rows may be stale or garbled: check each.
"""

from collections.abc import Iterator
from contextlib import suppress

USUAL_PAGE_SIZE = 4096
TABLE_LEAF, INDEX_LEAF, INDEX_INTERIOR = 13, 10, 2  # a table without rowids is stored as an index
_INTEGER_BYTES = (0, 1, 2, 3, 4, 6, 8)

Value = int | str | None


def rows(content: bytes) -> Iterator[tuple[int | None, list[Value]]]:
    """Yields the rowid, if it has one, and the values of every row that can be decoded."""
    size = int.from_bytes(content[16:18])
    size = 65536 if size == 1 else size if size in (2**n for n in range(9, 16)) else USUAL_PAGE_SIZE
    for start in range(size, len(content), size):  # the first page holds only the schema
        page = content[start : start + size]
        if page[0] not in (TABLE_LEAF, INDEX_LEAF, INDEX_INTERIOR):
            continue
        first = 12 if page[0] == INDEX_INTERIOR else 8
        for at in range(first, min(size, first + 2 * int.from_bytes(page[3:5])), 2):
            with suppress(IndexError, ValueError):
                yield _cell(content, size, page, int.from_bytes(page[at : at + 2]))


def _cell(content: bytes, size: int, page: bytes, at: int) -> tuple[int | None, list[Value]]:
    rowid = None
    length, at = _varint(page, at + 4 * (page[0] == INDEX_INTERIOR))
    if page[0] == TABLE_LEAF:
        rowid, at = _varint(page, at)
    most = size - 35 if page[0] == TABLE_LEAF else (size - 12) * 64 // 255 - 23
    if length <= most:
        return rowid, _values(page[at : at + length])
    least = (size - 12) * 32 // 255 - 23
    local = least + (length - least) % (size - 4)
    local = local if local <= most else least
    payload, following, visited = page[at : at + local], page[at + local : at + local + 4], set()
    while len(payload) < length and (number := int.from_bytes(following)) and number not in visited:
        visited.add(number)
        overflow = content[(number - 1) * size : number * size]
        following, payload = overflow[:4], payload + overflow[4:]
    return rowid, _values(payload[:length])


def _values(record: bytes) -> list[Value]:
    body, at = _varint(record, 0)
    values: list[Value] = []
    end = body
    while at < end:
        kind, at = _varint(record, at)
        if kind in (0, 8, 9):
            values.append(kind - 8 if kind else None)
        elif kind < len(_INTEGER_BYTES):
            body, start = body + _INTEGER_BYTES[kind], body
            values.append(int.from_bytes(record[start:body], signed=True))
        elif kind > 12 and kind % 2:
            body, start = body + (kind - 13) // 2, body
            values.append(record[start:body].decode())
        else:
            raise ValueError("no row of ours holds a real number or a blob")
    return values


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for place in range(at, at + 8):
        value = value << 7 | data[place] & 0x7F
        if data[place] < 0x80:
            return value, place + 1
    raise ValueError("no row of ours holds so large a number")
