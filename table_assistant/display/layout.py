"""What a paint put where: the places to touch, and every text."""

from dataclasses import dataclass, field

import pygame

from table_assistant.core.inputs import Input
from table_assistant.display.box import Point
from table_assistant.display.text import DrawnText


@dataclass
class Layout:
    """In pixels of the surface that was painted."""

    targets: list[tuple[pygame.Rect, Input]] = field(default_factory=list)
    texts: list[DrawnText] = field(default_factory=list)

    def input_at(self, point: Point) -> Input | None:
        """What a touch there means. A target lies over those drawn before it."""
        return next((meaning for rect, meaning in reversed(self.targets) if rect.collidepoint(point)), None)
