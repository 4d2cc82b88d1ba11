"""Whether the machine's date can be believed."""

import time
from contextlib import suppress
from pathlib import Path

_SYNCHRONISED = "run/systemd/timesync/synchronized"  # made by systemd-timesyncd
_CLOCK_CHIP = "sys/class/rtc/rtc0/since_epoch"
_AGREEMENT = 600  # seconds


def is_synchronised(root: Path = Path("/")) -> bool:
    """Whether a time server has set the date since the machine started."""
    return (root / _SYNCHRONISED).exists()


def has_battery(root: Path = Path("/")) -> bool:
    """Whether a clock chip kept the date while the machine was off.

    A Pi 5's chip with no battery starts again from 1970, while the system carries on from a saved date.
    """
    with suppress(OSError, ValueError):
        return abs(int((root / _CLOCK_CHIP).read_text()) - time.time()) < _AGREEMENT
    return False
