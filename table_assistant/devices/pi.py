"""Facts about the Raspberry Pi itself."""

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


class MissingLibrary(DeviceError):
    """One that only apt has for a Pi."""


def pi_model() -> str | None:
    """Such as "Raspberry Pi 4 Model B Rev 1.4", or None on any other computer."""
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
    """Both of a pin's numbers, since taking one for the other is the usual wiring mistake."""
    return f"GPIO {pin} (header pin {HEADER.index(pin) + 1})" if pin in HEADER else f"GPIO {pin}"
