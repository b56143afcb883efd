"""The socket that phones connect to, and the address by which they reach it."""

import errno
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address, ip_network

from table_assistant.core.errors import DeviceError
from table_assistant.formats.settings import USUAL_PORT, ListenAddress

EVERYWHERE = ("", "0.0.0.0")
# Connecting a datagram socket sends nothing: it only asks which of our addresses leads there.
# The first is reserved for documentation and finds the default route; the second finds a Pi's own hotspot.
_PROBES = ("192.0.2.1", "10.42.0.2")
_HOME_NETWORKS = ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16", "fc00::/7")
LOOK_SECONDS = 3.0


class NoNetworkYet(DeviceError):
    """The address is one that a router could give this computer, which is on no network so far."""


def listen(where: ListenAddress, last_port: int) -> socket.socket:
    """Opens the phones' socket. Where any port will do, the last is tried first, so that phones reconnect."""
    ports = [where.port] if where.port else [*filter(None, (last_port, where.port is None and USUAL_PORT)), 0]
    for port in ports:
        try:
            return socket.create_server((where.host, port), family=_family(where.host))
        except (OSError, TypeError) as error:
            cause = getattr(error, "strerror", None) or error
            is_not_ours = getattr(error, "errno", None) == errno.EADDRNOTAVAIL
    is_early = is_not_ours and _is_of_a_home_network(where.host) and not own_address()
    failure = NoNetworkYet if is_early else DeviceError
    raise failure(f"phones: cannot listen on {where.host}:{where.port or 0}: {cause}")


def reachable_host(where: ListenAddress) -> str | None:
    """Returns the host for phones to connect to; None while this computer is on no network."""
    if where.host not in EVERYWHERE:
        return f"[{where.host}]" if ":" in where.host else where.host
    return own_address()


def own_address() -> str | None:
    for probe in _PROBES:
        with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as asking:
            asking.connect((probe, 9))
            return str(asking.getsockname()[0])
    return None


class NetworkWatch:
    """Tells when the network has come, gone or changed, so that phones are worth starting again."""

    def __init__(self, where: ListenAddress, clock: Callable[[], float] = time.monotonic) -> None:
        self.timeout: float | None = None  # the most seconds until `has_changed` should be asked again
        self._host, self._clock = where.host, clock
        self._seen: object = None
        self._due = 0.0

    def start(self) -> None:
        self.timeout, self._seen = LOOK_SECONDS, self._look()

    def stop(self) -> None:
        self.timeout = None

    def has_changed(self) -> bool:
        if self.timeout is None or self._clock() < self._due:
            return False
        before, self._seen = self._seen, self._look()
        return self._seen != before

    def _look(self) -> object:
        self._due = self._clock() + LOOK_SECONDS
        return own_address(), _is_ours(self._host)


def _family(host: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in host else socket.AF_INET


def _is_ours(host: str) -> bool:
    """Whether this computer has that address. A name is not looked up, which could hold the screen."""
    with suppress(OSError, ValueError), socket.socket(_family(host), socket.SOCK_DGRAM) as asking:
        asking.bind((str(ip_address(host)), 0))
        return True
    return False


def _is_of_a_home_network(host: str) -> bool:
    with suppress(ValueError):
        return any(ip_address(host) in ip_network(network) for network in _HOME_NETWORKS)
    return False
