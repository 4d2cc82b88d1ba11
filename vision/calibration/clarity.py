"""Names what is spoiling the picture during play: lost focus, a dirty lens or a flickering lamp."""

from collections import deque
from collections.abc import Sequence
from enum import Enum, auto
from math import inf

import cv2
import numpy as np

from vision.calibration import aim
from vision.types import Image

SOFT_DIE, SOFTEST_PIXELS = 0.045, 1.6  # blur (sigma) that is too much: in die edges, and in any case
STAIN = 60  # grey levels: a fainter thing may be a stain or a shadow, which is soft through any lens
MOST_THINGS = 8
SMOOTHING = 1.0  # pixels, so that noise does not pass for a sharp edge
PATCH = 1.1  # die edges across what is measured: the die, and not the shadows round it
SMEARED_RIM, BLURRED_RIM = 0.25, 0.75  # the share of the rim that has lost its fine detail
FLICKER_DEPTH, FLICKER_FRAMES = 0.05, 6
# Seconds.
SMEAR_PATIENCE = 6.0  # people lean over part of the rim
FOCUS_PATIENCE = 1.5  # and a camera may hunt for a moment
LINGER = 10.0  # for which a fault is named after it was last seen, unless it is seen to have gone


class Fault(Enum):
    """What can spoil the picture."""

    FOCUS = auto()
    DIRT = auto()
    FLICKER = auto()


def edge_width(patch: Image) -> float:
    """The blur (sigma, in pixels) of a patch's sharpest edge, taken to span the patch's whole contrast.

    The sharpest, and not the strongest: that may be a shadow's, which is soft through any lens.
    """
    grey = cv2.GaussianBlur(cv2.cvtColor(patch, cv2.COLOR_BGR2GRAY).astype(np.float32), (0, 0), SMOOTHING)
    slope = cv2.magnitude(cv2.Sobel(grey, cv2.CV_32F, 1, 0), cv2.Sobel(grey, cv2.CV_32F, 0, 1)).max() / 8
    width = np.ptp(grey) / (np.sqrt(2 * np.pi) * slope + 1e-3)
    return float(np.sqrt(max(width**2 - SMOOTHING**2, 0)))


class Clarity:
    """Takes evidence from the rim, from the dice and from runs of frames, and says which fault holds."""

    def __init__(self) -> None:
        self._hazy, self._hazy_since = 0.0, inf
        self._soft_dice = self._flickered = -inf  # when last seen
        self._frames: deque[Image] = deque(maxlen=FLICKER_FRAMES)

    def fault(self, seconds: float) -> Fault | None:
        soft_dice, hazy_for = self.has_soft_dice(seconds), seconds - self._hazy_since
        if self._hazy >= BLURRED_RIM and (soft_dice or hazy_for >= FOCUS_PATIENCE):
            return Fault.FOCUS
        if soft_dice or hazy_for >= SMEAR_PATIENCE:
            return Fault.DIRT
        return Fault.FLICKER if seconds - self._flickered < LINGER else None

    def has_soft_dice(self, seconds: float) -> bool:
        return seconds - self._soft_dice < LINGER

    def see_rim(self, hazy: float, seconds: float) -> None:
        """Takes a measure of the tray's rim: `hazy` is the share of it that has lost its fine detail."""
        self._hazy, self._hazy_since = hazy, min(self._hazy_since, seconds) if hazy >= SMEARED_RIM else inf

    def see_dice(self, picture: Image, things: Sequence[complex], die_size: float, seconds: float) -> None:
        """Measures the sharpness at `things`, the pixels at which dice lie still.

        A smear in the middle of the lens shows only there.
        """
        side, limit = round(PATCH * die_size), max(SOFT_DIE * die_size, SOFTEST_PIXELS)
        patches = (
            cv2.getRectSubPix(picture, (side, side), (at.real, at.imag)) for at in things[:MOST_THINGS]
        )
        marked = (patch for patch in patches if np.ptp(patch[..., 1]) > STAIN)
        if things:
            self._soft_dice = seconds if any(edge_width(patch) > limit for patch in marked) else -inf

    def see_frame(self, small: Image, seconds: float, *, in_view: bool) -> None:
        """Takes a small copy of each frame. An arm that waves over the tray would pass for flicker."""
        if not in_view:
            self._frames.clear()
        elif not self._frames or small is not self._frames[-1]:
            self._frames.append(small)
        if len(self._frames) == FLICKER_FRAMES:
            if seconds - self._flickered > LINGER / 2 and aim.flicker(list(self._frames)) > FLICKER_DEPTH:
                self._flickered = seconds
            self._frames.clear()
