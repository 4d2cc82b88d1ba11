"""The small model that turns evidence into chances, with the thresholds that training set for it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from vision.profile import Profile
from vision.read.evidence import Evidence
from vision.read.networks import damaged, sigmoid, softmax
from vision.types import Array

FILE = "decision.json"


class Chances(NamedTuple):
    """A row for each candidate. All but `die` take it for granted that the candidate is a die."""

    die: Array
    dark: Array
    lies: Array  # in the order of `outputs.Lie`, less NOT_A_DIE
    marks: Array  # in the order of `outputs.MARKS`, and then FOREIGN


class Thresholds(NamedTuple):
    """The limits past which the reader doubts. Training sets them."""

    risk: float  # the chance of no die, a foreign one or one that is not flat, above which the reader asks
    misread: float  # the same for a wrong face or colour, which no count of dice catches
    short: float  # the same for one more die, faint or beneath another, while fewer are seen than are due
    empty: float  # the chance of a die above which a tray with no other is not surely empty
    hand: float  # the `hand_area` above which a hand is over the tray


def logits(weights: Mapping[str, Any], evidence: Any, arrays: ModuleType = np) -> tuple[Any, Any, Any, Any]:
    """The logits of `Chances`. Training runs this same code, on tensors, with torch for `arrays`."""
    own, marks, pairs, pair_weights = evidence
    neighbours = (pairs @ weights["pair"] + weights["pair bias"]).clip(min=0) * pair_weights[..., None]
    hidden = (
        own @ weights["own"] + arrays.amax(neighbours, -2) @ weights["neighbours"] + weights["bias"]
    ).clip(min=0)
    out = hidden @ weights["out"] + own @ weights["own out"] + weights["out bias"]
    about_mark = (marks @ weights["mark"] + (hidden @ weights["hidden mark"])[..., None, :]).clip(min=0)
    mark = about_mark @ weights["mark out"] + marks @ weights["mark direct"]
    return out[..., 0], out[..., 1], out[..., 2:], mark[..., 0]


def chances_of(weights: Mapping[str, Array], evidence: Evidence) -> Chances:
    die, dark, lies, marks = logits(weights, evidence)
    return Chances(sigmoid(die), sigmoid(dark), softmax(lies), softmax(marks))


@dataclass(frozen=True, eq=False)
class DecisionModel:
    """The fitted weights, with thresholds for reading with a profile and without one."""

    weights: Mapping[str, Array]
    calibrated: Thresholds
    uncalibrated: Thresholds

    def thresholds(self, profile: Profile | None) -> Thresholds:
        return self.calibrated if profile else self.uncalibrated

    def chances(self, evidence: Evidence) -> Chances:
        return chances_of(self.weights, evidence)

    def to_bytes(self) -> bytes:
        stored = {
            "calibrated": self.calibrated._asdict(),
            "uncalibrated": self.uncalibrated._asdict(),
            "weights": {
                name: np.round(array.astype(float), 4).tolist() for name, array in self.weights.items()
            },
        }
        return json.dumps(stored).encode()


@cache
def load_decision(models: Path) -> DecisionModel:
    """The model in this folder. Raises VisionError if it cannot be read."""
    try:
        stored = json.loads((models / FILE).read_bytes())
        weights = {name: np.array(values, np.float32) for name, values in stored["weights"].items()}
        return DecisionModel(
            weights, Thresholds(**stored["calibrated"]), Thresholds(**stored["uncalibrated"])
        )
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise damaged(models / FILE) from error
