"""The vision thread, and the virtual table as one more camera for it."""

import logging
import sys
import threading
import time
from collections.abc import Callable
from typing import Protocol

from hardware.cameras import CameraState, CameraStatus, Frame
from kiosk.core.eyes import RETRY, Eyes, Orders, Sight
from vision.synthetic.virtual import VirtualTable
from vision.types import Image

log = logging.getLogger(__name__)

WAIT = 0.1  # seconds for a frame, before looking up to see whether to stop
LAST_WORDS = 2.0  # seconds allowed for that


class Feed(Protocol):
    """What the kiosk uses of `hardware.cameras.CameraFeed`."""

    @property
    def status(self) -> CameraStatus: ...

    @property
    def fps(self) -> float: ...

    def start(self) -> None: ...

    def newest(self, timeout: float) -> Frame | None: ...

    def close(self) -> None: ...


class VirtualFeed:
    """Draws each frame when it is asked for. On a slow machine the dice roll slowly, and none is missed."""

    status = CameraStatus(CameraState.WORKING)

    def __init__(self, table: VirtualTable) -> None:
        self.table, self.fps = table, table.fps
        self._closed = threading.Event()
        self._due = 0.0

    def start(self) -> None:
        self._due = time.monotonic()

    def newest(self, timeout: float) -> Frame | None:
        if self._closed.wait(self._due - time.monotonic()):
            return None
        self._due = max(self._due + 1 / self.fps, time.monotonic())
        image, seconds = self.table.frame()
        return Frame(image, seconds, round(seconds * self.fps))

    def close(self) -> None:
        self._closed.set()


class VisionThread:
    """Reads the feed's frames, and queues each sight that is news.

    The main loop sets `orders` and takes `image`, so frames never pile up behind a slow screen.
    `rounds` rises for as long as the thread is healthy, whether or not there are frames.
    """

    def __init__(self, feed: Feed, eyes: Eyes, put: Callable[[Sight], None]) -> None:
        self.feed = feed
        self.orders = Orders(resting=True)
        self.image: Image | None = None
        self.rounds = 0
        self._eyes, self._put = eyes, put
        self._last: tuple[Sight, int] | None = None
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="vision", daemon=True)

    def start(self) -> None:
        # The main loop gives up Python's lock at each drawing call, and waits this long to have it back.
        sys.setswitchinterval(0.001)
        self.feed.start()
        self._thread.start()

    def step(self) -> None:
        if frame := self.feed.newest(WAIT):
            self.image, orders = frame.image, self.orders
            sight = self._eyes.see(frame.image, frame.seconds, orders)
            if (sight, orders.restarts) != self._last:  # at a restart, the kiosk forgets what it was told
                self._last = sight, orders.restarts
                self._put(sight)
        self.rounds += 1

    def close(self) -> None:
        self._stopping.set()
        self.feed.close()
        if self._thread.is_alive():
            self._thread.join(LAST_WORDS)

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                self.step()
            except Exception:  # if it goes on failing, `rounds` stands still and the main loop says so
                log.exception("a frame was lost")
                self._stopping.wait(RETRY)
