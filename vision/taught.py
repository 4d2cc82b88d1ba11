"""Recognises a pub's own faces by their likeness to the ones shown at calibration."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision import nets
from vision.crops import CROP, SPAN, Pyramid
from vision.outputs import MARKS
from vision.reading import DiceSet, Face
from vision.sightings import Sighting
from vision.types import Array

_LIKE = 0.65  # the correlation at which a face may be a taught one
_WEIGHT = 6  # of the pictures against the classifier
_ODD = 0.3  # added to the chance of each odd face
_MISTAKABLE = 0.8
_TURNS = 60
_GRID = np.indices((CROP, CROP))
# Every other pixel of the face is enough once it is smoothed.
_ROWS, _COLUMNS = np.nonzero((np.hypot(*(_GRID - (CROP - 1) / 2)) < 0.42 * CROP) & (_GRID.sum(0) % 2 == 0))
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
    """One picture of a face of one colour of die. It is `odd` if the classifier could not read it unaided."""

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


def _of_its_colour(die: Sighting, taught: Sequence[Taught]) -> list[Taught]:
    return [face for face in taught if face.dark == (die.darkness > 0.5)]


def familiarity(pyramid: Pyramid, die: Sighting, taught: Sequence[Taught]) -> float:
    """The likeness to the taught face that this is most like."""
    return max(likeness(face_picture(pyramid, die), _of_its_colour(die, taught)), default=0.0)


def _log_odds(fit: Array) -> Array:
    """What a match leaves unexplained tells a 5 from a 4, which it is very like."""
    return np.asarray(-_WEIGHT * np.log(1.03 - fit))


def taught_darkness(pyramid: Pyramid, die: Sighting, taught: Sequence[Taught]) -> float:
    """The chance of a dark die, corrected by the taught faces: a picture is unlike its negative."""
    if not 0.02 < die.darkness < 0.98 or len({face.dark for face in taught}) < 2:
        return die.darkness
    odds = _log_odds(np.array(likeness(face_picture(pyramid, die), taught)))
    dark = np.array([face.dark for face in taught])
    seems = np.log(die.darkness / (1 - die.darkness))
    return float(nets.chance(seems + odds[dark].max() - odds[~dark].max()))


def second_opinion(pyramid: Pyramid, die: Sighting, taught: Sequence[Taught]) -> Array:
    """The chance of each mark, corrected by what this pub's dice are known to look like."""
    alike = _of_its_colour(die, taught)
    # The classifier may be sure and wrong about an odd face.
    odd = sorted({MARKS.index(face.face) for face in alike if face.odd})
    if not alike or (die.legible > 0.998 and not odd):
        return die.marks
    prior = die.marks + 1e-4
    prior[odd] += _ODD
    likeliest = {*odd, *np.argsort(prior)[-4:]}
    compared = [face for face in alike if MARKS.index(face.face) in likeliest]
    fits = np.zeros(len(prior))
    for face, score in zip(compared, likeness(face_picture(pyramid, die), compared), strict=True):
        fits[MARKS.index(face.face)] = max(fits[MARKS.index(face.face)], score)
    # A mark that was never shown has no picture to be unlike, so a good match counts little against it.
    unshown = np.setdiff1d(range(len(prior)), [MARKS.index(face.face) for face in alike])
    fits[unshown] = _LIKE if fits.argmax() in odd else max(_LIKE, fits.max() - 0.1)
    marks = nets.shares(np.log(prior) + _log_odds(fits))
    best = int(marks.argmax())
    for rival in odd:
        # A 3 that has lost a pip is a 2 in every picture, so only the players can tell.
        if rival != best and best not in odd and fits[rival] > max(_MISTAKABLE, fits[best] - 0.1):
            marks[rival] = max(marks[rival], marks[best] / 4)
    return np.asarray(marks / marks.sum())


def likeness(picture: Array, taught: Sequence[Taught]) -> list[float]:
    """The best correlation, over turns and small shifts, of a face's picture with each taught face."""
    smooth = _smooth(picture)
    shifted = _patterns(np.array([smooth[_ROWS + down, _COLUMNS + across] for down, across in _SHIFTS]))
    return [float((one._turned @ shifted.T).max()) for one in taught]
