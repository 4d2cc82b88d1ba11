"""What the networks made of each throw, beside the right answers: the decision's training data."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.random import Generator

from vision.crops import Pyramid
from vision.dice_sets import DiceSet
from vision.profile import Profile
from vision.read.change import TrayChange
from vision.read.classify import Classified, Looks
from vision.read.detect import Candidate
from vision.read.evidence import Evidence
from vision.read.hands import hand_area
from vision.read.likeness import face_picture
from vision.read.outputs import MARKS, Lie
from vision.read.pose import fit_level
from vision.read.stages import detect_in_tray, examine
from vision.read.templates import Taught, is_odd, with_unsteady_as_odd
from vision.reading import DICE, Die
from vision.training.labels import EITHER
from vision.training.throws import DrawnTable, Throw
from vision.types import Array

_ON_THE_FACE, _OFF_THE_FACE = 0.33, 0.5  # die edges from its centre, and in the logarithm of its size
_ON_A_TILTED_DIE = 0.9
_OVERLOOKED, _REST_KNOWN = 0.03, 0.4  # of the throws at a table
_WITHOUT_PROFILE = {False: 0.15, True: 0.4}  # the same, by whether a die is cocked or stacked


@dataclass(frozen=True)
class Case:
    """One picture's candidates and evidence, with the labels of its dice."""

    found: list[Classified]
    evidence: Evidence | None
    dice: Array  # of LABEL
    dice_set: DiceSet
    calibrated: bool
    ordinary: bool
    hand: bool
    hand_area: float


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
        if tilted and die["lie"] == Lie.MOVING and die_like < 0.72 and not case.calibrated:
            continue  # with no empty tray to go by, any shadow would pass for a faint blur
        if off < _ON_THE_FACE:
            row[:] = (
                1,
                EITHER if die["real"] or die["mark"] == EITHER else die["dark"],
                die["lie"],
                die["mark"],
            )
        elif tilted and (die_like > 0.5 or die["lie"] == Lie.MOVING):
            row[[0, 2]] = 1, die["lie"]  # its second face, which `distinct` merges with the first
        elif tilted or off < _OFF_THE_FACE:
            row[0] = EITHER
    # A die that no candidate is on must still make the reading unsure, by the nearest that is on no other.
    spare = np.where(rows[:, :1] == 1, np.inf, apart)
    for missed in np.flatnonzero((offs.min(0) >= _OFF_THE_FACE) & (dice["lie"] == Lie.FLAT)):
        if spare[:, missed].min() < _ON_A_TILTED_DIE:
            rows[spare[:, missed].argmin(), [0, 2]] = 1, Lie.COVERED
    return rows


def case(
    throw: Throw,
    models: Path,
    profile: Profile | None = None,
    size: float | None = None,
    overlook: bool = False,
    due: int = DICE,
) -> Case:
    """Runs the networks in `models` on the throw. To `overlook` is to hide one die from the detector."""
    pyramid, peaks = Pyramid(throw.picture), None
    if overlook and profile and len(throw.dice):
        change, (x, y) = TrayChange(pyramid, profile.die_size, profile), throw.dice["at"][0]
        found = detect_in_tray(pyramid, profile.die_size, change, models).peaks
        peaks = [one for one in found if np.hypot(one.x - x, one.y - y) > profile.die_size * 0.8]
    seen = examine(pyramid, throw.dice_set, profile, size, models, peaks=peaks, due=due)
    dice = [Die((), 0, float(x), float(y), float(edge)) for (x, y), edge in throw.dice[["at", "size"]]]
    hand = hand_area(seen.detection_for(dice), dice, profile) if seen.detections else 0
    ordinary = throw.ordinary and not overlook
    kind = bool(profile), ordinary, throw.hand, hand
    return Case(seen.found, seen.evidence, throw.dice, throw.dice_set, *kind)


def _profile(table: DrawnTable, models: Path) -> Profile | None:
    """As calibration would make it, but told where the dice are, since there is no decision yet."""
    found, taught = [], []
    for shot in table.shots:
        pyramid, groups = Pyramid(shot.picture), defaultdict(list)
        assert shot.taught_marks is not None
        for truth, mark in zip(shot.dice, shot.taught_marks, strict=True):
            if mark != EITHER:
                looks = Looks(pyramid, models)
                looks.add([Candidate(truth["at"][0], truth["at"][1], truth["size"], 1)])
                [die] = looks.finish()
                groups[MARKS[mark], bool(truth["dark"])].append(die)
                found.append(die)
        for (face, dark), group in groups.items():
            odd = is_odd(group, face)
            taught += [Taught(shot.dice_set, face, dark, odd, face_picture(pyramid, die)) for die in group]
    if not found:
        return None
    size = float(np.median([die.size for die in found]))
    faces = tuple(with_unsteady_as_odd(taught, found))
    return Profile(table.empty.picture, table.outline, size, faces, fit_level(found))


def cases_at(table: DrawnTable, models: Path, rng: Generator) -> Iterator[Case]:
    """One for each of the table's throws. Some are read without its profile as well."""
    if not (profile := _profile(table, models)):
        return
    # While a table is being calibrated, its profile has no faces and no level yet.
    if unfinished := rng.random() < 0.08:
        profile = replace(profile, faces=(), level=None)
    for throw in table.throws:
        mishap = np.isin(throw.dice["lie"], (Lie.COCKED, Lie.STACKED)).any()
        if rng.random() < _WITHOUT_PROFILE[bool(mishap)]:
            yield case(throw, models, size=profile.die_size if rng.random() < 0.7 else None)
        dice = throw.dice.copy()
        if any(face.odd for face in profile.faces):
            dice["mark"] = throw.taught_marks
        known = replace(throw, dice=dice, ordinary=throw.ordinary and not unfinished)
        # A watcher knows of the dice that lie elsewhere, but not of those that have been lifted out.
        due = int(np.clip(len(dice), 1, DICE)) if rng.random() < _REST_KNOWN else DICE
        yield case(known, models, profile, overlook=rng.random() < _OVERLOOKED, due=due)
