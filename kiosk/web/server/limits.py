"""The limits on size, rate and connections. docs/web-server.md states them."""

import asyncio
from collections import Counter
from typing import Any

from aiohttp import web

LARGEST_BODY = 1024  # bytes
LONGEST_HEADER = 4096
CHUNK = 8192  # sent at a time, and held for a connection that is not reading
MOST_CONNECTIONS = 256
MOST_FROM_ONE_ADDRESS = 128
MOST_VISITORS = 32  # phones' streams without a pass, so that they leave room for the players
MOST_TELEVISIONS = 32
MOST_WAITING = 32  # requests that the kiosk has yet to answer
ADDRESS_RATE = (300, 50.0)  # requests at once, and then each second
PHONE_RATE = (10, 2.0)  # the same, of those that go on to the kiosk
IDLE_SECONDS = 15.0  # for a connection to send a request, or to take what it is sent
ANSWER_SECONDS = 5.0
FROZEN_SECONDS = 6.0  # with no pulse from the kiosk, after which the pages say so
STREAM_SECONDS = 300.0  # then a phone's page connects again. One that has gone to sleep does not

_MOST_SENDERS = 1024
_BUSY = (
    b"HTTP/1.1 503 Service Unavailable\r\nRetry-After: 5\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
)


class RateLimit:
    """A token bucket for each sender. Only the most recent senders are remembered."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._buckets: dict[str, tuple[float, float]] = {}

    def allows(self, sender: str, now: float) -> bool:
        tokens, then = self._buckets.pop(sender, (self._burst, now))
        tokens = min(self._burst, tokens + (now - then) * self._per_second)
        self._buckets[sender] = tokens - (tokens >= 1), now
        if len(self._buckets) > _MOST_SENDERS:
            del self._buckets[next(iter(self._buckets))]
        return tokens >= 1


class HttpConnection(web.RequestHandler):
    """A connection that is refused past the limits, and dropped when it stalls. aiohttp does neither.

    `open_now` counts them by address, and is shared. `wake` is set when this one closes.
    """

    def __init__(self, server: web.Server, open_now: Counter[str]) -> None:
        super().__init__(
            server,
            loop=asyncio.get_running_loop(),
            access_log=None,  # type: ignore[arg-type]
            max_line_size=LONGEST_HEADER,
            max_field_size=LONGEST_HEADER,
            lingering_time=0,
        )
        self.wake = asyncio.Event()
        self._open_now, self._sender = open_now, ""
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        sender = (transport.get_extra_info("peername") or ("",))[0]
        if self._open_now.total() >= MOST_CONNECTIONS or self._open_now[sender] >= MOST_FROM_ONE_ADDRESS:
            transport.set_protocol(asyncio.Protocol())
            transport.write(_BUSY)
            transport.close()
            return
        self._sender = sender
        self._open_now[sender] += 1
        transport.set_write_buffer_limits(CHUNK)
        super().connection_made(transport)
        self.keep_open()

    def connection_lost(self, exc: BaseException | None) -> None:
        self._open_now -= Counter([self._sender])
        if self._deadline:
            self._deadline.cancel()
        self.wake.set()
        super().connection_lost(exc)

    def keep_open(self) -> None:
        """Gives it another `IDLE_SECONDS`."""
        if self.transport:
            if self._deadline:
                self._deadline.cancel()
            self._deadline = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.transport.abort)
