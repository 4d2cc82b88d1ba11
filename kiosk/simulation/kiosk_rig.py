"""The live kiosk on a bench: its own loop, log and screen, with mock pins and a clock wound by hand."""

import os
from concurrent.futures import Executor
from contextlib import ExitStack
from pathlib import Path

from gpiozero.pins.mock import MockFactory

from hardware.cameras import CameraState, CameraStatus, Frame
from kiosk.operator import Profiles
from kiosk.runtime.cameras import Feed
from kiosk.runtime.launch import Devices, Plan, build
from kiosk.screens.display import Display
from kiosk.settings import SettingsFile
from kiosk.table.buttons.inputs import Button
from vision.synthetic.stage import Look
from vision.synthetic.virtual import VirtualTable, calibrated
from vision.types import Image

FRAME_SIZE = (448, 320)
SMALL_TRAY = Look(reach=(5.5, 3.6), mats=0)  # in die edges: the reader's work goes by the tray's area
SCREEN_SIZE = (800, 480)


class HandFed:
    """A camera whose next frame is whatever it was handed."""

    def __init__(self, fps: float) -> None:
        self.fps = fps
        self.status = CameraStatus(CameraState.WORKING)
        self.frame: Frame | None = None

    def start(self) -> None:
        """It has no thread."""

    def take(self, timeout: float) -> Frame | None:
        frame, self.frame = self.frame, None
        return frame

    def close(self) -> None:
        self.frame = None


def small_table(fps: float = 15) -> VirtualTable:
    return VirtualTable(size=FRAME_SIZE, fps=fps, look=SMALL_TRAY)


def calibrate(folder: Path, table: VirtualTable | None = None) -> None:
    """Leaves a table's profile in `folder`, as an operator would."""
    Profiles(folder).adopt(calibrated(table or small_table()))


def plan_for(folder: Path, settings: SettingsFile | None = None, *, installed: bool = False) -> Plan:
    return Plan(folder, settings or SettingsFile(), "usb", installed=installed)


class KioskRig:
    """The vision thread's work is done in step with the main loop's, so a run is the same each time."""

    def __init__(
        self,
        plan: Plan,
        fps: float = 15,
        display: Display | None = None,
        feed: Feed | None = None,
        worker: Executor | None = None,
    ) -> None:
        os.environ.setdefault("SDL_AUDIODRIVER", "dummy")  # sounds are played, but not aloud
        os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"  # or its mixer would swallow SIGTERM
        self.now = 0.0
        self.pins = MockFactory()
        self.camera = HandFed(fps)
        self.image: Image | None = None
        self.display = display or Display("headless", SCREEN_SIZE)
        devices = Devices(self.display, feed or self.camera, lambda: self.pins, worker, lambda: self.now)
        with ExitStack() as parts:
            self.loop = build(plan, parts, devices)
            self._parts = parts.pop_all()
        self.kiosk = self.loop.kiosk
        self.loop.step(self.now)

    def frame(self, image: Image | None) -> None:
        self.now += 1 / self.camera.fps
        self.image = image
        self.camera.frame = None if image is None else Frame(image, self.now, 0)
        self.loop.vision.step()
        self.loop.step(self.now)

    def wait(self, seconds: float) -> None:
        for _ in range(max(1, round(seconds * self.camera.fps))):
            self.frame(self.image)

    def tap(self, button: Button, seconds: float = 0.1) -> None:
        pin = self.pins.pin(self.kiosk.settings.pins[button])
        pin.drive_low()
        self.wait(seconds)
        pin.drive_high()
        self.frame(self.image)

    def close(self) -> None:
        self._parts.close()
