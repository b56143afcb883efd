"""What a paint put where: the places to touch, and every text."""

from dataclasses import dataclass, field

import pygame

from table_assistant.core.inputs import Finger, Input, Touch
from table_assistant.display.box import Point
from table_assistant.display.text import DrawnText

FINGER = 20  # design units


@dataclass(frozen=True)
class Viewport:
    """Where a photo is drawn."""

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
    """In pixels of the surface that was painted."""

    targets: list[tuple[pygame.Rect, Input]] = field(default_factory=list)
    texts: list[DrawnText] = field(default_factory=list)
    photo: Viewport | None = None

    def input_at(self, point: Point) -> Input | None:
        """What a touch there means. A target lies over those drawn before it."""
        return next((meaning for rect, meaning in reversed(self.targets) if rect.collidepoint(point)), None)
