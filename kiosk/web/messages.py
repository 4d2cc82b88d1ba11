"""What the kiosk and the server say to each other: one JSON object a line, over a socket pair.

To the server: `{"snapshot": WebSnapshot}`, `{"answer": RequestOutcome}`, `{"file": [name, base64 or null]}`,
and `{"pulse": null}` every `PULSE_SECONDS` while the kiosk's main loop is running.
To the kiosk: `{"status": ServerStatus}` every `STATUS_SECONDS`, `{"request": Forwarded}`, and
`{"wanted": name}` for a file.
"""

import json
from typing import Any, NamedTuple

STATUS_SECONDS = 2.0
PULSE_SECONDS = 1.0
LONGEST_LINE = 16 * 2**20  # bytes: room for the largest picture

Json = dict[str, Any]


class WebSnapshot(NamedTuple):
    """All that the server may show. `public` and `private` are in sections, each sent when it changes."""

    code: str
    seated: list[str]  # the ids of the phones that the table has accepted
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


def frame_name(film: str, index: int) -> str:
    return f"{film}-{index}.jpg"


def encoded(value: object) -> bytes:
    """JSON in ASCII, so on one line whatever a name holds."""
    return json.dumps(value, separators=(",", ":")).encode()


def line(kind: str, content: object) -> bytes:
    return encoded({kind: content}) + b"\n"
