"""The server's end of the link: the kiosk's latest word, and the requests that wait for its answer."""

import asyncio
import json
from base64 import b64decode
from http import HTTPStatus
from itertools import count

from kiosk.web import passes
from kiosk.web.messages import Forwarded, Json, RequestOutcome, WebSnapshot, encoded, frame_name, line
from kiosk.web.server.limits import ANSWER_SECONDS, FROZEN_SECONDS, MOST_CONNECTIONS, MOST_WAITING

FROZEN = "The table is not answering"


class Relay:
    """`ready` is set once there is a snapshot, and each of the `listeners` whenever there is a new one."""

    snapshot: WebSnapshot

    def __init__(self, kiosk: asyncio.StreamWriter) -> None:
        self.ready = asyncio.Event()
        self.listeners: set[asyncio.Event] = set()
        self._kiosk = kiosk
        self._public: dict[str, bytes] = {}
        self._private: dict[str, bytes] = {}
        self._frozen = False
        self._freezing: asyncio.TimerHandle | None = None
        self._wanted: dict[str, asyncio.Future[bytes | None]] = {}
        self._serials = count()
        self._waiting: dict[int, asyncio.Future[RequestOutcome]] = {}

    async def listen(self, kiosk: asyncio.StreamReader) -> None:
        """Returns when the kiosk has gone."""
        while (text := await kiosk.readline()).endswith(b"\n"):
            match json.loads(text):
                case {"snapshot": fields}:
                    self._take(WebSnapshot(*fields))
                case {"pulse": _}:
                    self._pulse()
                case {"file": [name, content]}:
                    if wanted := self._wanted.pop(name, None):
                        wanted.set_result(content and b64decode(content))
                case {"answer": fields}:
                    answer = RequestOutcome(*fields)
                    if (waiting := self._waiting.get(answer.serial)) and not waiting.done():
                        waiting.set_result(answer)

    def tell(self, kind: str, content: object) -> None:
        self._kiosk.write(line(kind, content))

    def phone_of(self, shown_pass: str) -> str | None:
        return passes.phone_of(shown_pass, self.snapshot.code, self.snapshot.seated)

    def sections(self, phone: str | None) -> dict[str, bytes]:
        """All that this phone may see, as JSON by section. A visitor has null for what is private."""
        public = self._public | {"halt": encoded(FROZEN)} if self._frozen else self._public
        if phone is None:
            return public | dict.fromkeys([*self._private, "you"], b"null")
        own = self.snapshot.phones.get(phone, self.snapshot.newcomer)
        return public | self._private | {"you": encoded(own)}

    def is_public(self, name: str) -> bool:
        """Whether this file is a frame of the film that the television is showing."""
        replay = self.snapshot.public.get("replay")
        return (
            name in [frame_name(replay["name"], at) for at in range(len(replay["due"]))] if replay else False
        )

    async def file(self, name: str) -> bytes | None:
        """Fetches it from the kiosk, once for all who ask meanwhile. None if it is not to be had."""
        if name not in self._wanted:
            if len(self._wanted) >= MOST_CONNECTIONS:
                return None
            self._wanted[name] = asyncio.get_running_loop().create_future()
            self.tell("wanted", name)
        return await asyncio.shield(self._wanted[name])

    async def forward(self, shown_pass: str, sender: str, body: Json) -> RequestOutcome:
        serial = next(self._serials)
        if len(self._waiting) >= MOST_WAITING or self._kiosk.transport.get_write_buffer_size():
            return RequestOutcome(serial, HTTPStatus.SERVICE_UNAVAILABLE, "The table is busy: try again.")
        self._waiting[serial] = asyncio.get_running_loop().create_future()
        self.tell("request", Forwarded(serial, shown_pass, sender, body))
        try:
            return await asyncio.wait_for(self._waiting[serial], ANSWER_SECONDS)
        except TimeoutError:
            return RequestOutcome(serial, HTTPStatus.GATEWAY_TIMEOUT, "The table has not answered yet.")
        finally:
            del self._waiting[serial]

    def _take(self, snapshot: WebSnapshot) -> None:
        self.snapshot = snapshot
        self._public = {name: encoded(section) for name, section in snapshot.public.items()}
        self._private = {name: encoded(section) for name, section in snapshot.private.items()}
        self.ready.set()
        self._pulse()
        self._wake()

    def _pulse(self) -> None:
        if self._freezing:
            self._freezing.cancel()
        self._freezing = asyncio.get_running_loop().call_later(FROZEN_SECONDS, self._set_frozen, True)
        self._set_frozen(False)

    def _set_frozen(self, frozen: bool) -> None:
        if frozen != self._frozen:
            self._frozen = frozen
            self._wake()

    def _wake(self) -> None:
        for listener in self.listeners:
            listener.set()
