"""The first stage of reading: proposes the places where dice may be, and maps the hands."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from vision.crops import SPOT_SIZE, STRIDE, Pyramid
from vision.read import outputs
from vision.read.networks import run_detector, sigmoid
from vision.types import Array, Image

# Weak peaks go on to the classifier, since a missed die is a wrong reading and a false one only a cost.
# These bound that cost.
FAINTEST, _WEAK, BOLD = 0.03, 0.08, 0.4
_MOST, _MOST_WEAK = 64, 4
_SMALLEST_DIE = 17.6  # pixels, in the finest search
_LARGEST_SEARCH = 760  # pixels along the longer side of a shrunken picture
_SIZE_STEP = 1.45  # between searches; the detector was trained on a range of sizes as wide
_SAME_PLACE = 0.4  # die edges


class Spot(NamedTuple):
    """A place that is like a die, in the picture's pixels, with a `strength` from 0 to 1."""

    x: float
    y: float
    strength: float


class Candidate(NamedTuple):
    """A possible top face. `x`, `y` and `size` are in the picture's pixels; `strength` is from 0 to 1."""

    x: float
    y: float
    size: float
    strength: float


class Region(NamedTuple):
    """A part of a picture, shrunk for the detector."""

    small: Image
    steps: Array  # the picture's pixels across and down one of its own
    corner: Array  # in the picture's pixels


@dataclass(frozen=True, eq=False)
class Detection:
    """What the detector alone makes of a picture, for dice of one size."""

    peaks: Sequence[Candidate]  # strongest first, however faint
    size: float
    frame: tuple[int, int]  # width and height
    _maps: Sequence[tuple[Region, Array]]  # of each region that was looked at

    @cached_property
    def candidates(self) -> list[Candidate]:
        """The distinct peaks that are not weak, strongest first."""
        return shortlist(takewhile(lambda peak: peak.strength > _WEAK, self.peaks))

    @property
    def spots(self) -> list[Spot]:
        """Each thing that is like a die, blurred and tumbling ones too, strongest first."""
        return [Spot(x, y, strength) for x, y, _, strength in self.candidates]

    @cached_property
    def hand(self) -> Array:
        """The chance of a hand, over the whole picture at a low resolution."""
        cell = self.size / SPOT_SIZE * STRIDE
        width, height = (max(round(length / cell), 1) for length in self.frame)
        zoom, whole = np.array([width, height]) / self.frame, np.zeros((height, width), np.float32)
        for region, maps in self._maps:
            move = np.column_stack([np.diag(region.steps * STRIDE * zoom), region.corner * zoom])
            np.maximum(
                whole, cv2.warpAffine(sigmoid(maps[outputs.HAND_MAP]), move, (width, height)), out=whole
            )
        return whole

    def hand_at(self, x: float, y: float) -> float:
        height, width = self.hand.shape
        row, column = int(y * height / self.frame[1]), int(x * width / self.frame[0])
        return float(self.hand[min(max(row, 0), height - 1), min(max(column, 0), width - 1)])


def whole(pyramid: Pyramid, size: float) -> Region:
    """All of a picture, shrunk for dice of this size."""
    return Region(*pyramid.shrunk(size / SPOT_SIZE), np.zeros(2))


def sizes_to_search(image: Image) -> list[float]:
    """Die sizes in pixels, from a fiftieth of the picture to most of it."""
    sizes = [max(_SMALLEST_DIE, max(image.shape[:2]) * SPOT_SIZE / _LARGEST_SEARCH)]
    while sizes[-1] * _SIZE_STEP < min(image.shape[:2]) * 0.9:
        sizes.append(sizes[-1] * _SIZE_STEP)
    return sizes


def detect(regions: Iterable[Region], size: float, image: Image, model: Path) -> Detection:
    """Runs the detector on these regions of the image, which were shrunk for dice of this size."""
    looked_at = [(region, run_detector(region.small, model)) for region in regions]
    peaks = (one for region, maps in looked_at for one in _peaks(maps, region))
    return Detection(strongest_first(peaks), size, (image.shape[1], image.shape[0]), looked_at)


def _peaks(maps: Array, region: Region) -> list[Candidate]:
    height, width = (math.ceil(length / STRIDE) for length in region.small.shape[:2])
    heat = sigmoid(maps[outputs.HEAT, :height, :width])
    rows, columns = np.nonzero((heat > FAINTEST) & (heat >= cv2.dilate(heat, np.ones((3, 3)))))
    found = maps[:, rows, columns]
    places = (np.column_stack([columns, rows]) + 0.5 + found[outputs.CELL_OFFSET].T) * STRIDE
    sizes = np.exp(found[outputs.CELL_LOG_SIZE].clip(-0.6, 0.6)) * SPOT_SIZE * region.steps.mean()
    table = np.column_stack([places * region.steps + region.corner - 0.5, sizes, heat[rows, columns]])
    return [Candidate(*row) for row in table.tolist()]


def strongest_first(peaks: Iterable[Candidate]) -> list[Candidate]:
    return sorted(peaks, key=lambda peak: -peak.strength)


def shortlist(
    peaks: Iterable[Candidate], wanted: Callable[[Candidate], bool] | None = None
) -> list[Candidate]:
    """From peaks that come strongest first: those that are `wanted` and worth classifying, each once."""
    kept: list[Candidate] = []
    for one in peaks:
        if not any(
            math.hypot(one.x - other.x, one.y - other.y) < _SAME_PLACE * other.size
            and max(one.size / other.size, other.size / one.size) < _SIZE_STEP
            for other in kept
        ) and (not wanted or wanted(one)):
            kept.append(one)
            if len(kept) == _MOST or (len(kept) >= _MOST_WEAK and kept[-_MOST_WEAK].strength < _WEAK):
                break
    return kept
