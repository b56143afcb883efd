"""The table's own drawings as SVG, for browsers. It uses no surface and no font, so any thread may draw."""

import unicodedata
from collections.abc import Callable, Sequence
from html import escape

from table_assistant.core.language import translated
from table_assistant.display import text, theme
from table_assistant.display.animation import AnimationClock
from table_assistant.display.box import Box, Point
from table_assistant.display.canvas import LEFT, MIDDLE, Canvas, Placements
from table_assistant.display.theme import Colour

_PRECISION = 4  # of its own units to a design unit


def _ink(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


def _letter_width(letter: str) -> float:
    """Guesses a letter's width as a part of the font size, since the browser chooses the font."""
    if letter in "MWmw" or unicodedata.east_asian_width(letter) in "WF":
        return 1
    return 0.7 if letter.isupper() else 0.56


def _paint(colour: Colour, width: float) -> str:
    return (
        f'fill="none" stroke="{_ink(colour)}" stroke-width="{width:.1f}"'
        if width
        else f'fill="{_ink(colour)}"'
    )


class SvgCanvas(Canvas):
    def __init__(self, width: float, height: float, language: str) -> None:
        self.language, self.scale, self.box = language, _PRECISION, Box(0, 0, width, height)
        self.layout, self.animations, self._origin = Placements(), AnimationClock(), (0, 0)
        self.shapes: list[str] = []  # shared with its inner canvases

    def panel(self, box: Box, colour: Colour, radius: float = 0, width: float = 0) -> None:
        x, y, w, h = self.rect(box.inset(width / 2))
        self.shapes.append(
            f'<rect x="{x}" y="{y}" width="{w}" height="{h}"'
            f' rx="{self.pixels(radius)}" {_paint(colour, width * self.scale)}/>'
        )

    def disc(self, center: Point, radius: float, colour: Colour, width: float = 0) -> None:
        x, y = self._place(center)
        self.shapes.append(
            f'<circle cx="{x}" cy="{y}" r="{self.pixels(radius - width / 2)}"'
            f" {_paint(colour, width * self.scale)}/>"
        )

    def line(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        way = " ".join("{},{}".format(*self._place(point)) for point in points)
        self.shapes.append(f'<polyline points="{way}" {_paint(colour, width * self.scale)}/>')

    def width_of(self, words: str, size: float, *, bold: bool = False) -> float:
        return size * sum(map(_letter_width, translated(words, self.language)))

    def text(
        self,
        words: str,
        box: Box,
        size: float,
        colour: Colour = theme.TEXT,
        *,
        bold: bool = False,
        across: float = LEFT,
        down: float = MIDDLE,
        lines: int | None = None,
    ) -> Box:
        """Writes the words on one line, which is all that a drawing needs."""
        size = min(size * 0.92, box.h / text.LEADING, box.w / max(self.width_of(words, 1), 0.1))
        x, y = self._place((box.at(across, 0)[0], box.y + (box.h - size) * down + size * 0.85))
        anchor, weight = ("start", "middle", "end")[round(2 * across)], 700 if bold else 500
        self.shapes.append(
            f'<text x="{x}" y="{y}" font-size="{self.pixels(size)}" font-weight="{weight}"'
            f' text-anchor="{anchor}" fill="{_ink(colour)}">{escape(translated(words, self.language))}</text>'
        )
        return box

    def _place(self, point: Point) -> tuple[int, int]:
        return self.rect(Box(*point, 0, 0)).topleft


def drawn(width: float, height: float, language: str, draw: Callable[[Canvas], object]) -> str:
    """The SVG document of what `draw` puts on a canvas of that size."""
    canvas = SvgCanvas(width, height, language)
    draw(canvas)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg"'
        f' viewBox="0 0 {width * _PRECISION} {height * _PRECISION}"'
        f' font-family="sans-serif" stroke-linecap="round" stroke-linejoin="round">'
        f"{''.join(canvas.shapes)}</svg>"
    )
