import os
import threading

import numpy as np
import pygame
import pytest
from pygame.event import Event

from table_assistant.core.errors import DeviceError, InputError
from table_assistant.display.sounds import Speaker, synthesise
from table_assistant.display.window import ROTATIONS, Window, has_display
from table_assistant.screens.requests import Chime


@pytest.fixture(autouse=True)
def dummy_display(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame.display.quit()
    yield
    pygame.display.quit()


def quiet_window(**options):
    window = Window(**options)
    window.events(0)
    return window


@pytest.mark.parametrize("rotation", ROTATIONS)
def test_a_touch_lands_on_the_pixel_that_shows_there(rotation):
    window = quiet_window(rotation=rotation)
    assert window.surface.get_size() == (800, 480)
    window.surface.fill((0, 0, 0))
    window.surface.set_at((700, 30), (255, 255, 255))
    window.flip()
    (lit,) = np.argwhere(pygame.surfarray.array3d(pygame.display.get_surface())[..., 0]).tolist()
    assert lit == {0: [700, 30], 90: [449, 700], 180: [99, 449], 270: [30, 99]}[rotation]
    pygame.event.post(Event(pygame.MOUSEBUTTONDOWN, pos=tuple(lit), button=1))
    assert [event.pos for event in window.events(0)] == [(700, 30)]


def test_another_rotation_is_refused():
    with pytest.raises(InputError, match="rotation: 45"):
        Window(rotation=45)


def test_quit_passes_through_without_waiting():
    window = quiet_window()
    pygame.event.post(Event(pygame.QUIT))
    assert [event.type for event in window.events(None)] == [pygame.QUIT]


def test_another_thread_ends_the_wait():
    window = quiet_window()
    waker = threading.Thread(target=window.wake)
    waker.start()
    assert window.events(None) == []
    waker.join()


@pytest.mark.parametrize("driver", ["offscreen", "no-such-driver"])
def test_a_display_that_nobody_sees_is_refused(monkeypatch, driver):
    monkeypatch.setenv("SDL_VIDEODRIVER", driver)
    assert not has_display()
    with pytest.raises(DeviceError, match="no usable display"):
        Window()


def test_asking_for_a_display_leaves_an_open_window_alone():
    window = quiet_window()
    assert not has_display()
    assert window.surface.get_size() == (800, 480)


def test_each_chime_is_its_own_sound_and_neither_clips_nor_clicks():
    sounds = [synthesise(chime) for chime in Chime]
    assert len({sound.tobytes() for sound in sounds}) == len(Chime)
    assert all(8000 < np.abs(sound).max() < 32000 and sound[0] == sound[-1] == 0 for sound in sounds)


@pytest.mark.parametrize(("driver", "heard"), [("dummy", True), ("no-such-driver", False)])
def test_a_chime_plays_if_there_is_a_sound_device(monkeypatch, driver, heard):
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    pygame.mixer.quit()
    speaker = Speaker()
    speaker.play(Chime.WINNER)
    assert bool(pygame.mixer.get_init() and pygame.mixer.get_busy()) == heard
    speaker.close()


def test_a_missing_sound_card_is_not_complained_of(monkeypatch, capfd):
    def complain(*_options, **_more):
        os.write(2, b"ALSA lib: cannot find card")
        raise pygame.error("no such device")

    pygame.mixer.quit()
    monkeypatch.setattr(pygame.mixer, "init", complain)
    Speaker().play(Chime.TICK)
    os.write(2, b"later")
    assert capfd.readouterr().err == "later"
