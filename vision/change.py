"""Tells what has come into a calibrated tray from what was always there."""

from functools import lru_cache

import cv2
import numpy as np

from vision.crops import SPOT_SIZE, Pyramid, halve
from vision.profile import Profile
from vision.spots import View
from vision.types import Array, Image

# A top face is nearer the camera than the floor is, so it can show well outside the floor's outline.
_OVERHANG = 0.75
_SAME = 7  # grey levels, at full light, by which an untouched part of the tray may differ
_BLOCK = 8  # pixels to the detector's coarsest cell: a part cut on these lines is seen as the whole would be


def changed_part(image: Image, size: float, profile: Profile) -> View:
    """The part of the tray that differs from the empty one. Under another light, that is all of it."""
    small, steps, corner = view = _tray(image, size, profile)
    if min(small.shape[:2]) < 4 * _BLOCK:
        return view
    now, then = halve(halve(small)), _empty_tray(size, profile)
    gain = min(max(float(np.median((now[::3, ::3, 1] + 1.0) / (then[::3, ::3, 1] + 1.0))), 0.5), 1.4)
    difference = cv2.absdiff(now, cv2.convertScaleAbs(then, alpha=gain))
    rows, columns = (_span(most.max(1) > _SAME * gain) for most in (difference.max(1), difference.max(0)))
    return View(small[rows, columns], steps, corner + steps * (columns.start, rows.start))


def _span(changed: Array) -> slice:
    """From quarter size, and with a margin: a die of the floor's colour may show no more than one pip."""
    first, last = 4 * np.flatnonzero(changed)[[0, -1]] if changed.any() else (0, 0)
    return slice(max(0, int(first - SPOT_SIZE) // _BLOCK * _BLOCK), int(last + 4 + SPOT_SIZE))


def _tray(image: Image, size: float, profile: Profile) -> View:
    frame = np.array(image.shape[1::-1])
    left, top = corner = np.clip(profile.outline.min(0) - size, 0, frame - 2).astype(int)
    right, bottom = np.clip(profile.outline.max(0) + size, corner + 2, frame).astype(int)
    return View(*Pyramid(image[top:bottom, left:right]).shrunk(size / SPOT_SIZE), corner)


@lru_cache(1)
def _empty_tray(size: float, profile: Profile) -> Image:
    return halve(halve(_tray(profile.empty, size, profile).small))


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
