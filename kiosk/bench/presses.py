"""From a button's contact to the screen, in the real loop on the real clock, while a tray is watched."""

import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median
from typing import NamedTuple

from gpiozero.pins.mock import MockFactory

from kiosk.core.vision_pipeline import TrayReport
from kiosk.runtime.cameras import VirtualFeed
from kiosk.runtime.launch import Devices, build
from kiosk.runtime.loop import Loop
from kiosk.screens.canvas import Pictures
from kiosk.screens.display import Display
from kiosk.screens.screen import no_pictures
from kiosk.settings import SettingsFile
from kiosk.simulation.kiosk_rig import calibrate, plan_for
from kiosk.table.buttons.gestures import GUARD
from kiosk.table.view import View
from vision.reading import Arrival, Die, Face, Guess, Reading, Tray
from vision.synthetic.virtual import VirtualTable

SIZE = (1280, 720)
PATIENCE = 30.0
CARGOES: tuple[Face, ...] = ("3", "5")  # the second player has but one roll, and wins with it


class Delay(NamedTuple):
    wall_ms: float
    cpu_ms: float  # of the main loop, which a busy machine does not stretch


class TimedDisplay(Display):
    """Notes when a view that is waited for has been drawn."""

    def __init__(self) -> None:
        super().__init__("headless", SIZE)
        self._wanted: Callable[[View], bool] = lambda view: False
        self._seen = threading.Event()
        self._cpu = 0.0  # the main loop's, as of its last pass
        self._seen_at = (0.0, 0.0)

    def show(self, view: View, now: float, pictures: Pictures = no_pictures) -> bool:
        drawn = super().show(view, now, pictures)
        self._cpu = time.thread_time()
        if not self._seen.is_set() and self._wanted(view):
            self._seen_at = time.monotonic(), self._cpu
            self._seen.set()
        return drawn

    def delay(self, cause: Callable[[], object], wanted: Callable[[View], bool]) -> Delay:
        self._wanted = wanted
        self._seen.clear()
        wall, cpu = time.monotonic(), self._cpu
        cause()
        if not self._seen.wait(PATIENCE):
            raise RuntimeError("a press never reached the screen")
        return Delay(1000 * (self._seen_at[0] - wall), 1000 * (self._seen_at[1] - cpu))


def measure(presses: int = 20) -> dict[str, float]:
    """A press shows the button down. Its release makes the move, which is stored and then drawn."""
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as parts, ThreadPoolExecutor(1) as finger:
        table, display, pins = VirtualTable(size=SIZE), TimedDisplay(), MockFactory()
        calibrate(Path(scratch), table)
        settings = SettingsFile()
        settings.change("volume", 0)
        devices = Devices(display, VirtualFeed(table), lambda: pins)
        loop = build(plan_for(Path(scratch), settings), parts, devices)
        loop.kiosk.start("ship", ("Ann", "Bo"))
        loop.vision.start()
        tapping = finger.submit(_tap_away, loop, display, pins, presses)
        tapping.add_done_callback(lambda _: setattr(loop, "stopping", True))
        loop.run()
        down, up = zip(*tapping.result(), strict=True)
    figures = {}
    for name, delays in (("press_to_screen", down), ("release_to_move_shown", up)):
        figures[f"{name}_ms"] = median(delay.wall_ms for delay in delays)
        figures[f"{name}_worst_ms"] = max(delay.wall_ms for delay in delays)
        figures[f"{name}_cpu_ms"] = median(delay.cpu_ms for delay in delays)
    return figures


def _tap_away(
    loop: Loop, display: TimedDisplay, pins: MockFactory, presses: int
) -> list[tuple[Delay, Delay]]:
    """Stand, then play again. The rolls go straight on the queue, since reading is timed elsewhere."""
    times, tracks, settings = [], count(1000), loop.kiosk.settings
    time.sleep(1)  # for the first look at the tray
    for press in range(presses):
        again = press % 2
        roll: tuple[Face, ...] = ("6", "5", "4", "1", CARGOES[again])
        dice = (_die(face, place, next(tracks)) for place, face in enumerate(roll))
        report = TrayReport(Tray.STILL, Reading(tuple(dice)))
        display.delay(partial(loop.events.put, report), lambda view: view.stand.lit)
        time.sleep(GUARD + 0.1)
        before, pin = loop.kiosk.table.sitting, pins.pin(settings.keep if again else settings.stand)
        down = display.delay(pin.drive_low, lambda view: view.keep.down or view.stand.down)
        up = display.delay(pin.drive_high, lambda view: not (view.keep.down or view.stand.down))
        if loop.kiosk.table.sitting is before:
            raise RuntimeError("a press made no move")
        times.append((down, up))
    return times


def _die(face: Face, place: int, track: int) -> Die:
    return Die((Guess(face, 1.0),), 0.0, 440 + 100 * place, 360, 50, None, Arrival.TUMBLED, track)
