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
from vision.read.classify import Classified, Looks, plain_sizes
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
_UNLIKE = 1.7  # times as large or as small as any of them, for a weak peak to be no die
_CLOSER = 1.2  # times as large, for the second search
_TRIED, _ON_A_DIE = (
    0.15,
    0.6,
)  # die edges from a candidate, and from a die, within which that finds nothing new
# Changes in a tray that the detector passed over: the die edges from a face within which one may be that
# die's own side, or its shadow; and how many are looked at.
_IF_SHORT, _IF_ALL_THERE = (1.25, 3), (2.0, 1)
_SMALLER = 1.9  # the search goes on until it is for dice this many times smaller than the plain ones


class Examined(NamedTuple):
    """What the stages before the decision made of one picture."""

    found: list[Classified]
    evidence: Evidence | None  # None if nothing was found
    detections: list[Detection]  # of the first search, and none if the candidates were given

    def detection_for(self, dice: Sequence[Die]) -> Detection:
        """The first made for the size of these dice, in which a hand is therefore of its true size."""
        size = median(die.size for die in dice) if dice else min(self.detections[0].frame) / _USUAL_VIEW
        return min(self.detections, key=lambda detection: abs(math.log(detection.size / size)))


def detect_at(pyramid: Pyramid, size: float, models: Path) -> Detection:
    """Looks everywhere for dice of one size."""
    return detect([whole(pyramid, size)], size, pyramid.image, models / DETECTOR)


def detect_in_tray(pyramid: Pyramid, size: float, change: TrayChange, models: Path) -> Detection:
    """Looks only in what has plainly changed."""
    return detect(change.regions(), size, pyramid.image, models / DETECTOR)


def _search(pyramid: Pyramid, models: Path) -> list[Detection]:
    """Looks for large dice first. Small ones cost far more to find, and two plain dice show that none is.

    One does not, and nor do two that are larger than usual: a tray with dice in it is very like a face.
    """
    detections, least, usual = [], 0.0, min(pyramid.image.shape[:2]) / _USUAL_VIEW
    for size in reversed(sizes_to_search(pyramid.image)):
        if size < least:
            break
        detections.append(detect_at(pyramid, size, models))
        bold = [one for one in detections[-1].candidates[:_BOLDEST] if one.strength > BOLD]
        if len(bold) > 1 and len(sizes := plain_sizes(pyramid, bold, models)) > 1:
            least = min(sizes.min() / _SMALLER, usual)
    return detections


def _add_of_one_size(looks: Looks, candidates: Sequence[Candidate]) -> None:
    """The bold ones come first. Once two are plain dice, a weaker one has to be of about their size."""
    looks.add([one for one in candidates if one.strength > BOLD])
    sizes = [die.size for die in looks.counted()]
    least, most = (min(sizes) / _UNLIKE, max(sizes) * _UNLIKE) if len(sizes) > 1 else (0, math.inf)
    looks.add([one for one in candidates if one.strength <= BOLD and least < one.size < most])


def _closer(
    pyramid: Pyramid, size: float, change: TrayChange | None, looks: Looks, models: Path
) -> list[Candidate]:
    """Searches everywhere again, a little enlarged, for a die that is missing.

    The detector can pass over a flush die, or one of the floor's colour, but seldom at both scales.
    """
    size /= _CLOSER
    regions = change.in_full(pyramid, size) if change else [whole(pyramid, size)]
    known = [(one, _TRIED) for one in looks.candidates] + [(one, _ON_A_DIE) for one in looks.counted()]

    def is_new(peak: Candidate) -> bool:
        untried = all(math.hypot(peak.x - one.x, peak.y - one.y) > near * one.size for one, near in known)
        return untried and (not change or change.is_new(peak))

    return shortlist(detect(regions, size, pyramid.image, models / DETECTOR).peaks, is_new)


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
    else:
        if not size:
            detections = _search(pyramid, models)
        elif change:
            detections = [detect_in_tray(pyramid, size, change, models)]
        else:
            detections = [detect_at(pyramid, size, models)]
        peaks = [peak for detection in detections for peak in detection.peaks]
    die_size, level = (profile.die_size, profile.level) if profile else (None, None)
    looks, peaks = Looks(pyramid, models, die_size, level.lean_at if level else None), strongest_first(peaks)
    if change:
        looks.add(shortlist((peak for peak in peaks if peak.strength > BOLD / 2), change.is_new))
    else:
        _add_of_one_size(looks, shortlist(peaks))
    if (short := len(looks.counted()) < due) and size:
        looks.add(_closer(pyramid, size, change, looks, models))
    if change:
        looks.add(change.unexplained(looks.candidates, *(_IF_SHORT if short else _IF_ALL_THERE)))
    found = [one for one in looks.finish(due) if not one.dismissed]
    return Examined(found, gather(pyramid, found, dice, change, size, due) if found else None, detections)
