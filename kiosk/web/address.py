"""Where the server listens, and where a phone can reach it."""

import errno
import os
import re
from ipaddress import IPv4Address
from typing import NamedTuple, Self

import ifaddr

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"
HIGHEST_PORT = 65535
NO_NETWORK = "this table is not on a network"
# Phones are on the Wi-Fi, or else behind the cable. Other interfaces are bridges and tunnels.
_LIKELIEST_FIRST = ("wl", "e", "")


class Address(NamedTuple):
    """An IPv4 address of this machine, and a port. With port 0 the system chooses one."""

    host: str
    port: int

    @classmethod
    def parse(cls, text: str) -> Self:
        """From `[HOST:]PORT`. Raises ValueError, with the cause in a line."""
        host, _, port = text.strip().rpartition(":")
        if not re.fullmatch("[0-9]{1,5}", port) or not 1 <= int(port) <= HIGHEST_PORT:
            raise ValueError(f"the port must be a number from 1 to {HIGHEST_PORT}, as in 8080")
        try:
            return cls(LOOPBACK if host.lower() in ("", "localhost") else str(IPv4Address(host)), int(port))
        except ValueError:
            raise ValueError(f"the host must be an IPv4 address, such as {EVERY_INTERFACE}") from None

    @property
    def url(self) -> str:
        return f"http://{self.host}:{self.port}"


def reachable(bound: Address) -> Address | None:
    """The address to give to phones, or None if this machine is on no network. It sends nothing."""
    if bound.host != EVERY_INTERFACE:
        return bound
    found = [
        (adapter.name, IPv4Address(address.ip))
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    ]
    for prefix in _LIKELIEST_FIRST:
        for name, host in found:
            if name.startswith(prefix) and not (host.is_loopback or host.is_link_local):
                return Address(str(host), bound.port)
    return None


def why_not_open(address: Address, error: OSError) -> str:
    """The reason, as the end of a sentence, for the error that opening this port gave."""
    if error.errno == errno.EADDRINUSE:
        return f"port {address.port} is taken by another program"
    if error.errno == errno.EADDRNOTAVAIL:
        return f"{NO_NETWORK} as {address.host}"
    return f"port {address.port} will not open ({os.strerror(error.errno or 0)})"
