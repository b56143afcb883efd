"""The socket that phones connect to, and the address by which they reach it."""

import socket
from contextlib import suppress

from table_assistant.core.errors import DeviceError
from table_assistant.formats.settings import USUAL_PORT, ListenAddress

EVERYWHERE = ("", "0.0.0.0")
# Connecting a datagram socket sends nothing: it only asks which of our addresses leads there.
# The first is reserved for documentation and finds the default route; the second finds a Pi's own hotspot.
_PROBES = ("192.0.2.1", "10.42.0.2")


def listen(where: ListenAddress, last_port: int) -> socket.socket:
    """Opens the phones' socket. Where any port will do, the last is tried first, so that phones reconnect."""
    ports = [where.port] if where.port else [*filter(None, (last_port, where.port is None and USUAL_PORT)), 0]
    family = socket.AF_INET6 if ":" in where.host else socket.AF_INET
    for port in ports:
        try:
            return socket.create_server((where.host, port), family=family)
        except (OSError, TypeError) as error:
            cause = getattr(error, "strerror", None) or error
    raise DeviceError(f"phones: cannot listen on {where.host}:{where.port or 0}: {cause}")


def reachable_host(where: ListenAddress) -> str | None:
    """Returns the host for phones to connect to; None while this computer is on no network."""
    if where.host not in EVERYWHERE:
        return f"[{where.host}]" if ":" in where.host else where.host
    for probe in _PROBES:
        with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as asking:
            asking.connect((probe, 9))
            return str(asking.getsockname()[0])
    return None
