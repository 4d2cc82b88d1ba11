"""The kiosk's end of the link: runs the server, and starts it again whenever it dies or hangs.

All the waiting is done on threads of its own. No method that the main loop calls ever blocks.
"""

import json
import logging
import os
import socket
import subprocess
import sys
import threading
import time
from base64 import b64encode
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from kiosk.web.address import Address
from kiosk.web.messages import PULSE_SECONDS, Forwarded, RequestOutcome, ServerStatus, WebSnapshot, line

log = logging.getLogger(__name__)

SILENT_SECONDS = 20.0  # then the server has hung. A Pi may need half of this to load it from a cold card
RESTART_SECONDS = (0.2, 30.0)  # doubled from the first to the second while it keeps failing to start
STOPPED = ServerStatus(problem="the web server has stopped, and is being started again")


class ServerLink:
    """Starts the server at once. `status` is its last word, and is empty until it has started."""

    def __init__(self, address: Address) -> None:
        self.status = ServerStatus()
        self._requests: deque[Forwarded] = deque()
        self.process: subprocess.Popen[bytes] | None = None
        self._address = address
        self._latest: tuple[WebSnapshot, Mapping[str, bytes]] | None = None
        self._answers: deque[RequestOutcome] = deque()
        self._wanted: deque[str] = deque()  # the files that the server has asked for
        self._looked = False  # whether the main loop has come by since the last pulse
        self._news, self._stopping = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._supervise, name="web server", daemon=True)
        self._thread.start()

    def publish(self, snapshot: WebSnapshot, files: Mapping[str, bytes]) -> None:
        """Neither may be changed afterwards. A file's name stands for its content."""
        self._latest = snapshot, files
        self._news.set()

    def take(self, most: int) -> list[Forwarded]:
        """The oldest of the requests that wait. Each needs an answer.

        Call it at every pass of the main loop: once the calls stop, the pages say that the table has.
        """
        self._looked = True
        taken: list[Forwarded] = []
        with suppress(IndexError):
            while len(taken) < most:
                taken.append(self._requests.popleft())
        return taken

    def answer(self, answer: RequestOutcome) -> None:
        """It follows whatever has been published, so the phone's page is already up to date."""
        self._answers.append(answer)
        self._news.set()

    def stop(self) -> None:
        self._stopping.set()
        if process := self.process:
            process.kill()  # it has nothing to save

    def close(self) -> None:
        """Stops the server, and waits until it has gone."""
        self.stop()
        self._thread.join()

    def _supervise(self) -> None:
        pause = RESTART_SECONDS[0]
        while True:
            try:
                self._run_server()
            except (OSError, ValueError) as error:
                log.debug("the web server's link failed: %r", error)
            pause = RESTART_SECONDS[0] if self.status.port else min(2 * pause, RESTART_SECONDS[1])
            # Open pages come back to the port that they know, even if the system chose it.
            self._address = self._address._replace(port=self.status.port or self._address.port)
            self.status = STOPPED
            if self._stopping.wait(pause):
                return

    def _run_server(self) -> None:
        ours, theirs = socket.socketpair()
        with ours:
            with theirs:
                self.process = process = _spawn(self._address, theirs)
            ours.settimeout(SILENT_SECONDS)
            gone = threading.Event()
            writer = threading.Thread(target=self._write, args=(ours, gone), name="web link", daemon=True)
            writer.start()
            try:
                if not self._stopping.is_set():
                    self._read(ours)
            finally:
                process.kill()
                process.wait()
                gone.set()
                self._news.set()
                writer.join()
                self._requests.clear()
                self._answers.clear()
                self._wanted.clear()

    def _read(self, link: socket.socket) -> None:
        with link.makefile("rb") as lines:
            for text in lines:
                match json.loads(text):
                    case {"status": fields}:
                        self.status = ServerStatus(*fields)
                    case {"request": fields}:
                        self._requests.append(Forwarded(*fields))
                    case {"wanted": name}:
                        self._wanted.append(name)
                        self._news.set()

    def _write(self, link: socket.socket, gone: threading.Event) -> None:
        sent, pulsed_at = None, 0.0
        try:
            while True:
                self._news.clear()
                if gone.is_set():
                    return
                answers = [self._answers.popleft() for _ in range(len(self._answers))]
                if (latest := self._latest) and latest is not sent:
                    sent = latest
                    link.sendall(line("snapshot", latest[0]))
                for answer in answers:
                    link.sendall(line("answer", answer))
                if self._looked and time.monotonic() - pulsed_at >= PULSE_SECONDS:
                    self._looked, pulsed_at = False, time.monotonic()
                    link.sendall(line("pulse", None))
                if self._wanted and latest:  # one at a time, so that no move waits behind a film
                    name = self._wanted.popleft()
                    content = latest[1].get(name)
                    link.sendall(line("file", [name, content and b64encode(content).decode()]))
                else:
                    self._news.wait(PULSE_SECONDS)
        except OSError:
            with suppress(OSError):
                link.shutdown(socket.SHUT_RDWR)  # which the reader sees


def _spawn(address: Address, link: socket.socket) -> subprocess.Popen[bytes]:
    """A fresh interpreter, since a fork would carry OpenCV and pygame with it."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "kiosk.web.server", address.host, str(address.port)],
        stdin=link.fileno(),
        stdout=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join([*sys.path, str(Path(__file__).parents[2])])},
        start_new_session=True,  # Ctrl-C is for the kiosk, which then stops the server
    )
