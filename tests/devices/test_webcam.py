import sys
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
    monkeypatch.setattr(cv2, "VideoCapture", lambda number, *_options: drivers[number])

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


def test_on_windows_the_format_is_asked_for_after_the_size(plug, monkeypatch):
    monkeypatch.setattr(webcam, "IS_LINUX", False)
    driver = plug(0, "Overhead")
    open_camera("webcam", Settings())
    assert list(driver.asked) == [cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT, cv2.CAP_PROP_FOURCC]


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


@pytest.fixture
def mac(monkeypatch):
    """AVFoundation's list of cameras, and its status: 0 not asked, 2 denied, 3 allowed."""
    mac = mock.Mock(status=0, cameras=["FaceTime"])
    mac.AVCaptureDevice.authorizationStatusForMediaType_ = lambda _kind: mac.status
    mac.AVCaptureDevice.devicesWithMediaType_ = lambda kind: mac.cameras if kind == "vide" else []
    mac.open.return_value = Driver()
    monkeypatch.setitem(sys.modules, "AVFoundation", mac)
    monkeypatch.setattr(webcam, "IS_LINUX", False)
    monkeypatch.setattr(webcam, "IS_MAC", True)
    monkeypatch.setattr(webcam, "open_capture", mac.open)
    monkeypatch.setattr(webcam, "time", mac.time)
    return mac


@pytest.mark.parametrize("answer", [2, 3])
def test_a_mac_is_asked_once_and_waited_for_until_it_answers(mac, answer):
    mac.time.sleep.side_effect = lambda _seconds: setattr(mac, "status", answer)
    ask_for_camera(None, Settings())
    assert (mac.open.call_count, mac.time.sleep.call_count) == (1, 1)


def test_a_mac_that_denies_the_camera_is_not_waited_for_or_tried_until_it_allows_it(mac):
    mac.status = 2
    ask_for_camera(None, Settings())
    with pytest.raises(DeviceError, match="Privacy & Security, Camera"):
        open_camera("webcam", Settings())
    assert (mac.open.call_count, mac.time.sleep.call_count) == (0, 0)
    mac.status = 3
    assert open_camera(None, Settings()).name == "Webcam 0"


def test_a_mac_with_no_camera_is_not_tried(mac):
    mac.status, mac.cameras = 3, []
    assert (open_camera(None, Settings()), mac.open.call_count) == (None, 0)
