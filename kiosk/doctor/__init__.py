"""The self-test: tries each device as the kiosk would use it, and says what to fix. It changes nothing."""

from collections.abc import Callable, Iterator
from pathlib import Path

from hardware.health import read_health
from hardware.stderr import stderr_discarded
from kiosk.doctor import board, camera, devices, files, network, speed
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
        "headroom": speed.headroom,
        "fonts": devices.fonts,
        "phones": lambda: network.phones(settings),
    }
    for name, check in checks.items():
        try:
            with stderr_discarded():  # ALSA, SDL and libcamera would bury the findings
                finding = check()
        except Exception as error:  # a broken machine is what this is for: the other checks still matter
            finding = fail(f"The check itself failed ({type(error).__name__}: {error}).", REPORT)
        yield name, finding
