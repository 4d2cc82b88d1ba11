"""What the kiosk and the server say to each other: one JSON object a line, over a socket pair.

To the server: `{"files": {name: base64 or null}}`, `{"snapshot": WebSnapshot}` and
`{"answer": RequestOutcome}`.
To the kiosk: `{"status": ServerStatus}` every `STATUS_SECONDS`, and `{"request": Forwarded}`.
"""

import json
from typing import Any, NamedTuple

STATUS_SECONDS = 2.0
LONGEST_LINE = 16 * 2**20  # bytes: room for the pictures of all the recent throws

Json = dict[str, Any]


class WebSnapshot(NamedTuple):
    """All that the server may show. `public` and `private` are in sections, each sent when it changes."""

    code: str
    seated: list[str]  # the ids of the phones that hold seats
    state: Json  # for /api/state
    public: Json  # for anybody
    private: Json  # for those with a pass
    phones: dict[str, Json]  # each for one phone alone, by its id
    newcomer: Json  # for a phone that is not among those


class ServerStatus(NamedTuple):
    """`url` is where phones reach the server. If they cannot, it is empty and `problem` may say why."""

    url: str = ""
    problem: str = ""
    port: int = 0  # the one that is open


class Forwarded(NamedTuple):
    """A phone's request, whose `body` nobody has checked. `sender` is the phone's network address."""

    serial: int
    shown_pass: str
    sender: str
    body: Json


class RequestOutcome(NamedTuple):
    """An HTTP status for the request of this serial, and the reason if it was refused."""

    serial: int
    status: int
    error: str | None = None


def encoded(value: object) -> bytes:
    """JSON in ASCII, so on one line whatever a name holds."""
    return json.dumps(value, separators=(",", ":")).encode()


def line(kind: str, content: object) -> bytes:
    return encoded({kind: content}) + b"\n"
