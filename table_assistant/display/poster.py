"""A game's result as one picture to keep."""

import io
import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pygame

from table_assistant.display import theme
from table_assistant.display.painter import Painter
from table_assistant.formats.atomic import write_atomically
from table_assistant.screens.screen import Mark, Screen

PANEL_SIZE = (1000, 600)
_BORDER = 12


def draw_poster(screens: Sequence[Screen], language: str = "en") -> pygame.Surface:
    """The screens without their buttons, two abreast; an odd first one is twice as large."""
    columns = min(max(len(screens), 1), 2)
    pitch_x, pitch_y = (side + _BORDER for side in PANEL_SIZE)
    large = columns == 2 and len(screens) % 2 == 1
    cells = [(0, 0, 2)] * large
    cells += [(n % columns, n // columns + 2 * large, 1) for n in range(len(screens) - large)]
    rows = math.ceil((len(screens) + 3 * large) / columns)
    poster = pygame.Surface((columns * pitch_x + _BORDER, rows * pitch_y + _BORDER), 0, 32)
    poster.fill(theme.NIGHT)
    for screen, (column, row, span) in zip(screens, cells, strict=True):
        corner = column * pitch_x + _BORDER, row * pitch_y + _BORDER
        panel = poster.subsurface(corner, (span * pitch_x - _BORDER, span * pitch_y - _BORDER))
        Painter().paint(
            panel, replace(screen, notice=None, camera=Mark.NONE, cursor=-1), language, buttons=False
        )
    return poster


def poster_bytes(screens: Sequence[Screen], language: str = "en") -> bytes:
    picture = io.BytesIO()
    pygame.image.save(draw_poster(screens, language), picture, "poster.png")
    return picture.getvalue()


def save_poster(screens: Sequence[Screen], path: Path, language: str = "en") -> None:
    """Writes a PNG. Raises OSError."""
    write_atomically(path, poster_bytes(screens, language))
