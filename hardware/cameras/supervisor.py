"""Keeps a camera running: notices each way that it can fail, says so, and opens it again."""

import itertools
import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from enum import StrEnum

from hardware.cameras.base import CameraError, Controls, Frame, Image, Opener
from hardware.cameras.child import Child, Locked, Shot, Stopped, new_slot
from hardware.cameras.controls import mains_frequency

log = logging.getLogger(__name__)

WHITE = 200  # a burnt-out picture is short of 255 in video range, or under a colour cast


class CameraState(StrEnum):
    STARTING = "starting"
    WORKING = "working"
    ABSENT = "absent"  # it has never given a frame
    UNPLUGGED = "unplugged"  # it did, and then failed
    FROZEN = "frozen"  # it gives the same frame again and again
    HUNG = "hung"  # it gives nothing, not even an error
    ENDED = "ended"  # a recording ran out


@dataclass(frozen=True)
class CameraStatus:
    state: CameraState
    message: str = ""  # for the screen


@dataclass(frozen=True)
class Patience:
    """Timeouts and the delay before a retry, in seconds."""

    opening: float = 30.0  # a Pi 4 loads OpenCV and libcamera slowly from a cold card
    frame: float = 4.0
    change: float = 4.0  # for a frame unlike the last
    locking: float = 30.0  # the worst webcam needs some 330 frames
    retry: float = 1.0  # doubled after each failure, up to eight times as long
    closing: float = 0.5


STARTING = CameraStatus(CameraState.STARTING, "Starting the camera.")
WORKING = CameraStatus(CameraState.WORKING)
HUNG = CameraStatus(CameraState.HUNG, "The camera is not answering. Restarting it.")
FROZEN = CameraStatus(CameraState.FROZEN, "The camera's picture has frozen. Restarting it.")
BLANK = CameraStatus(CameraState.FROZEN, "The camera's picture is blank. Is it covered, or the light off?")
ENDED = CameraStatus(CameraState.ENDED, "The video has ended.")


class Supervisor:
    """Runs one camera in a child process, and reopens it when it fails. `status` says how it is doing.

    Call `step` again and again, and every method from the same thread. `clock` gives seconds.
    """

    def __init__(
        self, opener: Opener, controls: Controls, patience: Patience, clock: Callable[[], float]
    ) -> None:
        self._patience, self._clock = patience, clock
        self._slot = new_slot()
        self._child: Child | None = None
        self._locks: deque[Future[Controls]] = deque()
        self._count = itertools.count()
        self._heard = self._changed = 0.0
        self._shots = 0  # from this child
        self._dazzled = False  # its white picture has had one new lock already
        self.switch(opener, controls)

    def switch(self, opener: Opener, controls: Controls) -> None:
        """Closes the camera. The next `step` opens this one, with these controls."""
        self.close()
        self._opener, self._controls = opener, controls
        self.status = STARTING
        self._has_worked = False
        self._failures = 0
        self._retry_at = self._clock()

    def apply(self, controls: Controls) -> None:
        """Has the camera hold these values, and again whenever it is reopened."""
        self._controls = controls
        if self._child:
            self._child.tell("apply", controls)

    def lock(self, mains_hz: int, answer: Future[Controls]) -> None:
        """Starts `CameraDevice.lock`. A later `step` gives `answer` its values or its CameraError."""
        if self._child is None:
            answer.set_exception(CameraError(self.status.message))
            return
        self._locks.append(answer)
        self._heard = self._clock()
        self._child.tell("lock", mains_hz)

    @property
    def idle(self) -> bool:
        """Whether no camera is open, so that `step` will return without waiting."""
        return self._child is None

    def step(self, wait: float) -> Frame | None:
        """Waits up to `wait` real seconds for the child, and returns its frame if new and usable."""
        if self._child is None:
            self._open_when_due()
            return None
        match self._child.report(wait):
            case Shot() as shot:
                return self._judge(self._child, shot)
            case Locked(outcome):
                self._answer_lock(outcome)
            case Stopped(None):
                self._give_up(ENDED)
            case Stopped(str(problem)):
                self.lost(problem)
            case None if self._clock() - self._heard > self._silence_allowed():
                self._give_up(HUNG)
        return None

    def lost(self, problem: str) -> None:
        """Closes the camera, shows `problem` in `status`, and opens it again after a pause."""
        self._give_up(
            CameraStatus(CameraState.UNPLUGGED if self._has_worked else CameraState.ABSENT, problem)
        )

    def close(self) -> None:
        if self._child:
            self._child.end(self._patience.closing)
            self._child = None
        while self._locks:
            self._locks.popleft().set_exception(CameraError("The camera stopped before it was locked."))

    def _open_when_due(self) -> None:
        if self.status == ENDED or self._clock() < self._retry_at:
            return
        self._shots, self._dazzled = 0, False
        self._heard = self._clock()
        try:
            self._child = Child(self._opener, self._controls, self._slot)
        except OSError as error:
            self.lost(f"The camera cannot be started ({error.strerror}).")

    def _silence_allowed(self) -> float:
        usual = self._patience.frame if self._shots else self._patience.opening
        return usual + (self._patience.locking if self._locks else 0)

    def _judge(self, child: Child, shot: Shot) -> Frame | None:
        image = child.take(shot)
        self._heard = self._clock()
        self._shots += 1
        # A repeat is dropped: frozen in mid-throw, it would pass for dice at rest.
        if shot.repeated:
            if self._heard - self._changed > self._patience.change and not self._locks:
                self._unchanging(image[::8, ::8])
            return None
        self._changed = self._heard
        if self._shots == 1:  # a frozen camera gives a first frame too
            return None
        self._show(WORKING)
        self._has_worked, self._failures, self._dazzled = True, 0, False
        return Frame(image, shot.seconds, next(self._count))

    def _unchanging(self, image: Image) -> None:
        blank = image.std(axis=(0, 1)).max() < 1
        if blank and image.min() >= WHITE and not self._dazzled:
            # Locked while the lights were off. Opened again with the same exposure, it would stay white.
            self._dazzled = True
            self.lock(mains_frequency(self._controls), Future())
        else:
            self._give_up(BLANK if blank else FROZEN)

    def _answer_lock(self, outcome: Controls | CameraError) -> None:
        self._heard = self._changed = self._clock()
        answer = self._locks.popleft()
        if isinstance(outcome, CameraError):
            self.apply(self._controls)  # a failed lock leaves the camera half set
            answer.set_exception(outcome)
        else:
            self.apply(outcome)  # it stands over any `apply` that was sent meanwhile
            answer.set_result(outcome)

    def _give_up(self, status: CameraStatus) -> None:
        self._show(status)
        self.close()
        self._retry_at = self._clock() + self._patience.retry * 2 ** min(self._failures, 3)
        self._failures += 1

    def _show(self, status: CameraStatus) -> None:
        if status != self.status:  # once, so that a night with no camera does not fill the log
            log.info("camera %s. %s", status.state, status.message)
            self.status = status
