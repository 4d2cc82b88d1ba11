"""What every request must pass, and the headers of every answer."""

import socket
import time
from http import HTTPStatus
from typing import TYPE_CHECKING, cast

from aiohttp import web
from aiohttp.typedefs import Handler

from kiosk.web.server.limits import ADDRESS_RATE, HttpConnection, RateLimit

if TYPE_CHECKING:
    from aiohttp.typedefs import Middleware  # Debian 12's aiohttp has no such name

TOO_FAST = "Too many requests: wait a moment."
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    # Not no-referrer, with which some browsers send "Origin: null" from our own page.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def refusal(status: int, reason: str) -> web.Response:
    response = web.json_response({"ok": False, "error": reason}, status=status)
    response.force_close()  # whatever else it has sent is not read
    return response


def guard() -> "Middleware":
    """Refuses a request that comes too fast, names another host, or was made by another site's page."""
    rate = RateLimit(*ADDRESS_RATE)
    machine = socket.gethostname().lower()
    names = {"localhost", machine, f"{machine}.local"}

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        if not rate.allows(request.remote or "", time.monotonic()):
            return refusal(HTTPStatus.TOO_MANY_REQUESTS, TOO_FAST)
        host = request.headers.get("Host", "").lower()
        if host not in _own_hosts(request, names):
            return refusal(HTTPStatus.FORBIDDEN, "This table does not answer to that host name.")
        own = f"http://{host}"
        if request.headers.get("Origin", own if request.method in ("GET", "HEAD") else "").lower() != own:
            return refusal(HTTPStatus.FORBIDDEN, "Only the table's own page may ask for that.")
        cast(HttpConnection, request.protocol).keep_open()
        return await handler(request)

    return check


def _own_hosts(request: web.Request, names: set[str]) -> set[str]:
    """Any other name may be a stranger's, pointed at this address to get round the same-origin rule."""
    address, port = request.get_extra_info("sockname", ("", 0))
    return {f"{name}:{port}".removesuffix(":80") for name in (address, *names)}


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
