"""Tells what has come into a calibrated tray from what was always there."""

import math
from functools import lru_cache

import cv2
import numpy as np

from vision.crops import SPOT_SIZE, Pyramid, halve
from vision.profile import Profile
from vision.read.detect import Region
from vision.types import Array, Image

# In die edges. A top face is nearer the camera than the floor is, so it can show well outside its outline.
_OVERHANG = 0.75
_UNCHANGED = 0.9  # the `likeness_to_empty` of a place on which nothing has been put
_SAME = 7  # grey levels, at full light, by which an untouched part of the tray may differ
_PATCH = 12  # pixels across a place that is compared with the empty tray
_CELL = 4  # pixels of a shrunken picture that are compared as one
_MARGIN = np.ones((7, 7), np.uint8)  # in cells: a die of the floor's colour may show no more than one pip


def changed_regions(
    pyramid: Pyramid, size: float, profile: Profile, within: Array | None = None
) -> list[Region]:
    """The parts of the tray that differ from the empty one. Under another light, that is all of it.

    With `within`, a mask that spans the picture, only the parts round what it marks.
    """
    small, steps, corner = tray = _tray(pyramid, size, profile)
    if min(small.shape[:2]) < _CELL * len(_MARGIN):
        return [tray]
    now, then = halve(halve(small)), _empty_tray(size, profile)
    gain = min(max(float(np.median((now[::3, ::3, 1] + 1.0) / (then[::3, ::3, 1] + 1.0))), 0.5), 1.4)
    difference = cv2.absdiff(now, cv2.convertScaleAbs(then, alpha=gain))
    changed = cv2.bitwise_not(cv2.inRange(difference, np.zeros(3), np.full(3, _SAME * gain)))
    if within is not None:
        zoom = within.shape[1] / pyramid.image.shape[1]
        cells = np.column_stack([np.diag(steps * _CELL), corner + steps * _CELL / 2]) * zoom
        flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
        changed[cv2.warpAffine(within, cells, changed.shape[::-1], flags=flags) == 0] = 0
    return [
        Region(small[top : top + height, left : left + width], steps, corner + steps * (left, top))
        for left, top, width, height in _separate_boxes(cv2.dilate(changed, _MARGIN)) * _CELL
    ]


def _separate_boxes(mask: Array) -> Array:
    """Left, top, width and height of boxes that cover the mask and do not overlap. Spoils the mask."""
    while True:
        boxes = cv2.connectedComponentsWithStats(mask)[2][1:]
        if (boxes[:, 2] * boxes[:, 3] == boxes[:, cv2.CC_STAT_AREA]).all():
            return np.asarray(boxes[:, :4])
        for left, top, width, height, _ in boxes:
            mask[top : top + height, left : left + width] = 255


def _tray(pyramid: Pyramid, size: float, profile: Profile) -> Region:
    """Cut from the halving that the classifier's crops will mostly use too."""
    level, step = pyramid.level(size / SPOT_SIZE)
    frame = np.array(level.shape[1::-1])
    left, top = corner = np.clip((profile.outline.min(0) - size) / step, 0, frame - 2).astype(int)
    right, bottom = np.clip((profile.outline.max(0) + size) / step, corner + 2, frame).astype(int)
    small, steps = Pyramid(level[top:bottom, left:right]).shrunk(size / SPOT_SIZE / step)
    return Region(small, steps * step, corner * step)


@lru_cache(1)
def _empty_tray(size: float, profile: Profile) -> Image:
    return halve(halve(_tray(Pyramid(profile.empty), size, profile).small))


def is_new(x: float, y: float, image: Image, profile: Profile, within: Array | None = None) -> bool:
    """Whether a die's square at this pixel is in the tray and the mask, and was not in the empty tray."""
    if within is not None:
        zoom = within.shape[1] / image.shape[1]
        if not cv2.getRectSubPix(within, (1, 1), (x * zoom, y * zoom)).any():
            return False
    return depth_in_tray(x, y, profile) > -_OVERHANG and likeness_to_empty(x, y, image, profile) < _UNCHANGED


def depth_in_tray(x: float, y: float, profile: Profile) -> float:
    """How far inside the tray's outline a pixel is, in die edges. Negative outside it."""
    return cv2.pointPolygonTest(profile.outline.astype(np.float32), (x, y), True) / profile.die_size


def likeness_to_empty(x: float, y: float, image: Image, profile: Profile) -> float:
    """The correlation, from -1 to 1, of a die's square at this pixel with the same in the empty tray."""
    side = (_PATCH * max(1, round(profile.die_size / _PATCH)),) * 2  # a whole multiple shrinks quickly
    now, then = (_small_grey(cv2.getRectSubPix(picture, side, (x, y))) for picture in (image, profile.empty))
    return float(now @ then) / (math.sqrt((now @ now) * (then @ then)) + 1)


def _small_grey(patch: Image) -> Array:
    grey = cv2.resize(cv2.cvtColor(patch, cv2.COLOR_BGR2GRAY), (_PATCH, _PATCH), interpolation=cv2.INTER_AREA)
    return np.asarray(grey.ravel() - cv2.mean(grey)[0])
