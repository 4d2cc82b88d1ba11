"""Whether a hand may be hiding a die in one picture."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.crops import SPOT_SIZE, Pyramid
from vision.profile import Profile
from vision.sightings import Sighting
from vision.spots import Glance
from vision.types import Array, Image

_EDGE = 0.08  # the least step in the logarithm of a colour


def hand_is_over(glance: Glance, dice: Sequence[Sighting], image: Image, profile: Profile | None) -> bool:
    """With a profile: over the floor, or touching a die. Without one: anywhere near the dice."""
    zoom = glance.hand.shape[1] / image.shape[1]
    die_area = (glance.size * zoom) ** 2
    # Sunlit wood comes close to skin, but only a hand has a core that leaves the detector in no doubt.
    plain = np.count_nonzero(glance.hand > (0.88 if profile else 0.96)) >= die_area
    # Fingertips have no such core, and reach further than they seem to. Only a profile can confirm them.
    hand = glance.hand > (0.7 if plain else 0.3)
    if not (plain or (profile and np.count_nonzero(glance.hand > 0.5) > die_area)):
        return False
    near = np.zeros(hand.shape, np.uint8) if dice or profile else np.ones(hand.shape, np.uint8)
    for die in dice:
        reach = die.size * (3 if not profile else 1.1 if plain else 1.5)
        cv2.circle(near, (round(die.x * zoom), round(die.y * zoom)), round(reach * zoom), (1,), -1)
    floor = np.zeros(hand.shape, np.uint8)
    if profile:
        cv2.fillPoly(floor, [np.round(profile.outline * zoom).astype(np.int32)], (1,))
    if near[hand].sum() <= 0.4 * die_area and floor[hand].sum() <= 2 * die_area:
        return False
    return not profile or _new_outline(hand, image, profile, dice) > (4 if plain else 12)


def _new_outline(hand: Array, image: Image, profile: Profile, dice: Sequence[Sighting]) -> float:
    """In die edges. A floor may look like skin, above all in a shadow, but only a hand brings an outline."""
    now, then = (_edges(picture, profile.die_size) for picture in (image, profile.empty))
    new = now > 2 * cv2.dilate(then, np.ones((5, 5), np.uint8)) + _EDGE
    zoom = now.shape[1] / image.shape[1]
    region = cv2.dilate(cv2.resize(hand.view(np.uint8), now.shape[::-1]), np.ones((9, 9), np.uint8))
    for die in dice:
        cv2.circle(region, (round(die.x * zoom), round(die.y * zoom)), round(1.2 * SPOT_SIZE), (0,), -1)
    return float(np.count_nonzero(new & (region > 0)) / SPOT_SIZE)


def _edges(picture: Image, die_size: float) -> Array:
    """How sharply the colour changes at each place, whatever the light."""
    small = Pyramid(picture).shrunk(die_size / SPOT_SIZE)[0].astype(np.float32)
    levels = np.log(cv2.blur(small, (2, 2)) + 0.15 * small.mean() + 4)
    return np.asarray(cv2.morphologyEx(levels, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(2))
