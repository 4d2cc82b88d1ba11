"""The self-test: tries each device as the kiosk would use it, and says what to fix. It changes nothing."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from hardware.health import read_health
from kiosk.doctor import board, camera, devices, files, speed
from kiosk.doctor.finding import Finding, fail
from kiosk.settings import Settings

REPORT = "Report this as a bug."


def examine(settings: Settings, data: Path) -> Iterator[tuple[str, Finding]]:
    """Each check's name and finding, as soon as it is known."""
    health = read_health(data)
    checks: dict[str, Callable[[], Finding]] = {
        "camera": lambda: camera.check(settings, files.locked_controls(data)),
        "display": devices.display,
        "pins": lambda: devices.pins(settings),
        "sound": lambda: devices.sound(settings),
        "storage": lambda: files.storage(data, health),
        "calibration": lambda: files.calibration(data),
        "power": lambda: board.power(health),
        "temperature": lambda: board.temperature(health),
        "read_time": speed.check,
    }
    for name, check in checks.items():
        try:
            with _hushed():
                finding = check()
        except Exception as error:  # a broken machine is what this is for: the other checks still matter
            finding = fail(f"The check itself failed ({type(error).__name__}: {error}).", REPORT)
        yield name, finding


@contextmanager
def _hushed() -> Iterator[None]:
    """ALSA, SDL and libcamera complain at length on standard error, which would bury the findings."""
    loud, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    try:
        os.dup2(nowhere, 2)
        yield
    finally:
        os.dup2(loud, 2)
        os.close(loud)
        os.close(nowhere)
