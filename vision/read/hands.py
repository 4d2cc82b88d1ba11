"""Measures how much of a hand may be hiding dice in one picture."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.profile import Profile
from vision.read.detect import Detection
from vision.reading import Die

_REACH = 3  # die edges round each die that stand for the tray when there is no profile


def hand_area(detection: Detection, dice: Sequence[Die], profile: Profile | None) -> float:
    """The area of plain hand, in faces of a die: over the tray's floor, or with no profile, near the dice."""
    zoom = detection.hand.shape[1] / detection.frame[0]
    region = np.full(detection.hand.shape, not (dice or profile), np.uint8)
    if profile:
        cv2.fillPoly(region, [np.round(profile.outline * zoom).astype(np.int32)], (1,))
    for die in dice:
        reach = die.size * (1 if profile else _REACH)
        cv2.circle(region, (round(die.x * zoom), round(die.y * zoom)), round(reach * zoom), (1,), -1)
    # The power leaves out wood and card, about which the detector is only lukewarm.
    return float((detection.hand[region > 0] ** 4).sum() / (detection.size * zoom) ** 2)
