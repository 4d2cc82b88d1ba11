"""Decides whether each die lies flat, still and in full view."""

from collections.abc import Sequence

import numpy as np

from vision import nets
from vision.level import Level, tilts
from vision.outputs import Lie
from vision.reading import DICE, Doubt
from vision.sightings import Sighting


def _cocked(seems: float, tilt: float | None, neighbours: Sequence[float]) -> float:
    """The chance of a cocked die, from what the classifier `seems` to see and from how the die leans.

    `neighbours` is how far off the other dice are, in edges, nearest first.
    """
    if tilt is None:
        return seems
    # A flush neighbour's face is easily taken for this die's side. A lone die's lean can be trusted.
    nearest, second = [*neighbours, np.inf, np.inf][:2]
    lone = float(np.interp(nearest, (1.08, 1.2, 1.6), (-0.2, 0.2, 1)))
    hemmed = float(np.interp(second, (1.1, 1.4), (1, 0)))
    # Fitted to drawn dice, flat and tilted by 22 to 45 degrees.
    leaning = (44 if lone == 1 else 38) * tilt
    return float(nets.chance(0.5 * nets.log_odds(seems) + leaning + 3.2 * lone - 3.5 * hemmed - 9.7))


def _lie_doubt(one: Sighting, tilt: float | None, dice: Sequence[Sighting]) -> Doubt | None:
    neighbours = sorted(one.apart(other) / one.size for other in dice if other is not one)
    lies = one.lies / max(one.real, 1e-6)
    chances = {
        Doubt.COCKED: 1.0 if one.two_faced else _cocked(lies[Lie.COCKED], tilt, neighbours),
        # A stack is unlikely when the whole set is in view, and likely when one die is not.
        Doubt.STACKED: lies[Lie.STACKED] * {DICE: 0.4, DICE - 1: 1.4}.get(len(dice), 1),
        Doubt.MOVING: lies[Lie.MOVING],
        Doubt.COVERED: lies[Lie.COVERED],
    }
    doubt = max(chances, key=chances.__getitem__)
    return doubt if chances[doubt] > 0.55 or sum(chances.values()) > 0.7 else None


def lie_doubts(
    dice: Sequence[Sighting], sightings: Sequence[Sighting], level: Level | None
) -> dict[Sighting, Doubt | None]:
    """`sightings` has the things that only may be dice as well."""
    usual = np.median([one.size for one in dice]) if dice else 0
    doubts = {}
    for one, tilt in zip(dice, tilts(dice, level), strict=True):
        # Two dice on the floor cannot be so close.
        overlaps = any(other is not one and one.apart(other) < 0.78 * usual for other in sightings)
        doubts[one] = _lie_doubt(one, tilt, dice) or (Doubt.STACKED if overlaps else None)
    return doubts
