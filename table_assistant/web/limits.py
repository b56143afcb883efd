"""Who may connect, how often and with how much. docs/phones.md states these figures."""

import asyncio
import ipaddress
import socket
import time
from collections import Counter
from collections.abc import Callable

from aiohttp import web

MOST_CONNECTIONS, MOST_FROM_ONE_ADDRESS = 96, 48
MOST_SOCKETS = 32  # open pages
REQUESTS_A_SECOND, REQUEST_BURST = 60, 600  # from one address, connections included
MESSAGES_A_SECOND, MESSAGE_BURST = 15, 60  # on one socket
MESSAGE_BYTES = 1024
PHOTO_MEGABYTES, MOST_PHOTOS, BACKUP_MEGABYTES = 12, 20, 250
UNKNOWN_SECONDS = 5  # for a connection to name the secret code
SEND_SECONDS = 5  # for a phone to take what it is sent
UPLOAD_SECONDS = 300
MOST_ADDRESSES = 256
BRAKE_SECONDS = 0.004


class Allowance:
    """A token bucket."""

    def __init__(self, a_second: float, burst: float) -> None:
        self._a_second, self._burst = a_second, burst
        self._left, self._counted_at = burst, time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left = min(self._left + (now - self._counted_at) * self._a_second, self._burst)
        self._counted_at, is_allowed = now, self._left >= 1
        self._left -= is_allowed
        return is_allowed


def brake() -> None:
    """Stops the server's whole thread on purpose, so that refusing a flood takes no time from the table."""
    time.sleep(BRAKE_SECONDS)


def is_local(address: str) -> bool:
    try:
        return not ipaddress.ip_address(address.partition("%")[0]).is_global
    except ValueError:
        return False


def is_own_origin(request: web.Request, named_host: str) -> bool:
    """The Host must be the address that was really reached, which defeats DNS rebinding."""
    assert request.transport
    address, port = request.transport.get_extra_info("sockname")[:2]
    names = {
        f"[{address}]" if ":" in address else address,
        named_host.lower(),
        f"{socket.gethostname().lower()}.local",
    }
    names |= {"localhost"} if ipaddress.ip_address(address.partition("%")[0]).is_loopback else set()
    host, origin = request.headers.get("Host", "").lower(), request.headers.get("Origin")
    is_own_host = any(host == f"{name}:{port}" or (host, port) == (name, 80) for name in names if name)
    return is_own_host and (origin is None or origin.lower() == f"http://{host}")


class Gate:
    """Lets connections through to the web server, within the limits."""

    def __init__(self, handlers: Callable[[], asyncio.BaseProtocol]) -> None:
        self._handlers = handlers
        self._open: dict[asyncio.BaseTransport, str] = {}
        self._known: set[asyncio.BaseTransport] = set()
        self._allowances: dict[str, Allowance] = {}

    def protocol(self) -> asyncio.Protocol:
        admit = self._admit

        class Arrival(asyncio.Protocol):
            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                admit(transport)

        return Arrival()

    def allows(self, address: str) -> bool:
        if address not in self._allowances and len(self._allowances) >= MOST_ADDRESSES:
            del self._allowances[next(iter(self._allowances))]
        return self._allowances.setdefault(address, Allowance(REQUESTS_A_SECOND, REQUEST_BURST)).take()

    def trust(self, transport: asyncio.BaseTransport) -> None:
        self._known.add(transport)

    def close(self) -> None:
        for transport in self._open:
            cut(transport)

    def _admit(self, transport: asyncio.BaseTransport) -> None:
        address = (transport.get_extra_info("peername") or ("",))[0]
        self._open = {other: peer for other, peer in self._open.items() if not other.is_closing()}
        self._known &= self._open.keys()
        is_full = (
            len(self._open) >= MOST_CONNECTIONS
            or Counter(self._open.values())[address] >= MOST_FROM_ONE_ADDRESS
        )
        if is_full or not (is_local(address) and self.allows(address)):
            cut(transport)
            brake()
            return
        self._open[transport] = address
        transport.set_protocol(handler := self._handlers())
        handler.connection_made(transport)
        asyncio.get_running_loop().call_later(UNKNOWN_SECONDS, self._drop_stranger, transport)

    def _drop_stranger(self, transport: asyncio.BaseTransport) -> None:
        if transport not in self._known:
            cut(transport)


def cut(transport: asyncio.BaseTransport | None) -> None:
    """Without waiting for what is still to be sent."""
    if isinstance(transport, asyncio.WriteTransport):
        transport.abort()
