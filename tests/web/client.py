"""Plain HTTP to a room's own server, on loopback, while its kiosk goes on running."""

import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from typing import NamedTuple

from kiosk.web.address import LOOPBACK

PATIENCE = 60.0  # seconds; only a failing test waits so long


def until(step, condition):
    """Calls `step` until `condition` gives something true, and gives that."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        step()
        time.sleep(0.005)
    return result


class HttpReply(NamedTuple):
    status: int
    headers: object
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Client:
    """One device. `source` is its own loopback address."""

    def __init__(self, room, source=LOOPBACK):
        self.room, self.source, self.cookie = room, source, ""
        self.port = until(room.step, lambda: any(status := room.web.link.status) and status).port
        assert self.port, room.web.link.status.problem
        self.origin = f"http://{LOOPBACK}:{self.port}"
        self.sections, self._events = {}, None

    def connect(self):
        return socket.create_connection((LOOPBACK, self.port), PATIENCE, (self.source, 0))

    def open(self, method, path, body=None, **headers):
        """A header of None is left out."""
        usual = {"Cookie": self.cookie or None}
        if method == "POST":
            usual |= {"Origin": self.origin, "Content-Type": "application/json"}
        given = usual | {name.replace("_", "-"): value for name, value in headers.items()}
        connection = HTTPConnection(LOOPBACK, self.port, PATIENCE, (self.source, 0))
        connection.request(
            method, path, body, {name: value for name, value in given.items() if value is not None}
        )
        return connection.getresponse()

    def get(self, path, **headers):
        with self.open("GET", path, **headers) as response:
            return HttpReply(response.status, response.headers, response.read())

    def post(self, path, body, **headers):
        raw = body if isinstance(body, bytes) else json.dumps(body).encode()
        with self.meanwhile(lambda: self.open("POST", path, raw, **headers)) as response:
            return HttpReply(response.status, response.headers, response.read())

    def meanwhile(self, wait):
        with ThreadPoolExecutor(1) as thread:
            waiting = thread.submit(wait)
            until(self.room.step, waiting.done)
        return waiting.result()

    def scan(self):
        self.cookie = (
            self.post("/api/enter", {"code": self.room.code}).headers["Set-Cookie"].partition(";")[0]
        )
        return self

    def follow(self, path="/api/events"):
        self.sections, self._events = {}, self.open("GET", path)
        return self.hear(lambda sections: sections)

    def hear(self, wanted):
        """Reads events until `wanted` is true of all the sections so far."""
        deadline = time.monotonic() + PATIENCE
        while not wanted(self.sections):
            line = self.meanwhile(self._events.readline)
            assert line, "the stream ended"
            assert time.monotonic() < deadline, "it was never said"
            self.sections |= json.loads(line.removeprefix(b"data:")) if line.strip() else {}
        return self.sections
