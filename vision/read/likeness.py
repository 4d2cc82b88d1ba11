"""How alike two pictures of a face are, whatever their turn, light and sharpness."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.crops import Pyramid
from vision.read.classify import Classified
from vision.types import Array, Image

FACE = 40  # pixels along a face's picture, which spans one die edge
_MIDDLE = (FACE - 1) / 2
_GRID = ((np.indices((FACE, FACE)).T - _MIDDLE) / FACE).astype(np.float32, order="C")
_RADIUS = 0.41 * FACE  # any wider takes in the floor, when a die is a little smaller than it seems
_RINGS, _TURNS = 8, np.linspace(0, math.tau, 60, endpoint=False)
# A face is sampled in rings, as complex numbers, so that turning it only rolls each ring.
_POINTS = ((np.arange(_RINGS)[:, None] + 0.5) * _RADIUS / _RINGS * np.exp(1j * _TURNS)).ravel()
_X, _Y = _POINTS.real, _POINTS.imag
_WEIGHTS = np.sqrt(np.abs(_POINTS) / np.abs(_POINTS).mean()).astype(np.float32)  # by the area of each sample
_SHADING = np.linalg.qr((np.array([_X**0, _X, _Y, _X**2, _X * _Y, _Y**2]) * _WEIGHTS).T)[0].astype(np.float32)
_FACE_PIXELS = np.round(_Y + _MIDDLE).astype(int) * FACE + np.round(_X + _MIDDLE).astype(int)
_SHIFTS = np.array([complex(x, y) for x in range(-2, 3) for y in range(-2, 3) if (x + y) % 2 == 0])
_STIFFNESS = 0.09  # against bending a pattern to fit


def face_picture(pyramid: Pyramid, die: Classified) -> Array:
    """The top face alone, in grey, as if seen from straight above."""
    slope = min(float(np.hypot(*die.lean)), 0.7)
    way = die.lean / max(float(np.hypot(*die.lean)), 1e-6)
    foreshortened = np.eye(2) - (1 - math.sqrt(1 - slope**2)) * np.outer(way, way)
    return _boldest_grey(pyramid.sample(die.x, die.y, foreshortened * die.size, _GRID, FACE))


def _boldest_grey(picture: Image) -> Array:
    """Mixes the channels in which the marks show: gold paint on white is nearly lost in plain grey."""
    marks = _unshaded(cv2.blur(picture, (3, 3)).reshape(-1, 3).take(_FACE_PIXELS, 0).T.astype(np.float32))
    mix = np.linalg.eigh(marks @ marks.T)[1][:, -1]
    mix = np.maximum(mix * np.copysign(1, mix.sum()), 0)
    return cv2.transform(picture, mix[None] / mix.sum())


def _unshaded(samples: Array) -> Array:
    """Weighted by area, and less any smooth slope of light."""
    weighted = samples * _WEIGHTS
    return np.asarray(weighted - weighted @ _SHADING @ _SHADING.T)


def _unit(samples: Array) -> Array:
    marks = _unshaded(samples)
    marks /= np.sqrt(np.einsum("ij,ij->i", marks, marks))[:, None] + 1
    return marks


def _smooth(picture: Array) -> Array:
    return cv2.GaussianBlur(picture.astype(np.float32), (0, 0), 1.1)


def _samples(smooth: Array, shifts: Array, turns: Array | float = 0) -> Array:
    """A row of the face's samples for each shift and turn."""
    places = (_POINTS + shifts[:, None]) * np.exp(1j * np.reshape(turns, (-1, 1))) + _MIDDLE * (1 + 1j)
    x, y = places.real.astype(np.float32), places.imag.astype(np.float32)
    return cv2.remap(smooth, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _spectra(samples: Array) -> Array:
    """Rows x rings x frequencies."""
    return np.fft.rfft(_unit(samples).reshape(len(samples), _RINGS, -1)).astype(np.complex64)


class Pattern:
    """A face's picture, made ready for others to be compared with it."""

    def __init__(self, picture: Array) -> None:
        smooth = _smooth(picture)
        self.shifted_spectra = _spectra(_samples(smooth, -_SHIFTS)).conj()
        plain, right, left, below, above = _samples(smooth, np.array([0, 1, -1, 1j, -1j]))
        slopes = [(right - left) / 2, (below - above) / 2]
        # How it changes as it is slightly moved, stretched, turned or blurred.
        bends = [slope * way for slope in slopes for way in (1, _X / 14, _Y / 14)]
        blur = right + left + below + above - 4 * plain
        ways = _unshaded(np.array([plain, *bends, blur]))
        ways /= np.linalg.norm(ways[0]) + 1
        costs = np.diag([1e-6] + [_STIFFNESS] * (len(ways) - 1))
        self.ways = np.linalg.solve(np.linalg.cholesky(ways @ ways.T + costs), ways).astype(np.float32)


def likeness(picture: Array, patterns: Sequence[Pattern]) -> Array:
    """From 0 to 1 for each pattern: the correlation at its best turn and shift, once it is bent to suit.

    A picture is not like its negative.
    """
    if not patterns:
        return np.zeros(0)
    smooth = _smooth(picture)
    shifted = np.array([pattern.shifted_spectra for pattern in patterns])
    rough = np.fft.irfft((shifted * _spectra(_samples(smooth, np.zeros(1)))).sum(2))
    shifts, turns = np.divmod(rough.reshape(len(patterns), -1).argmax(1), len(_TURNS))
    lined_up = _unit(_samples(smooth, _SHIFTS[shifts], _TURNS[turns]))
    fitted = np.einsum("pws,ps->pw", np.array([pattern.ways for pattern in patterns]), lined_up)
    return np.asarray(np.sqrt((fitted**2).sum(1)))
