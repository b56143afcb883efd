"""Turns pygame's events into the controller's inputs.

An event passes through `PointerMapper`, then `HoldDetector`, then `input_for`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import pygame
from pygame.event import Event

from table_assistant.core.inputs import RUB_OUT, Finger, Input, Press, Tap, Touch, Typed
from table_assistant.display.canvas import Placements, Viewport
from table_assistant.screens.screen import Entry, Screen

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

HOLD_SECONDS = 0.6
REPEAT_AFTER_SECONDS = 0.4
REPEAT_SECONDS = 0.1

# Each has `pos`, where the finger came down. They follow a MOUSEBUTTONDOWN that has `may_hold` set.
SHORT_TOUCH = pygame.event.custom_type()  # it was lifted before it counted as held
LONG_TOUCH = pygame.event.custom_type()  # it is held: once with `repeat` false, then over and over

ENTER_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER)
_REPEATING_KEYS = (pygame.K_UP, pygame.K_DOWN)

KEYS = {
    **dict.fromkeys((*ENTER_KEYS, pygame.K_SPACE, pygame.K_RIGHT), Press.NEXT),
    **dict.fromkeys((pygame.K_BACKSPACE, pygame.K_LEFT), Press.BACK),
    **dict.fromkeys((pygame.K_ESCAPE, pygame.K_TAB, pygame.K_MENU), Press.MENU),
    pygame.K_UP: Press.UP,
    pygame.K_DOWN: Press.DOWN,
}


class PointerMapper:
    """Turns fingers and the mouse into one kind of event, in the pixels of the upright picture.

    KMSDRM reports a touch only as a finger, and a desktop as a mouse too. That copy is dropped.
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

    def take(self, event: Event, panel: Pixel, now: float) -> "Event | None":
        """The event as the rest of the program should see it; None if it is to be dropped."""
        if event.type == pygame.WINDOWFOCUSLOST:
            self._finger = None
        if event.type in FINGER_EVENTS:
            return self._from_finger(event, panel, now)
        if event.type in (*MOUSE_EVENTS, pygame.MOUSEWHEEL) and getattr(event, "touch", False):
            return None
        return self._from_mouse(event, panel) if event.type in MOUSE_EVENTS else event

    def _from_finger(self, event: Event, panel: Pixel, now: float) -> "Event | None":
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


@dataclass
class _Hold:
    event: Event  # that began it
    due: float
    fired: bool = False


class HoldDetector:
    """Tells a held key or finger from a short press, as the real buttons do.

    It keeps Enter back until it is let go, or turns it into the Menu key, and repeats Up and Down.
    `is_down` says whether the key or finger of an event is still down, so a lost release sticks nothing.
    """

    def __init__(self, is_down: Callable[[Event], bool]) -> None:
        self._is_down = is_down
        self._hold: _Hold | None = None

    def filter(self, events: Iterable[Event], now: float) -> list[Event]:
        passed: list[Event] = []
        for event in events:
            if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
                passed += self._release()
                passed += self._press(event, now)
            else:
                passed.append(event)
        if self._hold and not self._is_down(self._hold.event):
            passed += self._release()
        if self._hold and now >= self._hold.due:
            passed += self._fire(self._hold, now)
        return passed

    def _press(self, event: Event, now: float) -> list[Event]:
        if not self._is_down(event):
            return [event]
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._hold = _Hold(event, now + HOLD_SECONDS)
            return [Event(event.type, {**event.dict, "may_hold": True})]
        if event.key in ENTER_KEYS:
            self._hold = _Hold(event, now + HOLD_SECONDS)
            return []
        if event.key in _REPEATING_KEYS:
            self._hold = _Hold(event, now + REPEAT_AFTER_SECONDS)
        return [event]

    def _release(self) -> list[Event]:
        hold, self._hold = self._hold, None
        if hold is None or hold.fired:
            return []
        if hold.event.type == pygame.MOUSEBUTTONDOWN:
            return [Event(SHORT_TOUCH, pos=hold.event.pos)]
        return [hold.event] if hold.event.key in ENTER_KEYS else []

    def _fire(self, hold: _Hold, now: float) -> list[Event]:
        repeat, hold.fired, hold.due = hold.fired, True, now + REPEAT_SECONDS
        if hold.event.type == pygame.MOUSEBUTTONDOWN:
            return [Event(LONG_TOUCH, pos=hold.event.pos, repeat=repeat)]
        if hold.event.key in ENTER_KEYS:
            return [] if repeat else [Event(pygame.KEYDOWN, key=pygame.K_MENU, mod=0, unicode="")]
        return [hold.event]


def input_for(event: Event, layout: Placements, screen: Screen) -> Input | None:
    """What the event means on this screen, as it was last painted; None if nothing."""
    if event.type == pygame.KEYDOWN:
        return _key(event, screen)
    if event.type == pygame.TEXTINPUT:
        # A space comes from its key alone, or the one that opened an entry would be typed into it.
        has_keypad = isinstance(screen.figure, Entry)
        wanted = event.text.strip() if has_keypad else event.text.isascii() and event.text.isdigit()
        return Typed(event.text) if wanted else None
    if event.type == pygame.MOUSEWHEEL and event.y:
        return Press.UP if event.y > 0 else Press.DOWN
    if event.type in (SHORT_TOUCH, LONG_TOUCH):
        return _later_touch(event, layout.input_at(event.pos))
    if layout.photo and (touch := _touch(event, layout.photo)):
        return touch
    if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
        meaning = layout.input_at(event.pos)
        return None if meaning is Press.NEXT and getattr(event, "may_hold", False) else meaning
    return None


def _touch(event: Event, photo: Viewport) -> Touch | None:
    """The touch on a photo that an event means. A drag begins on it, but may go on beyond its edge."""
    is_left = getattr(event, "button", None) == pygame.BUTTON_LEFT
    if event.type == pygame.MOUSEBUTTONDOWN and is_left and photo.rect.collidepoint(event.pos):
        return photo.touch(Finger.DOWN, event.pos)
    if event.type == pygame.MOUSEMOTION and event.buttons[0]:
        return photo.touch(Finger.MOVED, event.pos)
    return photo.touch(Finger.UP, event.pos) if event.type == pygame.MOUSEBUTTONUP and is_left else None


def _key(event: Event, screen: Screen) -> Input | None:
    if getattr(event, "mod", 0) & (pygame.KMOD_ALT | pygame.KMOD_GUI):  # the desktop's own, such as Alt+Tab
        return None
    has_keypad = isinstance(screen.figure, Entry)
    if has_keypad and event.key == pygame.K_SPACE:
        return Typed(" ")
    # Even with nothing left to rub out: one Backspace too many must not go back a step.
    if (has_keypad or screen.editing) and event.key == pygame.K_BACKSPACE:
        return Typed(RUB_OUT)
    return KEYS.get(event.key)


def _later_touch(event: Event, meaning: Input | None) -> Input | None:
    """What lifting or holding a finger means. NEXT waits for either; UP, DOWN, minus and plus repeat."""
    if event.type == SHORT_TOUCH:
        return meaning if meaning is Press.NEXT else None
    if meaning is Press.NEXT:
        return None if event.repeat else Press.MENU
    repeats = meaning in (Press.UP, Press.DOWN) or (isinstance(meaning, Tap) and meaning.step != 0)
    return meaning if repeats else None
