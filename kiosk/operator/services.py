"""What operator mode borrows from the running kiosk."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from math import inf
from pathlib import Path
from typing import Any, Protocol

from hardware.cameras import CameraInfo, Controls, list_cameras
from hardware.health import Health, read_health
from hardware.stick import Stick
from kiosk.films import FilmedThrow
from kiosk.operator.profiles import Profiles
from kiosk.settings import SettingsFile
from kiosk.store import Store
from kiosk.table.knockout.organiser import Organiser


class CameraControl(Protocol):
    """The part of `hardware.cameras.CameraFeed` that calibration drives. No call may block."""

    def lock(self, mains_hz: int) -> Future[Controls]: ...

    def apply(self, controls: Controls) -> None: ...

    def switch(self, camera: str, controls: Controls | None = None) -> None: ...


@dataclass(frozen=True)
class Vitals:
    fps: float | None = None
    read_ms: float | None = None
    last_fault: str = ""
    camera_problem: str = ""


class AtOnce(Executor):
    """Does each job as it is handed over, for a kiosk that runs on a recording's clock."""

    def submit(self, work: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        try:
            future.set_result(work(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)
        return future


@dataclass
class Lockout:
    """Wrong PINs so far. It outlives the keypad, so that closing that does not start afresh."""

    wrong: int = 0
    until: float = -inf


@dataclass
class Services:
    settings: SettingsFile
    profiles: Profiles
    store: Store
    folder: Path | None = None  # the data folder
    camera: CameraControl | None = None  # None where there is nothing to lock or choose
    camera_name: str = "auto"
    vitals: Callable[[], Vitals] = Vitals
    film_of: Callable[[bytes], FilmedThrow | None] = lambda jpeg: None  # by its picture. Slow
    free_name: Callable[[str], None] = lambda name: None  # takes it from the phone that has it
    organiser: Organiser | None = None  # of the table's knockouts
    power_off: Callable[[], None] | None = None
    stick: Stick | None = None
    installed: bool = False  # in a pub, where anybody may walk up to it
    phones_forced: bool = False  # by --web, whatever the settings say
    restart: Callable[[], None] | None = None  # stops the kiosk, for systemd to start it again
    worker: Executor = field(default_factory=AtOnce)  # for whatever would hold up the screen
    cameras: Callable[[], list[CameraInfo]] = list_cameras
    health: Callable[[Path], Health] = read_health
    lockout: Lockout = field(default_factory=Lockout)

    def use_camera(self, name: str, controls: Controls) -> None:
        if self.camera and name != self.camera_name:
            self.camera.switch(name, controls)
            self.camera_name = name
        elif self.camera:
            self.camera.apply(controls)
