"""What the networks made of each throw, beside the right answers: the decision's training data."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from vision.crops import Pyramid
from vision.dice_sets import DiceSet
from vision.read.classify import Classified
from vision.read.evidence import Evidence
from vision.read.hands import hand_area
from vision.read.outputs import Lie
from vision.read.stages import examine
from vision.reading import Die
from vision.training.labels import EITHER
from vision.training.throws import Throw
from vision.types import Array

_ON_THE_FACE, _OFF_THE_FACE = 0.33, 0.5  # die edges from its centre, and in the logarithm of its size
_ON_A_TILTED_DIE = 0.9


@dataclass(frozen=True)
class Case:
    """One picture's candidates and evidence, with the labels of its dice."""

    found: list[Classified]
    evidence: Evidence | None
    dice: Array  # of LABEL
    dice_set: DiceSet
    frame: tuple[int, int]
    calibrated: bool
    ordinary: bool
    false_hand: float  # the `hand_area` of a picture with no hand in it, or NaN


def answers(case: Case) -> Array:
    """For each candidate: whether it is a die, and its darkness, lie and mark. Any may be EITHER."""
    rows, dice = np.tile([0, EITHER, EITHER, EITHER], (len(case.found), 1)), case.dice
    if not (case.found and len(dice)):
        return rows
    table = np.array([(one.x, one.y, one.size, one.die_like) for one in case.found])
    apart = np.linalg.norm(table[:, None, :2] - dice["at"], axis=2) / dice["size"]
    offs = np.maximum(apart, np.abs(np.log(table[:, None, 2] / dice["size"])))
    offs += (dice["seen"] < 0.4) * _ON_THE_FACE
    for row, die, off, die_like in zip(rows, dice[offs.argmin(1)], offs.min(1), table[:, 3], strict=True):
        tilted = die["lie"] in (Lie.COCKED, Lie.MOVING) and off < _ON_A_TILTED_DIE
        if off < _ON_THE_FACE:
            row[:] = (
                1,
                EITHER if die["real"] or die["mark"] == EITHER else die["dark"],
                die["lie"],
                die["mark"],
            )
        elif tilted and die_like > 0.5:
            row[[0, 2]] = 1, die["lie"]  # its second face, which `select` merges with the first
        elif tilted or off < _OFF_THE_FACE:
            row[0] = EITHER
    return rows


def case(throw: Throw, models: Path) -> Case:
    """Runs the networks in `models` on the throw."""
    seen = examine(Pyramid(throw.picture), throw.dice_set, throw.profile, throw.size, models)
    dice = [Die((), 0, float(x), float(y), float(size)) for (x, y), size in throw.dice[["at", "size"]]]
    false_hand = np.nan if throw.hand else hand_area(seen.detection_for(dice), dice, throw.profile)
    frame, calibrated = seen.detections[0].frame, throw.profile is not None
    return Case(
        seen.found, seen.evidence, throw.dice, throw.dice_set, frame, calibrated, throw.ordinary, false_hand
    )
