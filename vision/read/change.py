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
_BORDER = 2  # round the outline: enough of a finger that reaches over the rim for it to be known
_UNCHANGED = 0.9  # the `likeness_to_empty` of a place on which nothing has been put
_UNLIKE = 0.5  # the logarithm of the ratio by which an untouched cell may differ from the tray's mean
_PATCH = 10, 10  # pixels of a shrunken picture that are compared with the empty tray: all on one face
_CELL = 4  # pixels of a shrunken picture that are compared as one
_MARGIN = np.ones((3, 3), np.uint8)  # in cells, round a change and round the floor
_AN_E_FOLD = 40  # steps of `_LOGARITHMS`
_LOGARITHMS = np.round(np.log1p(np.arange(256) / 12) * _AN_E_FOLD).astype(np.uint8)
_CORNER_SCALE = (
    2 * 255 / _AN_E_FOLD
)  # undoes OpenCV's scaling, so that a corner's novelty is about its contrast
_DETAIL, _NOTICEABLE = 0.14, 0.2  # the `novelty` of a change that the detector, and the classifier, is shown


class _EmptyTray(NamedTuple):
    """A profile's tray."""

    grey: Image  # shrunk for the detector
    logarithms: Image  # this and the rest are in cells
    floor: Array  # a mask
    near_floor: Array


class TrayChange:
    """One picture, compared with a profile's empty tray. `size` is a die's edge in pixels.

    With `within`, a mask that spans the picture, only what it marks counts as changed.
    """

    def __init__(self, pyramid: Pyramid, size: float, profile: Profile, within: Array | None = None) -> None:
        self.profile, self._width, self._size, self._within = profile, pyramid.image.shape[1], size, within
        self.tray = _tray(pyramid, size, profile)
        self._now, self._then = _in_cells(self.tray.small), _empty_tray(size, profile)
        self._grey = cv2.cvtColor(self.tray.small, cv2.COLOR_BGR2GRAY)

    def regions(self) -> list[Region]:
        """The parts of the tray that have new detail, or that differ by more than the light does."""
        small, steps, corner = self.tray
        if min(self._now.shape[:2]) < len(_MARGIN):
            return [self.tray]
        light = np.array(cv2.mean(self._ratios)[:3])
        unlike = cv2.inRange(self._ratios, light - _UNLIKE * _AN_E_FOLD, light + _UNLIKE * _AN_E_FOLD) == 0
        changed = (unlike | ((self._novelty > _DETAIL) & self._then.near_floor)) & self._wanted
        boxes = _separate_boxes(cv2.dilate(changed.view(np.uint8), _MARGIN)) * _CELL
        return [
            Region(small[top : top + height, left : left + width], steps, corner + steps * (left, top))
            for left, top, width, height in boxes
        ]

    def in_full(self, pyramid: Pyramid, size: float) -> list[Region]:
        """All of the tray that is within the mask, shrunk for dice of this size."""
        if not (searched := self._wanted & self._then.near_floor).any():
            return []
        left, top, width, height = cv2.boundingRect(searched.view(np.uint8))
        first, last = np.array([(left, top), (left + width, top + height)]) * self.tray.steps * _CELL
        return [
            _part(pyramid, size, self.tray.corner + first - self._size, self.tray.corner + last + self._size)
        ]

    def is_new(self, at: Candidate) -> bool:
        """Whether a die's square here is in the tray and the mask, and was not in the empty tray."""
        return (
            bool(self._wanted[self._cell(at.x, at.y)])
            and depth_in_tray(at.x, at.y, self.profile) > -_OVERHANG
            and self.likeness_to_empty(at.x, at.y) < _UNCHANGED
        )

    def unexplained(self, known: Sequence[Candidate], reach: float, most: int) -> list[Candidate]:
        """The greatest changes on the floor over `reach` die edges from these, as faint candidates."""
        rest = self._novelty * (self._then.floor & self._wanted)
        (_, steps, corner), cells = self.tray, round(reach * SPOT_SIZE / _CELL)
        for one in known:
            cv2.circle(rest, self._cell(one.x, one.y)[::-1], cells, (0,), -1)
        found: list[Candidate] = []
        while len(found) < most:
            _, greatest, _, cell = cv2.minMaxLoc(rest)
            if greatest < _NOTICEABLE:
                break
            cv2.circle(rest, cell, cells, (0,), -1)
            x, y = ((np.array(cell) + 0.5) * steps * _CELL + corner - 0.5).tolist()
            found.append(Candidate(x, y, self._size, FAINTEST))
        return found

    def novelty(self, x: float, y: float) -> float:
        """How much new detail a die's square here has: about the logarithm of its contrast."""
        return float(self._novelty[self._cell(x, y)])

    def likeness_to_empty(self, x: float, y: float) -> float:
        """The correlation, from -1 to 1, of a die's square at this pixel with the same in the empty tray."""
        place = self._in_small(x, y)
        now, then = (cv2.getRectSubPix(grey, _PATCH, place) for grey in (self._grey, self._then.grey))
        now, then = (patch.ravel() - cv2.mean(patch)[0] for patch in (now, then))
        return float(now @ then) / (math.sqrt((now @ now) * (then @ then)) + 1)

    @cached_property
    def _ratios(self) -> Image:
        """The logarithm of each cell's ratio to the empty tray's, about 128."""
        return cv2.addWeighted(cv2.LUT(self._now, _LOGARITHMS), 1, self._then.logarithms, -1, 128)

    @cached_property
    def _novelty(self) -> Array:
        # Slopes that run both ways: the edge of a wide shadow has them one way only.
        channels = cv2.vconcat(cv2.split(self._ratios))
        corners = cv2.cornerMinEigenVal(channels, 3).reshape(3, *self._ratios.shape[:2]).max(0)
        return np.asarray(np.sqrt(np.maximum(corners, 0)) * np.float32(_CORNER_SCALE))

    @cached_property
    def _wanted(self) -> Array:
        if self._within is None:
            return np.ones(self._now.shape[:2], bool)
        (_, steps, corner), zoom = self.tray, self._within.shape[1] / self._width
        cells = np.column_stack([np.diag(steps * _CELL), corner + steps * _CELL / 2]) * zoom
        flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
        return np.asarray(cv2.warpAffine(self._within, cells, self._now.shape[1::-1], flags=flags) > 0)

    def _in_small(self, x: float, y: float) -> tuple[float, float]:
        """Where a pixel is in the shrunken tray."""
        (across, down), (left, top) = self.tray.steps.tolist(), self.tray.corner.tolist()
        return (x + 0.5 - left) / across - 0.5, (y + 0.5 - top) / down - 0.5

    def _cell(self, x: float, y: float) -> tuple[int, int]:
        """The row and column nearest to a pixel."""
        column, row = (int((at + 0.5) / _CELL) for at in self._in_small(x, y))
        return min(max(row, 0), self._now.shape[0] - 1), min(max(column, 0), self._now.shape[1] - 1)


def _separate_boxes(mask: Array) -> Array:
    """Left, top, width and height of boxes that cover the mask and do not overlap. Spoils the mask."""
    while True:
        boxes = cv2.connectedComponentsWithStats(mask)[2][1:]
        if (boxes[:, 2] * boxes[:, 3] == boxes[:, cv2.CC_STAT_AREA]).all():
            return np.asarray(boxes[:, :4])
        for left, top, width, height, _ in boxes:
            mask[top : top + height, left : left + width] = 1


def _tray(pyramid: Pyramid, size: float, profile: Profile) -> Region:
    return _part(
        pyramid, size, profile.outline.min(0) - _BORDER * size, profile.outline.max(0) + _BORDER * size
    )


def _part(pyramid: Pyramid, size: float, first: Array, last: Array) -> Region:
    """The box between two pixels, cut from the halving that the classifier's crops will mostly use too."""
    level, step = pyramid.level(size / SPOT_SIZE)
    frame = np.array(level.shape[1::-1])
    left, top = corner = np.clip(first / step, 0, frame - 2).astype(int)
    right, bottom = np.clip(last / step, corner + 2, frame).astype(int)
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
    grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
    return _EmptyTray(grey, cv2.LUT(cells, _LOGARITHMS), floor > 0, cv2.dilate(floor, _MARGIN) > 0)


def depth_in_tray(x: float, y: float, profile: Profile) -> float:
    """How far inside the tray's outline a pixel is, in die edges. Negative outside it."""
    return cv2.pointPolygonTest(profile.outline.astype(np.float32), (x, y), True) / profile.die_size
