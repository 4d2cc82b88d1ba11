"""A webcam on macOS or Windows, by OpenCV's number for it. Its exposure and focus stay automatic."""

import itertools
import multiprocessing
import sys
import time
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import cv2

from hardware.cameras.base import FPS, CameraAbsent, CameraError, Controls, Frame
from hardware.cameras.usb import SIZE
from hardware.stderr import stderr_discarded

MOST = 4  # that are looked for
SEARCH_SECONDS = 20.0


class System(NamedTuple):
    backend: int
    privacy: str  # where programs are allowed to use the camera


SYSTEMS = {
    "darwin": System(cv2.CAP_AVFOUNDATION, "System Settings, Privacy & Security, Camera"),
    # Media Foundation, the default there, can take half a minute to open a camera.
    "win32": System(cv2.CAP_DSHOW, "Settings, Privacy & security, Camera"),
}


def this_system() -> System | None:
    """None on Linux, where `UsbCamera` does the work."""
    return SYSTEMS.get(sys.platform)


class Webcam:
    live = noisy = True

    def __init__(self, number: int, system: System) -> None:
        self._number, self._count = number, itertools.count()
        self._capture = cv2.VideoCapture(number, system.backend)
        if not self._capture.isOpened():
            raise CameraAbsent(
                f"Camera {number} will not open. Close other programs that use it, "
                f"and allow this one in {system.privacy}."
            )
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, SIZE[0])
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, SIZE[1])
        self._capture.set(cv2.CAP_PROP_FPS, FPS)
        # Last, since DirectShow forgets it whenever the size or the rate is set.
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))

    def read(self) -> Frame:
        for _ in range(3):  # a camera that is waking gives nothing at first
            got, image = self._capture.read()
            if got:
                return Frame(image, time.monotonic(), next(self._count))
        raise CameraError(f"Camera {self._number} has stopped. Check that it is plugged in.")

    def lock(self, mains_hz: int) -> Controls:
        return {}

    def apply(self, controls: Controls) -> None:
        """These backends report values that they do not hold, so none is set."""

    def close(self) -> None:
        self._capture.release()


@cache
def count_webcams(system: System) -> int:
    """Looks once, and in a process of its own, since the only way to look is to open each camera."""
    with multiprocessing.get_context("spawn").Pool(1) as pool, suppress(multiprocessing.TimeoutError):
        return pool.apply_async(try_each, (system,)).get(SEARCH_SECONDS)
    return 0


def try_each(system: System) -> int:
    """How many cameras open, counting from 0 until one does not."""
    for number in range(MOST):
        with stderr_discarded():
            capture = cv2.VideoCapture(number, system.backend)
        if not capture.isOpened():
            return number
        capture.release()
    return MOST
