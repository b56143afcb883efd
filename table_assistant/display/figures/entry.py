"""A field of text over keys that can be touched or stepped through."""

import math

from table_assistant.controls import Tap
from table_assistant.display import theme
from table_assistant.display.box import Box
from table_assistant.display.canvas import MIDDLE, Canvas
from table_assistant.referee.screen import Entry

_FIELD_HEIGHT = 52
_LEAST_PITCH = 44
_MOST_PITCH = 66
_GAP = 5
_KEYS_IN_A_ROW = 14
_DIGIT_PAD_KEYS = 14  # so few keys are set in two rows of large ones


def _span(key: str) -> float:
    """A key with a word on it is wider than one with a letter."""
    return 1 if len(key) == 1 else 1.7


def _key_rows(keys: tuple[str, ...]) -> list[list[int]]:
    total = sum(map(_span, keys))
    count = math.ceil(total / _KEYS_IN_A_ROW) if len(keys) > _DIGIT_PAD_KEYS else 2
    rows: list[list[int]] = [[] for _row in range(count)]
    used = 0.0
    for index, key in enumerate(keys):
        rows[int((used + _span(key) / 2) / total * count)].append(index)
        used += _span(key)
    return [row for row in rows if row]


def least_height(entry: Entry) -> float:
    return _FIELD_HEIGHT + len(_key_rows(entry.keys)) * _LEAST_PITCH


def draw_entry(canvas: Canvas, box: Box, entry: Entry) -> None:
    rows = _key_rows(entry.keys)
    box = box.at_most(box.w, _FIELD_HEIGHT + 10 + len(rows) * _MOST_PITCH)
    field, pad = box.cut_top(min(_FIELD_HEIGHT, box.h / 4), 8)
    field = field.at_most(460, field.h)
    canvas.panel(field, theme.NIGHT, 9)
    canvas.panel(field, theme.EDGE, 9, 2)
    written = canvas.text(entry.text, field.inset(14, 2), 36, bold=True, across=MIDDLE, lines=1)
    canvas.panel(Box.around((written.right + 4, field.center[1]), 3, field.h * 0.6), theme.GOLD)
    for indexes, strip in zip(rows, pad.rows(len(rows), _GAP), strict=True):
        for index, key in zip(
            indexes, strip.columns([_span(entry.keys[i]) for i in indexes], _GAP), strict=True
        ):
            chosen = index == entry.cursor
            face = theme.RAISED if len(entry.keys[index]) == 1 else theme.EDGE
            canvas.panel(key, theme.GOLD if chosen else face, 8)
            size = 28 if len(entry.keys[index]) == 1 else 22
            canvas.label(entry.keys[index], key.inset(4, 0), size, theme.NIGHT if chosen else theme.TEXT)
            canvas.target(key.inset(-_GAP / 2), Tap(index))
