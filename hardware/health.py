"""How the board is doing: heat, power and storage, with what to do about each."""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path("/")
HOT_CELSIUS = 80  # where a Pi starts to slow itself down
LOW_DISK_BYTES = 200_000_000
IN_MEMORY = ("overlay", "tmpfs", "ramfs")
# The firmware's flags. The same bits, 16 places up, mean "at some time since boot".
LOW_VOLTAGE, SLOWED = 0b0001, 0b1110
EARLIER = 16


@dataclass(frozen=True)
class Health:
    """The board's heat, power and storage at one moment. A value is None if the machine lacks it."""

    model: str | None
    celsius: float | None
    throttled: int | None
    free_bytes: int | None
    filesystem: str | None
    writable: bool

    @property
    def power(self) -> str:
        if self.throttled is None:
            return "unknown"
        if self.throttled & LOW_VOLTAGE:
            return "low now"
        return "was low" if self.throttled >> EARLIER & LOW_VOLTAGE else "good"

    @property
    def power_warnings(self) -> list[str]:
        cure = "Use the official power supply, and give the lamps their own."
        return {
            "low now": [f"The power is too weak. {cure}"],
            "was low": [f"The power has dipped since switching on. {cure}"],
        }.get(self.power, [])

    @property
    def heat_warnings(self) -> list[str]:
        cure = "Clear its vents, or fit a fan."
        flags = self.throttled or 0
        if self.celsius is not None and self.celsius >= HOT_CELSIUS:
            return [f"The computer is too hot ({self.celsius:.0f} °C). {cure}"]
        # Weak power slows it too, and has its own warning.
        if (flags | flags >> EARLIER) & SLOWED and self.power == "good":
            return [f"The computer has had to slow down to keep cool. {cure}"]
        return []

    @property
    def storage_warnings(self) -> list[str]:
        warnings = []
        if not self.writable:
            warnings.append("Scores cannot be saved: the data folder is read-only. Check the card.")
        if self.free_bytes is not None and self.free_bytes < LOW_DISK_BYTES:
            warnings.append(f"The disk is nearly full ({self.free_bytes // 10**6} MB left). Free some space.")
        if self.filesystem in IN_MEMORY:
            warnings.append(
                f"Scores will be lost at switch-off: the data folder is on {self.filesystem}. "
                "Turn the overlay off, or give the data a partition of its own."
            )
        return warnings

    @property
    def warnings(self) -> list[str]:
        return self.power_warnings + self.heat_warnings + self.storage_warnings


def read_health(data: Path) -> Health:
    """Reads the board, and the disk that holds the `data` folder, which need not exist yet."""
    folder = nearest_existing(data)
    try:
        free = shutil.disk_usage(folder).free
    except OSError:
        free = None
    writable = folder.is_dir() and os.access(folder, os.W_OK)
    return Health(board_model(), _celsius(), _throttled(), free, _filesystem(folder), writable)


def nearest_existing(path: Path) -> Path:
    path = Path(os.path.realpath(path))
    return next(place for place in (path, *path.parents) if os.path.exists(place))  # noqa: PTH110 - never raises


def board_model() -> str | None:
    return _read("proc/device-tree/model").strip("\0") or None


def _read(name: str) -> str:
    try:
        return (ROOT / name).read_text(errors="replace").strip()
    except OSError:
        return ""


def _celsius() -> float | None:
    thousandths = _read("sys/class/thermal/thermal_zone0/temp")
    return int(thousandths) / 1000 if re.fullmatch(r"-?[0-9]+", thousandths) else None


def _throttled() -> int | None:
    try:
        answer = subprocess.run(["vcgencmd", "get_throttled"], capture_output=True, timeout=1, check=False)
    except (OSError, subprocess.TimeoutExpired):
        return None
    flags = re.search(rb"throttled=(0x[0-9a-fA-F]+)", answer.stdout)
    return int(flags[1], 16) if flags else None


def _filesystem(folder: Path) -> str | None:
    """The type of the deepest mount over the folder; of two in one place, the later hides the earlier."""
    depth, found = 0, None
    for line in _read("proc/self/mounts").splitlines():
        _, escaped, kind, *_ = line.split(" ")
        point = Path(re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), escaped))
        if folder.is_relative_to(point) and len(point.parts) >= depth:
            depth, found = len(point.parts), kind
    return found
