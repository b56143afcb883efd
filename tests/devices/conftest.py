import os
import sys
from pathlib import Path

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPWMPin

from table_assistant.devices import pi, webcam
from tests.devices.fakes import Bench


@pytest.fixture(autouse=True)
def no_real_devices(tmp_path, monkeypatch):
    """Even on a Pi, these tests find no real camera, pins or power switch."""
    monkeypatch.setattr(pi, "MODEL_FILE", tmp_path / "model")
    monkeypatch.setattr(pi, "MOUNTS_FILE", Path(os.devnull))
    monkeypatch.setattr(webcam, "VIDEO_DEVICES", tmp_path / "video4linux")
    monkeypatch.setattr(webcam, "IS_LINUX", True)
    monkeypatch.setattr(webcam, "IS_MAC", False)
    monkeypatch.setitem(sys.modules, "picamera2", None)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)


@pytest.fixture
def on_a_pi():
    pi.MODEL_FILE.write_text("Raspberry Pi 5 Model B Rev 1.0\0")


@pytest.fixture
def pins(monkeypatch):
    factory = MockFactory(pin_class=MockPWMPin)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr(Device, "pin_factory", factory)
    yield factory
    factory.reset()


@pytest.fixture
def bench(monkeypatch):
    bench = Bench()
    monkeypatch.setitem(sys.modules, "picamera2", bench.library)
    return bench
