"""The Pi camera back end on the real picamera2. Only run.py can run these."""

import json
import os
import queue
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

import modelled_sensor
import numpy as np
import pytest
from modelled_sensor import manager, sensor

from table_assistant.core.errors import DeviceError
from table_assistant.devices.cameras import open_camera
from table_assistant.devices.feed import Feed
from table_assistant.devices.pi_camera import CHANGED_FRAMES, Focus
from table_assistant.formats.lessons import load_lesson
from table_assistant.formats.photos import load_photo
from table_assistant.formats.settings import Settings
from table_assistant.vision.profile import teach
from table_assistant.vision.reader import Reader
from table_assistant.vision.watcher import Watcher

PHOTO_SET = Path("photo_set")
BLUE, GREEN, RED, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
MODULE_2 = {
    (640, 480): (1000, 752, 1280, 960),
    (1640, 1232): (0, 0, 3280, 2464),
    (1920, 1080): (680, 692, 1920, 1080),
    (3280, 2464): (0, 0, 3280, 2464),
}


class History(dict):
    """The controls that reached the sensor, with every value that each has had."""

    def __init__(self):
        self.values_of = {}

    def __setitem__(self, name, value):
        super().__setitem__(name, value)
        self.values_of.setdefault(name, []).append(value)


@pytest.fixture(autouse=True)
def fresh_sensor():
    sensor.connected, sensor.applied = True, History()
    sensor.scene = np.full((90, 160, 3), 120, np.uint8)
    sensor.scene[:2, :2], sensor.scene[:2, -2:] = BLUE, GREEN
    sensor.scene[-2:, :2], sensor.scene[-2:, -2:] = RED, WHITE
    yield
    assert not sensor.owned


def pi_camera(**settings):
    return closing(open_camera("pi", Settings(**settings)))


def corners(frame):
    return [tuple(frame[row, column]) for row in (0, -1) for column in (0, -1)]


def test_module_3_shows_the_whole_scene_in_blue_green_red():
    with closing(open_camera(None, Settings())) as camera:
        frame = camera.frame()
    assert (camera.name, frame.shape) == ("Pi camera imx708", (1296, 2304, 3))
    assert corners(frame) == [BLUE, GREEN, RED, WHITE]


def test_module_2_has_padded_rows_and_no_focus(monkeypatch):
    def choose_mode(size, choose=sensor.choose_mode):
        choose(size)
        lens = ("AfMode", "AfTrigger", "LensPosition")
        sensor.controls = {key: value for key, value in sensor.controls.items() if key.name not in lens}

    monkeypatch.setattr(modelled_sensor, "CROPS", MODULE_2)
    monkeypatch.setattr(modelled_sensor, "FULL", (3280, 2464))
    monkeypatch.setattr(sensor, "choose_mode", choose_mode)
    with pi_camera() as camera:
        frame = camera.frame()
    assert (frame.shape, frame.flags.c_contiguous, camera.focus) == ((1232, 1640, 3), True, None)
    assert corners(frame) == [BLUE, GREEN, RED, WHITE]


@pytest.mark.parametrize(("hertz", "period"), [(50, 10000), (60, 8333)])
def test_it_avoids_flicker_locks_what_it_metered_and_holds_its_focus(hertz, period):
    with pi_camera(mains_hz=hertz) as camera:
        camera.frame()
    expected = {"AeFlickerMode": 1, "AeFlickerPeriod": period, "AfMode": 0, "LensPosition": 1.4}
    expected |= {"ExposureTimeMode": 1, "ExposureTime": 10000, "AnalogueGainMode": 1, "AnalogueGain": 2.0}
    expected |= {"AwbEnable": False, "ColourGains": (1.8, 1.6), "FrameDurationLimits": (100000, 100000)}
    assert {name: sensor.applied[name] for name in expected} == expected
    assert camera.focus == Focus(True, 1.4)


def test_it_meters_again_when_the_lamp_goes_off_and_does_not_focus_again():
    with pi_camera() as camera:
        for _ in range(2 * CHANGED_FRAMES):
            camera.frame()
        assert sensor.applied.values_of["ExposureTimeMode"] == [0, 1]
        sensor.scene = sensor.scene // 3
        for _ in range(2 * CHANGED_FRAMES):
            camera.frame()
    assert sensor.applied.values_of["ExposureTimeMode"] == [0, 1, 0, 1]
    assert sensor.applied.values_of["AwbEnable"] == [True, False, True, False]
    assert sensor.applied.values_of["AfTrigger"] == [0]


def test_a_busy_camera_and_a_missing_one_say_why(monkeypatch):
    with pi_camera(), pytest.raises(DeviceError, match="Pi camera: busy"):
        open_camera("pi", Settings())
    monkeypatch.setattr(manager, "cameras", [])
    with pytest.raises(DeviceError, match="none found"):
        open_camera("pi", Settings())


def test_it_recovers_from_a_pulled_cable_again_and_again():
    frames, losses = queue.SimpleQueue(), queue.SimpleQueue()
    feed = Feed(lambda: open_camera("pi", Settings()), lambda frame: frames.put(frame.shape), losses.put)
    with closing(feed):
        feed.start()
        frames.get(timeout=60)
        for seconds_out in (0, 6, 0):  # the second outlasts an attempt to open it again
            sensor.connected = False
            assert losses.get(timeout=60) is True
            time.sleep(seconds_out)
            sensor.connected = True
            assert losses.get(timeout=60) is False
            assert corners(feed.latest) == [BLUE, GREEN, RED, WHITE]


def test_trying_a_dead_cable_again_and_again_piles_up_no_files_or_threads():
    def attempt():
        with pi_camera() as camera, suppress(DeviceError):
            camera.frame()
        return len([file for file in range(1024) if is_open(file)]), threading.active_count()

    def is_open(file):
        with suppress(OSError):
            return os.fstat(file)

    sensor.connected = False
    held = [attempt() for _ in range(6)]
    assert held[-1] == held[1]


@pytest.mark.parametrize("connected", [True, False])
def test_the_program_can_end_while_the_camera_is_starting(connected):
    program = f"""
import time, modelled_sensor
from table_assistant.devices.cameras import Settings, open_camera
from table_assistant.devices.feed import Feed
modelled_sensor.sensor.connected = {connected}
feed = Feed(lambda: open_camera("pi", Settings()), id, id)
feed.start()
time.sleep(0.3)
feed.close()
"""
    ended = subprocess.run([sys.executable, "-c", program], timeout=60, capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (0, "")


def test_a_photo_is_read_through_the_camera_as_it_is_from_its_file():
    name, truth = next(iter(json.loads((PHOTO_SET / "truth.json").read_text())["photos"].items()))
    reader = Reader(teach(load_lesson(PHOTO_SET / "lesson.json")))
    sensor.scene = load_photo(PHOTO_SET / name).image
    watcher, readings = Watcher(reader), queue.SimpleQueue()

    def watch(frame):
        if reading := watcher.feed(frame, time.monotonic(), cards=True):
            readings.put(reading)

    with closing(Feed(lambda: open_camera("pi", Settings()), watch, print)) as feed:
        feed.start()
        reading = readings.get(timeout=120)
    direct = reader.read(sensor.scene)
    assert (reading.pieces, reading.pairs) == (direct.pieces, direct.pairs)
    assert reading.pieces == truth["pieces"]
    assert reading.pairs == truth["pairs"]
    print(f"\n{name}: {len(reading.pieces)} pieces and {len(reading.pairs)} pairs, all right")
