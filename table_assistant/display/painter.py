"""Draws a whole screen on a surface of any size."""

import re
from dataclasses import replace

import numpy as np
import pygame

from table_assistant.core.inputs import Press, Select
from table_assistant.core.language import translated
from table_assistant.display import fonts, status, theme
from table_assistant.display.band import Band
from table_assistant.display.body import draw_body
from table_assistant.display.box import Box
from table_assistant.display.button_bar import BAR_HEIGHT, draw_button_bar
from table_assistant.display.canvas import Canvas
from table_assistant.display.layout import Placements
from table_assistant.display.market_event import draw_event
from table_assistant.display.motion import Motion
from table_assistant.display.rows import RowList
from table_assistant.display.teaching import draw_step
from table_assistant.screens.screen import (
    Buttons,
    Header,
    Mark,
    MarketEvent,
    Notice,
    PhotoView,
    Quote,
    ScoreSheet,
    Screen,
    Tiles,
)

# In English on purpose: it shows when Korean cannot be drawn.
NO_HANGUL_FONT = Notice("Korean needs a font. Run: sudo apt install fonts-nanum, then start again.")

_HANGUL = re.compile("[\u1100-\u11ff\u3130-\u318f\uac00-\ud7a3]")
_WIDEST = 1040  # on a very wide screen everything stays in the middle
_GLOW: theme.Colour = (18, 32, 60)
_GLOW_BANDS = 16
_TOWERS: theme.Colour = (19, 32, 57)
_TOWER_WIDTH = 42
_SKYLINE = (34, 58, 44, 82, 52, 28, 66, 98, 48, 72, 38, 60, 108, 76, 42, 88, 54)
_TICKER_MARGIN = 5


class Painter:
    def __init__(self) -> None:
        self._rows = RowList()
        self._header, self._ticker, self._bar = Band(_draw_header), Band(_draw_ticker, 2), Band(_draw_bar, 6)

    def paint(
        self,
        surface: pygame.Surface,
        screen: Screen,
        language: str = "en",
        *,
        picture: np.ndarray | None = None,
        buttons: bool = True,
        motion: Motion | None = None,
    ) -> Placements:
        """`picture` is a BoardView's or a PhotoView's. Without `buttons`, the body takes the bar's room."""
        canvas, screen = Canvas(surface, language=language), translated(screen, language)
        canvas.motion, box = motion or canvas.motion, canvas.box
        if isinstance(screen.figure, MarketEvent):
            draw_event(canvas, screen, screen.figure)
            canvas.target(box, Press.NEXT)  # any input ends it, and means no more than that
            return canvas.layout
        if isinstance(screen.figure, ScoreSheet):
            screen = replace(screen, ticker=())
        if screen.header:
            strip, box = box.cut_top(status.HEADER_HEIGHT)
            self._header.paint(canvas, strip, screen.header, screen.camera)
        if screen.ticker:
            strip, box = box.cut_top(status.TICKER_HEIGHT + (0 if screen.header else _TICKER_MARGIN))
            self._ticker.paint(canvas, strip, screen.ticker)
        if buttons:
            strip, box = box.cut_bottom(BAR_HEIGHT)
            self._bar.paint(canvas, strip, screen.buttons)
        screen = _with_font_advice(screen, language)
        if isinstance(screen.figure, PhotoView | Tiles):
            canvas.panel(box, theme.NIGHT)
            draw_step(canvas, box.inset(8, 5).moved(0, 1), screen, screen.figure, picture)
        else:
            _draw_backdrop(canvas, box)
            body = _within_margins(box, 16).inset(0, 7 if screen.ticker or screen.header else 10)
            draw_body(canvas, body, screen, self._rows, picture)
        canvas.panel(box.cut_top(2)[0], theme.mix(theme.GOLD, theme.NIGHT, 0.35))
        canvas.layout.targets = [
            (rect, meaning)
            for rect, meaning in canvas.layout.targets
            if not isinstance(meaning, Select) or meaning.key in screen.values
        ]
        return canvas.layout


def _within_margins(box: Box, margin: float) -> Box:
    return box.at_most(_WIDEST, box.h).inset(margin, 0)


def _draw_backdrop(canvas: Canvas, box: Box) -> None:
    """A night sky over a faint skyline."""
    for number, band in enumerate(box.rows(_GLOW_BANDS)):
        canvas.panel(band, theme.mix(_GLOW, theme.BACKGROUND, number / _GLOW_BANDS))
    for number, tower in enumerate(box.columns(round(box.w / _TOWER_WIDTH))):
        canvas.panel(tower.cut_bottom(_SKYLINE[number % len(_SKYLINE)])[0], _TOWERS)


def _draw_header(canvas: Canvas, box: Box, header: Header, camera: Mark) -> None:
    canvas.panel(box, theme.NIGHT)
    box = _within_margins(box, 14)
    if camera is not Mark.NONE:
        corner, box = box.cut_right(28, 12)
        status.draw_camera(canvas, corner.center, camera)
    status.draw_header(canvas, box, header)


def _draw_ticker(canvas: Canvas, box: Box, quotes: tuple[Quote, ...]) -> None:
    canvas.panel(box, theme.NIGHT)
    tiles = _within_margins(box, 8).cut_bottom(status.TICKER_HEIGHT)[0].cut_bottom(_TICKER_MARGIN)[1]
    status.draw_ticker(canvas, tiles, quotes)


def _draw_bar(canvas: Canvas, box: Box, buttons: Buttons) -> None:
    canvas.panel(box, theme.NIGHT)
    draw_button_bar(canvas, _within_margins(box, 8), buttons)


def _with_font_advice(screen: Screen, language: str) -> Screen:
    if screen.notice and language != "ko":
        return screen
    if fonts.hangul_font() is None and _HANGUL.search(repr(screen)):
        return replace(screen, notice=NO_HANGUL_FONT)
    return screen
