"""The frames of a supervised camera, for any thread to take."""

import logging
import queue
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Self

from hardware.cameras.base import CameraError, Controls, Frame, Opener
from hardware.cameras.choose import open_camera
from hardware.cameras.supervisor import WORKING, CameraStatus, Patience, Supervisor

log = logging.getLogger(__name__)

TICK = 0.05
FRAMES_HELD = 15  # half a second's, so that a taker who is held up for a moment misses none
USUAL_PATIENCE = Patience()


def _opener(camera: str | Opener) -> Opener:
    return partial(open_camera, camera) if isinstance(camera, str) else camera


class CameraFeed:
    """Gives a camera's frames. A camera that fails is reopened, with its controls as they were.

        with CameraFeed("auto") as feed:
            frame = feed.take(timeout=0.1)

    `camera` is a name for `open_camera`, or a function that opens one and can be pickled.
    """

    def __init__(
        self, camera: str | Opener, controls: Controls | None = None, patience: Patience = USUAL_PATIENCE
    ) -> None:
        self._supervisor = Supervisor(_opener(camera), controls or {}, patience, time.monotonic)
        self._jobs: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._arrival = threading.Condition()
        self._frames: deque[Frame] = deque(maxlen=FRAMES_HELD)
        self._times: deque[float] = deque(maxlen=60)
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera feed", daemon=True)

    @property
    def status(self) -> CameraStatus:
        return self._supervisor.status

    @property
    def fps(self) -> float:
        """Frames a second, over the last 60. It is 0 while the camera is not working."""
        with self._arrival:
            span = self._times[-1] - self._times[0] if self._times else 0
            return (len(self._times) - 1) / span if span else 0.0

    def start(self) -> None:
        self._thread.start()

    def take(self, timeout: float) -> Frame | None:
        """The oldest frame that is held, waiting up to `timeout` seconds for one."""
        with self._arrival:
            self._arrival.wait_for(lambda: self._frames or self._closing.is_set(), timeout)
            return self._frames.popleft() if self._frames else None

    def lock(self, mains_hz: int) -> Future[Controls]:
        """Starts locking the controls, which takes seconds. The answer is their values, or a CameraError."""
        answer: Future[Controls] = Future()
        answer.set_running_or_notify_cancel()
        if self._closing.is_set():
            answer.set_exception(CameraError("The camera is closed."))
        else:
            self._jobs.put(partial(self._supervisor.lock, mains_hz, answer))
        return answer

    def apply(self, controls: Controls) -> None:
        """Has the camera hold values from `lock`. Returns at once."""
        self._jobs.put(partial(self._supervisor.apply, controls))

    def switch(self, camera: str | Opener, controls: Controls | None = None) -> None:
        """Changes to another camera. Returns at once."""
        self._jobs.put(partial(self._supervisor.switch, _opener(camera), controls or {}))

    def close(self) -> None:
        self._closing.set()
        with self._arrival:
            self._arrival.notify_all()
        if self._thread.is_alive():
            self._thread.join()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self) -> None:
        try:
            while not self._closing.wait(TICK if self._supervisor.idle else 0):
                try:
                    self._do_jobs()
                    self._offer(self._supervisor.step(TICK))
                except Exception as error:  # or the thread would end, with the camera said to be working
                    log.exception("the camera feed failed")
                    self._supervisor.lost(f"The camera has failed ({type(error).__name__}).")
            self._do_jobs()
        finally:
            self._supervisor.close()

    def _do_jobs(self) -> None:
        while not self._jobs.empty():
            self._jobs.get()()

    def _offer(self, frame: Frame | None) -> None:
        with self._arrival:
            if frame:
                self._frames.append(frame)
                self._times.append(frame.seconds)
                self._arrival.notify_all()
            elif self.status != WORKING:
                self._times.clear()
