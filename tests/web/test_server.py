"""The real server, in its own process, on loopback: what it refuses."""

import re
import socket
from contextlib import ExitStack
from http.client import IncompleteRead
from itertools import count
from pathlib import Path

import pytest

from kiosk.web.link import ServerLink
from kiosk.web.server import limits
from tests.web.client import Client, until
from tests.web.room import GOOD_ROLL, Room

JPEG = b"\xff\xd8 the tray \xff\xd9" * 4000
sources = (f"127.0.3.{number}" for number in count(1))


def wait_until_published(room):
    """The server opens on the first snapshot. The throw and the invite, which needs its port, follow."""
    phone = Client(room, next(sources)).scan()
    phone.follow()
    phone.hear(lambda sections: sections["throws"] and sections["invite"])


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    """Shared, as a server is slow to start. Each test comes from addresses of its own."""
    room = Room(tmp_path_factory.mktemp("data"), link=ServerLink)
    room.kiosk.journal.pictures.jpeg = lambda key: JPEG
    room.throw(GOOD_ROLL)
    wait_until_published(room)
    yield room
    room.close()


@pytest.fixture
def visitor(room):
    return Client(room, next(sources))


@pytest.fixture
def phone(room):
    return Client(room, next(sources)).scan()


def test_a_visitor_sees_the_scoreboard_and_nothing_else(room, visitor, phone):
    picture = phone.follow()["throws"][0]["picture"]
    invite = phone.sections["invite"]
    assert phone.get(f"/api/pictures/{picture}").body == JPEG
    assert phone.get(f"/api/pictures/{invite}").body.count(b"<svg") == 1
    seen = visitor.follow()
    assert {name for name, section in seen.items() if section} - {"halt"} == {"game", "tabs", "pub", "slides"}
    assert [seat["name"] for seat in seen["game"]["seats"]] == ["Ann", "Bo", "Cy"]
    assert visitor.get("/api/state").json["player"] == "Ann"
    for name in (picture, invite, "nothing.jpg"):
        assert visitor.get(f"/api/pictures/{name}").status == 403
    assert visitor.post("/api/request", {"do": "sit", "ticket": "", "name": "Di"}).status == 403
    assert room.code not in repr([seen, *(visitor.get(path) for path in ("/", "/tv", "/api/state"))])


def test_the_television_gets_no_more_in_a_browser_that_has_a_pass(phone):
    assert phone.follow("/api/scoreboard")["invite"] is None


@pytest.mark.parametrize("code", ["", "AAAAAAAAAA", "é", None, 7])
def test_a_wrong_code_gets_no_pass(visitor, code):
    reply = visitor.post("/api/enter", {"code": code})
    assert (reply.status, reply.headers["Set-Cookie"]) == (403, None)
    assert visitor.get("/api/pictures/any.jpg", Cookie=f"dice_pass={'0' * 32}.{code}").status == 403


def test_a_typed_code_gets_a_cookie_that_no_script_or_other_site_can_use(room, visitor):
    cookie = visitor.post("/api/enter", {"code": f" {room.code[:5].lower()}-{room.code[5:]}"}).headers[
        "Set-Cookie"
    ]
    assert {"HttpOnly", "SameSite=Strict"} <= set(cookie.split("; "))


def test_scanning_again_is_the_same_phone(phone):
    assert phone.cookie == phone.scan().cookie


@pytest.mark.parametrize(
    "host", ["rebound.example:{}", "localhost.rebound.example:{}", "127.0.0.1", "127.0.0.1:1", ""]
)
@pytest.mark.parametrize("path", ["/", "/api/state", "/api/events"])
def test_another_host_name_is_refused(phone, host, path):
    assert phone.get(path, Host=host.format(phone.port)).status == 403


def test_the_machines_own_names_are_accepted(visitor):
    for name in ("localhost", socket.gethostname(), f"{socket.gethostname()}.local"):
        assert visitor.get("/api/state", Host=f"{name}:{visitor.port}").status == 200


@pytest.mark.parametrize("origin", ["http://other.example", "null", "http://127.0.0.1:1", None])
def test_a_request_from_another_origin_is_refused_and_does_nothing(room, phone, origin):
    request = {"do": "sit", "ticket": phone.follow()["you"]["ticket"], "name": "Di"}
    assert phone.post("/api/request", request, Origin=origin).status == 403
    assert phone.post("/api/enter", {"code": room.code}, Origin=origin).status == 403
    assert phone.get("/api/state", Origin=origin).status == (403 if origin else 200)
    assert room.web.phones.queue.head is None


@pytest.mark.parametrize(
    ("body", "headers", "status"),
    [
        (b'{"do": "%s"}' % (b"x" * limits.LARGEST_BODY), {}, 413),
        (b"", {"Content_Length": str(10**9)}, 413),  # before any of it has come
        (b"2\r\n{}\r\n0\r\n\r\n", {"Transfer_Encoding": "chunked"}, 411),
        (b"{}", {"Content_Type": "text/plain"}, 415),
        (b"{}", {"Content_Encoding": "identity"}, 415),
        (b"{}", {"X_Long": "x" * 2 * limits.LONGEST_HEADER}, 400),
        *((bad, {}, 400) for bad in (b"", b"\xff", b"[1]", b"[" * 1000, b'{"do": [[]]}', b'{"do": NaN}')),
        (b'{"do": "undo"}', {}, 400),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_request_that_is_too_large_or_malformed_is_refused(phone, body, headers, status):
    assert phone.post("/api/request", body, **headers).status == status


@pytest.mark.parametrize(
    "path", ["/operator", "/api/undo", "/static/../link.py", "/static/%2e%2e/link.py", "/phones.json"]
)
def test_there_is_nothing_else(phone, path):
    assert phone.get(path).status == 404


def test_a_phone_that_asks_too_fast_is_refused_and_others_are_not(room, phone):
    until(room.step, lambda: phone.post("/api/request", {"do": "take", "offer": ""}).status == 429)
    assert Client(room, next(sources)).scan().post("/api/request", {"do": "take", "offer": ""}).status == 403


def test_an_address_that_asks_too_fast_is_refused_and_others_are_not(visitor, phone):
    request = f"HEAD /api/state HTTP/1.1\r\nHost: 127.0.0.1:{visitor.port}\r\n\r\n".encode()
    with visitor.connect() as connection, connection.makefile("rb") as answers:
        for answered in range(100 * limits.ADDRESS_RATE[0]):  # noqa: B007
            connection.sendall(request)
            status, *_ = iter(answers.readline, b"\r\n")
            if b" 429 " in status:
                break
    assert limits.ADDRESS_RATE[0] <= answered < 99 * limits.ADDRESS_RATE[0]
    assert phone.get("/api/state").status == 200


def test_the_rate_limit_refills_and_forgets():
    rate = limits.RateLimit(2, 1.0)
    assert [rate.allows("a", now) for now in (0, 0, 0, 0.5, 1, 1, 99, 99, 99)] == [1, 1, 0, 0, 1, 0, 1, 1, 0]


def test_connections_past_the_limits_are_refused_at_once(open_room):
    room = open_room(link=ServerLink)
    first, second, third = (Client(room, next(sources)) for _ in range(3))
    with ExitStack() as held:
        for client, refused in ((first, first), (second, third)):
            for _ in range(limits.MOST_FROM_ONE_ADDRESS):
                last = held.enter_context(client.connect())
            last.sendall(b"GET / HTTP/1.1\r\nHost: a\r\n\r\n")
            assert b" 403 " in last.recv(100)  # so it was let in, and all before it. A refusal closes it
            until(room.step, lambda last=last: not last.recv(10_000))
            held.enter_context(client.connect())
            assert b" 503 " in held.enter_context(refused.connect()).recv(100)
    until(room.step, lambda: not third.connect().close() and third.get("/api/state").status == 200)


def test_visitors_cannot_crowd_out_the_players_or_a_television(room, visitor, phone):
    streams = [visitor.open("GET", "/api/events") for _ in range(limits.MOST_VISITORS + 1)]
    assert (streams[0].status, streams[-1].status) == (200, 503)
    assert phone.follow()["you"]
    assert Client(room, next(sources)).follow("/api/scoreboard")["game"]
    for stream in streams:
        stream.close()
    until(phone.room.step, lambda: visitor.open("GET", "/api/events").status == 200)


@pytest.mark.parametrize("addresses", [1, 2 * limits.MOST_TELEVISIONS])
def test_a_television_keeps_its_stream_and_gets_one_however_many_open_its_page(room, addresses):
    early, late, *crowd = (Client(room, next(sources)) for _ in range(2 + addresses))
    early.follow("/api/scoreboard")
    with ExitStack() as held:
        for number in range(2 * limits.MOST_TELEVISIONS):
            last = held.enter_context(crowd[number % addresses].open("GET", "/api/scoreboard"))
        late.follow("/api/scoreboard")
        with pytest.raises(IncompleteRead):  # it has made room
            last.read()
        room.settings.change("notice", notice := f"A crowd of {addresses}")
        for television in (early, late):
            television.hear(lambda sections: sections["pub"]["notice"] == notice)


def test_the_pages_need_nothing_from_outside_and_are_told_to_fetch_nothing(visitor):
    wanted, seen = ["/", "/tv"], set()
    while wanted:
        seen.add(path := wanted.pop())
        reply = visitor.get(path)
        assert (path, reply.status) == (path, 200)
        assert reply.headers["Content-Security-Policy"].startswith("default-src 'self';")
        assert reply.headers["Referrer-Policy"] == "same-origin"
        if not path.endswith((".ttf", ".svg")):
            text = reply.body.decode()
            assert not re.search(r"https?:|innerHTML|insertAdjacentHTML|document\.write", text)
            named = re.findall(r"(?:/static/|url\()([\w.-]+)", text)
            wanted += {f"/static/{name}" for name in named} - seen
    assert {Path(path).suffix for path in seen} == {"", ".css", ".js", ".svg", ".ttf"}


def test_a_file_that_the_browser_has_is_not_sent_again(visitor):
    known = visitor.get("/tv").headers["ETag"]
    assert [visitor.get(path, If_None_Match=known).status for path in ("/tv", "/")] == [304, 200]


def test_the_server_has_loaded_neither_opencv_nor_pygame(room, phone):
    loaded = Path(f"/proc/{room.web.link.process.pid}/maps").read_text()
    assert "aiohttp" in loaded
    assert not re.search("cv2|pygame|numpy", loaded)
