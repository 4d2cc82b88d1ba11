"""Recognises a pub's own faces by their likeness to the ones shown at calibration."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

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
    """The marks alone: without the noise, which is finer, or the shading and marbling, which are coarser."""
    grey = picture.astype(np.float32)
    return cv2.subtract(cv2.GaussianBlur(grey, (0, 0), 1.3), cv2.GaussianBlur(grey, (0, 0), 6))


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


class Match(NamedTuple):
    """The taught face that a die is most like."""

    taught: Taught
    likeness: float
    margin: float  # over the next most like
    runner_up: Taught


def best_match(pyramid: Pyramid, die: Sighting, taught: Sequence[Taught]) -> Match | None:
    """None where there is nothing to compare with, or no need: the classifier is sure, and no face is odd."""
    alike = [face for face in taught if face.dark == (die.darkness > 0.5)]
    if len(alike) < 2 or (die.settled and die.legible > 0.5 and not any(face.odd for face in alike)):
        return None
    scores = likeness(face_picture(pyramid, die), alike)
    second, first = np.argsort(scores)[-2:]
    return Match(alike[first], scores[first], scores[first] - scores[second], alike[second])


def likeness(picture: Array, taught: Sequence[Taught]) -> list[float]:
    """The best correlation, over turns and small shifts, of a face's picture with each taught face."""
    smooth = _smooth(picture)
    shifted = _patterns(np.array([smooth[_ROWS + down, _COLUMNS + across] for down, across in _SHIFTS]))
    return [float((one._turned @ shifted.T).max()) for one in taught]
