"""A field of text over keys that can be touched or stepped through."""

import math

from table_assistant.core.inputs import Tap
from table_assistant.display import theme
from table_assistant.display.box import Box
from table_assistant.display.canvas import MIDDLE, Canvas
from table_assistant.screens.screen import Entry

_FIELD_HEIGHT = 52
_LEAST_PITCH = 44
_MOST_PITCH = 66
_GAP = 5
_WORD_KEY_SHARE = 0.2
_KEYS_IN_A_ROW = 14
_DIGIT_PAD_KEYS = 14  # so few keys are set in two rows of large ones


def _span(key: str) -> float:
    """A key's width: one with a word on it is wider than one with a letter."""
    return 1 if len(key) == 1 else 1.7


def _key_rows(keys: tuple[str, ...]) -> list[list[int]]:
    """The indexes of the keys in each row. A digit pad's words stand beside its rows."""
    digit_pad = len(keys) <= _DIGIT_PAD_KEYS
    spans = {index: _span(key) for index, key in enumerate(keys) if len(key) <= 1 or not digit_pad}
    total = sum(spans.values())
    rows: list[list[int]] = [[] for _row in range(2 if digit_pad else math.ceil(total / _KEYS_IN_A_ROW))]
    used = 0.0
    for index, span in spans.items():
        rows[int((used + span / 2) / total * len(rows))].append(index)
        used += span
    return [row for row in rows if row]


def least_height(entry: Entry) -> float:
    return _FIELD_HEIGHT + len(_key_rows(entry.keys)) * _LEAST_PITCH


def draw_entry(canvas: Canvas, box: Box, entry: Entry) -> None:
    rows = _key_rows(entry.keys)
    box = box.at_most(box.w, _FIELD_HEIGHT + 10 + max(len(rows), 1) * _MOST_PITCH)
    field, pad = box.cut_top(min(_FIELD_HEIGHT, box.h / 4), 8)
    field = field.at_most(460, field.h)
    canvas.panel(field, theme.NIGHT, 9)
    canvas.panel(field, theme.EDGE, 9, 2)
    written = canvas.text(entry.text, field.inset(14, 2), 36, bold=True, across=MIDDLE, lines=1)
    canvas.panel(Box.around((written.right + 4, field.center[1]), 3, field.h * 0.6), theme.GOLD)
    if len(entry.keys) <= _DIGIT_PAD_KEYS:
        for index in (index for index, key in enumerate(entry.keys) if len(key) > 1):
            cut = pad.cut_right if index else pad.cut_left
            key, pad = cut(box.w * _WORD_KEY_SHARE, _GAP)
            _draw_key(canvas, key, entry, index)
    for indexes, strip in zip(rows, pad.rows(len(rows), _GAP), strict=True):
        keys = strip.columns([_span(entry.keys[index]) for index in indexes], _GAP)
        for index, key in zip(indexes, keys, strict=True):
            _draw_key(canvas, key, entry, index)


def _draw_key(canvas: Canvas, box: Box, entry: Entry, index: int) -> None:
    chosen, word = index == entry.cursor, len(entry.keys[index]) > 1
    canvas.panel(box, theme.GOLD if chosen else theme.EDGE if word else theme.RAISED, 8)
    canvas.label(
        entry.keys[index], box.inset(4, 0), 25 if word else 31, theme.NIGHT if chosen else theme.TEXT
    )
    canvas.target(box.inset(-_GAP / 2), Tap(index))
