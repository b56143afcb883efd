"""Claims GPIO pins through gpiozero, with errors that name the pin and the remedy."""

import importlib
import importlib.util
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from table_assistant.core.errors import DeviceError
from table_assistant.devices.pi import INSTALL_ADVICE, MissingLibrary, pi_model, pin_name

HEADER_LABEL = "pinctrl-"  # then rp1 on a Pi 5, and bcm2711 or bcm2835 before it
MOST_CHIPS = 64
OTHER_LIBRARIES = ("RPi", "pigpio")


def has_gpio() -> bool:
    # Elsewhere gpiozero would try every library that it knows, and one of them prints a page of advice.
    return pi_model() is not None or bool(os.environ.get("GPIOZERO_PIN_FACTORY"))


def header_factory() -> Any:
    """Makes gpiozero's pin factory for the header's chip; None lets gpiozero choose. Raises DeviceError."""
    from gpiozero import Device

    if Device.pin_factory is not None or os.environ.get("GPIOZERO_PIN_FACTORY", "lgpio") != "lgpio":
        return None
    try:
        lgpio = importlib.import_module("lgpio")
    except ImportError as error:
        if any(importlib.util.find_spec(name) for name in OTHER_LIBRARIES):
            return None
        # gpiozero would fall back on a driver of its own, which recent kernels have broken.
        raise MissingLibrary(f"the buttons: this Python has no lgpio. {INSTALL_ADVICE}") from error
    except OSError as error:
        raise DeviceError(
            "the buttons: lgpio cannot make its pipe in the current folder. "
            "Start from one that this user can write to, such as the home folder"
        ) from error
    if found := _open_header(lgpio):
        from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin
        from gpiozero.pins.local import LocalPiFactory

        # gpiozero 2.0.1 tries chip 0 or 4 whichever it is given, so its own __init__ is passed over.
        factory = LGPIOFactory.__new__(LGPIOFactory)
        LocalPiFactory.__init__(factory)
        (factory._chip, factory._handle), factory.pin_class = found, LGPIOPin
        Device.pin_factory = factory
    return Device.pin_factory


def _open_header(lgpio: Any) -> tuple[int, int] | None:
    """Finds the header's GPIO chip, whose number differs by kernel. Returns the number and a handle."""
    for chip in range(MOST_CHIPS):
        with suppress(lgpio.error):
            handle = lgpio.gpiochip_open(chip)
            _status, _lines, _name, label = lgpio.gpio_get_chip_info(handle)
            if label.startswith(HEADER_LABEL):
                return chip, handle
            lgpio.gpiochip_close(handle)
    return None


@contextmanager
def claiming(part: str, pin: int, setting: str) -> Iterator[None]:
    """Turns a failure to claim `pin` into a DeviceError that names the part and its setting."""
    from gpiozero import BadPinFactory

    place = f"{part} on {pin_name(pin)}"
    # gpiozero gives its reasons for rejecting a pin library only as warnings.
    with warnings.catch_warnings(record=True) as reasons:
        warnings.simplefilter("always")
        try:
            yield
        except BadPinFactory as error:
            reason = reasons[0].message if reasons else error
            raise DeviceError(
                f"{place}: no pin library works ({reason}). Install python3-lgpio, and put this user in the "
                "group gpio"
            ) from error
        except DeviceError:
            raise
        # lgpio, RPi.GPIO and pigpio each raise errors of their own, with no common base.
        except Exception as error:
            raise DeviceError(
                f"{place}: {error}. Stop the program that uses the pin, or change {setting} in the settings"
            ) from error
