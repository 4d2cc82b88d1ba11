"""Reads the dice in one still picture."""

from typing import NamedTuple

import cv2
import numpy as np

from vision.crops import Pyramid
from vision.dice_sets import STANDARD, DiceSet, as_dice_set
from vision.profile import Profile
from vision.read import networks
from vision.read.classify import Classified
from vision.read.decide import decide
from vision.read.decision_model import load_decision
from vision.read.detect import Detection
from vision.read.hands import hand_area
from vision.read.stages import detect_at, examine
from vision.reading import Die, Reading
from vision.types import Array, Image, VisionError

HAND = "a hand is over the tray"
TOO_DARK = "the picture is too dark or too blank to read"
OTHER_CAMERA = "the picture is not the shape that the profile was made for"
_BLACK = 24  # a picture with no brighter pixel shows nothing
_TO_BGR = {1: cv2.COLOR_GRAY2BGR, 4: cv2.COLOR_BGRA2BGR}


class PictureRead(NamedTuple):
    """A reading, with what calibration needs of the stages behind it."""

    reading: Reading
    candidates: list[Classified]  # what the classifier alone made of each of its dice
    detection: Detection  # at the size of those dice


def read_picture(
    pyramid: Pyramid,
    dice_set: DiceSet,
    profile: Profile | None = None,
    size: float | None = None,
    within: Array | None = None,
) -> PictureRead:
    """Every stage of reading, on a BGR picture of the profile's size."""
    model = load_decision(networks.MODELS)
    seen = examine(pyramid, dice_set, profile, size, networks.MODELS, within)
    thresholds = model.thresholds(profile)
    dice: list[Die] = []
    candidates: list[Classified] = []
    if seen.evidence:
        chances, frame = model.chances(seen.evidence), seen.detections[0].frame
        dice, candidates = decide(seen.found, chances, thresholds, dice_set, frame)
    detection, problem = seen.detection_for(dice), None
    if hand_area(detection, dice, profile) > thresholds.hand:
        problem = HAND
    elif not dice and pyramid.image[::8, ::8].max() < _BLACK:
        problem = TOO_DARK
    return PictureRead(Reading(tuple(dice), problem), candidates, detection)


class Reader:
    """Reads one dice set. With a profile it is quicker, and looks only in that table's tray.

    `dice` is a `DiceSet`, or the name of one of `NAMED_SETS`. Any other name raises VisionError.
    """

    def __init__(self, dice: str = STANDARD, profile: Profile | None = None) -> None:
        self.dice: str = as_dice_set(dice)
        self.profile = profile
        self._fitted = profile

    def read(self, image: Image, size: float | None = None, within: Array | None = None) -> Reading:
        """Reads an 8-bit grey, BGR or BGRA array, and raises VisionError for anything else.

        `size` is a die's edge in pixels. With neither that nor a profile, every size is tried. With a
        profile, only the places that the mask `within` marks are read. It spans the picture, at any size.
        """
        pyramid, profile = Pyramid(_as_bgr(image)), self._profile_for(image)
        if self.profile and not profile:
            return Reading(problem=OTHER_CAMERA)
        return read_picture(pyramid, as_dice_set(self.dice), profile, size, within).reading

    def glance(self, image: Image, size: float) -> Detection:
        """The detector alone: much quicker than reading, and it finds moving dice too."""
        image = _as_bgr(image)
        return detect_at(Pyramid(image), size, self._profile_for(image), networks.MODELS)

    def _profile_for(self, image: Image) -> Profile | None:
        if self.profile and (not self._fitted or self._fitted.empty.shape[:2] != image.shape[:2]):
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
