"""Fingers, and the mouse on a turned console."""

import os

import numpy as np
import pygame
import pytest
from pygame.event import Event

from table_assistant.core.errors import DeviceError
from table_assistant.display import inputs
from table_assistant.display.inputs import LONG_TOUCH, SHORT_TOUCH
from table_assistant.display.window import ROTATIONS
from tests.display.test_window import dummy_display, quiet_window  # noqa: F401

DOWN, MOVE, UP = pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP


def finger(kind, pixel, number=0, device=1):
    width, height = pygame.display.get_surface().get_size()
    x, y = (pixel[0] + 0.5) / width, (pixel[1] + 0.5) / height
    pygame.event.post(Event(kind, touch_id=device, finger_id=number, x=x, y=y, dx=0.0, dy=0.0))


def taken(window):
    return [(event.type, event.pos) for event in window.events(0)]


@pytest.fixture
def console(monkeypatch):
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "KMSDRM")
    monkeypatch.setenv("SDL_RENDER_VSYNC", "")
    monkeypatch.delenv("SDL_RENDER_VSYNC")


@pytest.mark.parametrize("rotation", ROTATIONS)
def test_a_finger_taps_and_drags_on_the_pixel_that_shows_there(rotation):
    window, at = (
        quiet_window(rotation=rotation),
        {0: (700, 30), 90: (449, 700), 180: (99, 449), 270: (30, 99)},
    )
    finger(pygame.FINGERDOWN, at[rotation])
    assert taken(window) == [(DOWN, (700, 30))]
    finger(pygame.FINGERMOTION, at[rotation])
    finger(pygame.FINGERUP, at[rotation])
    assert taken(window) == [(MOVE, (700, 30)), (UP, (700, 30)), (SHORT_TOUCH, (700, 30))]


def test_a_held_finger_is_a_long_touch(monkeypatch):
    monkeypatch.setattr(inputs, "HOLD_SECONDS", 0)
    window = quiet_window()
    finger(pygame.FINGERDOWN, (5, 5))
    assert [kind for kind, _pos in taken(window)] == [DOWN, LONG_TOUCH]


def test_a_desktops_copy_of_a_touch_a_second_finger_and_a_trackpad_do_not_count():
    window = quiet_window()
    finger(pygame.FINGERDOWN, (1, 1), device=-1)
    pygame.event.post(Event(DOWN, pos=(5, 5), button=1, touch=True))
    finger(pygame.FINGERDOWN, (5, 5))
    finger(pygame.FINGERDOWN, (90, 90), number=1)
    finger(pygame.FINGERUP, (90, 90), number=1)
    pygame.event.post(Event(UP, pos=(5, 5), button=1, touch=True))
    finger(pygame.FINGERUP, (5, 5))
    assert taken(window) == [(DOWN, (5, 5)), (UP, (5, 5))]


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_on_a_turned_console_the_pointer_follows_the_hand_and_is_drawn(console, rotation):
    window = quiet_window(rotation=rotation)
    window.surface.fill("black")
    x, y = window.surface.get_rect().center
    pygame.event.post(Event(MOVE, pos=(0, 0), rel=(100, -20), buttons=(0, 0, 0), touch=False))
    pygame.event.post(Event(DOWN, pos=(0, 0), button=1, touch=False))
    assert taken(window) == [(MOVE, (x + 100, y - 20)), (DOWN, (x + 100, y - 20))]
    seen = pygame.transform.rotate(pygame.display.get_surface(), rotation)
    assert np.allclose(
        np.argwhere(pygame.surfarray.array3d(seen)[..., 0]).min(axis=0), (x + 100, y - 20), atol=3
    )
    assert not pygame.mouse.get_visible() and not pygame.surfarray.array3d(window.surface).any()


def test_the_console_flips_in_step_with_the_screen(console):
    quiet_window()
    assert os.environ["SDL_RENDER_VSYNC"] == "1"


def test_a_display_that_has_gone_is_a_failed_device():
    window = quiet_window()
    pygame.display.quit()
    with pytest.raises(DeviceError, match="display: it has gone"):
        window.events(0)
