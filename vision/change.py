"""Tells what has come into a calibrated tray from what was always there."""

import cv2
import numpy as np

from vision.profile import Profile
from vision.types import Array, Image

# A top face is nearer the camera than the floor is, so it can show well outside the floor's outline.
_OVERHANG = 0.75


def is_new(x: float, y: float, image: Image, profile: Profile, span: float = 1.1) -> bool:
    """Whether a square of `span` die edges is in the tray, and looked otherwise when that was empty."""
    place = (x, y)
    if cv2.pointPolygonTest(profile.outline.astype(np.float32), place, True) < -_OVERHANG * profile.die_size:
        return False
    side = (round(profile.die_size * span),) * 2
    now, then = (_small_grey(cv2.getRectSubPix(picture, side, place)) for picture in (image, profile.empty))
    return float(now @ then) < 0.85 * float(np.sqrt((now @ now) * (then @ then))) + 1e-6


def _small_grey(patch: Image) -> Array:
    grey = cv2.resize(cv2.cvtColor(patch, cv2.COLOR_BGR2GRAY), (12, 12), interpolation=cv2.INTER_AREA)
    return np.asarray(grey.ravel() - cv2.mean(grey)[0])
