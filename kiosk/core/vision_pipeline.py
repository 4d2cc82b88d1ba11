"""Frames in, reports out, in two stages with a queue between them.

`admit` is cheap and sees every frame. `work` scans and reads, and may fall behind. Each may have a thread of
its own, and they share only unchanging values with the main loop.
"""

import logging
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import inf

import cv2

from kiosk.films import FilmReel
from kiosk.store.notes import MAX_PICTURE_BYTES
from kiosk.table.view import Point
from vision.calibration.upkeep import NO_TRAY, Notice, Upkeep
from vision.dice_sets import STANDARD
from vision.profile import Profile
from vision.reader import Reader
from vision.reading import Arrival, Reading, Tray
from vision.types import Image, VisionError
from vision.watch import Watcher
from vision.watch.frame_gate import FrameGate, SmallFrame
from vision.watch.watcher import SCAN_EVERY

log = logging.getLogger(__name__)

RETRY = 1.0  # seconds for which a reader that has failed is left alone
QUALITIES = (85, 60, 30)
# Bytes of pictures that wait for the second stage.
CROWDED = 40_000_000  # past this, only the frames that it would scan keep their full-size picture
FULL = 100_000_000  # and past this, frames are missed
MOST_WAITING = 1000  # frames, which take no room if they show no change


@dataclass(frozen=True)
class Orders:
    """What the main loop wants. The counts rise to ask for something once."""

    dice: str = STANDARD
    profile: Profile | None = None
    resting: bool = False
    restarts: int = 0  # forget the dice that are being followed
    exposures: int = 0  # the camera has measured the light afresh
    learnt: Profile | None = None  # stands in for `profile`, and may come or go with no die forgotten
    reel: FilmReel | None = None  # is given every frame that is admitted


@dataclass(frozen=True)
class TrayReport:
    """What one frame showed. `jpeg` is the frame behind a reading that has new dice in it."""

    tray: Tray = Tray.MOVING
    reading: Reading | None = None
    jpeg: bytes | None = field(default=None, repr=False)
    read_ms: float | None = None
    notice: str | None = None
    wants_exposure: bool = False
    outline: tuple[Point, ...] = ()  # of the tray
    lost: bool = False  # the learnt profile no longer fits the picture
    failure: str | None = None
    seconds: float = field(default=-inf, compare=False)  # the frame's own time
    late: float = field(default=0.0, compare=False)  # seconds from its frame until the main loop got it

    @property
    def dark(self) -> bool:
        return self.notice == Notice.DARK


@dataclass(frozen=True, eq=False)
class _Run:
    """Frames from one start of the camera, for one profile."""

    gate: FrameGate
    profile: Profile | None


@dataclass(frozen=True)
class _Job:
    orders: Orders
    seconds: float
    admitted: tuple[_Run, SmallFrame] | Exception | None  # None while resting
    size: int = 0  # bytes that no earlier job holds


class VisionPipeline:
    """`fallback` gives the profile of a table that knows its own, for as long as the orders name none."""

    def __init__(self, fallback: Callable[[], Profile | None] = lambda: None) -> None:
        self._jobs: deque[_Job] = deque()
        self._intake, self._worker = _Intake(fallback), _Worker()
        self.newest = -inf  # the time of the last frame that was admitted
        self._bytes_in = self._bytes_out = 0  # each is written by one thread

    @property
    def waiting(self) -> int:
        """How many frames have been admitted, and not yet worked on."""
        return len(self._jobs)

    def admit(self, image: Image, seconds: float, orders: Orders) -> bool:
        """The first stage. False if the frame is missed, since the second is seconds behind. Never raises."""
        held = self._bytes_in - self._bytes_out
        if held > FULL or self.waiting >= MOST_WAITING:
            return False
        job = self._intake.admit(image, seconds, orders, crowded=held > CROWDED)
        self._bytes_in += job.size
        self._jobs.append(job)
        self.newest = seconds
        if orders.reel and not orders.resting:
            orders.reel.add(image, seconds)
        return True

    def work(self) -> TrayReport:
        """The second stage, on the frame that has waited longest. A reader that fails is reported."""
        job = self._jobs.popleft()
        self._bytes_out += job.size
        return replace(self._worker.work(job), seconds=job.seconds)


class _Intake:
    def __init__(self, fallback: Callable[[], Profile | None]) -> None:
        self._fallback = fallback
        self._orders = Orders()
        self._run: _Run | None = None
        self._last: SmallFrame | None = None  # as it was queued
        self._pictured = -inf

    def admit(self, image: Image, seconds: float, orders: Orders, *, crowded: bool) -> _Job:
        before, self._orders = self._orders, orders
        if orders.resting:
            self._run = None
            return _Job(orders, seconds, None)
        try:
            if not self._run or orders.profile is not before.profile or orders.restarts != before.restarts:
                self._run = _Run(FrameGate(), orders.profile or self._fallback())
            frame = self._run.gate.admit(image, seconds, self._run.profile)
        except Exception as error:  # OpenCV, numpy and our own code share no base class
            self._run = None
            return _Job(orders, seconds, error)
        last = self._last
        just_stopped = last is not None and last.moved is not None and frame.moved is None
        if crowded and not just_stopped and 0 <= seconds - self._pictured < SCAN_EVERY:
            frame = frame.without_picture()
        else:
            self._pictured = seconds
        self._last = frame
        pairs = ((frame.picture, last and last.picture), (frame.small, last and last.small))
        size = sum(new.nbytes for new, old in pairs if new is not None and new is not old)
        return _Job(orders, seconds, (self._run, frame), size)


class _Worker:
    def __init__(self) -> None:
        self._run: _Run | None = None
        self._watcher = Watcher(Reader())
        self._jpegs = _Jpegs()
        self._upkeep: Upkeep | None = None
        self._learnt: Profile | None = None
        self._exposures = 0
        self._slowest = 0.0  # milliseconds spent on one frame since the last reading
        self._failed: tuple[TrayReport, float] | None = None
        self._logged = ""

    def work(self, job: _Job) -> TrayReport:
        if job.admitted is None:
            return TrayReport()
        if self._failed and 0 <= job.seconds - self._failed[1] < RETRY:
            return self._failed[0]
        if isinstance(job.admitted, Exception):
            return self._fail(job.admitted, job.seconds)
        try:
            self._obey(job.admitted[0], job.orders)
            report = self._follow(job.admitted[1])
        except Exception as error:
            return self._fail(error, job.seconds)
        if self._failed and report.reading is None:
            return self._failed[0]  # it has not shown yet that it can read
        self._failed = None
        return report

    def _fail(self, error: Exception, seconds: float) -> TrayReport:
        cause = " ".join(str(error).split())[:80] or type(error).__name__
        if cause != self._logged and not isinstance(error, VisionError):
            log.error("the reader failed", exc_info=error)
        self._run, self._logged = None, cause
        self._failed = TrayReport(failure=f"The dice reader failed ({cause})."), seconds
        return self._failed[0]

    def _obey(self, run: _Run, orders: Orders) -> None:
        if run is not self._run:
            self._upkeep = Upkeep(run.profile) if run.profile else None
            self._run, self._watcher = run, Watcher(Reader(orders.dice, run.profile), self._jpegs.begin)
            self._learnt = None
        at_rest = self._watcher.tray in (Tray.EMPTY, Tray.STILL)
        if orders.learnt is not self._learnt and not run.profile and (at_rest or not orders.learnt):
            self._learnt, self._upkeep = orders.learnt, Upkeep(orders.learnt) if orders.learnt else None
            self._watcher.reader = Reader(orders.dice, orders.learnt)
        if orders.dice != self._watcher.reader.dice:
            self._watcher.reader = Reader(orders.dice, self._watcher.reader.profile)
        if self._upkeep and orders.exposures != self._exposures:
            self._upkeep.exposure_changed()
        self._exposures = orders.exposures
        if orders.reel:
            orders.reel.profile = self._watcher.reader.profile

    def _follow(self, frame: SmallFrame) -> TrayReport:
        watcher, upkeep, started = self._watcher, self._upkeep, time.perf_counter()
        reading = upkeep.follow(watcher, frame) if upkeep else watcher.follow(frame)
        took = max(self._slowest, 1000 * (time.perf_counter() - started))
        self._slowest = took if watcher.tray is Tray.MOVING else 0.0
        news = reading and any(die.arrival is not Arrival.UNMOVED for die in reading.dice)
        notice, lost = upkeep.notice if upkeep else None, False
        if self._learnt:  # nobody calibrated this table, so nobody is told to put it back as it was
            lost = notice in (Notice.LOST, Notice.CUT_OFF) or bool(reading and reading.problem == NO_TRAY)
            notice, upkeep = None, None
        return TrayReport(
            watcher.tray,
            reading,
            self._jpegs.of(watcher.picture) if news and watcher.picture is not None else None,
            took if news else None,
            notice.value if notice else None,
            bool(upkeep and upkeep.wants_exposure),
            _outline(upkeep.profile) if upkeep else (),
            lost,
        )


class _Jpegs:
    """Compresses a picture on another core while it is being read, in case it shows a throw."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "jpeg")
        self._begun: tuple[Image, Future[bytes | None]] | None = None

    def begin(self, picture: Image) -> None:
        self._begun = picture, self._thread.submit(_compress, picture)

    def of(self, picture: Image) -> bytes | None:
        return self._begun[1].result() if self._begun and self._begun[0] is picture else _compress(picture)


@lru_cache(maxsize=1)
def _outline(profile: Profile) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in profile.outline.round().tolist())


def _compress(image: Image) -> bytes | None:
    for quality in QUALITIES:
        jpeg = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
        if len(jpeg) <= MAX_PICTURE_BYTES:
            return jpeg
    return None
