"""Many phones on loopback: how soon a move reaches them all, and what they cost the kiosk and the server."""

import multiprocessing
import os
import re
import selectors
import socket
import tempfile
import time
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import count
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import median
from typing import NamedTuple

from kiosk.core.vision_pipeline import TrayReport
from kiosk.runtime.loop import Event
from kiosk.screens.display import Display
from kiosk.simulation.kiosk_rig import KioskRig, calibrate, plan_for
from kiosk.table.buttons.inputs import Button, Edge
from kiosk.table.seats import NAMES
from kiosk.web import passes
from kiosk.web.address import LOOPBACK, Address
from kiosk.web.server.routes import COOKIE
from vision.reading import Arrival, Die, Face, Guess, Reading, Tray

PHONES = 50
SCREEN = (1280, 720)
ROLL: tuple[Face, ...] = ("X", "X", "X", "2", "3")  # enough to stand on, so a turn is two moves
PICTURE_BYTES = 100_000
FRAMES_BETWEEN = 20
FRAME_SECONDS = 0.015
PATIENCE = 30.0


class Timings(NamedTuple):
    """For each move, when its pass of the main loop began; and the CPU milliseconds of each pass."""

    began: list[float]
    move_ms: list[float]
    other_ms: list[float]


def measure(moves: int = 100) -> dict[str, float]:
    """Twenty players, each on a phone. One more phone stops reading. A delay includes storing the move."""
    figures: dict[str, float] = {}
    for name, web in (("off", None), ("on", Address(LOOPBACK, 0))):
        with tempfile.TemporaryDirectory() as scratch, ExitStack() as parts:
            calibrate(Path(scratch))
            plan = replace(plan_for(Path(scratch)), game="airships", players=NAMES, web=web)
            rig = parts.enter_context(closing(KioskRig(plan, 30, Display("headless", SCREEN))))
            listeners = _connect(rig, parts) if web else None
            timings = _play(rig, moves)
            if listeners:
                figures |= _delays(listeners, timings.began) | {"server_peak_mb": _server_megabytes(rig)}
        figures[f"frame_with_move_ms_web_{name}"] = median(timings.move_ms)
        figures[f"frame_ms_web_{name}"] = sum(timings.other_ms) / len(timings.other_ms)
    return figures


def _connect(rig: KioskRig, parts: ExitStack) -> Connection:
    """Seats the phones, which listen in a process of their own, and gives the pipe to it."""
    link, phones = rig.loop.web.link, rig.loop.web.phones
    assert link
    assert phones
    while not any(link.status):
        time.sleep(FRAME_SECONDS)
    if link.status.problem:
        raise RuntimeError(link.status.problem)
    code = phones.seating.code
    given = [passes.issue(code, code, "") or "" for _ in range(PHONES + 1)]
    for shown, name in zip(given, NAMES, strict=False):
        phones.keep(phones.seating.given(passes.phone_of(shown, code, ()) or "", name))
    rig.frame(None)
    parts.enter_context(_stream(link.status.port, given.pop()))  # it never reads
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_listen, args=(link.status.port, given, theirs))
    process.start()
    parts.callback(process.join)
    parts.callback(process.kill)
    if not ours.poll(PATIENCE):
        raise RuntimeError("the phones never connected")
    ours.recv()
    return ours


def _stream(port: int, shown_pass: str) -> socket.socket:
    phone = socket.create_connection((LOOPBACK, port))
    # HTTP/1.0, so that the events come with no chunk marks among them.
    request = "GET /api/events HTTP/1.0", f"Host: {LOOPBACK}:{port}", f"Cookie: {COOKIE}={shown_pass}", "", ""
    phone.sendall("\r\n".join(request).encode())
    return phone


def _listen(port: int, given: list[str], pipe: Connection) -> None:
    """Notes when each phone has had each whole change to the game, until it is asked for the times."""
    unread = {_stream(port, shown): b"" for shown in given}
    heard: dict[socket.socket, list[float]] = {phone: [] for phone in unread}
    selector, ready = selectors.DefaultSelector(), False
    for phone in unread:
        selector.register(phone, selectors.EVENT_READ, phone)
    while not pipe.poll():
        for key, _ in selector.select(0.1):
            phone = key.data
            *events, unread[phone] = (unread[phone] + phone.recv(65536)).split(b"\n\n")
            heard[phone] += [time.monotonic() for event in events if b'"game":' in event]
        if not ready and all(heard.values()):
            pipe.send(ready := True)
    pipe.send(list(heard.values()))


def _play(rig: KioskRig, moves: int) -> Timings:
    timings, tracks = Timings([], [], []), count(1)

    def frame(into: list[float], event: Event | None = None) -> None:
        if event:
            rig.loop.events.put(event)
        before = time.thread_time()
        rig.frame(None)
        into.append(1000 * (time.thread_time() - before))
        time.sleep(FRAME_SECONDS)

    rig.kiosk.journal.on_move = lambda sitting: timings.began.append(began)
    for move in range(moves):
        for _ in range(FRAMES_BETWEEN):
            frame(timings.other_ms)
        if move % 2:
            frame(timings.other_ms, Edge(Button.STAND, True, rig.now))
            frame(timings.other_ms)
            frame(timings.other_ms)
        reading = Reading(tuple(_thrown(place, next(tracks)) for place in range(len(ROLL))))
        roll = TrayReport(Tray.STILL, reading, jpeg=os.urandom(PICTURE_BYTES))
        began = time.monotonic()
        frame(timings.move_ms, Edge(Button.STAND, False, rig.now) if move % 2 else roll)
    if len(timings.began) != moves:
        raise RuntimeError(f"{len(timings.began)} moves were made, not {moves}")
    return timings


def _thrown(place: int, track: int) -> Die:
    darkness = float(place == len(ROLL) - 1)
    return Die((Guess(ROLL[place], 1.0),), darkness, 80 + 70 * place, 160, 40, None, Arrival.TUMBLED, track)


def _delays(listeners: Connection, began: list[float]) -> dict[str, float]:
    time.sleep(1)
    listeners.send("stop")
    heard: list[list[float]] = listeners.recv()
    if any(len(times) != len(began) + 1 for times in heard):  # the first is from connecting
        raise RuntimeError("a phone did not get every move once")
    delays = [1000 * (max(times[move] for times in heard) - at) for move, at in enumerate(began, 1)]
    return {"phones": len(heard), "move_to_all_ms": median(delays), "move_to_all_worst_ms": max(delays)}


def _server_megabytes(rig: KioskRig) -> float:
    link = rig.loop.web.link
    assert link
    assert link.process
    status = Path(f"/proc/{link.process.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6
