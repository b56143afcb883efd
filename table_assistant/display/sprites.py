"""Anti-aliased shapes as small cached pictures, in pixels. pygame's own shapes have jagged edges."""

import math
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, reduce
from itertools import pairwise

import numpy as np
import pygame

from table_assistant.display.box import Point
from table_assistant.display.theme import Colour

CACHE_BYTES = 12_000_000
_ENTRY_BYTES = 600  # a surface and its key, however few the pixels
_FINE_SAMPLES, _COARSE_SAMPLES = 4, 2  # a side of a pixel, for small and for large shapes
_LARGE_PIXELS = 100_000


class SpriteCache:
    """Keeps the pictures used most lately, up to a number of bytes."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._sprites: OrderedDict[Hashable, pygame.Surface] = OrderedDict()
        self.bytes = 0

    def get(self, key: Hashable, make: Callable[[], pygame.Surface]) -> pygame.Surface:
        if key in self._sprites:
            self._sprites.move_to_end(key)
            return self._sprites[key]
        sprite = self._sprites[key] = make()
        self.bytes += _weight(sprite)
        while self.bytes > self._limit:
            self.bytes -= _weight(self._sprites.popitem(last=False)[1])
        return sprite


def _weight(sprite: pygame.Surface) -> int:
    return sprite.get_pitch() * sprite.get_height() + _ENTRY_BYTES


cache = SpriteCache(CACHE_BYTES)


def _tinted(cover: np.ndarray, colour: Colour) -> pygame.Surface:
    sprite = pygame.Surface(cover.shape[::-1], pygame.SRCALPHA, 32)
    sprite.fill(colour)
    pygame.surfarray.pixels_alpha(sprite)[:] = cover.T
    return sprite


def disc(diameter: int, colour: Colour, width: float = 0) -> pygame.Surface:
    """A filled circle, or a ring of that width."""

    def make() -> pygame.Surface:
        along = np.arange(diameter, dtype=np.float32) + 0.5 - diameter / 2
        depth = diameter / 2 + 0.5 - np.hypot(along[:, None], along[None, :])
        cover = depth.clip(0, 1) - ((depth - width).clip(0, 1) if width else 0)
        return _tinted((cover * 255).astype(np.uint8), colour)

    return cache.get(("disc", diameter, colour, width), make)


@lru_cache(maxsize=512)
def _placed(points: tuple[Point, ...], margin: float) -> tuple[np.ndarray, tuple[int, int]]:
    """The points within their sprite, and where its top left belongs."""
    placed = np.array(points)
    left, top = (math.floor(least - margin) for least in placed.min(axis=0).tolist())
    return (placed - (left, top)).round(1), (left, top)


def outline(points: Sequence[Point], colour: Colour, width: float) -> tuple[pygame.Surface, tuple[int, int]]:
    """A filled polygon, or with a width a line through the points; and where its top left belongs."""
    margin = width / 2 + 1
    corners, top_left = _placed(tuple(points), margin)

    def make() -> pygame.Surface:
        w, h = (math.ceil(side + margin) for side in corners.max(axis=0))
        samples = _COARSE_SAMPLES if w * h > _LARGE_PIXELS else _FINE_SAMPLES
        mask = pygame.Surface((w * samples, h * samples), depth=8)
        fine = corners * samples - 0.5
        if width:
            _draw_line(mask, fine, width * samples)
        elif len(fine) > 2:
            pygame.draw.polygon(mask, 1, fine.round().tolist())
        inked = pygame.surfarray.pixels2d(mask).T
        rows = reduce(np.add, (inked[row::samples] for row in range(samples)))
        counts = reduce(np.add, (rows[:, column::samples] for column in range(samples)))
        return _tinted((counts.astype(np.uint16) * 255 // samples**2).astype(np.uint8), colour)

    return cache.get(("outline", corners.tobytes(), colour, width), make), top_left


def _draw_line(mask: pygame.Surface, points: np.ndarray, width: float) -> None:
    """Draws with round ends and joints. pygame's own thick lines are thinner on the slant."""
    radius = max(width / 2, 0.5)
    for (x, y), (to_x, to_y) in pairwise(points.tolist()):
        if length := math.hypot(to_x - x, to_y - y):
            aside_x, aside_y = (y - to_y) * radius / length, (to_x - x) * radius / length
            ends = ((x, y, 1), (to_x, to_y, 1), (to_x, to_y, -1), (x, y, -1))
            pygame.draw.polygon(
                mask, 1, [(round(x + side * aside_x), round(y + side * aside_y)) for x, y, side in ends]
            )
    for point in (points + 0.5).round().tolist():
        pygame.draw.circle(mask, 1, point, round(radius))


def draw_rounded(surface: pygame.Surface, rect: pygame.Rect, colour: Colour, radius: int, width: int) -> None:
    """A rectangle with round corners, or with a width its frame. Only the corners need a sprite."""
    if not (radius or width):
        surface.fill(colour, rect.clip(surface.get_rect()))
        return
    radius = min(max(radius, width), rect.w // 2, rect.h // 2)
    tall, wide = rect.inflate(-2 * radius, 0), rect.inflate(0, -2 * radius)
    parts = [
        wide,
        pygame.Rect(tall.x, tall.y, tall.w, radius),
        pygame.Rect(tall.x, wide.bottom, tall.w, radius),
    ]
    if width:
        parts = [pygame.Rect(tall.x, y, tall.w, width) for y in (rect.y, rect.bottom - width)]
        parts += [pygame.Rect(x, wide.y, width, wide.h) for x in (rect.x, rect.right - width)]
    whole = surface.get_rect()
    for part in parts:
        surface.fill(colour, part.clip(whole))
    if radius > 0:
        corners = disc(2 * radius, colour, width)
        for x, from_x in ((rect.x, 0), (tall.right, radius)):
            for y, from_y in ((rect.y, 0), (wide.bottom, radius)):
                surface.blit(corners, (x, y), (from_x, from_y, radius, radius))
