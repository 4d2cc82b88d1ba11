"""The vision threads, and the virtual table as one more camera for them."""

import gc
import logging
import sys
import threading
import time
from collections.abc import Callable
from math import inf
from typing import Protocol

from hardware.cameras import CameraState, CameraStatus, Frame
from kiosk.core.vision_pipeline import RETRY, Orders, TrayReport, VisionPipeline
from vision.synthetic.virtual import VirtualTable
from vision.types import Image

log = logging.getLogger(__name__)

WAIT = 0.1  # seconds for a frame, before looking up to see whether to stop


class Feed(Protocol):
    """What the kiosk uses of `hardware.cameras.CameraFeed`."""

    @property
    def status(self) -> CameraStatus: ...

    @property
    def fps(self) -> float: ...

    def start(self) -> None: ...

    def take(self, timeout: float) -> Frame | None: ...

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

    def take(self, timeout: float) -> Frame | None:
        if self._closed.wait(self._due - time.monotonic()):
            return None
        self._due = max(self._due + 1 / self.fps, time.monotonic())
        image, seconds = self.table.frame()
        return Frame(image, seconds, round(seconds * self.fps))

    def close(self) -> None:
        self._closed.set()


class VisionThreads:
    """Runs each stage of the pipeline on a thread, and queues each report that is news.

    The main loop sets `orders` and takes `image`, so frames never pile up behind a slow screen.
    `rounds` rises for as long as both threads are healthy, whether or not there are frames.
    """

    def __init__(self, feed: Feed, pipeline: VisionPipeline, put: Callable[[TrayReport], None]) -> None:
        self.feed = feed
        self.orders = Orders(resting=True)
        self.image: Image | None = None
        self.rounds = 0
        self.reported = -inf  # the time of the last frame whose report, if it was news, has been queued
        self._pipeline, self._put = pipeline, put
        self._last: tuple[TrayReport, int] | None = None
        self._first_stage_ran = threading.Event()
        self._stopping = threading.Event()
        # Not daemons: Python aborts if it exits while one of those is inside OpenCV.
        self._threads = [
            threading.Thread(target=self._run, args=(stage,), name=name)
            for name, stage in (("frames", self._admit), ("vision", self._work))
        ]

    @property
    def newest(self) -> float:
        """The time of the last frame that was admitted."""
        return self._pipeline.newest

    def start(self) -> None:
        # A thread gives up Python's lock at each drawing or OpenCV call, and waits this long to have it back.
        sys.setswitchinterval(0.001)
        gc.freeze()  # or a full collection would stop every thread while it goes through all the modules
        self.feed.start()
        for thread in self._threads:
            thread.start()

    def step(self) -> None:
        """Both stages once, on the caller's thread."""
        self._admit()
        self._work()

    def close(self) -> None:
        """Each thread stops once it has done with the frame in hand, which may take long: see `join`."""
        self._stopping.set()
        self.feed.close()
        self._first_stage_ran.set()

    def join(self) -> None:
        for thread in filter(threading.Thread.is_alive, self._threads):
            thread.join()

    def _admit(self) -> None:
        if frame := self.feed.take(WAIT):
            self.image = frame.image
            self._pipeline.admit(frame.image, frame.seconds, self.orders)
        self._first_stage_ran.set()

    def _work(self) -> None:
        if not self._first_stage_ran.wait(WAIT):
            return
        self._first_stage_ran.clear()
        self.rounds += 1
        while self._pipeline.waiting and not self._stopping.is_set():
            report = self._pipeline.work()
            news = report, self.orders.restarts  # at a restart, the kiosk forgets what it was told
            if news != self._last:
                self._last = news
                self._put(report)
            self.reported = report.seconds
            self.rounds += 1

    def _run(self, stage: Callable[[], None]) -> None:
        while not self._stopping.is_set():
            try:
                stage()
            except Exception:  # if it goes on failing, `rounds` stands still and the main loop says so
                log.exception("a frame was lost")
                self._stopping.wait(RETRY)
