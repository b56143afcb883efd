"""Network addresses as people type them."""

import re
from typing import NamedTuple

USUAL_PORT = 8642
_LISTENING = re.compile(r"(?:(\[[0-9a-fA-F:]+\]|[\w.-]*):)?([0-9]{1,5})", re.ASCII)


class Listening(NamedTuple):
    host: str = ""  # empty: every network of this computer
    port: int | None = None  # None: the usual one, or else any; 0: any


def listening(text: str) -> Listening:
    """Raises ValueError."""
    found = _LISTENING.fullmatch(text.strip())
    if not found or int(found[2]) > 0xFFFF:
        raise ValueError(f"{text!r} is not HOST:PORT, like 0.0.0.0:{USUAL_PORT}; port 0 takes any free one")
    return Listening((found[1] or "").strip("[]"), int(found[2]))


def is_stream(camera: str) -> bool:
    return camera.lower().startswith(("http://", "https://", "rtsp://", "rtsps://"))
