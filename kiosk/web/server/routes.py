"""The routes. docs/web-server.md lists them."""

import asyncio
import json
import time
import zlib
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from math import inf
from pathlib import Path
from typing import cast

from aiohttp import web

from kiosk.web import passes
from kiosk.web.messages import Json
from kiosk.web.server import limits
from kiosk.web.server.audience import Audience, Spectator
from kiosk.web.server.guards import TOO_FAST, add_headers, guard, refusal
from kiosk.web.server.relay import Relay

COOKIE = "dice_pass"
COOKIE_SECONDS = 7 * 24 * 3600  # it must outlast the browser being closed; the night's end makes it void
BEAT_SECONDS = 5.0  # a stream is never silent for longer, so a page can tell that it has died
NO_CODE = "Scan the code on the table's screen first."
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
    ".jpg": "image/jpeg",
}
_PAGES = Path(__file__).parents[1] / "pages"
_SCREENS = Path(__file__).parents[2] / "screens"  # the table's own fonts and art


def application(relay: Relay) -> web.Application:
    routes = Routes(relay)
    shipped = [*_PAGES.glob("*.*"), *_SCREENS.glob("fonts/*.ttf"), *_SCREENS.glob("art/*.svg")]
    paths = {f"/static/{path.name}": path for path in shipped if path.suffix != ".html"}
    paths |= {"/": _PAGES / "phone.html", "/tv": _PAGES / "tv.html", "/tv/": _PAGES / "tv.html"}
    app = web.Application(middlewares=[guard()], client_max_size=limits.LARGEST_BODY)
    app.on_response_prepare.append(add_headers)
    app.add_routes(
        web.get(route, partial(_shipped, path.name, path.read_bytes())) for route, path in paths.items()
    )
    app.router.add_get("/api/state", routes.state)
    app.router.add_get("/api/events", routes.events, allow_head=False)
    app.router.add_get("/api/scoreboard", routes.scoreboard, allow_head=False)
    app.router.add_get("/api/pictures/{name}", routes.picture, allow_head=False)
    app.router.add_post("/api/enter", routes.enter)
    app.router.add_post("/api/request", routes.request)
    return app


async def _shipped(name: str, content: bytes, request: web.Request) -> web.StreamResponse:
    caching = {"Cache-Control": "no-cache", "ETag": f'"{zlib.crc32(content):x}"'}
    if request.headers.get("If-None-Match") == caching["ETag"]:
        return web.Response(status=HTTPStatus.NOT_MODIFIED, headers=caching)
    return await _send(request, name, content, caching)


async def _send(
    request: web.Request, name: str, content: bytes, headers: dict[str, str]
) -> web.StreamResponse:
    """A little at a time, so that a phone that stops reading holds little memory.

    Not `web.FileResponse`: asyncio leaks a socket that is dropped in the middle of `sendfile`.
    """
    response = web.StreamResponse(headers={"Content-Type": TYPES[Path(name).suffix], **headers})
    response.content_length = len(content)
    await response.prepare(request)
    for start in range(0, 0 if request.method == "HEAD" else len(content), limits.CHUNK):
        await response.write(content[start : start + limits.CHUNK])
        await request.writer.drain()
    return response


class Routes:
    def __init__(self, relay: Relay) -> None:
        self._relay = relay
        self._rate = limits.RateLimit(*limits.PHONE_RATE)
        self._audience = Audience()

    async def state(self, request: web.Request) -> web.Response:
        return web.json_response(self._relay.snapshot.state)

    async def events(self, request: web.Request) -> web.StreamResponse:
        spectator = _spectator(request)
        if not (self._relay.phone_of(_pass(request)) or self._audience.admit_visitor(spectator)):
            return refusal(HTTPStatus.SERVICE_UNAVAILABLE, "Too many phones are watching.")
        return await self._stream(request, spectator, _pass(request), limits.STREAM_SECONDS)

    async def scoreboard(self, request: web.Request) -> web.StreamResponse:
        """A television's stream, which is public whatever pass it has. It lasts, and so keeps its place."""
        spectator = _spectator(request)
        self._audience.admit_television(spectator)
        return await self._stream(request, spectator, "", inf)

    async def picture(self, request: web.Request) -> web.StreamResponse:
        name = request.match_info["name"]
        if not (self._relay.phone_of(_pass(request)) or self._relay.is_public(name)):
            return refusal(HTTPStatus.FORBIDDEN, NO_CODE)
        if (content := await self._relay.file(name)) is None:
            return refusal(HTTPStatus.NOT_FOUND, "That picture is no longer kept.")
        return await _send(request, name, content, {})

    async def enter(self, request: web.Request) -> web.Response:
        body = await _json(request)
        if isinstance(body, web.Response):
            return body
        given = passes.issue(str(body.get("code")), self._relay.snapshot.code, _pass(request))
        if given is None:
            return refusal(HTTPStatus.FORBIDDEN, "That is not the code on the table's screen. Scan it again.")
        response = web.json_response({"ok": True, "error": None})
        response.set_cookie(COOKIE, given, max_age=COOKIE_SECONDS, httponly=True, samesite="Strict")
        return response

    async def request(self, request: web.Request) -> web.Response:
        body = await _json(request)
        if isinstance(body, web.Response):
            return body
        if not (phone := self._relay.phone_of(_pass(request))):
            return refusal(HTTPStatus.FORBIDDEN, NO_CODE)
        if not self._rate.allows(phone, time.monotonic()):
            return refusal(HTTPStatus.TOO_MANY_REQUESTS, TOO_FAST)
        answer = await self._relay.forward(_pass(request), request.remote or "", body)
        return web.json_response({"ok": answer.error is None, "error": answer.error}, status=answer.status)

    async def _stream(
        self, request: web.Request, spectator: Spectator, shown_pass: str, seconds: float
    ) -> web.StreamResponse:
        connection = cast(limits.HttpConnection, request.protocol)
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        self._relay.listeners.add(connection.wake)
        try:
            with suppress(ConnectionError):
                await response.prepare(request)
                await self._push(request, response, shown_pass, time.monotonic() + seconds)
        finally:
            self._audience.leave(spectator)
            self._relay.listeners.discard(connection.wake)
        return response

    async def _push(
        self, request: web.Request, out: web.StreamResponse, shown_pass: str, ends: float
    ) -> None:
        """Each event has the sections that have changed. Nothing queues for a slow reader."""
        connection = cast(limits.HttpConnection, request.protocol)
        sent: dict[str, bytes] = {}
        while connection.transport and time.monotonic() < ends:
            connection.wake.clear()
            sections = self._relay.sections(self._relay.phone_of(shown_pass))
            changed = (
                b'"%s":%s' % (name.encode(), new) for name, new in sections.items() if sent.get(name) != new
            )
            await out.write(b"data: {%s}\n\n" % b",".join(changed))
            await request.writer.drain()
            sent = sections
            connection.keep_open()
            with suppress(TimeoutError):
                async with asyncio.timeout(BEAT_SECONDS):
                    await connection.wake.wait()


def _spectator(request: web.Request) -> Spectator:
    return Spectator(request.remote or "", cast(limits.HttpConnection, request.protocol).force_close)


def _pass(request: web.Request) -> str:
    return request.cookies.get(COOKIE, "")


async def _json(request: web.Request) -> Json | web.Response:
    """The request's JSON object, or else the refusal."""
    if request.content_type != "application/json" or "Content-Encoding" in request.headers:
        return refusal(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "A request must be plain application/json.")
    if request.content_length is None:
        return refusal(HTTPStatus.LENGTH_REQUIRED, "A request must give its length.")
    if request.content_length > limits.LARGEST_BODY:
        return refusal(
            HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"A request has at most {limits.LARGEST_BODY} bytes."
        )
    with suppress(ValueError, RecursionError):
        body = json.loads(await request.read())
        if isinstance(body, dict) and all(isinstance(value, str | int | None) for value in body.values()):
            return body
    return refusal(HTTPStatus.BAD_REQUEST, "A request must be a JSON object of texts and whole numbers.")
