"""How alike two pictures of a face are, whatever their turn, light and sharpness."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.crops import CROP, SPAN, Pyramid
from vision.sightings import Sighting
from vision.types import Array, Image

_MIDDLE = (CROP - 1) / 2
_RADIUS = 0.41 * CROP  # any wider takes in the floor, when a die is a little smaller than it seems
_GRID = np.indices((CROP, CROP))
# Every other pixel of the face is enough once it is smoothed.
_FACE = (np.hypot(*(_GRID - _MIDDLE)) < _RADIUS) & (_GRID.sum(0) % 2 == 0)
_FACE_PIXELS = np.flatnonzero(_FACE)
_Y, _X = _GRID[:, _FACE] - _MIDDLE
_SHADING = np.linalg.qr(np.array([_X**0, _X, _Y, _X**2, _X * _Y, _Y**2]).T)[0].astype(np.float32)
_TURNS = np.linspace(0, math.tau, 60, endpoint=False)
_SHIFTS = np.array([(x, y) for x in range(-2, 3) for y in range(-2, 3) if (x + y) % 2 == 0])
_STIFFNESS = 0.09  # against bending a pattern to fit


def face_picture(pyramid: Pyramid, die: Sighting) -> Array:
    """The top face alone, in grey, as if seen from straight above."""
    slope = min(float(np.hypot(*die.lean)), 0.7)
    way = die.lean / max(float(np.hypot(*die.lean)), 1e-6)
    foreshortened = np.eye(2) - (1 - math.sqrt(1 - slope**2)) * np.outer(way, way)
    return _boldest_grey(pyramid.crop(die.x, die.y, foreshortened * die.size / SPAN))


def _boldest_grey(picture: Image) -> Array:
    """Mixes the channels in which the marks show: gold paint on white is nearly lost in plain grey."""
    marks = _unshaded(cv2.blur(picture, (3, 3)).reshape(-1, 3).take(_FACE_PIXELS, 0).T.astype(np.float32))
    mix = np.linalg.eigh(marks @ marks.T)[1][:, -1]
    mix = np.maximum(mix * np.copysign(1, mix.sum()), 0)
    return cv2.transform(picture, mix[None] / mix.sum())


def _unshaded(samples: Array) -> Array:
    return np.asarray(samples - samples @ _SHADING @ _SHADING.T)


def _unit(samples: Array) -> Array:
    marks = _unshaded(samples)
    marks /= np.sqrt(np.einsum("ij,ij->i", marks, marks))[:, None] + 1
    return marks


def _smooth(picture: Array) -> Array:
    return cv2.GaussianBlur(picture.astype(np.float32), (0, 0), 1.1)


def _places(turns: Array, shifts: Array) -> Array:
    """The x and the y of the face's pixels, in a row for each turn and shift."""
    turned = (_X + 1j * _Y + (shifts @ (1, 1j))[:, None]) * np.exp(1j * turns)[:, None] + _MIDDLE * (1 + 1j)
    return np.array([turned.real, turned.imag], np.float32)


_EVERY_TURN = _places(_TURNS, np.zeros((1, 2)))


def _samples(smooth: Array, places: Array) -> Array:
    return cv2.remap(smooth, places[0], places[1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


class Pattern:
    """A face's picture, made ready for others to be compared with it."""

    def __init__(self, picture: Array) -> None:
        smooth, upright = _smooth(picture), np.zeros(1)
        self.shifted = _unit(_samples(smooth, _places(upright, -_SHIFTS)))
        steps = np.array([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)])
        plain, right, left, below, above = _samples(smooth, _places(upright, steps))
        slopes = [(right - left) / 2, (below - above) / 2]
        # How it changes as it is slightly moved, stretched, turned or blurred.
        bends = [slope * way for slope in slopes for way in (1, _X / 14, _Y / 14)]
        blur = right + left + below + above - 4 * plain
        ways = _unshaded(np.array([plain, *bends, blur]))
        ways /= np.linalg.norm(ways[0]) + 1
        costs = np.diag([1e-6] + [_STIFFNESS] * (len(ways) - 1))
        self._ways = np.linalg.solve(np.linalg.cholesky(ways @ ways.T + costs), ways)

    def fit(self, marks: Array) -> float:
        """The correlation with marks that are nearly lined up with it, once it is bent to suit them."""
        return float(np.linalg.norm(self._ways @ marks))


def likeness(picture: Array, patterns: Sequence[Pattern]) -> Array:
    """From 0 to 1 for each pattern. A picture is not like its negative."""
    if not patterns:
        return np.zeros(0)
    smooth = _smooth(picture)
    turned = _unit(_samples(smooth, _EVERY_TURN))
    rough = np.concatenate([pattern.shifted for pattern in patterns]) @ turned.T
    shifts, turns = np.divmod(rough.reshape(len(patterns), -1).argmax(1), len(_TURNS))
    lined_up = _unit(_samples(smooth, _places(_TURNS[turns], _SHIFTS[shifts])))
    return np.array([pattern.fit(marks) for pattern, marks in zip(patterns, lined_up, strict=True)])
