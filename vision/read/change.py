"""Tells what has come into a calibrated tray from what was always there."""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from vision.crops import SPOT_SIZE, Pyramid, halve
from vision.profile import Profile
from vision.read.detect import FAINTEST, Candidate, Region
from vision.types import Array, Image

# In die edges. A top face is nearer the camera than the floor is, so it can show well outside its outline.
_OVERHANG = 0.75
_OWN_CHANGE = 1.25  # round a candidate: the change there is its sides and its shadow
_UNCHANGED = 0.9  # the `likeness_to_empty` of a place on which nothing has been put
_SAME = 7  # grey levels, at full light, by which an untouched part of the tray may differ
_PATCH = 12  # pixels across a place that is compared with the empty tray
_CELL = 4  # pixels of a shrunken picture that are compared as one
_MARGIN = np.ones((7, 7), np.uint8)  # in cells: a die of the floor's colour may show no more than one pip
_AN_E_FOLD = 40  # steps of `_LOGARITHMS`
_LOGARITHMS = np.round(np.log1p(np.arange(256) / 12) * _AN_E_FOLD).astype(np.uint8)
_SURROUNDINGS = 9  # cells across the square whose median change is put down to the light
_NOTICEABLE, _MOST_UNEXPLAINED = 0.2, 3  # the `novelty` and the number of the changes that are looked at


class _EmptyTray(NamedTuple):
    """A profile's tray, in cells."""

    cells: Image
    logarithms: Image
    floor: Array  # a mask


class TrayChange:
    """One picture, compared with a profile's empty tray. `size` is a die's edge in pixels.

    With `within`, a mask that spans the picture, only what it marks counts as changed.
    """

    def __init__(self, pyramid: Pyramid, size: float, profile: Profile, within: Array | None = None) -> None:
        self.profile, self._image, self._size, self._within = profile, pyramid.image, size, within
        self._tray = _tray(pyramid, size, profile)
        self._now, self._then = _in_cells(self._tray.small), _empty_tray(size, profile)

    def regions(self) -> list[Region]:
        """The parts of the tray that differ from the empty one. Under another light, that is all of it."""
        (small, steps, corner), now, then = self._tray, self._now, self._then.cells
        if min(now.shape[:2]) < len(_MARGIN):
            return [self._tray]
        gain = min(max(float(np.median((now[::3, ::3, 1] + 1.0) / (then[::3, ::3, 1] + 1.0))), 0.5), 1.4)
        difference = cv2.absdiff(now, cv2.convertScaleAbs(then, alpha=gain))
        changed = cv2.bitwise_not(cv2.inRange(difference, np.zeros(3), np.full(3, _SAME * gain)))
        changed[~self._wanted] = 0
        return [
            Region(small[top : top + height, left : left + width], steps, corner + steps * (left, top))
            for left, top, width, height in _separate_boxes(cv2.dilate(changed, _MARGIN)) * _CELL
        ]

    def is_new(self, at: Candidate) -> bool:
        """Whether a die's square here is in the tray and the mask, and was not in the empty tray."""
        return (
            bool(self._wanted[self._cell(at.x, at.y)])
            and depth_in_tray(at.x, at.y, self.profile) > -_OVERHANG
            and self.likeness_to_empty(at.x, at.y) < _UNCHANGED
        )

    def unexplained(self, known: Sequence[Candidate]) -> list[Candidate]:
        """The greatest changes on the floor that are not these candidates, as the faintest of candidates."""
        rest = self._novelty * (self._then.floor & self._wanted)
        (_, steps, corner), reach = self._tray, round(_OWN_CHANGE * SPOT_SIZE / _CELL)
        for one in known:
            cv2.circle(rest, self._cell(one.x, one.y)[::-1], reach, (0,), -1)
        found: list[Candidate] = []
        while len(found) < _MOST_UNEXPLAINED:
            _, greatest, _, cell = cv2.minMaxLoc(rest)
            if greatest < _NOTICEABLE * _AN_E_FOLD:
                break
            cv2.circle(rest, cell, reach, (0,), -1)
            x, y = ((np.array(cell) + 0.5) * steps * _CELL + corner - 0.5).tolist()
            found.append(Candidate(x, y, self._size, FAINTEST))
        return found

    def novelty(self, x: float, y: float) -> float:
        """How much more a die's square here has changed than its surroundings: the logarithm of a ratio."""
        return float(self._novelty[self._cell(x, y)]) / _AN_E_FOLD

    def likeness_to_empty(self, x: float, y: float) -> float:
        """The correlation, from -1 to 1, of a die's square at this pixel with the same in the empty tray."""
        side = (_PATCH * max(1, round(self._size / _PATCH)),) * 2  # a whole multiple shrinks quickly
        now, then = (
            _small_grey(cv2.getRectSubPix(picture, side, (x, y)))
            for picture in (self._image, self.profile.empty)
        )
        return float(now @ then) / (math.sqrt((now @ now) * (then @ then)) + 1)

    @cached_property
    def _novelty(self) -> Array:
        # A median keeps the edge of a wide shadow, so that only things of about a die's size are left.
        ratios = cv2.addWeighted(cv2.LUT(self._now, _LOGARITHMS), 1, self._then.logarithms, -1, 128)
        blue, green, red = cv2.split(cv2.absdiff(ratios, cv2.medianBlur(ratios, _SURROUNDINGS)))
        return cv2.blur(cv2.max(cv2.max(blue, green), red), (3, 3))

    @cached_property
    def _wanted(self) -> Array:
        if self._within is None:
            return np.ones(self._now.shape[:2], bool)
        (_, steps, corner), zoom = self._tray, self._within.shape[1] / self._image.shape[1]
        cells = np.column_stack([np.diag(steps * _CELL), corner + steps * _CELL / 2]) * zoom
        flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
        return np.asarray(cv2.warpAffine(self._within, cells, self._now.shape[1::-1], flags=flags) > 0)

    def _cell(self, x: float, y: float) -> tuple[int, int]:
        """The row and column nearest to a pixel."""
        (across, down), (left, top) = self._tray.steps.tolist(), self._tray.corner.tolist()
        row, column = int((y + 0.5 - top) / down / _CELL), int((x + 0.5 - left) / across / _CELL)
        return min(max(row, 0), self._now.shape[0] - 1), min(max(column, 0), self._now.shape[1] - 1)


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


def _in_cells(small: Image) -> Image:
    return halve(halve(small)) if min(small.shape[:2]) >= _CELL else small[:1, :1]


@lru_cache(1)
def _empty_tray(size: float, profile: Profile) -> _EmptyTray:
    small, steps, corner = _tray(Pyramid(profile.empty), size, profile)
    cells = _in_cells(small)
    floor = np.zeros(cells.shape[:2], np.uint8)
    cv2.fillPoly(floor, [((profile.outline - corner) / steps / _CELL).astype(np.int32)], (1,))
    return _EmptyTray(cells, cv2.LUT(cells, _LOGARITHMS), floor > 0)


def depth_in_tray(x: float, y: float, profile: Profile) -> float:
    """How far inside the tray's outline a pixel is, in die edges. Negative outside it."""
    return cv2.pointPolygonTest(profile.outline.astype(np.float32), (x, y), True) / profile.die_size


def _small_grey(patch: Image) -> Array:
    grey = cv2.resize(cv2.cvtColor(patch, cv2.COLOR_BGR2GRAY), (_PATCH, _PATCH), interpolation=cv2.INTER_AREA)
    return np.asarray(grey.ravel() - cv2.mean(grey)[0])
