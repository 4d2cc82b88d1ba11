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

from gpiozero.pins.mock import MockFactory

from kiosk.bench.rig import calibrate, plan_for
from kiosk.core.eyes import Sight
from kiosk.runtime.cameras import VirtualFeed
from kiosk.runtime.launch import Devices, build
from kiosk.runtime.loop import Loop
from kiosk.screens.canvas import Pictures
from kiosk.screens.display import Display
from kiosk.screens.screen import no_pictures
from kiosk.settings import SettingsFile
from kiosk.table.gestures import GUARD
from kiosk.table.view import View
from vision.reading import Arrival, Die, Face, Guess, Reading, Tray
from vision.synthetic.virtual import VirtualTable

SIZE = (1280, 720)
PATIENCE = 30.0
CARGOES: tuple[Face, ...] = ("3", "5")  # the second player wins


class TimedDisplay(Display):
    """Notes when a view that is waited for has been drawn."""

    def __init__(self) -> None:
        super().__init__("headless", SIZE)
        self._wanted: Callable[[View], bool] = lambda view: False
        self._seen = threading.Event()
        self._seen_at = 0.0

    def show(self, view: View, now: float, pictures: Pictures = no_pictures) -> bool:
        drawn = super().show(view, now, pictures)
        if not self._seen.is_set() and self._wanted(view):
            self._seen_at = time.monotonic()
            self._seen.set()
        return drawn

    def milliseconds(self, cause: Callable[[], object], wanted: Callable[[View], bool]) -> float:
        self._wanted = wanted
        self._seen.clear()
        started = time.monotonic()
        cause()
        if not self._seen.wait(PATIENCE):
            raise RuntimeError("a press never reached the screen")
        return 1000 * (self._seen_at - started)


def measure(presses: int = 15) -> dict[str, float]:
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
    return {
        "press_to_screen_ms": median(down),
        "press_to_screen_worst_ms": max(down),
        "release_to_move_shown_ms": median(up),
        "release_to_move_shown_worst_ms": max(up),
    }


def _tap_away(
    loop: Loop, display: TimedDisplay, pins: MockFactory, presses: int
) -> list[tuple[float, float]]:
    """Stand, stand, play again. The rolls go straight on the queue, since reading is timed elsewhere."""
    times, tracks, settings = [], count(1000), loop.kiosk.settings
    time.sleep(1)  # for the first look at the tray
    for press in range(presses):
        again = press % 3 == 2
        if not again:
            roll: tuple[Face, ...] = ("6", "5", "4", "1", CARGOES[press % 3])
            dice = (_die(face, place, next(tracks)) for place, face in enumerate(roll))
            sight = Sight(Tray.STILL, Reading(tuple(dice)))
            display.milliseconds(partial(loop.events.put, sight), lambda view: "Stand" in view.stand.label)
        time.sleep(GUARD + 0.1)
        before, pin = loop.kiosk.table.sitting, pins.pin(settings.keep if again else settings.stand)
        down = display.milliseconds(pin.drive_low, lambda view: view.keep.down or view.stand.down)
        up = display.milliseconds(pin.drive_high, lambda view: not (view.keep.down or view.stand.down))
        if loop.kiosk.table.sitting is before:
            raise RuntimeError("a press made no move")
        times.append((down, up))
    return times


def _die(face: Face, place: int, track: int) -> Die:
    return Die((Guess(face, 1.0),), 0.0, 440 + 100 * place, 360, 50, None, Arrival.TUMBLED, track)
