"""How pictures are cut and scaled for the networks. Training uses the same geometry."""

from functools import cache
from typing import Any

import cv2
import numpy as np

from vision.types import Array, Image

SPOT_SIZE = 14.0  # the die edge, in pixels, at which the detector works best
STRIDE = 4  # pixels to a cell of the detector's maps
_FINEST, _SPREAD = 0.98, 0.47  # a crop reaches as many die edges from its centre as their sum
_FACE = 5 / 24  # of a crop's side, each way from its centre


@cache
def crop_grid(side: int) -> Array:
    """Where each pixel of a square crop lies, in die edges from its centre.

    They are close on the face and spread out beyond it, so that one small crop shows the pips and also a
    shadow, a neighbour or a die beneath.
    """
    even = (np.arange(side) - (side - 1) / 2) / (side / 2)
    uneven = _FINEST * even + _SPREAD * even**3
    return np.dstack(np.meshgrid(uneven, uneven)).astype(np.float32)


def halve(image: Image) -> Image:
    height, width = image.shape[0] // 2, image.shape[1] // 2
    return cv2.resize(image[: height * 2, : width * 2], (width, height), interpolation=cv2.INTER_AREA)


def resampled(image: Image, grid: Array, move: Array) -> Image:
    """The picture at each point of a grid, H x W x 2, once an affine `move` has made them pixels."""
    return cv2.remap(
        image, cv2.transform(grid, move), None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
    )


class Pyramid:
    """A picture and its halvings, made as they are needed.

    Exact halving is several times quicker than any other smooth shrink, and leaves a step so small
    that plain interpolation can take it.
    """

    def __init__(self, image: Image) -> None:
        self.image = image
        self._levels = [image]

    def level(self, shrink: float) -> tuple[Image, int]:
        """The smallest halving that is shrunk no further than about this, and by how much it is."""
        depth = 0
        while shrink >= 1.8 * 2**depth and min(self._levels[depth].shape[:2]) >= 4:
            depth += 1
            if depth == len(self._levels):
                self._levels.append(halve(self._levels[-1]))
        return self._levels[depth], 2**depth

    def shrunk(self, shrink: float) -> tuple[Image, Array]:
        """The picture made `shrink` times smaller, and exactly how many pixels of it each new one spans."""
        level, step = self.level(shrink)
        shape = np.array(level.shape[1::-1])
        width, height = np.maximum(np.round(shape * step / shrink), 1).astype(int)
        return cv2.resize(level, (width, height)), shape * step / (width, height)

    def sample(self, x: float, y: float, axes: Array, grid: Array, pixels_an_edge: float) -> Image:
        """The picture at each point of a grid, which is in die edges from a pixel and at most so fine.

        The columns of `axes` are one die edge across and down the grid, in pixels.
        """
        (xx, xy), (yx, yy) = axes.tolist()
        level, step = self.level(abs(xx * yy - xy * yx) ** 0.5 / pixels_an_edge)
        matrix = np.array([[xx, xy, x + (1 - step) / 2], [yx, yy, y + (1 - step) / 2]]) / step
        return resampled(level, grid, matrix)

    def crop(self, x: float, y: float, size: float, side: int) -> Image:
        """What a classifier is shown of a face. It is upright, since a slanting camera nearly always is."""
        return self.sample(x, y, np.array([[size, 0], [0, size]]), crop_grid(side), side / 2 / _FINEST)


def standardised(planes: Any) -> Any:
    """Crops, as an array or a tensor of N x 3 x H x W, with the light taken out by the face in each."""
    middle, reach = planes.shape[2] // 2, round(planes.shape[2] * _FACE)
    face = planes[:, :, middle - reach : middle + reach, middle - reach : middle + reach]
    means = face.mean(axis=(2, 3), keepdims=True)
    mean = means.mean(axis=1, keepdims=True)
    spread = ((face - mean) ** 2).mean(axis=(1, 2, 3), keepdims=True) ** 0.5
    return ((planes - (means + mean) / 2) / (spread + 4)).clip(-6, 6)


def detector_input(small: Image) -> Array:
    """A shrunken picture as planes, brought to full brightness."""
    brightest = max(float(small[::2, ::2].max()), 32.0)
    planes = np.ascontiguousarray(small.transpose(2, 0, 1), np.float32)
    planes *= np.float32(2 / brightest)
    planes -= 1
    return planes
