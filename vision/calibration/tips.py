"""What would help a camera that nobody has calibrated, in a few words."""

from enum import StrEnum

import numpy as np

from vision.calibration.aim import SMALLEST_DIE, too_dark
from vision.crops import Pyramid
from vision.dice_sets import as_dice_set
from vision.reader import read_picture
from vision.reading import Doubt
from vision.types import Image

STEEPEST = 0.5  # the sine of the angle between the camera and straight above: 30 degrees
FEWEST_DICE = 2  # to judge by, since one may be cocked, or no die at all


class Tip(StrEnum):
    LIGHT = "More light would help the camera."
    CLOSER = "The dice look small: bring the camera closer."
    ABOVE = "Point the camera more from above."


def tip_for(image: Image, dice: str | None) -> Tip | None:
    """The change that would help most, if any would. With no set of `dice`, it judges only the light."""
    if too_dark(image):
        return Tip.LIGHT
    if dice is None:
        return None
    reading, candidates = read_picture(Pyramid(image), as_dice_set(dice))
    seen = [one for die, one in zip(reading.dice, candidates, strict=True) if die.doubt is not Doubt.FAINT]
    if len(seen) < FEWEST_DICE:
        return None
    if np.median([one.size for one in seen]) < SMALLEST_DIE:
        return Tip.CLOSER
    return Tip.ABOVE if np.hypot(*np.median([one.lean for one in seen], axis=0)) > STEEPEST else None
