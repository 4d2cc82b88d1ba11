"""Measures how far a die is off level, which tells a cocked die from one that is only seen from the side.

A flat die's face seems to lean by an amount that changes smoothly across the picture.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vision.read.classify import Classified
from vision.types import Array

# Cameras hang about this many die edges above the tray. The guess matters only when dice lie close.
_USUAL_DISTANCE = 24.0
_TRUST_IN_USUAL = 6.0
_NEAREST_CAMERA = 4.0  # die edges


class Level(NamedTuple):
    """A flat die at a pixel leans by (x, y) + spread * pixel."""

    x: float
    y: float
    spread: float

    def lean_at(self, places: Array) -> Array:
        """The leans of flat dice at these pixels, N x 2."""
        return np.asarray((self.x, self.y) + self.spread * places)

    def log_sizes_at(self, places: Array, tray: Array, frame: Array) -> Array:
        """How much larger a die looks at these pixels than at the pixel `tray`, in a picture of this size."""
        slant = self.lean_at(frame / 2)
        return np.asarray((tray - places) @ slant * self.spread / max(1 - slant @ slant, 0.1) ** 0.5)


def fit_level(dice: Sequence[Classified], weights: Array | None = None) -> Level:
    """The level that best fits these dice. `weights` says how surely each is flat, from 0 to 1."""
    weights = np.ones(len(dice)) if weights is None else weights + 1e-6
    shares = weights / weights.sum()
    size = float(shares @ [die.size for die in dice])
    places, leans = np.array([(die.x, die.y) for die in dice]) / size, np.array([die.lean for die in dice])
    out, more = places - shares @ places, leans - shares @ leans
    spread = weights @ (out * more).sum(1) + _TRUST_IN_USUAL / _USUAL_DISTANCE
    spread = float(np.clip(spread / (weights @ (out * out).sum(1) + _TRUST_IN_USUAL), 0, 1 / _NEAREST_CAMERA))
    x, y = (shares @ (leans - spread * places)).tolist()
    return Level(x, y, spread / size)
