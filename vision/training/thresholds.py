"""Sets the decision's thresholds by what would come of whole readings that its model was not fitted to."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from vision.read.decide import distinct, risks
from vision.read.decision_model import Thresholds, chances_of
from vision.read.outputs import FOREIGN, Lie
from vision.training.cases import Case
from vision.training.labels import EITHER
from vision.types import Array


class Aims(NamedTuple):
    """The shares of readings that may be unsure and wrong."""

    unsure: float  # of ordinary throws
    wrong: float  # of ordinary throws
    wrong_otherwise: float  # of those with a mishap, clutter or unusual dice


# Pictures with no profile are drawn far more cluttered, slanting and blurred than a table's.
CALIBRATED, UNCALIBRATED = Aims(0.005, 0.0002, 0.02), Aims(0.12, 0.002, 0.02)
_ASK_EMPTY = 0.05  # of empty trays
_FALSE_HANDS = 0.001  # of pictures with no hand
_LEAST_HAND = 1.0  # die faces: anything smaller hides no die
_STEPS = np.geomspace(0.002, 0.45, 40).round(4).tolist()

OUTCOME = np.dtype(
    [
        ("calibrated", "?"),
        ("ordinary", "?"),
        ("empty", "?"),
        ("risk", "f4"),  # the reading is sure only if each threshold is at least this
        ("misread", "f4"),
        ("wrong", "?"),  # if it is sure
        ("likeliest", "f4"),  # the greatest chance of a die
        ("false hand", "f4"),  # the `hand_area` of a picture with no hand in it, or NaN
    ]
)


def _is_wrong(case: Case, read: list[tuple[int, bool]]) -> bool:
    """Whether the labels say that it would be a mistake to score these marks and colours."""
    dice = case.dice
    in_view = dice[dice["seen"] >= 0.4]
    if (in_view["lie"] > Lie.FLAT).any() or (in_view["mark"] == FOREIGN).any():
        return True
    if (dice["lie"] != Lie.FLAT).any() or (dice["mark"] == EITHER).any():
        return False
    coloured = bool(case.dice_set.black)
    truth = sorted((int(die["mark"]), coloured and die["dark"] > 0.5) for die in dice)
    return truth != sorted((mark, coloured and dark) for mark, dark in read)


def _outcome(case: Case, weights: Mapping[str, Array]) -> object:
    risk = misread = likeliest = 0.0
    read = []
    if case.evidence:
        chances = chances_of(weights, case.evidence)
        likeliest = chances.die.max()
        for index in distinct(case.found, chances):
            unscorable, other_face = (sum(kind.values()) for kind in risks(chances, index, case.dice_set))
            # A threshold above the chance of a die leaves the candidate out.
            risk = max(risk, min(unscorable, chances.die[index]))
            if chances.die[index] > 0.5:
                misread = max(misread, other_face)
                read.append((int(chances.marks[index, :FOREIGN].argmax()), chances.dark[index] > 0.5))
    wrong, false_hand = not case.hand and _is_wrong(case, read), np.nan if case.hand else case.hand_area
    return case.calibrated, case.ordinary, not len(case.dice), risk, misread, wrong, likeliest, false_hand


def outcomes_of(cases: Sequence[Case], weights: Mapping[str, Array]) -> Array:
    """An OUTCOME for each case, by a decision model with these weights."""
    return np.array([_outcome(case, weights) for case in cases], OUTCOME)


def _share(flags: Array) -> float:
    return float(flags.sum() / max(len(flags), 1))


def thresholds_for(outcomes: Array, aims: Aims) -> Thresholds:
    """Those that come nearest to the aims, when each share is counted in multiples of its aim."""
    ordinary, others = outcomes[outcomes["ordinary"]], outcomes[~outcomes["ordinary"]]

    def cost(pair: tuple[float, float]) -> float:
        sure, sure_otherwise = (
            (part["risk"] <= pair[0]) & (part["misread"] <= pair[1]) for part in (ordinary, others)
        )
        shares = _share(~sure), _share(sure & ordinary["wrong"]), _share(sure_otherwise & others["wrong"])
        return sum(share / aim for share, aim in zip(shares, aims, strict=True))

    risk, misread = min(product(_STEPS, _STEPS), key=cost)
    empty = np.quantile([0, *outcomes["likeliest"][outcomes["empty"]]], 1 - _ASK_EMPTY)
    hand = np.nanquantile([0, *outcomes["false hand"]], 1 - _FALSE_HANDS)
    return Thresholds(risk, misread, float(np.clip(empty, _STEPS[0], risk)), max(_LEAST_HAND, float(hand)))
