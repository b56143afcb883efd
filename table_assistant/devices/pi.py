"""The Raspberry Pi itself: its model, its header's pins, its read-only overlay, and switching it off."""

import subprocess
from pathlib import Path

from table_assistant.core.errors import DeviceError

MODEL_FILE = Path("/proc/device-tree/model")
MOUNTS_FILE = Path("/proc/mounts")
INSTALL_ADVICE = (
    "A copy made with make or pip lacks the Pi's libraries: run `sudo hardware/install.sh`, and start "
    "/usr/local/bin/table-assistant"
)

# The 40-pin header, row by row from the end nearest the SD card: BCM numbers, and names for the rest.
HEADER: tuple[int | str, ...] = (
    *("3V3", "5V", 2, "5V", 3, "GND", 4, 14, "GND", 15),
    *(17, 18, 27, "GND", 22, 23, "3V3", 24, 10, "GND"),
    *(9, 25, 11, 8, "GND", 7, 0, 1, 5, "GND"),
    *(6, 12, 13, "GND", 19, 16, 26, 20, "GND", 21),
)

SHUT_DOWN_COMMAND = ("systemctl", "--no-ask-password", "poweroff")
SHUT_DOWN_SECONDS = 15


class MissingLibrary(DeviceError):
    """A Pi's library that only apt provides is missing from this Python."""


def pi_model() -> str | None:
    """Returns a model such as "Raspberry Pi 4 Model B Rev 1.4", or None on any other computer."""
    try:
        model = MODEL_FILE.read_text(errors="replace").strip("\0\n")
    except OSError:
        return None
    return model if model.startswith("Raspberry Pi") else None


def has_overlay_root() -> bool:
    """Whether raspi-config's read-only overlay is on, under which nothing written outlives a restart."""
    if pi_model() is None:
        return False
    mounts = (line.split() for line in MOUNTS_FILE.read_text(errors="replace").splitlines())
    return any(mount[1:3] == ["/", "overlay"] for mount in mounts)


def pin_name(pin: int) -> str:
    """Names a pin by both of its numbers, since taking one for the other is the usual wiring mistake."""
    return f"GPIO {pin} (header pin {HEADER.index(pin) + 1})" if pin in HEADER else f"GPIO {pin}"


def can_shut_down() -> bool:
    """Whether to offer a shutdown. Only on a Pi: a laptop has other work open."""
    return pi_model() is not None


def shut_down() -> None:
    """Powers the Pi off cleanly. Raises DeviceError if the system refuses."""
    if not can_shut_down():
        raise DeviceError("shut down: this computer is not a Raspberry Pi, so it was left on")
    try:
        done = subprocess.run(
            SHUT_DOWN_COMMAND,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=SHUT_DOWN_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise DeviceError(f"shut down: cannot run systemctl: {error}") from error
    if done.returncode:
        reason = done.stderr.strip().splitlines()[:1] or ["systemctl refused"]
        raise DeviceError(f"shut down: {reason[0]} (hardware/install.sh gives this user the permission)")
