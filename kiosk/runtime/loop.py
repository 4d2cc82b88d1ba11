"""The main loop: takes what is on the queue, ticks the kiosk, presents it, and feeds the watchdog."""

import logging
import queue
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf

from hardware import panel
from hardware.cameras import CameraState
from hardware.service import Notifier
from kiosk.app import KeyTurned, Kiosk
from kiosk.core.vision_pipeline import TrayReport
from kiosk.runtime.cameras import VisionThreads
from kiosk.runtime.crash_guard import CrashGuard, Start
from kiosk.runtime.event_order import EventOrder
from kiosk.runtime.housekeeping import Housekeeping
from kiosk.runtime.outputs import Outputs
from kiosk.runtime.space_bar import SpaceBar
from kiosk.runtime.web_service import WebService
from kiosk.screens.controls import Command, Control
from kiosk.table.buttons.gestures import DEBOUNCE
from kiosk.table.buttons.inputs import Button, Edge
from kiosk.table.view import Tone

log = logging.getLogger(__name__)

POLL = 0.015  # seconds between looks for keys and touches. Whatever is queued wakes the loop at once
QUICK_POLL = 0.002  # while a contact is settling, so that the press shows as soon as it has
READER_LATE = 20.0  # seconds of silence from the vision thread before the watchdog is left to bite

Event = TrayReport | panel.SwitchEdge | Control
Events = queue.SimpleQueue[Event]


def _as_input(event: Event) -> TrayReport | Control | KeyTurned:
    if not isinstance(event, panel.SwitchEdge):
        return event
    switch, down, at = event.switch, event.down, event.seconds
    return KeyTurned(down, at) if switch is panel.Switch.KEY else Edge(Button(switch), down, at)


@dataclass
class Loop:
    """`space_bar` is there only when the camera is the virtual table."""

    kiosk: Kiosk
    events: Events
    vision: VisionThreads
    outputs: Outputs
    housekeeping: Housekeeping
    notifier: Notifier = field(default_factory=Notifier)
    crash_guard: CrashGuard = field(default_factory=CrashGuard)
    space_bar: SpaceBar | None = None
    web: WebService = field(default_factory=WebService)
    stopping: bool = False
    _heard: tuple[int, float] = (-1, 0.0)  # the vision thread's last round, and when
    _order: EventOrder[Control | KeyTurned] = field(default_factory=EventOrder)
    _edge_at: float = -inf
    _status: str = ""

    def resume(self, now: float) -> None:
        """Takes up the stored game. One that keeps crashing the kiosk is set aside."""
        while True:
            start = self.crash_guard.begin(now)
            try:
                self.kiosk.resume(set_aside=start is Start.SET_ASIDE, hold_back=start is Start.WITHOUT_GAME)
            except Exception:
                if self.crash_guard.hopeless:
                    raise
                log.exception("the game could not be resumed")
            else:
                return

    def run(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.notifier.ready()
        while not self.stopping:
            waiting, settling = [], clock() - self._edge_at < DEBOUNCE
            with suppress(queue.Empty):
                waiting.append(self.events.get(timeout=QUICK_POLL if settling else POLL))
            self.step(clock(), *waiting)
        self.notifier.stopping()
        self.crash_guard.clear()

    def step(self, now: float, *taken: Event) -> None:
        """One pass. After an error, play goes on from the last move that was stored."""
        try:
            controls, reported = self.outputs.controls(now), self.vision.reported  # before the queue is read
            events = (*taken, *(self.events.get() for _ in range(self.events.qsize())), *controls)
            for event in self._order.arrange(map(_as_input, events), now, self.vision.newest, reported):
                self._take(event, now)
            self._follow_camera(now)
            self.kiosk.tick(now)
            self.web.tick(self.kiosk)
            self.vision.orders = self.kiosk.orders
            if self.space_bar:
                self.space_bar.hint(self.kiosk)
            self.outputs.present(self.kiosk)
            self.housekeeping.tick(self.kiosk)
            if self.crash_guard.lasted(now):
                self._settle_down(now)
        except Exception as error:
            if self.crash_guard.hopeless:
                raise
            self._recover(error, now)
        self._notify(now)

    def _settle_down(self, now: float) -> None:
        if self.kiosk.holding_back:
            self.crash_guard.last_chance(now)
            self.kiosk.bring_back()
        else:
            self.crash_guard.clear()

    def _take(self, event: TrayReport | Control | KeyTurned, now: float) -> None:
        try:
            self._obey(event, now)
        except Exception as error:
            self.crash_guard.clear()  # a press that fails will not do so again by itself
            self._recover(error, now)

    def _obey(self, event: TrayReport | Control | KeyTurned, now: float) -> None:
        kiosk = self.kiosk
        match event:
            case TrayReport():
                kiosk.see(event, now)
            case Edge(clean=False):
                self._edge_at = event.at
                kiosk.handle(event, now)
            case Command.QUIT:
                self.stopping = True
            case Command.OPERATOR:
                kiosk.toggle_operator()
            case Command.THROW:
                if self.space_bar:
                    self.space_bar.throw(kiosk)
            case _:
                kiosk.handle(event, now)

    def _recover(self, error: Exception, now: float) -> None:
        log.error("going back to the last stored move", exc_info=error)
        self.resume(now)
        cause = type(error).__name__
        self.kiosk.notices.tell("error", f"Something went wrong ({cause}). Play goes on from the last move.")

    def _follow_camera(self, now: float) -> None:
        vision, status = self.vision, self.vision.feed.status
        if vision.rounds != self._heard[0]:
            self._heard = vision.rounds, now
        starting = status.state is CameraState.STARTING
        self.kiosk.notices.set("starting", status.message if starting else None, Tone.PLAIN)
        problem = "" if starting else status.message
        self.kiosk.camera_fault("The dice reader has stopped." if self._reader_is_late(now) else problem)
        # The last frame of a video stays up. That of a dead camera would pass for a live one.
        self.kiosk.show(vision.image if status.state in (CameraState.WORKING, CameraState.ENDED) else None)
        self.kiosk.fps = vision.feed.fps

    def _reader_is_late(self, now: float) -> bool:
        return now - self._heard[1] > READER_LATE

    def _notify(self, now: float) -> None:
        # A thread cannot be killed, so the only cure for a stuck reader is to be restarted.
        if not self._reader_is_late(now):
            self.notifier.alive(now)
        problems = (self.outputs.screen_problem, self.vision.feed.status.message, self.kiosk.journal.trouble)
        status = " ".join(filter(None, problems)) or "Running"
        if status != self._status:
            self._status = status
            self.notifier.status(status)
