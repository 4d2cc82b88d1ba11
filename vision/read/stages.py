"""Runs the stages that come before the decision. Reading and training share this code."""

import math
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from vision.crops import Pyramid
from vision.dice_sets import DiceSet
from vision.profile import Profile
from vision.read.change import changed_regions, is_new
from vision.read.classify import Classified, classify
from vision.read.detect import Detection, detect, shortlist, sizes_to_search, strongest_first, whole
from vision.read.evidence import Evidence, gather
from vision.reading import Die
from vision.types import Array

_USUAL_VIEW = 14  # die edges across the shorter side of a picture


class Examined(NamedTuple):
    """What the stages before the decision made of one picture."""

    found: list[Classified]
    evidence: Evidence | None  # None if nothing was found
    detections: list[Detection]  # one for each size that was tried

    def detection_for(self, dice: Sequence[Die]) -> Detection:
        """The one made for the size of these dice, in which a hand is therefore of its true size."""
        size = median(die.size for die in dice) if dice else min(self.detections[0].frame) / _USUAL_VIEW
        return min(self.detections, key=lambda detection: abs(math.log(detection.size / size)))


def detect_at(
    pyramid: Pyramid, size: float, profile: Profile | None, models: Path, within: Array | None = None
) -> Detection:
    """Looks for dice of one size: in what has changed in the profile's tray, or else everywhere."""
    regions = changed_regions(pyramid, size, profile, within) if profile else [whole(pyramid, size)]
    return detect(regions, size, pyramid.image, models / "detector.onnx")


def examine(
    pyramid: Pyramid,
    dice: DiceSet,
    profile: Profile | None,
    size: float | None,
    models: Path,
    within: Array | None = None,
) -> Examined:
    """Proposes candidates, classifies them and gathers their evidence, with the networks in `models`."""
    size = size or (profile.die_size if profile else None)
    sizes = [size] if size else sizes_to_search(pyramid.image)
    detections = [detect_at(pyramid, one, profile, models, within) for one in sizes]
    # A search of every size has several chances of a peak on each die, and so needs no ridges.
    ridges = detections[0].ridges if size else []
    peaks = strongest_first([*ridges, *(peak for detection in detections for peak in detection.peaks)])
    candidates = shortlist(
        peak for peak in peaks if not profile or is_new(peak.x, peak.y, pyramid.image, profile, within)
    )
    die_size, level = (profile.die_size, profile.level) if profile else (None, None)
    found = classify(
        pyramid, candidates, models / "classifier.onnx", die_size, level.lean_at if level else None
    )
    found = [one for one in found if not one.dismissed]
    return Examined(found, gather(pyramid, found, dice, profile, size) if found else None, detections)
