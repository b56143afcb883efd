"""Draws a whole screen on a surface of any size."""

import re
from dataclasses import replace

import numpy as np
import pygame

from table_assistant.display import fonts, status, theme
from table_assistant.display.body import draw_body
from table_assistant.display.box import Box
from table_assistant.display.button_bar import BAR_HEIGHT, draw_button_bar
from table_assistant.display.canvas import Canvas
from table_assistant.display.layout import Layout
from table_assistant.display.rows import RowList
from table_assistant.language import current_language
from table_assistant.referee.screen import Mark, Notice, Screen

# In English on purpose: it shows when Korean cannot be drawn.
NO_HANGUL_FONT = Notice("Korean needs a font. Run: sudo apt install fonts-nanum, then start again.")

_HANGUL = re.compile("[\u1100-\u11ff\u3130-\u318f\uac00-\ud7a3]")
_WIDEST = 1040  # on a very wide screen everything stays in the middle
_GLOW: theme.Colour = (20, 36, 66)
_GLOW_BANDS = 24


class Painter:
    def __init__(self) -> None:
        self._rows = RowList()

    def paint(
        self,
        surface: pygame.Surface,
        screen: Screen,
        *,
        board: np.ndarray | None = None,
        buttons: bool = True,
    ) -> Layout:
        """`board` is the picture for a BoardView. Without `buttons`, the body takes the bar's room."""
        canvas = Canvas(surface)
        box = _draw_status(canvas, canvas.box, screen)
        if buttons:
            bar, box = box.cut_bottom(BAR_HEIGHT)
            canvas.panel(bar, theme.NIGHT)
            draw_button_bar(canvas, _within_margins(bar, 8), screen.buttons)
        for number, band in enumerate(box.rows(_GLOW_BANDS)):
            canvas.panel(band, theme.mix(_GLOW, theme.BACKGROUND, min(2 * number / _GLOW_BANDS, 1)))
        canvas.panel(box.cut_top(2)[0], theme.mix(theme.GOLD, theme.NIGHT, 0.35))
        body = _within_margins(box, 16).inset(0, 7 if screen.ticker else 10)
        draw_body(canvas, body, _with_font_advice(screen), self._rows, board)
        return canvas.layout


def _within_margins(box: Box, margin: float) -> Box:
    return box.at_most(_WIDEST, box.h).inset(margin, 0)


def _draw_status(canvas: Canvas, box: Box, screen: Screen) -> Box:
    heights = status.HEADER_HEIGHT * bool(screen.header), status.TICKER_HEIGHT * bool(screen.ticker)
    top, rest = box.cut_top(sum(heights))
    canvas.panel(top, theme.NIGHT)
    header, ticker = top.cut_top(heights[0])
    if screen.header:
        header = _within_margins(header, 14)
        if screen.camera is not Mark.NONE:
            camera, header = header.cut_right(28, 12)
            status.draw_camera(canvas, camera.center, screen.camera)
        status.draw_header(canvas, header, screen.header)
    if screen.ticker:
        tiles = _within_margins(ticker, 8).inset(0, 2.5).moved(0, -2.5 if screen.header else 0)
        status.draw_ticker(canvas, tiles, screen.ticker)
    return rest


def _with_font_advice(screen: Screen) -> Screen:
    if screen.notice and current_language() != "ko":
        return screen
    if fonts.hangul_font() is None and _HANGUL.search(repr(screen)):
        return replace(screen, notice=NO_HANGUL_FONT)
    return screen
