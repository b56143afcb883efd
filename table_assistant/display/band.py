"""Parts of the screen that are drawn again only when what they show has changed."""

from collections.abc import Callable

import pygame

from table_assistant.display.box import Box
from table_assistant.display.canvas import Canvas
from table_assistant.display.layout import Placements


class Band:
    """Keeps the last few pictures that `draw` made. It must cover its box, but for the very corners."""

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
