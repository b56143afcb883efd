"""Draws a whole screen on a surface of any size."""

import re
from dataclasses import replace

import numpy as np
import pygame

from table_assistant.core.inputs import Input, Press, Select
from table_assistant.core.language import translated
from table_assistant.display import bars, fonts, theme
from table_assistant.display.animation import AnimationClock
from table_assistant.display.body import draw_body
from table_assistant.display.box import Box
from table_assistant.display.canvas import CachedArea, Canvas, Placements
from table_assistant.display.figures.market_event import draw_market_event
from table_assistant.display.inputs import input_for
from table_assistant.display.rows import RowList
from table_assistant.screens.screen import (
    MarketEvent,
    Notice,
    PhotoView,
    ScoreSheet,
    Screen,
    Tiles,
)

# In English on purpose: it shows when Korean cannot be drawn.
NO_HANGUL_FONT = Notice("Korean needs a font. Run: sudo apt install fonts-nanum, then start again.")

_HANGUL = re.compile("[\u1100-\u11ff\u3130-\u318f\uac00-\ud7a3]")
_GLOW: theme.Colour = (18, 32, 60)
_GLOW_BANDS = 16
_TOWERS: theme.Colour = (19, 32, 57)
_TOWER_WIDTH = 42
_SKYLINE = (34, 58, 44, 82, 52, 28, 66, 98, 48, 72, 38, 60, 108, 76, 42, 88, 54)


class Painter:
    """Draws screens one after another, keeping what lets the next be drawn sooner."""

    def __init__(self) -> None:
        self._rows = RowList()
        self._header = CachedArea(bars.draw_header)
        self._ticker = CachedArea(bars.draw_ticker, keep=2)
        self._buttons = CachedArea(bars.draw_button_bar, keep=6)

    def paint(
        self,
        surface: pygame.Surface,
        screen: Screen,
        language: str = "en",
        *,
        picture: np.ndarray | None = None,
        animations: AnimationClock | None = None,
    ) -> Placements:
        """Draws the screen, and returns what went where.

        `picture` is a BoardView's or a PhotoView's.
        """
        canvas, screen = Canvas(surface, language=language), translated(screen, language)
        canvas.animations, box = animations or canvas.animations, canvas.box
        if isinstance(screen.figure, MarketEvent):
            draw_market_event(canvas, screen, screen.figure)
            canvas.target(box, Press.NEXT)  # any input ends it, and means no more than that
            return canvas.layout
        if isinstance(screen.figure, ScoreSheet):
            screen = replace(screen, ticker=())
        if screen.header:
            strip, box = box.cut_top(bars.HEADER_HEIGHT)
            self._header.paint(canvas, strip, screen.header, screen.camera)
        if screen.ticker:
            strip, box = box.cut_top(bars.TICKER_HEIGHT + (0 if screen.header else bars.TICKER_MARGIN))
            self._ticker.paint(canvas, strip, screen.ticker)
        strip, box = box.cut_bottom(bars.BUTTON_BAR_HEIGHT)
        self._buttons.paint(canvas, strip, screen.buttons)
        screen = _with_font_advice(screen, language)
        if isinstance(screen.figure, PhotoView | Tiles):
            # It needs OpenCV, for which the first screen does not wait.
            from table_assistant.display.figures.teaching import draw_teaching

            canvas.panel(box, theme.NIGHT)
            draw_teaching(canvas, box.inset(8, 5).moved(0, 1), screen, screen.figure, picture)
        else:
            _draw_backdrop(canvas, box)
            body = bars.within_margins(box, 16).inset(0, 7 if screen.ticker or screen.header else 10)
            draw_body(canvas, body, screen, self._rows, picture)
        canvas.panel(box.cut_top(2)[0], theme.mix(theme.GOLD, theme.NIGHT, 0.35))
        canvas.layout.targets = [
            (rect, meaning)
            for rect, meaning in canvas.layout.targets
            if not isinstance(meaning, Select) or meaning.key in screen.values
        ]
        return canvas.layout


def _draw_backdrop(canvas: Canvas, box: Box) -> None:
    """A night sky over a faint skyline."""
    for number, band in enumerate(box.rows(_GLOW_BANDS)):
        canvas.panel(band, theme.mix(_GLOW, theme.BACKGROUND, number / _GLOW_BANDS))
    for number, tower in enumerate(box.columns(round(box.w / _TOWER_WIDTH))):
        canvas.panel(tower.cut_bottom(_SKYLINE[number % len(_SKYLINE)])[0], _TOWERS)


def _with_font_advice(screen: Screen, language: str) -> Screen:
    if screen.notice and language != "ko":
        return screen
    if fonts.hangul_font() is None and _HANGUL.search(repr(screen)):
        return replace(screen, notice=NO_HANGUL_FONT)
    return screen


class ScreenView:
    """The screen as it was last painted, which is what a touch or a key refers to."""

    def __init__(self) -> None:
        self.shown: Screen | None = None
        self.layout = Placements()
        self.animations = AnimationClock()
        self._painter = Painter()
        self._picture: np.ndarray | None = None
        self._painted_as: object = None

    def paint(
        self,
        surface: pygame.Surface,
        screen: Screen,
        language: str,
        picture: np.ndarray | None,
        now: float | None = None,
    ) -> bool:
        """Paints only what has changed or moves, and says whether it did. Nothing moves without `now`."""
        painted_as = surface.get_size(), language
        is_same = (self.shown, self._painted_as) == (screen, painted_as) and picture is self._picture
        if is_same and not self.animations.is_moving:
            return False
        self.animations.begin_paint(now, screen.header.round if screen.header else "")
        self.layout = self._painter.paint(
            surface, screen, language, picture=picture, animations=self.animations
        )
        self.shown, self._painted_as, self._picture = screen, painted_as, picture
        return True

    def forget_paint(self) -> None:
        """Makes the next paint draw, as when something else has drawn on the surface."""
        self._painted_as = None

    def input_for(self, event: pygame.event.Event) -> Input | None:
        return input_for(event, self.layout, self.shown) if self.shown else None
