"""The last stage of reading: which dice are safe to score."""

from collections.abc import Sequence
from dataclasses import replace

from vision.crops import Pyramid
from vision.lying import lie_doubts
from vision.outputs import FOREIGN, MARKS
from vision.profile import Profile
from vision.reading import DICE, FACES, DiceSet, Die, Doubt, Guess
from vision.sifting import SURE_FACE, is_faint
from vision.sightings import Sighting
from vision.taught import second_opinion, taught_darkness
from vision.types import Array

_SURE_COLOUR = 0.85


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
    solid = [one for one in sightings if not is_faint(pyramid, one, taught, last=len(sightings) == DICE)]
    lies = lie_doubts(solid, sightings, profile.level if profile else None)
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
