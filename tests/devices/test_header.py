"""The buttons on whichever gpiochip has the header, over a stand-in for lgpio."""

import sys
from unittest import mock

import pytest
from gpiozero import Device
from gpiozero.pins.local import LocalPiFactory

from table_assistant.core.errors import DeviceError
from table_assistant.devices.buttons import open_buttons
from table_assistant.devices.pi import MissingLibrary
from table_assistant.formats.settings import Settings

PI_5 = 0xC04170


class NoChip(Exception):
    pass


@pytest.fixture(autouse=True)
def no_factory(monkeypatch, on_a_pi):
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.setattr(LocalPiFactory, "_get_revision", lambda _self: PI_5)
    yield
    if Device.pin_factory:
        Device.pin_factory.close()
    sys.modules.pop("gpiozero.pins.lgpio", None)


@pytest.mark.parametrize("header", [0, 4, 15])
def test_the_buttons_are_claimed_on_the_headers_chip(monkeypatch, header):
    labels = dict.fromkeys((0, 4, 10), "gpio-brcmstb@107d508500") | {header: "pinctrl-rp1"}

    def gpiochip_open(chip):
        if chip not in labels:
            raise NoChip
        return 100 + chip

    lgpio = mock.MagicMock(error=NoChip, gpiochip_open=gpiochip_open)
    lgpio.gpio_get_chip_info = lambda handle: [0, 54, "", labels[handle - 100]]
    lgpio.gpio_get_mode.return_value, lgpio.gpio_read.return_value = 0, 1
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    open_buttons(print, Settings()).close()
    claimed = {call.args[:2] for call in lgpio.gpio_claim_input.call_args_list}
    assert claimed == {(100 + header, pin) for pin in Settings().pins.values()}


def test_a_python_without_lgpio_names_the_cure(monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    with pytest.raises(MissingLibrary, match=r"no lgpio.*hardware/install\.sh"):
        open_buttons(print, Settings())


def test_a_folder_in_which_lgpio_cannot_make_its_pipe_is_named_as_the_cause(monkeypatch, tmp_path):
    (tmp_path / "lgpio.py").write_text("open('.lgd-nfy-3', 'rb')")  # as lgpio 0.2.2 then does
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "lgpio", raising=False)
    with pytest.raises(DeviceError, match="Start from one that this user can write to"):
        open_buttons(print, Settings())
