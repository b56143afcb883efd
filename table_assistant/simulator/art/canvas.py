"""Drawing in millimetres, on Pillow."""

import importlib.util
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from table_assistant.core.reading import Point
from table_assistant.vision.lesson import Image

Colour = tuple[int, int, int]  # red, green, blue
WHITE: Colour = (250, 248, 242)
BLACK: Colour = (20, 20, 24)
DETAIL = 4  # pixels a millimetre; frames have fewer, which smooths the edges


def mix(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


@cache
def _font(pixels: int) -> ImageFont.FreeTypeFont:
    # pygame's font is the one font that every installation has.
    spec = importlib.util.find_spec("pygame")
    assert spec and spec.origin
    return ImageFont.truetype(str(Path(spec.origin).with_name("freesansbold.ttf")), pixels)


class Drawing:
    """A transparent sheet whose top left corner is at `origin`."""

    def __init__(self, size: Point, origin: Point = (0, 0)) -> None:
        self._origin = origin
        self._sheet = Pillow.new("RGBA", (round(size[0] * DETAIL), round(size[1] * DETAIL)))
        self._draw = ImageDraw.Draw(self._sheet)

    def _at(self, point: Point) -> Point:
        return (point[0] - self._origin[0]) * DETAIL, (point[1] - self._origin[1]) * DETAIL

    def box(
        self, left: float, top: float, right: float, bottom: float, fill: Colour, radius: float = 0
    ) -> None:
        corners = [round(value) for value in (*self._at((left, top)), *self._at((right, bottom)))]
        self._draw.rounded_rectangle(corners, round(radius * DETAIL), fill)

    def polygon(self, points: Iterable[Point], fill: Colour) -> None:
        self._draw.polygon([self._at(point) for point in points], fill)

    def disc(self, center: Point, radius: float, fill: Colour) -> None:
        self.ring(center, radius, radius, fill)

    def ring(self, center: Point, radius: float, width: float, fill: Colour) -> None:
        (x, y), reach = self._at(center), radius * DETAIL
        bounds = (x - reach, y - reach, x + reach, y + reach)
        self._draw.ellipse(bounds, fill if width >= radius else None, fill, max(1, round(width * DETAIL)))

    def line(self, points: Iterable[Point], width: float, fill: Colour) -> None:
        """A line with round ends and joints."""
        points = list(points)
        self._draw.line([self._at(point) for point in points], fill, max(1, round(width * DETAIL)))
        for point in points:
            self.disc(point, width / 2, fill)

    def text(self, words: str, center: Point, size: float, fill: Colour, room: float = 1000) -> None:
        """Centred text, made smaller if it is wider than `room`."""
        pixels = round(size * DETAIL)
        pixels = min(pixels, int(pixels * room * DETAIL / _font(pixels).getlength(words)))
        self._draw.text(self._at(center), words, fill, _font(pixels), anchor="mm")

    def leaning_text(self, words: str, center: Point, size: float, fill: Colour, angle: float) -> None:
        side = round(size * DETAIL * (len(words) + 1))
        mask = Pillow.new("L", (side, side))
        ImageDraw.Draw(mask).text((side / 2, side / 2), words, 255, _font(round(size * DETAIL)), anchor="mm")
        x, y = self._at(center)
        self._draw.bitmap((round(x - side / 2), round(y - side / 2)), mask.rotate(-angle), fill)

    def round_off(self, radius: float) -> None:
        """Cuts the sheet's corners, and whatever was drawn over them."""
        mask = Pillow.new("L", self._sheet.size)
        ImageDraw.Draw(mask).rounded_rectangle(
            (0, 0, mask.width - 1, mask.height - 1), round(radius * DETAIL), 255
        )
        self._sheet = Pillow.composite(self._sheet, Pillow.new("RGBA", mask.size), mask)

    def image(self) -> Image:
        """Blue, green, red and alpha; what is transparent is black."""
        return np.asarray(cv2.cvtColor(np.asarray(self._sheet), cv2.COLOR_RGBA2BGRA), np.uint8)
