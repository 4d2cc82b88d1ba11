"""Sets the decision's thresholds by what would come of whole readings that its model was not fitted to."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from vision.read.decide import beneath, distinct, risks
from vision.read.decision_model import Thresholds, chances_of
from vision.read.networks import softmax
from vision.read.outputs import FOREIGN, Lie
from vision.reading import DICE
from vision.training.cases import Case
from vision.training.labels import EITHER
from vision.types import Array


class Aims(NamedTuple):
    """The shares of readings that may be unsure and wrong."""

    unsure: float  # of ordinary throws of a whole set
    unsure_of_few: float  # of ordinary throws of fewer dice, where a stack cannot be ruled out
    wrong: float  # of ordinary throws
    stacks: float  # of throws with a stack: sure and a die short
    wrong_otherwise: float  # of those with a mishap, clutter or unusual dice
    false_hands: float  # of ordinary throws


# A table's throws are drawn smaller and coarser than in `bench throws`, so more of them are wrong.
CALIBRATED = Aims(0.008, 0.06, 0.002, 0.06, 0.025, 0.001)
# Pictures with no profile are drawn far more cluttered, slanting and blurred than people take them.
UNCALIBRATED = Aims(0.3, 0.04, 0.03, 2, 0.5, 0.01)
# With the right number of dice, the table cannot catch a mistake. It then counts as so many: for a die that
# is cocked or foreign, and for a face that the die does not show.
_SILENT, _MISREAD = 2, 30
_ASK_EMPTY = 0.05  # of empty trays
_LEAST_HAND = 1.0  # die faces: anything smaller hides no die
_NEAR = 0.1  # of an aim
_STEPS = np.geomspace(0.005, 0.45, 24).round(4).tolist()

OUTCOME = np.dtype(
    [
        ("calibrated", "?"),
        ("ordinary", "?"),
        ("dice", "i4"),
        ("stack", "?"),
        ("risk", "f4"),  # the reading is sure only if each threshold is at least this
        ("misread", "f4"),
        ("short", "f4"),
        ("harm", "f4"),  # if it is sure: 0 when it is right
        ("likeliest", "f4"),  # the greatest chance of a die
        ("false hand", "f4"),  # the `hand_area` of a picture with no hand in it, or NaN
    ]
)


def _harm(case: Case, read: list[tuple[int, bool]]) -> float:
    """How many mistakes it would count as, by the labels, to score these marks and colours."""
    dice = case.dice
    in_view, counted = dice[dice["seen"] >= 0.4], len(read) == len(dice)
    if (in_view["lie"] > Lie.FLAT).any() or (in_view["mark"] == FOREIGN).any():
        return _SILENT if counted else 1
    if (dice["lie"] != Lie.FLAT).any() or (dice["mark"] == EITHER).any():
        return 0
    coloured = bool(case.dice_set.black)
    truth = sorted((int(die["mark"]), coloured and die["dark"] > 0.5) for die in dice)
    if truth == sorted((mark, coloured and dark) for mark, dark in read):
        return 0
    return _MISREAD if counted else 1


def _outcome(case: Case, weights: Mapping[str, Array]) -> object:
    risk = misread = one_more = likeliest = 0.0
    read = []
    if case.evidence:
        chances = chances_of(weights, case.evidence)
        likeliest = chances.die.max()
        for index in distinct(case.found, chances):
            if chances.die[index] > 0.5:
                unscorable, other_face = (sum(kind.values()) for kind in risks(chances, index, case.dice_set))
                risk, misread = max(risk, unscorable), max(misread, other_face)
                one_more = max(one_more, beneath(chances, index))
                read.append((int(chances.marks[index, :FOREIGN].argmax()), chances.dark[index] > 0.5))
            else:
                one_more = max(one_more, chances.die[index])
    needs = (risk, misread, one_more) if len(read) < DICE else (max(risk, one_more), misread, 0)
    kind = case.calibrated, case.ordinary, len(case.dice), (case.dice["lie"] == Lie.STACKED).any()
    harm, false_hand = (0, np.nan) if case.hand else (_harm(case, read), case.hand_area)
    return *kind, *needs, harm, likeliest, false_hand


def outcomes_of(cases: Sequence[Case], weights: Mapping[str, Array]) -> Array:
    """An OUTCOME for each case, by a decision model with these weights."""
    return np.array([_outcome(case, weights) for case in cases], OUTCOME)


def thresholds_for(outcomes: Array, aims: Aims) -> Thresholds:
    """Those that come nearest to the aims, when each share is counted in multiples of its aim."""
    ordinary, whole_set, stack = outcomes["ordinary"], outcomes["dice"] >= DICE, outcomes["stack"]
    groups = ordinary & whole_set, ordinary & ~whole_set, ordinary, stack, ~ordinary & ~stack
    costs = [group / (max(group.sum(), 1) * aim) for group, aim in zip(groups, aims, strict=False)]
    cost_if_sure = sum(costs[2:]) * outcomes["harm"] - sum(costs[:2])
    passes = [{step: outcomes[name] <= step for step in _STEPS} for name in ("risk", "misread", "short")]

    def cost(steps: tuple[float, ...]) -> float:
        sure = np.logical_and.reduce([own[step] for own, step in zip(passes, steps, strict=True)])
        return float(cost_if_sure @ sure)

    # So few readings are wrong that the very best is a matter of luck. All that come near it are averaged.
    tried = list(product(_STEPS, repeat=3))
    merits = softmax(-np.array([cost(steps) for steps in tried]) / _NEAR)
    risk, misread, short = np.exp(merits @ np.log(tried)).round(4).tolist()
    empty = np.quantile([0, *outcomes["likeliest"][outcomes["dice"] == 0]], 1 - _ASK_EMPTY)
    hand = np.nanquantile([0, *outcomes["false hand"][ordinary]], 1 - aims.false_hands)
    return Thresholds(
        risk, misread, short, float(np.clip(empty, _STEPS[0], short)), max(_LEAST_HAND, float(hand))
    )
