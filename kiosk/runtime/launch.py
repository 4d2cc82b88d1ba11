"""Builds the live kiosk from real parts, runs it until it is told to stop, and puts them away."""

import logging
import os
import signal
import time
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from hardware.cameras import (
    CameraFeed,
    CameraInfo,
    VideoFile,
    is_device,
    is_live,
    list_cameras,
)
from hardware.clock import has_battery, is_synchronised
from hardware.gpio import header_factory, is_raspberry_pi
from hardware.health import read_health
from hardware.panel import Panel, Pins
from hardware.service import Notifier, can_power_off, power_off
from hardware.stick import Stick
from hardware.stream_address import StreamAddress, is_stream
from kiosk.app import Kiosk
from kiosk.core.journal import Journal
from kiosk.core.play_first import PlayFirst
from kiosk.core.vision_pipeline import VisionPipeline
from kiosk.operator import Profiles
from kiosk.rules.house import Game
from kiosk.runtime.camera_choice import ask_for_camera
from kiosk.runtime.cameras import Feed, VirtualFeed, VisionThreads
from kiosk.runtime.crash_guard import CrashGuard
from kiosk.runtime.housekeeping import Housekeeping
from kiosk.runtime.loop import Events, Loop
from kiosk.runtime.outputs import Outputs
from kiosk.runtime.space_bar import SpaceBar
from kiosk.runtime.web_service import WebService
from kiosk.screens.display import Display
from kiosk.screens.sounds import Sounds
from kiosk.settings import SettingsError, SettingsFile
from kiosk.store import Opening, StoreError
from kiosk.store.dates import DateSource
from kiosk.table.seats import COLOURS
from kiosk.web.address import Address
from vision.synthetic.virtual import VirtualTable, calibrated

VIRTUAL = "virtual"
VIRTUAL_SIZE = (960, 540)
DEFAULT_PLAYERS = tuple(name for name, _ in COLOURS[:2])


@dataclass(frozen=True)
class Plan:
    """What the command line asked for."""

    folder: Path
    settings: SettingsFile
    camera: str | None = None
    game: Game | None = None
    players: tuple[str, ...] | None = None
    installed: bool = False
    calibrate: bool = False
    web: Address | None = None


@dataclass(frozen=True)
class Devices:
    """For benchmarks and tests: whatever is given here takes the place of the real thing."""

    display: Display | None = None
    feed: Feed | None = None
    pins: Callable[[], Any] | None = None  # makes a gpiozero pin factory
    worker: Executor | None = None
    clock: Callable[[], float] = time.monotonic


def launch(plan: Plan, display: Display | None = None) -> None:
    """Raises CameraError, SettingsError or StoreError for bad input, and DisplayError with no desktop.

    An installed kiosk waits for its screen and its disk instead, and says why.
    """
    logging.basicConfig(level=logging.WARNING, format="%(message)s")
    with ExitStack() as parts:
        if cameras := _cameras_to_offer(plan, display):
            display = parts.enter_context(closing(display or Display("window")))
            display.open()
            if not (camera := ask_for_camera(display, cameras)):
                return
            plan = replace(plan, camera=camera)
        loop = build(plan, parts, Devices(display))
        for number in (signal.SIGTERM, signal.SIGINT):
            parts.callback(signal.signal, number, signal.getsignal(number))
            signal.signal(number, lambda *_: setattr(loop, "stopping", True))
        loop.vision.start()
        loop.run()


def build(plan: Plan, parts: ExitStack, devices: Devices) -> Loop:
    """The kiosk, ready for its first step. `parts` closes it."""
    camera = _camera(plan)
    last = parts.enter_context(ExitStack())  # so that a busy vision thread holds up nothing else's closing
    display = devices.display or Display("kiosk" if plan.installed else "window")
    parts.callback(display.close)
    if not plan.installed:
        if plan.folder.exists() and not plan.folder.is_dir():
            raise StoreError(f"{plan.folder} is not a folder")
        display.open()
    background = devices.worker or _worker(parts, "housekeeping")
    journal = Journal(plan.folder, background, partial(_date_source, plan))
    parts.callback(journal.close)
    events = Events()
    pins = devices.pins or (header_factory if plan.installed or is_raspberry_pi() else None)
    panel = Panel(Pins(**plan.settings.settings.pins), events.put, pins, devices.clock) if pins else None
    outputs = parts.enter_context(closing(Outputs(display, Sounds(), panel)))
    profiles = _profiles(camera, plan.folder)
    # These outlive the vision threads, which give them frames, and the kiosk, whose closing saves films.
    filming, writing = (
        devices.worker or last.enter_context(ThreadPoolExecutor(1, job)) for job in ("film", "save")
    )
    kiosk = parts.enter_context(closing(Kiosk(plan.settings, journal, profiles, devices.clock())))
    if journal.trouble and not plan.installed:
        raise StoreError(journal.trouble)
    kiosk.keep_films(filming, writing)
    kiosk.services.worker = devices.worker or _worker(parts, "operator")
    kiosk.services.power_off = power_off if can_power_off() else None
    vision = parts.enter_context(closing(_vision(camera, kiosk, events, devices.feed)))
    last.callback(vision.join)
    in_ram = os.environ.get("RUNTIME_DIRECTORY") if plan.installed else None
    loop = Loop(
        kiosk,
        events,
        vision,
        outputs,
        Housekeeping(background, read_health if plan.installed else None),
        parts.enter_context(closing(Notifier())),
        CrashGuard(Path(in_ram, "failed-starts") if in_ram else None),
        SpaceBar(vision.feed.table) if isinstance(vision.feed, VirtualFeed) else None,
        parts.enter_context(closing(WebService(plan.web))),
    )
    kiosk.services.installed = plan.installed
    kiosk.services.phones_forced = plan.web is not None
    kiosk.services.stick = Stick.of_installed_kiosk()
    kiosk.services.restart = partial(setattr, loop, "stopping", True)
    loop.resume(kiosk.now)
    _deal(plan, kiosk)
    if plan.installed and not plan.camera and plan.settings.settings.camera == VIRTUAL:
        kiosk.notices.tell("virtual", "An installed kiosk has no virtual table: using the camera.")
    if plan.calibrate or (plan.installed and is_live(camera) and not profiles.current):
        kiosk.open_operator(calibrate=True)
    else:
        kiosk.ask_for_a_pin()
    if is_live(camera) and not plan.installed:
        kiosk.play_first = PlayFirst(plan.folder, devices.worker or _worker(parts, "learning"))
    return loop


def _cameras_to_offer(plan: Plan, display: Display | None) -> list[CameraInfo]:
    """Empty if there is nothing to ask. A command that names a game or its players starts at once."""
    settled = plan.installed or plan.camera or plan.settings.settings.camera or plan.game or plan.players
    found = [] if settled or (display and display.mode == "headless") else list_cameras()
    return found and [*found, CameraInfo(VIRTUAL, "The virtual table, with no camera")]


def _date_source(plan: Plan) -> DateSource:
    if not plan.installed or is_synchronised():
        return DateSource.SYSTEM
    return DateSource.BATTERY if has_battery() else DateSource.NONE


def _camera(plan: Plan) -> str:
    name = plan.camera or plan.settings.settings.camera or VIRTUAL
    if name.lower() == VIRTUAL:
        if plan.installed and plan.camera:
            raise SettingsError("an installed kiosk needs a real camera: leave out --camera virtual")
        return "auto" if plan.installed else VIRTUAL
    if is_device(name):
        return name.lower()
    if is_stream(name):
        return StreamAddress.parse(name).url
    if plan.camera or not plan.installed:
        VideoFile(name).close()
    return name


def _profiles(camera: str, folder: Path) -> Profiles:
    """Only a calibration through a real camera may take the place of the real table's."""
    if camera == VIRTUAL:
        return Profiles(folder / VIRTUAL)
    return Profiles(folder) if is_live(camera) else Profiles.for_recording(folder)


def _worker(parts: ExitStack, name: str) -> Executor:
    worker = ThreadPoolExecutor(1, name)
    parts.callback(worker.shutdown, cancel_futures=True)
    return worker


def _vision(camera: str, kiosk: Kiosk, events: Events, given: Feed | None) -> VisionThreads:
    if given:
        return VisionThreads(given, VisionPipeline(), events.put)
    if camera == VIRTUAL:
        table = VirtualTable(seed=int.from_bytes(os.urandom(4)), size=VIRTUAL_SIZE)
        return VisionThreads(VirtualFeed(table), VisionPipeline(partial(calibrated, table)), events.put)
    profile = kiosk.services.profiles.current
    feed = CameraFeed(camera, dict(profile.camera) if profile else {"mains_hz": kiosk.settings.mains_hz})
    if is_live(camera):
        kiosk.services.camera, kiosk.services.camera_name = feed, camera
    return VisionThreads(feed, VisionPipeline(), events.put)


def _deal(plan: Plan, kiosk: Kiosk) -> None:
    """Deals the game asked for, unless it is the one that was interrupted."""
    if not (plan.game or plan.players) or kiosk.holding_back:
        return
    if sitting := kiosk.table.sitting:
        began = Opening.from_json(next(kiosk.journal.store.sittings()).opening)
        for opening in (Opening.of(sitting.state), began):
            if opening.same_as(
                Opening(plan.game or opening.game, plan.players or opening.players, opening.rules)
            ):
                return
    kiosk.start(plan.game or "ship", plan.players or DEFAULT_PLAYERS)
