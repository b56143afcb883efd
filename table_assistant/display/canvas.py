"""Draws on a surface in design units, so that one layout is crisp at any size, and notes what went where."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field

import pygame

from table_assistant.core.inputs import Finger, Input, Select, Touch
from table_assistant.core.language import translated
from table_assistant.display import sprites, text, theme
from table_assistant.display.animation import AnimationClock
from table_assistant.display.box import Box, Point
from table_assistant.display.text import Block, DrawnText
from table_assistant.display.theme import Colour

FINGER = 20  # design units

LEFT = TOP = 0.0
MIDDLE = 0.5
RIGHT = BOTTOM = 1.0
_LEAST_SCALE = 0.001


@dataclass(frozen=True)
class Viewport:
    """Where a photo is drawn, to convert between its pixels and the surface's."""

    rect: pygame.Rect
    origin: Point  # the photo's point at the rect's top left
    zoom: float  # surface pixels to one of the photo's
    unit: float  # surface pixels to a design unit

    def touch(self, finger: Finger, pixel: Point) -> Touch:
        (x, y), (left, top) = pixel, self.origin
        point = left + (x - self.rect.x) / self.zoom, top + (y - self.rect.y) / self.zoom
        return Touch(finger, point, FINGER * self.unit / self.zoom)

    def to_surface(self, point: Point) -> Point:
        (x, y), (left, top) = point, self.origin
        return self.rect.x + (x - left) * self.zoom, self.rect.y + (y - top) * self.zoom


@dataclass
class Placements:
    """What a paint put where, in pixels: the places to touch, every text and the photo."""

    targets: list[tuple[pygame.Rect, Input]] = field(default_factory=list)
    texts: list[DrawnText] = field(default_factory=list)
    photo: Viewport | None = None

    def input_at(self, point: Point) -> Input | None:
        """What a touch there means. A target lies over those drawn before it."""
        return next((meaning for rect, meaning in reversed(self.targets) if rect.collidepoint(point)), None)


class Canvas:
    """Draws shapes and text in design units.

    `scale` is pixels a unit. By default `box` is at least 800 by 480 units, whatever the surface.
    """

    def __init__(self, surface: pygame.Surface, scale: float | None = None, language: str = "en") -> None:
        width, height = (max(side, 1) for side in surface.get_size())
        self.surface, self.language = surface, language
        self.scale = scale or min(width / theme.DESIGN_SIZE[0], height / theme.DESIGN_SIZE[1])
        self.box = Box(0, 0, width / self.scale, height / self.scale)
        self.layout = Placements()
        self.animations = AnimationClock()
        self._origin = (0, 0)

    def inner(self, box: Box, w: float, h: float) -> "Canvas":
        """A canvas of w by h units of its own, as large as fits in the middle of the box."""
        place = box.fitted(w, h)
        inner = copy(self)
        inner.scale = max(self.scale * place.w / w, _LEAST_SCALE)
        inner.box = Box(0, 0, w, h)
        inner._origin = self.rect(place).topleft
        return inner

    def pixels(self, length: float) -> int:
        return round(length * self.scale)

    def rect(self, box: Box) -> pygame.Rect:
        (x, y, w, h), scale, (left, top) = box, self.scale, self._origin
        start_x, start_y = round(x * scale), round(y * scale)
        size = max(round((x + w) * scale) - start_x, 0), max(round((y + h) * scale) - start_y, 0)
        return pygame.Rect((left + start_x, top + start_y), size)

    def target(self, box: Box, meaning: Input) -> None:
        self.layout.targets.append((self.rect(box), meaning))

    def value_target(self, box: Box, key: str) -> None:
        """Makes the box a place to touch, if the screen has the key among its `values`."""
        self.target(box, Select(key))

    def quick_polygon(self, points: Sequence[Point], colour: Colour) -> None:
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
        words = text.as_drawn(translated(words, self.language))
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


class CachedArea:
    """Draws a part of the screen again only when what it shows has changed.

    It keeps the last few pictures that `draw` made, which must cover the box but for its very corners.
    """

    def __init__(self, draw: Callable[..., None], keep: int = 1) -> None:
        self._draw, self._keep = draw, keep
        self._kept: dict[object, tuple[pygame.Surface, Placements]] = {}

    def paint(self, canvas: Canvas, box: Box, *contents: object) -> None:
        rect = canvas.rect(box).clip(canvas.surface.get_rect())
        key = (contents, box, canvas.scale, canvas.language)
        if kept := self._kept.pop(key, None):
            canvas.surface.blit(kept[0], rect)
        else:
            fresh = Canvas(canvas.surface, canvas.scale, canvas.language)
            self._draw(fresh, box, *contents)
            kept = canvas.surface.subsurface(rect).copy() if rect else pygame.Surface((0, 0)), fresh.layout
        self._kept[key] = kept
        if len(self._kept) > self._keep:
            del self._kept[next(iter(self._kept))]
        canvas.layout.texts += kept[1].texts
        canvas.layout.targets += kept[1].targets
