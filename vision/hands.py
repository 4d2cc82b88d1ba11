"""Whether a hand may be hiding a die in one picture."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.profile import Profile
from vision.sightings import Sighting
from vision.spots import Glance
from vision.types import Image


def hand_is_over(glance: Glance, dice: Sequence[Sighting], image: Image, profile: Profile | None) -> bool:
    """With a profile: over the floor, or touching a die. Without one: anywhere near the dice."""
    zoom = glance.hand.shape[1] / image.shape[1]
    die_area = (glance.size * zoom) ** 2
    # Sunlit wood comes close to skin, but only a hand has a core that leaves the detector in no doubt.
    if np.count_nonzero(glance.hand > (0.88 if profile else 0.96)) < die_area:
        return False
    hand = glance.hand > 0.7
    near = np.zeros(hand.shape, np.uint8) if dice or profile else np.ones(hand.shape, np.uint8)
    for die in dice:
        reach = die.size * (1.1 if profile else 3)
        cv2.circle(near, (round(die.x * zoom), round(die.y * zoom)), round(reach * zoom), (1,), -1)
    floor = np.zeros(hand.shape, np.uint8)
    if profile:
        cv2.fillPoly(floor, [np.round(profile.outline * zoom).astype(np.int32)], (1,))
        # A floor may look like skin, but then it looked so when it was empty.
        now, then = (
            cv2.resize(picture, hand.shape[::-1]) + np.float32(8) for picture in (image, profile.empty)
        )
        change = np.log(now / then)
        hand &= np.abs(change - np.median(change, (0, 1))).max(2) > 0.15
    return bool(near[hand].sum() > 0.4 * die_area or floor[hand].sum() > 2 * die_area)
