"""Recognises a pub's own faces by their likeness to the ones shown at calibration."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.crops import CROP, SPAN, Pyramid
from vision.reading import DiceSet, Face
from vision.sightings import Sighting
from vision.types import Array

_TURNS = 60
_ROWS, _COLUMNS = np.nonzero(np.hypot(*(np.indices((CROP, CROP)) - (CROP - 1) / 2)) < 0.42 * CROP)
_SHIFTS = [(down, across) for down in (-2, 0, 2) for across in (-2, 0, 2)] + [
    (1, 1),
    (1, -1),
    (-1, 1),
    (-1, -1),
]


def face_picture(pyramid: Pyramid, die: Sighting) -> Array:
    """The top face alone, in grey, as if seen from straight above."""
    slope = min(float(np.hypot(*die.lean)), 0.7)
    way = die.lean / max(float(np.hypot(*die.lean)), 1e-6)
    foreshortened = np.eye(2) - (1 - math.sqrt(1 - slope**2)) * np.outer(way, way)
    return cv2.cvtColor(pyramid.crop(die.x, die.y, foreshortened * die.size / SPAN), cv2.COLOR_BGR2GRAY)


def _patterns(samples: Array) -> Array:
    centred = samples - samples.mean(-1, keepdims=True)
    return np.asarray(centred / (np.linalg.norm(centred, axis=-1, keepdims=True) + 1))


def _smooth(picture: Array) -> Array:
    return cv2.GaussianBlur(picture.astype(np.float32), (0, 0), 1.3)


@dataclass(frozen=True, eq=False)
class Taught:
    """One face of one colour of die. It is `odd` if the classifier could not read it unaided."""

    dice: DiceSet
    face: Face
    dark: bool
    odd: bool
    picture: Array

    @cached_property
    def _turned(self) -> Array:
        smooth, centre = _smooth(self.picture), ((CROP - 1) / 2,) * 2
        turns = (cv2.getRotationMatrix2D(centre, 360 * step / _TURNS, 1) for step in range(_TURNS))
        return _patterns(
            np.array([cv2.warpAffine(smooth, turn, (CROP, CROP))[_ROWS, _COLUMNS] for turn in turns])
        )


def likeness(picture: Array, taught: Sequence[Taught]) -> list[float]:
    """The best correlation, over turns and small shifts, of a face's picture with each taught face."""
    smooth = _smooth(picture)
    shifted = _patterns(np.array([smooth[_ROWS + down, _COLUMNS + across] for down, across in _SHIFTS]))
    return [float((one._turned @ shifted.T).max()) for one in taught]
