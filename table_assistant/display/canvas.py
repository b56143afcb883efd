"""A surface to draw on in design units, so that one layout is crisp at any size."""

from collections.abc import Iterable, Sequence
from copy import copy

import pygame

from table_assistant.core.inputs import Input, Select
from table_assistant.core.language import translated
from table_assistant.display import sprites, text, theme
from table_assistant.display.box import Box, Point
from table_assistant.display.layout import Placements
from table_assistant.display.motion import Motion
from table_assistant.display.text import Block
from table_assistant.display.theme import Colour

LEFT = TOP = 0.0
MIDDLE = 0.5
RIGHT = BOTTOM = 1.0
_LEAST_SCALE = 0.001


class Canvas:
    """`scale` is pixels a unit. By default `box` is at least 800 by 480 units, whatever the surface."""

    def __init__(self, surface: pygame.Surface, scale: float | None = None, language: str = "en") -> None:
        width, height = (max(side, 1) for side in surface.get_size())
        self.surface, self.language = surface, language
        self.scale = scale or min(width / theme.DESIGN_SIZE[0], height / theme.DESIGN_SIZE[1])
        self.box = Box(0, 0, width / self.scale, height / self.scale)
        self.layout = Placements()
        self.motion = Motion()
        self._origin = (0, 0)

    def stage(self, box: Box, w: float, h: float) -> "Canvas":
        """A canvas of w by h units of its own, as large as fits in the middle of the box."""
        place = box.fitted(w, h)
        stage = copy(self)
        stage.scale = max(self.scale * place.w / w, _LEAST_SCALE)
        stage.box = Box(0, 0, w, h)
        stage._origin = self.rect(place).topleft
        return stage

    def pixels(self, length: float) -> int:
        return round(length * self.scale)

    def rect(self, box: Box) -> pygame.Rect:
        (x, y, w, h), scale, (left, top) = box, self.scale, self._origin
        start_x, start_y = round(x * scale), round(y * scale)
        size = max(round((x + w) * scale) - start_x, 0), max(round((y + h) * scale) - start_y, 0)
        return pygame.Rect((left + start_x, top + start_y), size)

    def target(self, box: Box, meaning: Input) -> None:
        self.layout.targets.append((self.rect(box), meaning))

    def value(self, box: Box, key: str) -> None:
        """A place to touch, if the screen has the key among its `values`."""
        self.target(box, Select(key))

    def scrap(self, points: Sequence[Point], colour: Colour) -> None:
        """A polygon with rough edges, which is quick enough to draw by the hundred in every frame."""
        left, top = self._origin
        pygame.draw.polygon(
            self.surface, colour, [(left + x * self.scale, top + y * self.scale) for x, y in points]
        )

    def panel(self, box: Box, colour: Colour, radius: float = 0, width: float = 0) -> None:
        """A rectangle with round corners, or with a width only its frame."""
        frame = max(self.pixels(width), 1) if width else 0
        sprites.draw_rounded(self.surface, self.rect(box), colour, self.pixels(radius), frame)

    def disc(self, center: Point, radius: float, colour: Colour, width: float = 0) -> None:
        """A filled circle, or with a width a ring."""
        half = max(self.pixels(radius), 1)
        sprite = sprites.disc(2 * half, colour, round(width * self.scale, 1))
        self.surface.blit(sprite, self.rect(Box(*center, 0, 0)).move(-half, -half))

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        self.line(points, colour, 0)

    def line(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        """A line through the points, with round ends and joints."""
        left, top = self._origin
        scaled = [(left + x * self.scale, top + y * self.scale) for x, y in points]
        self.surface.blit(*sprites.outline(scaled, colour, round(width * self.scale, 1)))

    def fit(
        self, words: str, box: Box, size: float, *, bold: bool = False, lines: int | None = None
    ) -> Block:
        rect = self.rect(box)
        return text.fit(translated(words, self.language), rect.w, rect.h, self.pixels(size), bold, lines)

    def width_of(self, words: str, size: float, *, bold: bool = False) -> float:
        """The width of a box that holds the words on one line, with a little over for rounding."""
        words = translated(words, self.language)
        return (text.measure(words, max(self.pixels(size), 1), bold) + 2) / self.scale if words else 0

    def widest(self, texts: Iterable[str], size: float, *, bold: bool = False) -> float:
        return max((self.width_of(words, size, bold=bold) for words in texts), default=0)

    def shared_size(
        self, texts: Iterable[str], box: Box, size: float, *, bold: bool = False, lines: int | None = 1
    ) -> float:
        """The size at which each of the texts fits the box, so that neighbours match."""
        sizes = (self.fit(words, box, size, bold=bold, lines=lines).size / self.scale for words in texts)
        return min(sizes, default=size)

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
        """Wraps and shrinks the words to fit the box, draws them, and returns the part that they fill."""
        block = self.fit(words, box, size, bold=bold, lines=lines)
        if words.strip():
            self.layout.texts.append(text.draw(self.surface, block, self.rect(box), colour, across, down))
        w, h = block.width / self.scale, block.height / self.scale
        return Box(box.x + (box.w - w) * across, box.y + (box.h - h) * down, w, h)

    def label(self, words: str, box: Box, size: float, colour: Colour = theme.TEXT) -> None:
        """One bold line in the middle of the box."""
        self.text(words, box, size, colour, bold=True, across=MIDDLE, lines=1)
