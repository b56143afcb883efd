"""Fingers and the mouse as one kind of event, in the pixels of the upright picture."""

import pygame
from pygame.event import Event

Pixel = tuple[int, int]

FINGER_EVENTS = {
    pygame.FINGERDOWN: pygame.MOUSEBUTTONDOWN,
    pygame.FINGERMOTION: pygame.MOUSEMOTION,
    pygame.FINGERUP: pygame.MOUSEBUTTONUP,
}
MOUSE_EVENTS = tuple(FINGER_EVENTS.values())
NOT_A_SCREEN = -1  # SDL's touch device for a mouse or a Mac's trackpad
RESTING_SECONDS = 2.0  # a finger that has been still so long is a palm, or its lifting was lost
ARROW = ((0, 0), (0, 20), (5, 16), (9, 24), (12, 22), (9, 15), (15, 14))


class Pointers:
    """KMSDRM reports a touch only as a finger, and a desktop as a mouse too. That copy is dropped.

    With `owns_pointer` the mouse's movements are added up here: SDL would add them in the panel's axes.
    """

    def __init__(self, rotation: int, *, owns_pointer: bool) -> None:
        self.rotation, self.owns_pointer = rotation, owns_pointer
        self.pointer: Pixel | None = None  # where ours is to be drawn
        self._finger: tuple[int, int] | None = None  # device and number of the one that counts
        self._heard_at = 0.0

    @property
    def is_touched(self) -> bool:
        return self._finger is not None

    def take(self, event: Event, panel: Pixel, now: float) -> Event | None:
        """None for an event that is to be dropped."""
        if event.type == pygame.WINDOWFOCUSLOST:
            self._finger = None
        if event.type in FINGER_EVENTS:
            return self._from_finger(event, panel, now)
        if event.type in (*MOUSE_EVENTS, pygame.MOUSEWHEEL) and getattr(event, "touch", False):
            return None
        return self._from_mouse(event, panel) if event.type in MOUSE_EVENTS else event

    def _from_finger(self, event: Event, panel: Pixel, now: float) -> Event | None:
        finger = getattr(event, "touch_id", 0), getattr(event, "finger_id", 0)
        is_free = self._finger is None or now - self._heard_at > RESTING_SECONDS
        if event.type == pygame.FINGERDOWN and is_free and finger[0] != NOT_A_SCREEN:
            self._finger = finger
        if finger != self._finger:
            return None
        self._finger, self._heard_at = None if event.type == pygame.FINGERUP else finger, now
        place = _within((int(event.x * panel[0]), int(event.y * panel[1])), panel)
        facts = {"pos": self._upright(place, panel), "button": pygame.BUTTON_LEFT, "buttons": (1, 0, 0)}
        return Event(FINGER_EVENTS[event.type], facts | {"touch": True})

    def _from_mouse(self, event: Event, panel: Pixel) -> Event:
        if not self.owns_pointer:
            return Event(event.type, {**event.dict, "pos": self._upright(event.pos, panel)})
        size = (panel[1], panel[0]) if self.rotation in (90, 270) else panel
        (x, y), (right, down) = self.pointer or (size[0] // 2, size[1] // 2), getattr(event, "rel", (0, 0))
        self.pointer = _within((x + right, y + down), size)
        return Event(event.type, {**event.dict, "pos": self.pointer})

    def _upright(self, place: Pixel, panel: Pixel) -> Pixel:
        (x, y), (w, h) = place, panel
        return {0: (x, y), 90: (y, w - 1 - x), 180: (w - 1 - x, h - 1 - y), 270: (h - 1 - y, x)}[
            self.rotation
        ]

    def with_pointer(self, picture: pygame.Surface) -> pygame.Surface:
        if self.pointer is None:
            return picture
        picture, (left, top) = picture.copy(), self.pointer
        outline = [(left + x, top + y) for x, y in ARROW]
        pygame.draw.polygon(picture, "white", outline)
        pygame.draw.polygon(picture, "black", outline, 1)
        return picture


def _within(place: Pixel, size: Pixel) -> Pixel:
    return min(max(place[0], 0), size[0] - 1), min(max(place[1], 0), size[1] - 1)
