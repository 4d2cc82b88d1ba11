"""Measures how much of a hand may be hiding dice in one picture."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.profile import Profile
from vision.read.detect import Detection
from vision.reading import Die

_REACH = 3  # die edges round each die: fingers are plainer than their tips


def hand_area(detection: Detection, dice: Sequence[Die], profile: Profile | None) -> float:
    """The area of plain hand, in faces of a die: near the dice, or over a calibrated tray's floor."""
    zoom = detection.hand.shape[1] / detection.frame[0]
    region = np.full(detection.hand.shape, not (dice or profile), np.uint8)
    if profile:
        cv2.fillPoly(region, [np.round(profile.outline * zoom).astype(np.int32)], (1,))
    for die in dice:
        cv2.circle(
            region, (round(die.x * zoom), round(die.y * zoom)), round(_REACH * die.size * zoom), (1,), -1
        )
    # The power leaves out wood and card, about which the detector is only lukewarm.
    return float((detection.hand[region > 0] ** 4).sum() / (detection.size * zoom) ** 2)
