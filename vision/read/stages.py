"""Runs the stages that come before the decision. Reading and training share this code."""

import math
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np

from vision.crops import Pyramid
from vision.dice_sets import DiceSet
from vision.profile import Profile
from vision.read import outputs
from vision.read.change import TrayChange
from vision.read.classify import Classified, classify, is_settled, look
from vision.read.detect import (
    Candidate,
    Detection,
    detect,
    shortlist,
    sizes_to_search,
    strongest_first,
    whole,
)
from vision.read.evidence import Evidence, gather
from vision.read.networks import DETECTOR, QUICK
from vision.reading import Die
from vision.types import Array

_USUAL_VIEW = 14  # die edges across the shorter side of a picture
_BOLD, _BOLDEST = 0.5, 3  # the strength and the number of the peaks that are asked for the dice's size
_SMALLER = 1.9  # the search goes on until it is for dice this many times smaller than a plain one


class Examined(NamedTuple):
    """What the stages before the decision made of one picture."""

    found: list[Classified]
    evidence: Evidence | None  # None if nothing was found
    detections: list[Detection]  # one for each size that was tried, and none if the candidates were given

    def detection_for(self, dice: Sequence[Die]) -> Detection:
        """The one made for the size of these dice, in which a hand is therefore of its true size."""
        size = median(die.size for die in dice) if dice else min(self.detections[0].frame) / _USUAL_VIEW
        return min(self.detections, key=lambda detection: abs(math.log(detection.size / size)))


def detect_at(pyramid: Pyramid, size: float, change: TrayChange | None, models: Path) -> Detection:
    """Looks for dice of one size: in what has changed in a calibrated tray, or else everywhere."""
    regions = change.regions() if change else [whole(pyramid, size)]
    return detect(regions, size, pyramid.image, models / DETECTOR)


def _search(pyramid: Pyramid, models: Path) -> list[Detection]:
    """Looks for large dice first. Small ones cost far more to find, and a plain die shows that none is."""
    detections, least = [], 0.0
    for size in reversed(sizes_to_search(pyramid.image)):
        if size < least:
            break
        detections.append(detect_at(pyramid, size, None, models))
        bold = np.array([one for one in detections[-1].peaks[:_BOLDEST] if one.strength > _BOLD])
        if len(bold):
            rows = look(pyramid, bold[:, :2], bold[:, 2], QUICK, models)
            plain = is_settled(rows) & (rows[:, outputs.MARK].argmax(1) != outputs.FOREIGN)
            least = bold[plain, 2].min() / _SMALLER if plain.any() else least
    return detections


def examine(
    pyramid: Pyramid,
    dice: DiceSet,
    profile: Profile | None,
    size: float | None,
    models: Path,
    within: Array | None = None,
    peaks: Sequence[Candidate] | None = None,
) -> Examined:
    """Proposes candidates, classifies them and gathers their evidence, with the networks in `models`.

    `peaks` are what a detector has already found in this picture. It is then not run again.
    """
    size = size or (profile.die_size if profile else None)
    change = TrayChange(pyramid, size, profile, within) if profile and size else None
    detections = []
    if peaks is None:
        detections = [detect_at(pyramid, size, change, models)] if size else _search(pyramid, models)
        # A search of several sizes has several chances of a peak on each die, and so needs no ridges.
        ridges = detections[0].ridges if size else []
        peaks = [*ridges, *(peak for detection in detections for peak in detection.peaks)]
    candidates = shortlist(strongest_first(peaks), change.is_new if change else None)
    if change:
        candidates += change.unexplained(candidates)
    die_size, level = (profile.die_size, profile.level) if profile else (None, None)
    found = classify(pyramid, candidates, models, die_size, level.lean_at if level else None)
    found = [one for one in found if not one.dismissed]
    return Examined(found, gather(pyramid, found, dice, change, size) if found else None, detections)
