"""Claiming a GPIO pin through gpiozero, with errors that name the pin and the way out."""

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from table_assistant.core.errors import DeviceError
from table_assistant.devices.pi import pi_model, pin_name


def has_gpio() -> bool:
    # Elsewhere gpiozero would try every library that it knows, and one of them prints a page of advice.
    return pi_model() is not None or bool(os.environ.get("GPIOZERO_PIN_FACTORY"))


@contextmanager
def claiming(part: str, pin: int, setting: str) -> Iterator[None]:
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
                f"{place}: no pin library works ({reason}). Install python3-lgpio, put this user in the "
                "group gpio, and start from a folder that this user can write to"
            ) from error
        # lgpio, RPi.GPIO and pigpio each raise errors of their own, with no common base.
        except Exception as error:
            raise DeviceError(
                f"{place}: {error}. Stop the program that uses the pin, or change {setting} in the settings"
            ) from error
