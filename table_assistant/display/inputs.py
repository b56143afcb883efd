"""Turns keys, mouse and touch into what the buttons would do. The window gives a touch as a mouse event."""

import pygame
from pygame.event import Event

from table_assistant.core.inputs import Finger, Input, Press, Tap, Touch, Typed
from table_assistant.display.holds import ENTER_KEYS, LONG_TOUCH, SHORT_TOUCH
from table_assistant.display.layout import Placements, Viewport
from table_assistant.screens.screen import Entry, Screen

KEYS = {
    **dict.fromkeys((*ENTER_KEYS, pygame.K_SPACE, pygame.K_RIGHT), Press.NEXT),
    **dict.fromkeys((pygame.K_BACKSPACE, pygame.K_LEFT), Press.BACK),
    **dict.fromkeys((pygame.K_ESCAPE, pygame.K_TAB, pygame.K_MENU), Press.MENU),
    pygame.K_UP: Press.UP,
    pygame.K_DOWN: Press.DOWN,
}


def input_for(event: Event, layout: Placements, screen: Screen) -> Input | None:
    entry = screen.figure if isinstance(screen.figure, Entry) else None
    if event.type == pygame.KEYDOWN:
        return _key(event, entry)
    if event.type == pygame.TEXTINPUT:
        # A space comes from its key alone, or the one that opened an entry would be typed into it.
        wanted = event.text.strip() if entry else event.text.isascii() and event.text.isdigit()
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
    """A drag begins on the photo, but may go on beyond its edge."""
    is_left = getattr(event, "button", None) == pygame.BUTTON_LEFT
    if event.type == pygame.MOUSEBUTTONDOWN and is_left and photo.rect.collidepoint(event.pos):
        return photo.touch(Finger.DOWN, event.pos)
    if event.type == pygame.MOUSEMOTION and event.buttons[0]:
        return photo.touch(Finger.MOVED, event.pos)
    return photo.touch(Finger.UP, event.pos) if event.type == pygame.MOUSEBUTTONUP and is_left else None


def _key(event: Event, entry: Entry | None) -> Input | None:
    if getattr(event, "mod", 0) & (pygame.KMOD_ALT | pygame.KMOD_GUI):  # the desktop's own, such as Alt+Tab
        return None
    if entry and event.key == pygame.K_SPACE:
        return Typed(" ")
    if entry and entry.text and event.key == pygame.K_BACKSPACE:
        return Typed("\b")
    return KEYS.get(event.key)


def _later_touch(event: Event, meaning: Input | None) -> Input | None:
    """NEXT waits to see whether it is held; UP, DOWN, minus and plus act at once and then repeat."""
    if event.type == SHORT_TOUCH:
        return meaning if meaning is Press.NEXT else None
    if meaning is Press.NEXT:
        return None if event.repeat else Press.MENU
    repeats = meaning in (Press.UP, Press.DOWN) or (isinstance(meaning, Tap) and meaning.step != 0)
    return meaning if repeats else None
