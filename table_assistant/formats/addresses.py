"""Reads a network camera's address, and keeps its password out of messages however it was mistyped."""

import re
from urllib.parse import SplitResult, quote, urlsplit

from table_assistant.core.errors import InputError

_LIKE_AN_ADDRESS = re.compile(
    r"""@ | \?.*= | \w\w:/ | (?:https?|rtsps?)\W*/ | (?:^|[\s="'])[a-z][\w.-]+:\S""",
    re.IGNORECASE | re.VERBOSE,
)
NO_ADDRESS = "camera: that is no address like http://192.168.1.20:8080/video or http://name:password@192.168.1.20/video"


def is_stream(camera: str) -> bool:
    """Whether a camera's name is the address of a network camera."""
    return camera.lower().startswith(("http://", "https://", "rtsp://", "rtsps://"))


def may_hold_password(text: str) -> bool:
    return bool(_LIKE_AN_ADDRESS.search(text))


def unless_secret(text: str) -> str:
    """Returns typed text for a message to repeat, or a stand-in if it may hold a password."""
    return "(not shown: it may hold a password)" if may_hold_password(text) else text


def parse_address(address: str) -> SplitResult:
    """Splits an address whose password may hold any character. No error repeats a part of it."""
    scheme, _, rest = address.partition("://")
    # The login ends at the last @ that is not in a query.
    if login := re.match(r"[^/:]*:.*(?=@)", re.sub(r"/[^@]*\?\w+=.*", "", rest)):
        if re.match(r"[^:]*:([0-9]+/|.*@.*/)", login[0]):
            raise InputError(f"{NO_ADDRESS}: write / in a password as %2F, and @ after the host as %40")
        rest = quote(login[0], safe="%:", errors="surrogateescape") + rest[login.end() :]
    try:
        parts = urlsplit(f"{scheme}://{rest}")
        if re.fullmatch(r"[\w.:%-]+", parts.hostname or "") and parts.port != 0:
            return parts
    except ValueError:
        pass  # its text quotes the address
    raise InputError(f"{NO_ADDRESS}: check its host and port")
