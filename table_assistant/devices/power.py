"""A clean shutdown, so that nobody has to pull the plug."""

import subprocess

from table_assistant.core.errors import DeviceError
from table_assistant.devices.pi import pi_model

COMMAND = ("systemctl", "--no-ask-password", "poweroff")
ANSWER_SECONDS = 15


def can_shut_down() -> bool:
    """Only a Pi is ours to switch off: a laptop has other work open."""
    return pi_model() is not None


def shut_down() -> None:
    if not can_shut_down():
        raise DeviceError("shut down: this computer is not a Raspberry Pi, so it was left on")
    try:
        done = subprocess.run(
            COMMAND, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=ANSWER_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise DeviceError(f"shut down: cannot run systemctl: {error}") from error
    if done.returncode:
        reason = done.stderr.strip().splitlines()[:1] or ["systemctl refused"]
        raise DeviceError(f"shut down: {reason[0]} (hardware/install.sh gives this user the permission)")
