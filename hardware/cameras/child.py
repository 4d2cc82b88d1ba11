"""Capture in a process of its own, because a camera driver that hangs can only be killed.

Pixels cross in one slot of shared memory, and everything else by pipe. The child fills the slot only
after the parent has emptied it, and drops frames meanwhile. So there is no lock for a dead child to hold.
"""

import math
import multiprocessing
import os
import queue
import signal
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

import cv2
import numpy as np

from hardware.cameras.base import CameraDevice, CameraError, Controls, Image, Opener

SLOT_PIXELS = 1920 * 1440  # larger frames are shrunk to fit
# A fork would copy the parent's threads' locks, its display and its pins.
PROCESSES = multiprocessing.get_context("spawn")


@dataclass(frozen=True)
class Shot:
    """The child has written a frame of this shape to shared memory, at `seconds` on `time.monotonic`."""

    shape: tuple[int, ...]
    seconds: float
    repeated: bool  # a noisy camera gave exactly the frame before


@dataclass(frozen=True)
class Locked:
    """The answer to a "lock" order: the values that the camera holds, or why it cannot hold any."""

    outcome: Controls | CameraError


@dataclass(frozen=True)
class Stopped:
    """The child is exiting. `problem` is why, in words for the screen, or None when a recording ends."""

    problem: str | None


Report = Shot | Locked | Stopped


def new_slot() -> Any:
    """Shared memory for one BGR frame of up to `SLOT_PIXELS`."""
    return PROCESSES.RawArray("B", SLOT_PIXELS * 3)


def _view(slot: Any, shape: tuple[int, ...]) -> Image:
    return np.frombuffer(slot, np.uint8, math.prod(shape)).reshape(shape)


class Child:
    """Starts a process that opens a camera, applies `controls` and writes its frames to `slot`."""

    def __init__(self, opener: Opener, controls: Controls, slot: Any) -> None:
        self._slot = slot
        self._pipe, far_end = PROCESSES.Pipe()
        self._process = PROCESSES.Process(
            target=_capture, args=(opener, controls, slot, far_end), name="camera", daemon=True
        )
        with far_end:
            self._process.start()

    def report(self, timeout: float) -> Report | None:
        """The child's next message, or None if none comes in `timeout` seconds. A crash gives `Stopped`."""
        try:
            report: Report | None = self._pipe.recv() if self._pipe.poll(timeout) else None
        except (EOFError, OSError):
            return Stopped("The camera's driver has crashed. Restarting it.")
        return report

    def take(self, shot: Shot) -> Image:
        """Copies the frame out of the slot, and lets the child write the next."""
        image = _view(self._slot, shot.shape).copy()
        self.tell("emptied")
        return image

    def tell(self, order: str, detail: object = None) -> None:
        """Sends an order: "apply" with controls, "lock" with the mains frequency, "emptied" or "close"."""
        with suppress(OSError):  # the next report says that it has gone
            self._pipe.send((order, detail))

    def end(self, grace: float) -> None:
        """Gives it `grace` seconds to close the camera properly, then kills it."""
        self.tell("close")
        self._process.join(grace)
        self._process.kill()
        self._process.join(1)
        self._pipe.close()
        if self._process.exitcode is not None:  # one stuck in the kernel is reaped by a later start
            self._process.close()


def _capture(opener: Opener, controls: Controls, slot: Any, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    cv2.setNumThreads(1)
    orders: queue.SimpleQueue[tuple[str, Any]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(pipe, orders), daemon=True).start()
    camera, problem = None, None
    try:
        camera = opener()
        camera.apply(controls)
        _stream(camera, slot, pipe, orders)
    except CameraError as error:
        problem = str(error)
    except Exception as error:  # drivers raise what they like
        problem = f"The camera has failed ({' '.join(str(error).split()) or type(error).__name__})."
    with suppress(Exception):
        pipe.send(Stopped(problem))
        if camera:
            camera.close()
    os._exit(0)  # picamera2's exit hook can block


def _listen(pipe: Connection, orders: queue.SimpleQueue[tuple[str, Any]]) -> None:
    with suppress(EOFError, OSError):
        while True:
            orders.put(pipe.recv())
    os._exit(0)  # the parent has died: let go of the camera, even from inside a hung read


def _stream(
    camera: CameraDevice, slot: Any, pipe: Connection, orders: queue.SimpleQueue[tuple[str, Any]]
) -> None:
    empty, before, began = True, None, time.monotonic()
    while frame := camera.read():
        if not camera.live:
            time.sleep(max(0.0, began + frame.seconds - time.monotonic()))
        while not orders.empty():
            match orders.get():
                case "emptied", _:
                    empty = True
                case "apply", controls:
                    camera.apply(controls)
                case "lock", mains_hz:
                    pipe.send(Locked(_lock(camera, mains_hz)))
                    frame = camera.read() or frame  # the one in hand is seconds old
                case _:
                    return
        if empty:
            seconds, image = time.monotonic(), _fit(frame.image)
            _view(slot, image.shape)[:] = image
            rows = image[::8].tobytes()
            pipe.send(Shot(image.shape, seconds, camera.noisy and rows == before))
            empty, before = False, rows


def _lock(camera: CameraDevice, mains_hz: int) -> Controls | CameraError:
    try:
        return camera.lock(mains_hz)
    except CameraError as error:
        return error


def _fit(image: Image) -> Image:
    height, width = image.shape[:2]
    scale = math.sqrt(SLOT_PIXELS / (height * width))
    if scale >= 1:
        return image
    return cv2.resize(image, (int(width * scale), int(height * scale)), interpolation=cv2.INTER_AREA)
