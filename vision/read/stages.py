"""Runs the stages that come before the decision. Reading and training share this code."""

import math
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from vision.crops import Pyramid
from vision.dice_sets import DiceSet
from vision.profile import Profile
from vision.read.change import TrayChange
from vision.read.classify import Classified, classify, plain_sizes
from vision.read.detect import (
    BOLD,
    Candidate,
    Detection,
    detect,
    shortlist,
    sizes_to_search,
    strongest_first,
    whole,
)
from vision.read.evidence import Evidence, gather
from vision.read.networks import DETECTOR
from vision.reading import DICE, Die
from vision.types import Array

_USUAL_VIEW = 14  # die edges across the shorter side of a picture
_BOLDEST = 4  # peaks of each size that are asked whether they are dice
_MOST_UNEXPLAINED = 3  # changes in a tray that are looked at, though the detector passed over them
_SIDES, _SHADOW = 1.25, 2.0  # die edges from a face, within which a change may be that die's own
_SMALLER = 1.9  # the search goes on until it is for dice this many times smaller than the plain ones


class Examined(NamedTuple):
    """What the stages before the decision made of one picture."""

    found: list[Classified]
    evidence: Evidence | None  # None if nothing was found
    detections: list[Detection]  # each that was made, and none if the candidates were given

    def detection_for(self, dice: Sequence[Die]) -> Detection:
        """The first made for the size of these dice, in which a hand is therefore of its true size."""
        size = median(die.size for die in dice) if dice else min(self.detections[0].frame) / _USUAL_VIEW
        return min(self.detections, key=lambda detection: abs(math.log(detection.size / size)))


def detect_at(pyramid: Pyramid, size: float, models: Path) -> Detection:
    """Looks everywhere for dice of one size."""
    return detect([whole(pyramid, size)], size, pyramid.image, models / DETECTOR)


def detect_in_tray(
    pyramid: Pyramid, size: float, change: TrayChange, models: Path, due: int
) -> list[Detection]:
    """Looks in what has plainly changed, and then, unless the dice `due` are all there, in the whole tray.

    The first is the one to look for hands in, since bare wood can pass for one.
    """
    first = detect(change.regions(), size, pyramid.image, models / DETECTOR)
    if _all_there(first.candidates, due):
        return [first]
    return [first, detect([change.tray], size, pyramid.image, models / DETECTOR)]


def _all_there(candidates: Sequence[Candidate], due: int) -> bool:
    return sum(one.strength > BOLD for one in candidates) >= due


def _search(pyramid: Pyramid, models: Path) -> list[Detection]:
    """Looks for large dice first. Small ones cost far more to find, and two plain dice show that none is.

    One does not: a red tray with two dice in it is very like a 2.
    """
    detections, least = [], 0.0
    for size in reversed(sizes_to_search(pyramid.image)):
        if size < least:
            break
        detections.append(detect_at(pyramid, size, models))
        bold = [one for one in detections[-1].candidates[:_BOLDEST] if one.strength > BOLD]
        if not least and len(bold) > 1 and len(sizes := plain_sizes(pyramid, bold, models)) > 1:
            least = sizes.min() / _SMALLER
    return detections


def _candidates(
    peaks: Sequence[Candidate], with_ridges: Sequence[Detection], change: TrayChange | None, due: int
) -> list[Candidate]:
    """Unless a tray has a bold peak for each die `due`, a die may be anywhere that is faintly like one."""
    if change:
        found = shortlist((peak for peak in peaks if peak.strength > BOLD / 2), change.is_new)
        if _all_there(found, due):
            return found + change.unexplained(found, _SHADOW, 1)
    ridges = (ridge for detection in with_ridges for ridge in detection.ridges)
    found = shortlist(strongest_first([*peaks, *ridges]), change.is_new if change else None)
    return found + change.unexplained(found, _SIDES, _MOST_UNEXPLAINED) if change else found


def examine(
    pyramid: Pyramid,
    dice: DiceSet,
    profile: Profile | None,
    size: float | None,
    models: Path,
    within: Array | None = None,
    peaks: Sequence[Candidate] | None = None,
    due: int = DICE,
) -> Examined:
    """Proposes candidates, classifies them and gathers their evidence, with the networks in `models`.

    The arguments after it are as for `Reader.read`.
    """
    size = size or (profile.die_size if profile else None)
    change = TrayChange(pyramid, size, profile, within) if profile and size else None
    if peaks is not None:
        detections = []
    elif not size:
        detections = _search(pyramid, models)
        peaks = [peak for detection in detections for peak in detection.peaks]
    else:
        detections = (
            detect_in_tray(pyramid, size, change, models, due)
            if change
            else [detect_at(pyramid, size, models)]
        )
        peaks = detections[-1].peaks
    # A search of several sizes has several chances of a peak on each die, and so needs no ridges.
    candidates = _candidates(strongest_first(peaks), detections[-1:] if size else [], change, due)
    die_size, level = (profile.die_size, profile.level) if profile else (None, None)
    found = classify(pyramid, candidates, models, die_size, level.lean_at if level else None, due)
    found = [one for one in found if not one.dismissed]
    return Examined(found, gather(pyramid, found, dice, change, size, due) if found else None, detections)
