"""The real server is killed, hangs or has no port, and play goes on."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
from collections import Counter
from functools import partial

import pytest
from aiohttp import web

from kiosk.web import link as server_link
from kiosk.web.address import LOOPBACK, Address
from kiosk.web.link import ServerLink
from kiosk.web.messages import WebSnapshot, line
from kiosk.web.server import limits
from kiosk.web.server.relay import Relay
from kiosk.web.server.routes import application
from tests.table.harness import STAND
from tests.web.client import PATIENCE, Client, until
from tests.web.room import GOOD_ROLL


@pytest.fixture
def room(open_room):
    return open_room(link=ServerLink)


@pytest.fixture
def phone(room):
    """It has Ann's seat."""
    phone = Client(room).scan()
    assert phone.post(
        "/api/request", {"do": "claim", "ticket": phone.follow()["you"]["ticket"], "name": "Ann"}
    ).json["ok"]
    room.answer(STAND)
    phone.hear(lambda sections: sections["you"]["seat"] == "Ann")
    return phone


def anns_score(sections):
    return sections["game"]["seats"][0]["score"]


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "hung"])
def test_a_server_that_fails_holds_up_no_throw_and_comes_back_with_the_seats(monkeypatch, request, fault):
    if fault == signal.SIGSTOP:
        monkeypatch.setattr(server_link, "SILENT_SECONDS", 8.0)
    room, phone = request.getfixturevalue("room"), request.getfixturevalue("phone")
    link, first = room.web.link, room.web.link.process
    room.kiosk.journal.pictures.jpeg = lambda key: bytes(2**20)  # more than the link's buffer holds
    first.send_signal(fault)
    room.throw(GOOD_ROLL)
    room.tap(STAND)
    assert room.state.scores["Ann"] == 50
    until(room.step, lambda: link.process is not first and link.status.url)
    seen = phone.follow()
    assert (seen["you"]["seat"], anns_score(seen), first.returncode) == ("Ann", 50, -signal.SIGKILL)
    assert len(phone.get(f"/api/pictures/{seen['throws'][0]['picture']}").body) == 2**20


def test_a_phone_that_stops_reading_holds_up_nobody(room, phone):
    room.kiosk.journal.pictures.jpeg = lambda key: bytes(8 * 2**20)
    room.throw(GOOD_ROLL)
    picture = phone.hear(lambda sections: sections["throws"])["throws"][0]["picture"]
    with phone.open("GET", f"/api/pictures/{picture}"), phone.open("GET", "/api/events"):
        room.tap(STAND)
        phone.hear(lambda sections: anns_score(sections) == 50)


def test_an_open_page_loses_what_is_private_when_the_night_ends(room, phone):
    room.throw(GOOD_ROLL)
    room.settle_up()
    room.wait(7 * 3600)
    seen = phone.hear(lambda sections: sections["you"] is None)
    assert (seen["invite"], seen["throws"], seen["game"]) == (None, None, None)


def test_with_the_port_taken_the_screen_says_so_until_it_is_free(open_room):
    with socket.create_server((LOOPBACK, 0)) as other:
        address = Address(*other.getsockname())
        room = open_room(web=address, link=ServerLink)
        until(room.step, lambda: f"port {address.port} is taken by another program" in room.banners)
        room.throw(GOOD_ROLL)
        assert len(room.moves) == 1
    until(room.step, lambda: "Phones" not in room.banners)
    assert Client(room).get("/api/state").json["move"] == room.moves[0]


def test_turning_phones_off_closes_the_port(open_room):
    with socket.create_server((LOOPBACK, 0)) as spare:
        port = spare.getsockname()[1]
    room = open_room(web=None, link=ServerLink, phones="on", web_port=port)
    assert Client(room).get("/tv").status == 200
    server = room.web.link.process
    room.settings.change("phones", "off")
    until(room.step, lambda: server.poll() is not None)
    socket.create_server((LOOPBACK, port)).close()


def test_the_server_ends_quietly_with_the_kiosk_and_logs_no_bad_request():
    ours, theirs = socket.socketpair()
    command = [sys.executable, "-m", "kiosk.web.server", LOOPBACK, "0"]
    with ours, theirs, subprocess.Popen(command, stdin=theirs, stderr=subprocess.PIPE) as server:
        try:
            ours.settimeout(PATIENCE)
            ours.sendall(line("snapshot", WebSnapshot("CODE", [], {}, {}, {}, {}, {})))
            port = int(ours.recv(1000).rpartition(b",")[2].rstrip(b"]}\n"))
            for spoilt in (b"Cookie : dice_pass=SECRET\x00", b"Cookie: dice_pass=SECRET" + b"x" * 9000):
                with socket.create_connection((LOOPBACK, port), PATIENCE) as phone:
                    phone.sendall(b"GET / HTTP/1.1\r\n%s\r\n\r\n" % spoilt)
                    assert b" 400 " in phone.recv(100)
            ours.close()
            assert (server.communicate(timeout=PATIENCE)[1], server.returncode) == (b"", os.EX_OK)
        finally:
            server.kill()


@pytest.mark.parametrize("path", [None, "/static/RobotoCondensed-Medium.ttf", "/api/events"])
def test_a_connection_that_neither_asks_nor_reads_is_dropped_and_leaves_nothing(monkeypatch, caplog, path):
    monkeypatch.setattr(limits, "IDLE_SECONDS", 0.2)
    open_now = Counter()

    async def stall():
        relay, loop, from_kiosk = Relay(None), asyncio.get_running_loop(), asyncio.StreamReader(2**24)
        from_kiosk.feed_data(line("snapshot", WebSnapshot("CODE", [], {}, {"game": "x" * 2**20}, {}, {}, {})))
        from_kiosk.feed_eof()
        await relay.listen(from_kiosk)
        runner = web.AppRunner(application(relay))
        await runner.setup()
        with (
            socket.create_server((LOOPBACK, 0)) as port,
            socket.create_connection(port.getsockname()) as phone,
        ):
            accepted = port.accept()[0]
            accepted.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
            if path:
                phone.sendall(
                    f"GET {path} HTTP/1.1\r\nHost: localhost:{port.getsockname()[1]}\r\n\r\n".encode()
                )
            await loop.connect_accepted_socket(
                partial(limits.HttpConnection, runner.server, open_now), accepted
            )
            async with asyncio.timeout(PATIENCE):
                while accepted.fileno() != -1 or relay.listeners:
                    await asyncio.sleep(0.01)
            assert not path or b" 200 " in phone.recv(20)

    asyncio.run(stall())
    assert (open_now, [record for record in caplog.records if record.name == "asyncio"]) == (Counter(), [])
