"""The server's end of the link: the kiosk's latest word, and the requests that wait for its answer."""

import asyncio
import json
from base64 import b64decode
from http import HTTPStatus
from itertools import count

from kiosk.web import passes
from kiosk.web.messages import Forwarded, Json, RequestOutcome, WebSnapshot, encoded, line
from kiosk.web.server.limits import ANSWER_SECONDS, MOST_WAITING


class Relay:
    """`ready` is set once there is a snapshot, and each of the `listeners` whenever there is a new one."""

    snapshot: WebSnapshot

    def __init__(self, kiosk: asyncio.StreamWriter) -> None:
        self.ready = asyncio.Event()
        self.listeners: set[asyncio.Event] = set()
        self.files: dict[str, bytes] = {}
        self._kiosk = kiosk
        self._public: dict[str, bytes] = {}
        self._private: dict[str, bytes] = {}
        self._serials = count()
        self._waiting: dict[int, asyncio.Future[RequestOutcome]] = {}

    async def listen(self, kiosk: asyncio.StreamReader) -> None:
        """Returns when the kiosk has gone."""
        while (text := await kiosk.readline()).endswith(b"\n"):
            match json.loads(text):
                case {"snapshot": fields}:
                    self._take(WebSnapshot(*fields))
                case {"files": changes}:
                    kept = {name: content for name, content in self.files.items() if name not in changes}
                    self.files = kept | {name: b64decode(new) for name, new in changes.items() if new}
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
        if phone is None:
            return self._public | dict.fromkeys([*self._private, "you"], b"null")
        own = self.snapshot.phones.get(phone, self.snapshot.newcomer)
        return self._public | self._private | {"you": encoded(own)}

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
        for listener in self.listeners:
            listener.set()
