"""Reads the dice in one still picture."""

import cv2
import numpy as np

from vision.crops import Pyramid
from vision.profile import Profile
from vision.read import networks
from vision.read.classify import Classified
from vision.read.decide import decide
from vision.read.decision_model import load_decision
from vision.read.detect import Detection
from vision.read.hands import hand_area
from vision.read.stages import detect_at, examine
from vision.reading import FACES, DiceSet, Die, Reading
from vision.types import Array, Image, VisionError

HAND = "a hand is over the tray"
TOO_DARK = "the picture is too dark or too blank to read"
OTHER_CAMERA = "the picture is not the shape that the profile was made for"
_BLACK = 24  # a picture with no brighter pixel shows nothing
_TO_BGR = {1: cv2.COLOR_GRAY2BGR, 4: cv2.COLOR_BGRA2BGR}


class Reader:
    """Reads one dice set. With a profile it is quicker, and looks only in that table's tray."""

    def __init__(self, dice: DiceSet = "standard", profile: Profile | None = None) -> None:
        if dice not in FACES:
            raise VisionError(f"no dice set is called {dice!r}: choose {' or '.join(FACES)}")
        self.dice = dice
        self.profile = profile
        self._fitted = profile

    def read(self, image: Image, size: float | None = None) -> Reading:
        """Reads an 8-bit grey, BGR or BGRA array, and raises VisionError for anything else.

        `size` is a die's edge in pixels. With neither that nor a profile, every size is tried.
        """
        return self.read_with_candidates(Pyramid(_as_bgr(image)), size)[0]

    def read_with_candidates(
        self, pyramid: Pyramid, size: float | None = None
    ) -> tuple[Reading, list[Classified]]:
        """The reading, and what the classifier alone made of each of its dice, for calibration."""
        image, profile = pyramid.image, self._profile_for(pyramid.image)
        if self.profile and not profile:
            return Reading(problem=OTHER_CAMERA), []
        dice, candidates, detection = self._decided(pyramid, size)
        problem = None
        if hand_area(detection, dice, profile) > load_decision(networks.MODELS).thresholds(profile).hand:
            problem = HAND
        elif not dice and image[::8, ::8].max() < _BLACK:
            problem = TOO_DARK
        return Reading(tuple(dice), problem), candidates

    def glance(self, image: Image, size: float) -> Detection:
        """The detector alone: much quicker than reading, and it finds moving dice too."""
        image = _as_bgr(image)
        return detect_at(Pyramid(image), size, self._profile_for(image), networks.MODELS)

    def sight(self, pyramid: Pyramid, size: float | None = None) -> tuple[list[Classified], Detection]:
        """The candidates that may be dice, with no verdict on them, and the detection at their size."""
        return self._decided(pyramid, size)[1:]

    def _decided(self, pyramid: Pyramid, size: float | None) -> tuple[list[Die], list[Classified], Detection]:
        profile, model = self._profile_for(pyramid.image), load_decision(networks.MODELS)
        seen = examine(pyramid, self.dice, profile, size, networks.MODELS)
        dice: list[Die] = []
        candidates: list[Classified] = []
        if seen.evidence:
            chances, frame = model.chances(seen.evidence), seen.detections[0].frame
            dice, candidates = decide(seen.found, chances, model.thresholds(profile), self.dice, frame)
        return dice, candidates, seen.detection_for(dice)

    def _profile_for(self, image: Image) -> Profile | None:
        if self.profile and (not self._fitted or self._fitted.empty.shape != image.shape):
            self._fitted = self.profile.fitted(image.shape[1], image.shape[0])
        return self._fitted


def _as_bgr(image: Array) -> Image:
    if not isinstance(image, np.ndarray):
        raise VisionError(f"a picture must be a numpy array, not {type(image).__name__}")
    channels = {2: 1, 3: image.shape[-1] if image.ndim else 0}.get(image.ndim)
    if image.dtype != np.uint8 or not image.size or channels not in (1, 3, 4):
        raise VisionError(
            f"a picture must be 8-bit grey, BGR or BGRA, not {image.dtype} of shape {image.shape}"
        )
    return image if channels == 3 else cv2.cvtColor(image, _TO_BGR[channels])
