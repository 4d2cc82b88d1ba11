"""The last stage of reading: which sightings are dice, and which of those are safe to score."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.crops import Pyramid
from vision.level import tilts
from vision.outputs import FOREIGN, MARKS, Lie
from vision.profile import Profile
from vision.reading import FACES, DiceSet, Die, Doubt, Guess
from vision.sightings import Sighting
from vision.taught import Taught, face_picture, likeness
from vision.types import Array

# Set these again after retraining, on `dice-kiosk bench throws`.
SURE_FACE = 0.8
_SURE_COLOUR = 0.85
_SURE_DIE = 0.72
_SURE_NOT_A_DIE = 0.35
_COCKED_TILT = 0.3  # 17 degrees
_LEVEL_TILT = 0.17
_LIKE = 0.72  # the correlation at which a face is taken for a taught one
_UNLIKE = 0.08  # and the margin by which it must beat the others


def _evidence(one: Sighting) -> float:
    """Both networks' belief that this is a die."""
    return 0.7 * one.real + 0.3 * min(1.0, one.strength / 0.6)


def _usual_size(sightings: Sequence[Sighting]) -> float:
    """The median size, in which one large clear die outweighs a carpet full of specks."""
    ordered = sorted(sightings, key=lambda one: one.size)
    weights = np.cumsum(
        [one.size * (one.strength * one.real * one.marks[:FOREIGN].max()) ** 4 for one in ordered]
    )
    return ordered[int(np.searchsorted(weights, weights[-1] / 2))].size


def dice_among(sightings: Sequence[Sighting], size: float | None) -> list[Sighting]:
    """Drops what is surely not a die. The further from the usual size a thing is, the more it must prove."""
    if not sightings:
        return []
    size = size or _usual_size(sightings)
    dice = []
    for one in sightings:
        odd = abs(np.log(one.size / size))
        proof = _evidence(one) * (1 if odd < 0.4 else one.marks[:FOREIGN].max())
        if proof > np.interp(odd, (0.2, 0.45, 0.8, 1.2), (_SURE_NOT_A_DIE, 0.7, 0.95, 1)):
            dice.append(one)
    return dice


def _taught_marks(pyramid: Pyramid, one: Sighting, taught: Sequence[Taught]) -> Array:
    """The chances of each mark, corrected by what this pub's dice are known to look like."""
    alike = [face for face in taught if face.dark == (one.darkness > 0.5)]
    known = one.marks[:FOREIGN].max() > SURE_FACE
    if len(alike) < 2 or (known and not any(face.odd for face in alike)):
        return one.marks
    scores = likeness(face_picture(pyramid, one), alike)
    (second, runner_up), (first, best) = sorted(zip(scores, alike, strict=True), key=lambda pair: pair[0])[
        -2:
    ]
    matched = np.eye(FOREIGN + 1)[MARKS.index(best.face)]
    if first > _LIKE and first - second > _UNLIKE and (best.odd or one.marks @ matched > 0.4):
        return np.asarray(0.9 * matched + 0.1 * one.marks)
    # The classifier may be sure and wrong about an odd face, so one that comes close is worth a question.
    rival = next(
        (
            face
            for face, score in ((best, first), (runner_up, second))
            if face.odd and first - score < _UNLIKE
        ),
        None,
    )
    if rival:
        return np.asarray((one.marks + np.eye(FOREIGN + 1)[MARKS.index(rival.face)]) / 2)
    return one.marks


def _lie_doubt(one: Sighting, tilt: float | None) -> Doubt | None:
    lies = one.lies / max(one.real, 1e-6)
    cocked = lies[Lie.COCKED]
    if tilt is not None:
        cocked = float(
            np.interp(tilt, (_LEVEL_TILT, _COCKED_TILT, _COCKED_TILT * 1.4), (cocked * 0.4, cocked + 0.4, 1))
        )
    chances = {
        Doubt.COCKED: cocked,
        Doubt.STACKED: lies[Lie.STACKED],
        Doubt.MOVING: lies[Lie.MOVING],
        Doubt.COVERED: lies[Lie.COVERED],
    }
    return max(chances, key=chances.__getitem__) if sum(chances.values()) > 0.5 else None


def _face_doubt(marks: Array, darkness: float, dice: DiceSet) -> Doubt | None:
    best = int(marks.argmax())
    if marks[best] < SURE_FACE:
        return Doubt.UNKNOWN if best == FOREIGN and marks[best] > 0.6 else Doubt.UNCLEAR
    if best == FOREIGN:
        return Doubt.UNKNOWN
    if MARKS[best] not in FACES[dice]:
        return Doubt.OTHER_SET
    if dice == "airships":
        if max(darkness, 1 - darkness) < _SURE_COLOUR:
            return Doubt.COLOUR
        if MARKS[best] == ("1" if darkness > 0.5 else "star"):
            return Doubt.UNKNOWN
    return None


def judge(
    pyramid: Pyramid, sightings: Sequence[Sighting], dice: DiceSet, profile: Profile | None
) -> list[Die]:
    height, width = pyramid.image.shape[:2]
    taught = [face for face in profile.faces if face.dice == dice] if profile else []
    judged = []
    for one, tilt in zip(sightings, tilts(sightings, profile.level if profile else None), strict=True):
        marks = _taught_marks(pyramid, one, taught)
        if min(one.x, one.y, width - 1 - one.x, height - 1 - one.y) < 0.42 * one.size:
            doubt: Doubt | None = Doubt.CLIPPED
        elif _evidence(one) < _SURE_DIE:
            doubt = Doubt.FAINT
        else:
            doubt = _lie_doubt(one, tilt) or _face_doubt(marks, one.darkness, dice)
        guesses = [Guess(face, float(marks[MARKS.index(face)])) for face in FACES[dice]]
        guesses.sort(key=lambda guess: -guess.confidence)
        judged.append(Die(tuple(guesses), one.darkness, one.x, one.y, one.size, doubt))
    if dice == "airships" and sum(die.colour == "black" for die in judged) > 1:
        judged = [
            replace(die, doubt=die.doubt or Doubt.COLOUR) if die.colour == "black" else die for die in judged
        ]
    return sorted(judged, key=lambda die: (die.x, die.y))
