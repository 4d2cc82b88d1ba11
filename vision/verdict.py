"""The last stage of reading: which sightings are dice, and which of those are safe to score."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.crops import Pyramid
from vision.level import tilts
from vision.outputs import FOREIGN, MARKS, Lie
from vision.profile import Profile
from vision.reading import DICE, FACES, DiceSet, Die, Doubt, Guess
from vision.sightings import Sighting
from vision.taught import Match, best_match
from vision.types import Array

# Set these again after retraining, on `dice-kiosk bench throws`.
SURE_FACE = 0.85
_SURE_COLOUR = 0.85
_SURE_DIE = 0.7
_SURE_NOT_A_DIE = 0.45
_LIKE = 0.65  # the correlation at which a face is taken for a taught one
_UNLIKE = 0.06  # and the margin by which it must beat the others


def _evidence(one: Sighting) -> float:
    """Both networks' belief that this is a die. A legible face makes up for a weak outline."""
    legible = one.legible**4
    outlined = min(1.0, one.strength / 0.6 + 0.6 * legible)
    return one.real * outlined + (1 - one.real) * legible * one.strength * 0.65


def _clearness(one: Sighting) -> float:
    return one.strength * one.real * float(one.marks.max())


def _usual_size(sightings: Sequence[Sighting]) -> float:
    """The median size, in which one large clear die outweighs a carpet full of specks."""
    ordered = sorted(sightings, key=lambda one: one.size)
    weights = np.cumsum([one.size**0.5 * _clearness(one) ** 6 for one in ordered])
    return ordered[int(np.searchsorted(weights, weights[-1] / 2))].size


def dice_among(sightings: Sequence[Sighting], size: float | None) -> list[Sighting]:
    """Drops what is surely not a die. The further from the usual size a thing is, the more it must prove."""
    if not sightings:
        return []
    sightings = [one for one in sightings if not any(_holds(one, other) for other in sightings)]
    size = size or _usual_size(sightings)
    dice = []
    for one in sightings:
        odd = abs(np.log(one.size / size))
        proof = _evidence(one) * (1 if odd < 0.4 else one.legible)
        if proof > np.interp(odd, (0.2, 0.45, 0.8, 1.2), (_SURE_NOT_A_DIE, 0.7, 0.95, 1)):
            dice.append(one)
    return [one for one in dice if not any(_is_side_of(one, other) for other in dice)]


def _holds(one: Sighting, other: Sighting) -> bool:
    """A tray with dice in it looks like one huge die. What gives it away is that its pips have pips."""
    if one.size < 2.2 * other.size or one.apart(other) > 0.7 * one.size:
        return False
    could_be_a_pip = other.marks.argmax() in (MARKS.index("1"), MARKS.index("star"))
    return _clearness(other) > max(0.55, _clearness(one) if could_be_a_pip else 0)


def _is_side_of(one: Sighting, other: Sighting) -> bool:
    """Seen from a slant, a side face looks like a cocked die that stands too close to its own top."""
    leaning = one.lies[Lie.COCKED] > 0.5 * one.real
    return bool(leaning and one.strength < 0.7 * other.strength and one.apart(other) < 0.85 * other.size)


def _taught_marks(one: Sighting, match: Match | None) -> Array:
    """The chances of each mark, corrected by what this pub's dice are known to look like."""
    if not match:
        return one.marks
    certain = np.eye(FOREIGN + 1)
    matched = certain[MARKS.index(match.taught.face)]
    if match.likeness > _LIKE and match.margin > _UNLIKE and (match.taught.odd or one.marks @ matched > 0.3):
        return np.asarray(0.9 * matched + 0.1 * one.marks)
    # The classifier may be sure and wrong about an odd face, so one that comes close is worth a question.
    if match.runner_up.odd and match.margin < (_UNLIKE / 4 if one.marks @ matched > 0.99 else _UNLIKE):
        matched = certain[MARKS.index(match.runner_up.face)]
    elif one.legible > 0.95 and not match.taught.odd:
        return one.marks
    agreed = one.marks.argmax() == matched.argmax()
    return one.marks if agreed else np.asarray(0.7 * one.marks + 0.3 * matched)


def _lie_doubt(one: Sighting, tilt: float | None, dice: Sequence[Sighting]) -> Doubt | None:
    nearest = min((one.apart(other) / one.size for other in dice if other is not one), default=np.inf)
    if nearest < 0.75:
        return Doubt.STACKED
    lies = one.lies / max(one.real, 1e-6)
    cocked = lies[Lie.COCKED]
    if tilt is not None and cocked < 0.87:
        # A flush neighbour's face is easily taken for this die's side. A lone die's lean can be trusted.
        tilt *= 0.75 if nearest < 1.12 else 1.25 if nearest > 1.5 else 1
        # From level, through about 17 degrees, to a tilt that needs no second opinion.
        cocked = float(np.interp(tilt, (0.17, 0.3, 0.42), (cocked * 0.45, cocked + 0.35, 1)))
    chances = {
        Doubt.COCKED: cocked,
        # A stack is unlikely when the whole set is in view, and likely when one die is not.
        Doubt.STACKED: lies[Lie.STACKED] * {DICE: 0.65, DICE - 1: 1.4}.get(len(dice), 1),
        Doubt.MOVING: lies[Lie.MOVING],
        Doubt.COVERED: lies[Lie.COVERED],
    }
    doubt = max(chances, key=chances.__getitem__)
    return doubt if chances[doubt] > 0.55 or sum(chances.values()) > 0.7 else None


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
        match = best_match(pyramid, one, taught)
        marks = _taught_marks(one, match)
        familiar = match is not None and match.likeness > 0.8 and one.legible > SURE_FACE
        # Pips are symmetrical about the centre, so a face that has lost only a corner can still be read.
        inside = min(one.x, one.y, width - 1 - one.x, height - 1 - one.y) / one.size
        if inside < (0.3 if one.legible > 0.99 else 0.5):
            doubt: Doubt | None = Doubt.CLIPPED
        elif _evidence(one) < _SURE_DIE and not familiar:
            doubt = Doubt.FAINT
        else:
            doubt = _lie_doubt(one, tilt, sightings) or _face_doubt(marks, one.darkness, dice)
        guesses = [Guess(face, float(marks[MARKS.index(face)])) for face in FACES[dice]]
        guesses.sort(key=lambda guess: -guess.confidence)
        judged.append(Die(tuple(guesses), one.darkness, one.x, one.y, one.size, doubt))
    if dice == "airships" and sum(die.colour == "black" for die in judged) > 1:
        judged = [
            replace(die, doubt=die.doubt or Doubt.COLOUR) if die.colour == "black" else die for die in judged
        ]
    return sorted(judged, key=lambda die: (die.x, die.y))
