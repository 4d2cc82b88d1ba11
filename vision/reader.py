"""Reads the dice in one still picture."""

import numpy as np

from vision import spots
from vision.change import changed_part, is_new
from vision.crops import Pyramid
from vision.hands import hand_is_over
from vision.profile import Profile
from vision.reading import FACES, DiceSet, Reading
from vision.recount import followed_up, recount
from vision.sifting import SURE_FACE, dice_among
from vision.sightings import Sighting, inspect, unstretch
from vision.spots import Glance
from vision.types import Image, VisionError
from vision.verdict import judge

HAND = "a hand is over the tray"
TOO_DARK = "the picture is too dark or too blank to read"
OTHER_CAMERA = "the picture is not the shape that the profile was made for"


class Reader:
    """Reads one dice set. With a profile it is quicker, and looks only in that table's tray."""

    def __init__(self, dice: DiceSet = "standard", profile: Profile | None = None) -> None:
        if dice not in FACES:
            raise VisionError(f"no dice set is called {dice!r}: choose {' or '.join(FACES)}")
        self.dice = dice
        self.profile = profile
        self._fitted = profile

    def read(self, image: Image, size: float | None = None) -> Reading:
        """`size` is a die's edge in pixels. With neither that nor a profile, every size is tried."""
        pyramid, profile = Pyramid(image), self._profile_for(image)
        if self.profile and not profile:
            return Reading(problem=OTHER_CAMERA)
        sightings, glance = self.sight(pyramid, size)
        dice = tuple(judge(pyramid, sightings, self.dice, profile))
        if hand_is_over(glance, sightings, image, profile):
            return Reading(dice, HAND)
        return Reading(dice, TOO_DARK if not dice and image[::8, ::8].max() < 24 else None)

    def glance(self, image: Image, size: float) -> Glance:
        """The detector alone: much quicker than reading, and it finds moving dice too."""
        return self._glance(Pyramid(image), size)

    def sight(self, pyramid: Pyramid, size: float | None = None) -> tuple[list[Sighting], Glance]:
        """The things that are probably dice, before any verdict, and the glance at their size."""
        profile = self._profile_for(pyramid.image)
        if profile:
            glance = self._glance(pyramid, size or profile.die_size)
            candidates = spots.distinct([*glance.candidates, *glance.ridges])
            candidates = [one for one in candidates if is_new(one.x, one.y, pyramid.image, profile)]
            seen = inspect(pyramid, candidates, profile.die_size)
            dice = dice_among(seen, profile.die_size)
            seen += followed_up(pyramid, glance, dice, profile)
        elif size:
            glance = self._glance(pyramid, size)
            seen = inspect(pyramid, glance.candidates)
            dice = dice_among(seen, size)
        else:
            glances = spots.search(pyramid)
            candidates = spots.distinct([one for glance in glances.values() for one in glance.candidates])
            seen = inspect(pyramid, candidates, thorough=True)
            dice = dice_among(seen, None)
            for die in dice:
                if 0.5 < die.legible < SURE_FACE:
                    unstretch(pyramid, die)
            usual = np.median([one.size for one in dice]) if dice else min(pyramid.image.shape[:2]) / 14
            glance = glances[min(glances, key=lambda tried: abs(np.log(tried / usual)))]
        return recount(pyramid, dice, seen, profile, self.dice), glance

    def _glance(self, pyramid: Pyramid, size: float) -> Glance:
        profile = self._profile_for(pyramid.image)
        if not profile:
            return spots.glance(pyramid, size)
        return spots.glance_at(changed_part(pyramid.image, size, profile), size, pyramid.image)

    def _profile_for(self, image: Image) -> Profile | None:
        if self.profile and (not self._fitted or self._fitted.empty.shape != image.shape):
            self._fitted = self.profile.fitted(image.shape[1], image.shape[0])
        return self._fitted
