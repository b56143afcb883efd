from collections import deque
from unittest import mock

import cv2
import numpy as np
import pytest

from table_assistant.core.errors import DeviceError
from table_assistant.devices import webcam
from table_assistant.devices.cameras import ask_for_camera, open_camera
from table_assistant.formats.settings import Settings


class Driver:
    """Like V4L2: it fills four buffers, and then drops frames until one is read."""

    def __init__(self):
        self.level, self.queued, self.asked = 0, deque(), {}
        self.is_plugged, self.is_released = True, False

    def pass_time(self, level):
        self.queued.extend([self.level] * (4 - len(self.queued)))
        self.level = level

    def isOpened(self):
        return True

    def set(self, key, value):
        self.asked[key] = value

    def grab(self):
        self.grabbed = self.queued.popleft() if self.queued else self.level
        return self.is_plugged

    def retrieve(self):
        return True, np.full((4, 4, 3), self.grabbed, np.uint8)

    def release(self):
        self.is_released = True


@pytest.fixture
def plug(monkeypatch):
    drivers = {}
    monkeypatch.setattr(cv2, "VideoCapture", lambda number, _backend: drivers[number])

    def plug(number, name):
        folder = webcam.VIDEO_DEVICES / f"video{number}"
        folder.mkdir(parents=True)
        (folder / "name").write_text(f"{name}\n")
        return drivers.setdefault(number, Driver())

    return plug


def test_it_finds_the_webcam_among_a_pis_other_video_devices(plug):
    plug(0, "unicam-image")
    silent = plug(2, "Infrared: Infrared")
    silent.is_plugged = False
    driver = plug(10, "GameSession Cam: GameSession Cam")
    assert open_camera(None, Settings()).name == "GameSession Cam"
    assert driver.asked[cv2.CAP_PROP_FOURCC] == int.from_bytes(b"MJPG", "little")
    assert silent.is_released


def test_the_settings_choose_between_two(plug):
    plug(0, "Built in")
    plug(2, "Overhead")
    assert open_camera("WebCam", Settings(webcam=2)).name == "Overhead"


def test_a_frame_is_fresh_however_long_ago_the_last_was_taken(plug):
    driver = plug(0, "GameSession Cam")
    camera = open_camera("webcam", Settings())
    driver.pass_time(level=200)
    assert camera.frame().min() == 200


def test_an_unplugged_webcam_is_a_device_error(plug):
    with pytest.raises(DeviceError, match="none is plugged in"):
        open_camera("webcam", Settings())
    driver = plug(0, "GameSession Cam")
    camera = open_camera("webcam", Settings())
    driver.is_plugged = False
    with pytest.raises(DeviceError, match="GameSession Cam: no picture"):
        camera.frame()


def test_on_macos_the_camera_is_asked_for_until_it_is_allowed_and_a_refusal_names_the_permission(monkeypatch):
    answers = [False, False, True]
    capture = mock.Mock(isOpened=lambda: bool(answers) and answers.pop(0))
    monkeypatch.setattr(webcam, "open_capture", lambda *_: capture)
    monkeypatch.setattr(webcam, "PERMISSION_SECONDS", 0)
    monkeypatch.setattr(webcam, "needs_permission", lambda: True)
    ask_for_camera(None, Settings())
    assert (answers, capture.release.call_count) == ([], 3)
    with pytest.raises(DeviceError, match="Privacy & Security, Camera"):
        open_camera("webcam", Settings())
