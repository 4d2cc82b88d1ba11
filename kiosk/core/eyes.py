"""Frames in, sights out. It shares only immutable values with the main loop, so any thread may run it."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

import cv2

from kiosk.store.notes import MAX_PICTURE_BYTES
from kiosk.table.view import Point
from vision.calibration.upkeep import Notice, Upkeep
from vision.profile import Profile
from vision.reader import Reader
from vision.reading import Arrival, DiceSet, Reading, Tray
from vision.types import Image, VisionError
from vision.watch import Watcher

log = logging.getLogger(__name__)

RETRY = 1.0  # seconds for which a reader that has failed is left alone
QUALITIES = (85, 60, 30)


@dataclass(frozen=True)
class Orders:
    """What the main loop wants. The counts rise to ask for something once."""

    dice: DiceSet = "standard"
    profile: Profile | None = None
    resting: bool = False
    restarts: int = 0  # forget the dice that are being followed
    exposures: int = 0  # the camera has measured the light afresh


@dataclass(frozen=True)
class Sight:
    """What one frame showed. `jpeg` is the frame behind a reading that has new dice in it."""

    tray: Tray = Tray.MOVING
    reading: Reading | None = None
    jpeg: bytes | None = field(default=None, repr=False)
    read_ms: float | None = None
    notice: str | None = None
    wants_exposure: bool = False
    outline: tuple[Point, ...] = ()  # of the tray
    failure: str | None = None

    @property
    def dark(self) -> bool:
        return self.notice == Notice.DARK


class Eyes:
    """`fallback` gives the profile of a table that knows its own, for as long as the orders name none."""

    def __init__(self, fallback: Callable[[], Profile | None] = lambda: None) -> None:
        self._fallback = fallback
        self._orders = Orders()
        self._watcher: Watcher | None = None
        self._upkeep: Upkeep | None = None
        self._failed: tuple[Sight, float] | None = None
        self._logged = ""

    def see(self, image: Image, seconds: float, orders: Orders) -> Sight:
        """Never raises: a reader that fails is reported, and made afresh."""
        if orders.resting:
            self._watcher = None
            return Sight()
        if self._failed and 0 <= seconds - self._failed[1] < RETRY:
            return self._failed[0]
        try:
            sight = self._look(self._obey(orders), image, seconds)
        except Exception as error:  # OpenCV, numpy and our own code share no base class
            cause = " ".join(str(error).split())[:80] or type(error).__name__
            if cause != self._logged and not isinstance(error, VisionError):
                log.exception("the reader failed")
            self._watcher, self._logged = None, cause
            self._failed = Sight(failure=f"The dice reader failed ({cause})."), seconds
            return self._failed[0]
        if self._failed and sight.reading is None:
            return self._failed[0]  # it has not shown yet that it can read
        self._failed = None
        return sight

    def _obey(self, orders: Orders) -> Watcher:
        before, self._orders = self._orders, orders
        if not self._watcher or orders.profile is not before.profile or orders.restarts != before.restarts:
            profile = orders.profile or self._fallback()
            self._upkeep = Upkeep(profile) if profile else None
            self._watcher = Watcher(Reader(orders.dice, profile))
        if orders.dice != self._watcher.reader.dice:
            self._watcher.reader = Reader(orders.dice, self._watcher.reader.profile)
        if self._upkeep and orders.exposures != before.exposures:
            self._upkeep.exposure_changed()
        return self._watcher

    def _look(self, watcher: Watcher, image: Image, seconds: float) -> Sight:
        upkeep, started = self._upkeep, time.perf_counter()
        reading = upkeep.see(watcher, image, seconds) if upkeep else watcher.see(image, seconds)
        took = 1000 * (time.perf_counter() - started)
        news = reading and any(die.arrival is not Arrival.UNMOVED for die in reading.dice)
        notice = upkeep.notice if upkeep else None
        return Sight(
            watcher.tray,
            reading,
            _compress(image) if news else None,
            took if news else None,
            notice.value if notice else None,
            bool(upkeep and upkeep.wants_exposure),
            _outline(upkeep.profile) if upkeep else (),
        )


@lru_cache(maxsize=1)
def _outline(profile: Profile) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in profile.outline.round().tolist())


def _compress(image: Image) -> bytes | None:
    for quality in QUALITIES:
        jpeg = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
        if len(jpeg) <= MAX_PICTURE_BYTES:
            return jpeg
    return None
