"""The whole kiosk on a recording's clock, on one thread: at once, or as a slower machine would run it."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf

from hardware.cameras import FRAMES_HELD
from kiosk.app import Kiosk
from kiosk.core.vision_pipeline import TrayReport, VisionPipeline
from kiosk.runtime.event_order import EventOrder
from kiosk.table.buttons.inputs import Button, Input, Tap
from vision.types import Image, VisionError


class Playback:
    """Each frame takes no time. Raises VisionError if the reader fails: a recording cannot wait for it."""

    def __init__(self, kiosk: Kiosk, pipeline: VisionPipeline | None = None) -> None:
        self.kiosk = kiosk
        self._pipeline = pipeline or VisionPipeline()
        self._order, self._reported = EventOrder[Input](), -inf

    @property
    def busy(self) -> bool:
        """Whether any frame that was handed in has still to be dealt with."""
        return False

    @property
    def shown_at(self) -> float:
        """The time by which every move made so far is on the screen."""
        return self.kiosk.now

    def frame(self, image: Image, seconds: float) -> None:
        self._pipeline.admit(image, seconds, self.kiosk.orders)
        self.kiosk.show(image)
        self._deliver(self._pipeline.work(), seconds)

    def wait(self, seconds: float) -> None:
        """Lets the clock run on to this time with no new frame."""
        self._step(seconds)

    def tap(self, button: Button) -> None:
        self._step(self.kiosk.now, Tap(button, self.kiosk.now))

    def _deliver(self, report: TrayReport, seconds: float) -> None:
        if report.failure:
            raise VisionError(report.failure)
        self._reported = report.seconds
        self._step(seconds, report)

    def _step(self, now: float, *events: TrayReport | Input) -> None:
        for event in self._order.arrange(events, now, self._pipeline.newest, self._reported):
            if isinstance(event, TrayReport):
                self.kiosk.see(event, now)
            else:
                self.kiosk.handle(event, now)
        self.kiosk.tick(now)


class _Core:
    """One thread of live play, on a core of its own. `free` is when it will have done its work so far."""

    def __init__(self, slow: float, cpu_clock: Callable[[], float]) -> None:
        self.free = -inf
        self._slow, self._cpu_clock = slow, cpu_clock

    @contextmanager
    def running(self, ready: float) -> Iterator[float]:
        """Charges for work that is ready at this time, and gives the time at which it starts."""
        start, before = max(self.free, ready), self._cpu_clock()
        yield start
        self.free = start + self._slow * (self._cpu_clock() - before)


class SlowPlayback(Playback):
    """Schedules the three threads of live play as on cores that are `slow` times slower than this one.

    As with a camera's feed, the oldest frame is missed if more than `FRAMES_HELD` wait for the first stage.
    """

    def __init__(
        self,
        kiosk: Kiosk,
        slow: float,
        pipeline: VisionPipeline | None = None,
        cpu_clock: Callable[[], float] = time.thread_time,
    ) -> None:
        super().__init__(kiosk, pipeline)
        self.missed = 0  # frames
        self._first_stage, self._second_stage, self._main_loop = (_Core(slow, cpu_clock) for _ in range(3))
        self._frames: deque[tuple[Image, float]] = deque(maxlen=FRAMES_HELD)
        self._admitted: deque[float] = deque()  # when each waiting frame left the first stage
        self._reports: deque[tuple[float, TrayReport]] = deque()
        self._moved = -inf

    @property
    def busy(self) -> bool:
        return bool(self._frames or self._admitted or self._reports)

    @property
    def shown_at(self) -> float:
        return self._moved

    def frame(self, image: Image, seconds: float) -> None:
        self.wait(seconds)
        self.missed += len(self._frames) == FRAMES_HELD
        self._frames.append((image, seconds))
        self.kiosk.show(image)

    def wait(self, seconds: float) -> None:
        while self._frames and self._first_stage.free < seconds:
            image, taken = self._frames.popleft()
            with self._first_stage.running(taken):
                admitted = self._pipeline.admit(image, taken, self.kiosk.orders)
            self.missed += not admitted
            self._admitted.extend([self._first_stage.free] * admitted)
        while self._admitted and max(self._second_stage.free, self._admitted[0]) < seconds:
            with self._second_stage.running(self._admitted.popleft()):
                report = self._pipeline.work()
            self._reports.append((self._second_stage.free, report))
        while self._reports and max(self._main_loop.free, self._reports[0][0]) < seconds:
            self._pass(*self._reports.popleft())
        super().wait(seconds)

    def _pass(self, ready: float, report: TrayReport) -> None:
        sitting = self.kiosk.table.sitting
        with self._main_loop.running(ready) as now:
            self._deliver(report, now)
            self.kiosk.view()
        if self.kiosk.table.sitting is not sitting:
            self._moved = self._main_loop.free
