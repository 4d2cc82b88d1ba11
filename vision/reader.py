"""Reads the dice in one still picture."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.crops import Pyramid
from vision.dice_sets import STANDARD, DiceSet, as_dice_set
from vision.profile import Profile
from vision.read import networks
from vision.read.change import TrayChange
from vision.read.classify import Classified
from vision.read.decide import Decided, decide
from vision.read.decision_model import load_decision
from vision.read.detect import Candidate, Detection
from vision.read.hands import hand_area
from vision.read.stages import detect_at, detect_in_tray, examine
from vision.reading import DICE, Reading
from vision.types import Array, Image, VisionError

HAND = "a hand is over the tray"
TOO_DARK = "the picture is too dark or too blank to read"
OTHER_CAMERA = "the picture is not the shape that the profile was made for"
_BLACK = 24  # a picture with no brighter pixel shows nothing
_TO_BGR = {1: cv2.COLOR_GRAY2BGR, 4: cv2.COLOR_BGRA2BGR}


class PictureRead(NamedTuple):
    """A reading, with what calibration needs of the stages behind it."""

    reading: Reading
    candidates: list[Classified]  # what the classifiers alone made of each of its dice


def read_picture(
    pyramid: Pyramid,
    dice_set: DiceSet,
    profile: Profile | None = None,
    size: float | None = None,
    within: Array | None = None,
    peaks: Sequence[Candidate] | None = None,
    due: int = DICE,
) -> PictureRead:
    """Every stage of reading, on a BGR picture of the profile's size. The rest is as for `Reader.read`."""
    model = load_decision(networks.MODELS)
    seen = examine(pyramid, dice_set, profile, size, networks.MODELS, within, peaks, due)
    thresholds, (height, width) = model.thresholds(profile), pyramid.image.shape[:2]
    dice, candidates, weak = (
        decide(seen.found, model.chances(seen.evidence), thresholds, dice_set, (width, height), due)
        if seen.evidence
        else Decided([], [], [])
    )
    problem = None
    if seen.detections and hand_area(seen.detection_for(dice), dice, profile) > thresholds.hand:
        problem = HAND
    elif not dice and pyramid.image[::8, ::8].max() < _BLACK:
        problem = TOO_DARK
    return PictureRead(Reading(tuple(dice), problem, tuple(weak)), candidates)


class Reader:
    """Reads one dice set. With a profile it is quicker, and looks only in that table's tray.

    `dice` is a `DiceSet`, or the name of one of `NAMED_SETS`. Any other name raises VisionError.
    """

    def __init__(self, dice: str = STANDARD, profile: Profile | None = None) -> None:
        self.dice: str = as_dice_set(dice)
        self.profile = profile
        self._fitted = profile

    def read(
        self,
        image: Image,
        size: float | None = None,
        within: Array | None = None,
        peaks: Sequence[Candidate] | None = None,
        due: int = DICE,
    ) -> Reading:
        """Reads an 8-bit grey, BGR or BGRA array, and raises VisionError for anything else.

        `size` is a die's edge in pixels. With neither that nor a profile, it is searched for. With a
        profile, only the places that the mask `within` marks are read. It spans the picture, at any size.
        `peaks` are what a `glance` has found already, in this picture's pixels: they take the place of the
        first search, and looking out for hands is left to the caller. `due` is the most dice that are
        expected there: while fewer are found, it searches again, and looks harder for a stack.
        """
        pyramid, profile = Pyramid(_as_bgr(image)), self._profile_for(image)
        if self.profile and not profile:
            return Reading(problem=OTHER_CAMERA)
        return read_picture(pyramid, as_dice_set(self.dice), profile, size, within, peaks, due).reading

    def glance(self, image: Image, size: float) -> Detection:
        """The detector alone: much quicker than reading, and it finds moving dice too."""
        pyramid, profile = Pyramid(_as_bgr(image)), self._profile_for(image)
        if not profile:
            return detect_at(pyramid, size, networks.MODELS)
        return detect_in_tray(pyramid, size, TrayChange(pyramid, size, profile), networks.MODELS)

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
