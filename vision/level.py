"""Tells a cocked die from one that is only seen from the side.

A flat die's face seems to lean by an amount that changes smoothly across the picture. A die that
leans differently from its neighbours, or from what the table's profile expects there, is cocked.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vision.sightings import Sighting
from vision.types import Array

# Cameras hang about this many die edges above the tray. The guess matters only when dice lie close.
_USUAL_DISTANCE = 24.0
_TRUST_IN_USUAL = 6.0


class Level(NamedTuple):
    """A flat die at a pixel leans by (x, y) + spread * pixel."""

    x: float
    y: float
    spread: float

    def tilt(self, die: Sighting) -> float:
        """About the sine of the angle by which this die is off level."""
        expected = (self.x, self.y) + self.spread * _place(die)
        # Neighbours and shadows hide a die's sides, and then it seems to lean less than it does.
        shown = np.clip(die.lean @ expected / (expected @ expected + 1e-9), 0.3, 1)
        return float(np.hypot(*(die.lean - shown * expected)))


def _place(die: Sighting) -> Array:
    return np.array([die.x, die.y])


def fit_level(dice: Sequence[Sighting]) -> Level:
    size = float(np.median([die.size for die in dice]))
    places, leans = np.array([_place(die) / size for die in dice]), np.array([die.lean for die in dice])
    out, more = places - places.mean(0), leans - leans.mean(0)
    spread = ((out * more).sum() + _TRUST_IN_USUAL / _USUAL_DISTANCE) / ((out * out).sum() + _TRUST_IN_USUAL)
    spread = float(np.clip(spread, 0, 0.25))
    x, y = (leans - spread * places).mean(0).tolist()
    return Level(x, y, spread / size)


def tilts(dice: Sequence[Sighting], level: Level | None) -> list[float | None]:
    """Each die's tilt, or None where too few dice agree on what is level."""
    if level:
        return [level.tilt(die) for die in dice]
    if len(dice) < 3:
        return [None] * len(dice)
    found: list[float | None] = [None] * len(dice)
    flat = list(range(len(dice)))
    while len(flat) >= 3:
        for index in flat:
            found[index] = fit_level([dice[other] for other in flat if other != index]).tilt(dice[index])
        worst = max(flat, key=lambda index: found[index] or 0)
        if (found[worst] or 0) < 0.25:
            # A level that the other dice give is rougher than a profile's.
            return [tilt and 0.7 * tilt for tilt in found]
        flat.remove(worst)
    # Three dice that disagree give no level to trust.
    return [None] * len(dice)
