"""The last stage of reading: which sightings are dice, and which of those are safe to score."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision import nets
from vision.crops import Pyramid
from vision.level import tilts
from vision.outputs import FOREIGN, MARKS, Lie
from vision.profile import Profile
from vision.reading import DICE, FACES, DiceSet, Die, Doubt, Guess
from vision.sightings import Sighting
from vision.taught import Taught, familiarity, second_opinion, taught_darkness
from vision.types import Array

# Set these again after retraining, on `dice-kiosk bench throws`.
SURE_FACE = 0.9
_SURE_COLOUR = 0.85
_SURE_DIE = 0.7
_SURE_NOT_A_DIE = 0.45


def _evidence(one: Sighting) -> float:
    """Both networks' belief that this is a die. A legible face makes up for a weak outline."""
    legible = one.legible**4
    if one.marks.argmax() == MARKS.index("1"):
        legible *= one.real**4  # any speck is a legible 1
    outlined = min(1.0, one.strength / 0.6 + 0.6 * legible)
    return one.real * outlined + (1 - one.real) * legible * one.strength * 0.65


def is_faint(pyramid: Pyramid, one: Sighting, taught: Sequence[Taught]) -> bool:
    """Whether this may not be a die. Less proof is needed of one that shows a taught face."""
    evidence = _evidence(one)
    if evidence >= _SURE_DIE:
        return False
    return evidence < _SURE_NOT_A_DIE or one.legible < SURE_FACE or familiarity(pyramid, one, taught) < 0.8


def _clearness(one: Sighting) -> float:
    return one.strength * one.sharp * float(one.marks.max())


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
    return without_sides(dice)


def _holds(one: Sighting, other: Sighting) -> bool:
    """A tray with dice in it looks like one huge die. What gives it away is that its pips have pips."""
    if one.size < 2.2 * other.size or one.apart(other) > 0.7 * one.size:
        return False
    spotted = other.marks.argmax() in (MARKS.index("1"), MARKS.index("star"))
    could_be_a_pip = spotted and (one.size < 7 * other.size or other.lies[Lie.FLAT] < 0.6)
    return _clearness(other) > max(0.55, _clearness(one) if could_be_a_pip else 0)


def without_sides(dice: Sequence[Sighting]) -> list[Sighting]:
    """A side face looks like a cocked die that stands too close to its own top."""
    kept: list[Sighting] = []
    for one in sorted(dice, key=lambda one: -one.strength):
        leaning = one.lies[Lie.COCKED] > 0.5 * one.real
        top = next((other for other in kept if leaning and one.apart(other) < 0.85 * other.size), None)
        if top:
            top.two_faced |= one.strength > 0.7 * top.strength
        else:
            kept.append(one)
    return kept


def _cocked(seems: float, tilt: float | None, nearest: float) -> float:
    """The chance of a cocked die, from what the classifier `seems` to see and from how the die leans."""
    if tilt is None:
        return seems
    # A flush neighbour's face is easily taken for this die's side. A lone die's lean can be trusted.
    lone = float(np.interp(nearest, (1.08, 1.2, 1.6), (-0.6, 0.2, 1)))
    seems = min(max(seems, 1e-3), 1 - 1e-3)
    # Fitted to drawn dice, flat and tilted by 22 to 45 degrees.
    return float(nets.chance(0.5 * np.log(seems / (1 - seems)) + 38 * tilt + 3.2 * lone - 9.7))


def _lie_doubt(one: Sighting, tilt: float | None, dice: Sequence[Sighting]) -> Doubt | None:
    nearest = min((one.apart(other) / one.size for other in dice if other is not one), default=np.inf)
    lies = one.lies / max(one.real, 1e-6)
    chances = {
        Doubt.COCKED: 1.0 if one.two_faced else _cocked(lies[Lie.COCKED], tilt, nearest),
        # A stack is unlikely when the whole set is in view, and likely when one die is not.
        Doubt.STACKED: lies[Lie.STACKED] * {DICE: 0.4, DICE - 1: 1.4}.get(len(dice), 1),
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


def _with_one_black(dice: list[Die]) -> list[Die]:
    """An Airships set has one black die and four white, so other mixtures are misread."""
    black = [die for die in dice if die.colour == "black"]
    suspects = black if len(black) > 1 else []
    if not black and len(dice) == DICE:
        suspects = [max(dice, key=lambda die: die.darkness)]
    return [replace(die, doubt=die.doubt or Doubt.COLOUR) if die in suspects else die for die in dice]


def judge(
    pyramid: Pyramid, sightings: Sequence[Sighting], dice: DiceSet, profile: Profile | None
) -> list[Die]:
    height, width = pyramid.image.shape[:2]
    taught = profile.taught(dice) if profile else []
    solid = [one for one in sightings if not is_faint(pyramid, one, taught)]
    tilted = dict(zip(solid, tilts(solid, profile.level if profile else None), strict=True))
    lies = {one: _lie_doubt(one, tilted[one], solid) for one in solid}
    usual = np.median([one.size for one in solid]) if solid else 0
    for one in solid:
        # Two dice on the floor cannot be so close.
        if any(other is not one and one.apart(other) < 0.78 * usual for other in sightings):
            lies[one] = lies[one] or Doubt.STACKED
    upset = [one for one in solid if lies[one] in (Doubt.COCKED, Doubt.STACKED)]
    judged = []
    for one in sightings:
        if one not in solid and any(one.apart(die) < 1.1 * die.size for die in upset):
            continue  # the other face of a cocked die, or what shows of the die under a stack
        one.darkness = taught_darkness(pyramid, one, taught)
        marks = second_opinion(pyramid, one, taught)
        # Pips are symmetrical about the centre, so a face that has lost only a corner can still be read.
        inside = min(one.x, one.y, width - 1 - one.x, height - 1 - one.y) / one.size
        if inside < (0.3 if one.legible > 0.99 else 0.5):
            doubt: Doubt | None = Doubt.CLIPPED
        elif one not in solid:
            doubt = Doubt.FAINT
        else:
            doubt = lies[one] or _face_doubt(marks, one.darkness, dice)
        guesses = [Guess(face, float(marks[MARKS.index(face)])) for face in FACES[dice]]
        guesses.sort(key=lambda guess: -guess.confidence)
        judged.append(Die(tuple(guesses), one.darkness, one.x, one.y, one.size, doubt))
    if dice == "airships":
        judged = _with_one_black(judged)
    return sorted(judged, key=lambda die: (die.x, die.y))
