"""The camera's last seconds of movement, in a fixed amount of memory."""

import threading
from collections import deque
from concurrent.futures import Executor, Future
from math import inf
from typing import NamedTuple

import cv2

from kiosk.films.film import Crop, Film, FilmFrame
from vision.profile import Profile
from vision.types import Image

MOST_BYTES, MOST_FRAMES = 8_000_000, 1800
MOST_WAITING = 8  # frames not yet compressed. Past that the film misses some, and the score never waits
MOST_PIXELS = 1280 * 960  # a larger crop is halved
QUALITY = 80
MARGIN = 1.5  # die edges round the tray's floor: its rim, and a hand on its way in
BLOCK = 16  # pixels. A crop on this grid is compressed in the webcam's own blocks, which loses least
SAMPLE_STEP, CHANGE = 4, 28  # pixels between those that are compared, and grey levels
LINGER = 0.35  # seconds for which every frame is kept after a change, since dice rock on unseen
LONGEST_STILL = 2.0  # seconds: the rest of a still stretch is cut out


class _Kept(NamedTuple):
    taken: float  # on the camera's clock
    frame: FilmFrame
    size: int  # bytes that the frame before does not share


class FilmReel:
    """Any thread may call it, and none waits: `worker`, which must do its jobs in order, does the work.

    `profile` is the one that the dice are being read with. Frames are cropped to its tray.
    """

    def __init__(self, worker: Executor) -> None:
        self.profile: Profile | None = None
        self._worker = worker
        self._room = threading.Semaphore(MOST_WAITING)
        self._kept: deque[_Kept] = deque()
        self._bytes = 0
        self._sample: Image | None = None  # of the last frame that differed
        self._changed, self._cut_out = -inf, 0.0
        self._last: tuple[Image, float] | None = None

    def add(self, image: Image, seconds: float) -> None:
        if self._room.acquire(blocking=False):
            self._worker.submit(self._add, image, seconds).add_done_callback(lambda _: self._room.release())

    def cut(self, start: float, end: float) -> Future[Film]:
        """What is still held of the frames between these times, from the one that was showing at `start`.

        Those before it are let go, since no later film begins earlier.
        """
        return self._worker.submit(self._cut, start, end)

    def _cut(self, start: float, end: float) -> Film:
        held = [kept for kept in self._kept if kept.taken <= end]
        first = max((at for at, kept in enumerate(held) if kept.taken <= start), default=0)
        for _ in range(first):
            self._bytes -= self._kept.popleft().size
        return Film(tuple(kept.frame for kept in held[first:]))

    def _add(self, image: Image, seconds: float) -> None:
        last, self._last = self._last, (image, seconds)
        if last and (last[0].shape != image.shape or seconds < last[1]):
            self._kept.clear()
            last, self._bytes, self._sample, self._changed = None, 0, None, -inf
        crop, still_for = _crop(image, self.profile), seconds - self._changed
        if self._differs(_part(image, crop)):
            self._changed = seconds
            if last and last[1] > self._kept[-1].taken:  # the light may have drifted since
                self._cut_out -= min(last[1] - self._kept[-1].taken, 1 / 30)
                self._keep(last[1], crop, _compressed(_part(last[0], crop)))
        if seconds - self._changed <= LINGER:
            self._keep(seconds, crop, _compressed(_part(image, crop)))
        elif still_for <= LONGEST_STILL:
            self._keep(seconds, *self._kept[-1].frame[1:])
        elif last:
            self._cut_out += seconds - last[1]

    def _differs(self, part: Image) -> bool:
        size = max(1, part.shape[1] // SAMPLE_STEP), max(1, part.shape[0] // SAMPLE_STEP)
        sample, before = cv2.resize(part, size), self._sample
        if (
            before is not None
            and before.shape == sample.shape
            and cv2.norm(sample, before, cv2.NORM_INF) < CHANGE
        ):
            return False
        self._sample = sample
        return True

    def _keep(self, taken: float, crop: Crop, jpeg: bytes) -> None:
        size = 0 if self._kept and self._kept[-1].frame.jpeg is jpeg else len(jpeg)
        self._kept.append(_Kept(taken, FilmFrame(taken - self._cut_out, crop, jpeg), size))
        self._bytes += size
        while len(self._kept) > 1 and (self._bytes > MOST_BYTES or len(self._kept) > MOST_FRAMES):
            self._bytes -= self._kept.popleft().size


def _crop(image: Image, profile: Profile | None) -> Crop:
    height, width = image.shape[:2]
    if profile is None or profile.empty.shape != image.shape:
        return 0, 0, width, height
    margin = MARGIN * profile.die_size
    left, top = (max(0, int(low - margin)) // BLOCK * BLOCK for low in profile.outline.min(axis=0))
    right, bottom = (int(high + margin) for high in profile.outline.max(axis=0))
    return left, top, min(right, width) - left, min(bottom, height) - top


def _part(image: Image, crop: Crop) -> Image:
    left, top, width, height = crop
    return image[top : top + height, left : left + width]


def _compressed(part: Image) -> bytes:
    if part.shape[0] * part.shape[1] > MOST_PIXELS:
        part = cv2.resize(part, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", part, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes()
