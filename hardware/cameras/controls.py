"""Arithmetic for locked controls, which come back from a file and so are never trusted."""

import math

from hardware.cameras.base import FPS, Controls

LONGEST_EXPOSURE_US = 1_000_000 / FPS


def number(controls: Controls, key: str) -> float | None:
    value = controls.get(key)
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value < 2**31:
        return None
    return float(value)


def mains_frequency(controls: Controls) -> int:
    return 60 if controls.get("mains_hz") == 60 else 50


def flicker_period_us(mains_hz: int) -> float:
    """Microseconds between pulses of mains lamps, which pulse twice in each cycle."""
    return 1_000_000 / (2 * mains_hz)


def flicker_free(exposure_us: float, mains_hz: int) -> float:
    """The exposure rounded down to whole pulses of the lamps, or unchanged if shorter than one pulse."""
    period = flicker_period_us(mains_hz)
    # Sensors report a little under what was asked: 19,990 is two pulses, not one.
    pulses = math.floor(min(exposure_us, LONGEST_EXPOSURE_US) / period + 0.05)
    return pulses * period if pulses else exposure_us
