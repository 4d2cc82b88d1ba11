"""The first stage of reading: where dice and hands seem to be."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from vision import nets, outputs
from vision.crops import SPOT_SIZE, STRIDE, Pyramid
from vision.types import Array, Image

# Weak peaks go on to the classifier, since a missed die is a wrong reading and a false one only a cost.
_FAINTEST = 0.08
_FAINTEST_HINT = 0.01
_RIDGE = 0.4
_MOST = 80
_SMALLEST_DIE = 16  # pixels
_LARGEST_SEARCH = 760  # pixels along the longer side of the finest level searched
_SCALE_STEP = 1.45


class Spot(NamedTuple):
    x: float
    y: float
    strength: float


class Candidate(NamedTuple):
    x: float
    y: float
    size: float
    strength: float


class View(NamedTuple):
    """A part of a picture, shrunk for the detector."""

    small: Image
    steps: Array  # the picture's pixels across and down one of its own
    corner: Array


@dataclass(frozen=True, eq=False)
class Glance:
    """What the detector alone makes of a frame, for dice of one size."""

    candidates: tuple[Candidate, ...]
    hints: tuple[Candidate, ...]  # fainter still, and worth a look only when a die is missing
    ridges: tuple[Candidate, ...]  # strong, but no peak: the two faces of a cocked die can merge
    size: float
    frame: tuple[int, int]  # width and height
    _hand_logits: Array
    _corner: Array  # of the part that was looked at
    _cell: Array  # frame pixels across and down a cell of the maps

    @property
    def spots(self) -> list[Spot]:
        """Each thing that is like a die, blurred and tumbling ones too, strongest first."""
        return [Spot(x, y, strength) for x, y, _, strength in self.candidates]

    @cached_property
    def hand(self) -> Array:
        """The chance of a hand, over the whole frame at a low resolution."""
        width, height = np.maximum(np.round(self.frame / self._cell), 1).astype(int)
        move = np.column_stack([np.eye(2), self._corner / self._cell])
        return cv2.warpAffine(nets.chance(self._hand_logits), move, (width, height))

    def hand_at(self, x: float, y: float) -> float:
        height, width = self.hand.shape
        row, column = int(y * height / self.frame[1]), int(x * width / self.frame[0])
        return float(self.hand[min(max(row, 0), height - 1), min(max(column, 0), width - 1)])


def glance(pyramid: Pyramid, size: float, detect: Callable[[Image], Array] = nets.detect) -> Glance:
    """Looks for dice of about this size in the whole picture."""
    return glance_at(View(*pyramid.shrunk(size / SPOT_SIZE), np.zeros(2)), size, pyramid.image, detect)


def glance_at(
    view: View, size: float, image: Image, detect: Callable[[Image], Array] = nets.detect
) -> Glance:
    small, steps, corner = view
    height, width = image.shape[:2]
    right, bottom = corner + steps * small.shape[1::-1]
    maps = detect(small)
    heat = nets.chance(maps[outputs.HEAT])
    peak = (heat > _FAINTEST_HINT) & (heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8)))
    peaks, ridges = (
        [one for one in _candidates(maps, heat, cells, view) if one.x < right and one.y < bottom]
        for cells in (peak, (heat > _RIDGE) & ~peak)
    )
    candidates = tuple(distinct([peak for peak in peaks if peak.strength > _FAINTEST]))
    hints = tuple(peak for peak in peaks if peak.strength <= _FAINTEST)
    return Glance(
        candidates,
        hints,
        tuple(ridges),
        size,
        (width, height),
        maps[outputs.HAND_MAP],
        corner,
        steps * STRIDE,
    )


def _candidates(maps: Array, heat: Array, cells: Array, view: View) -> list[Candidate]:
    rows, columns = np.nonzero(cells)
    places = (np.column_stack([columns, rows]) + 0.5 + maps[outputs.CELL_OFFSET, rows, columns].T) * STRIDE
    sizes = np.exp(maps[outputs.CELL_LOG_SIZE, rows, columns].clip(-0.6, 0.6)) * SPOT_SIZE * view.steps.mean()
    found = np.column_stack([places * view.steps + view.corner - 0.5, sizes, heat[rows, columns]])
    return [Candidate(*row) for row in found.tolist()]


def search(pyramid: Pyramid) -> dict[float, Glance]:
    """A glance for each size of die, from a fiftieth of the picture to most of it."""
    size = max(_SMALLEST_DIE * 1.1, max(pyramid.image.shape[:2]) * SPOT_SIZE / _LARGEST_SEARCH)
    glances = {size: glance(pyramid, size)}
    while (size := size * _SCALE_STEP) < min(pyramid.image.shape[:2]) * 0.9:
        glances[size] = glance(pyramid, size)
    return glances


def distinct(candidates: list[Candidate]) -> list[Candidate]:
    """Strongest first, without those that are the same thing found again."""
    kept: list[Candidate] = []
    for one in sorted(candidates, key=lambda candidate: -candidate.strength):
        if not any(
            0.62 < one.size / other.size < 1.6
            and math.hypot(one.x - other.x, one.y - other.y) < 0.4 * other.size
            for other in kept
        ):
            kept.append(one)
            if len(kept) == _MOST:
                break
    return kept
