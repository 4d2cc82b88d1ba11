"""How pictures are cut and scaled for the two networks. Training uses the very same code."""

import cv2
import numpy as np

from vision.types import Array, Image

SPOT_SIZE = 14.0  # the die edge, in pixels, at which the detector works best
STRIDE = 4  # pixels to a cell of the detector's maps
CROP = 40  # pixels along the classifier's square input
SPAN = 1.7  # die edges along it


def halve(image: Image) -> Image:
    height, width = image.shape[0] // 2, image.shape[1] // 2
    return cv2.resize(image[: height * 2, : width * 2], (width, height), interpolation=cv2.INTER_AREA)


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

    def crop(self, x: float, y: float, axes: Array) -> Image:
        """The square round a point. The columns of `axes` are one die edge across and down it, in pixels."""
        (xx, xy), (yx, yy) = (axes * (SPAN / CROP)).tolist()
        level, step = self.level(abs(xx * yy - xy * yx) ** 0.5)
        left, top = x - (xx + xy) * (CROP - 1) / 2, y - (yx + yy) * (CROP - 1) / 2
        matrix = np.array([[xx, xy, left + (1 - step) / 2], [yx, yy, top + (1 - step) / 2]]) / step
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(level, matrix, (CROP, CROP), flags=flags, borderMode=cv2.BORDER_REPLICATE)


def turned(size: float | Array, angle: float | Array, mirrored: bool | Array = False) -> Array:
    """Axes for `Pyramid.crop`, 2 x 2; or N x 2 x 2, for arrays of N."""
    cos, sin, flip = size * np.cos(angle), size * np.sin(angle), 1 - 2 * mirrored
    return np.array([[cos * flip, sin * flip], [-sin, cos]]).T


def classifier_input(crops: Array) -> Array:
    """Crops, N x H x W x 3, with the light taken out: each is standardised by the face at its centre."""
    planes = np.ascontiguousarray(crops.transpose(0, 3, 1, 2), np.float32)
    face = planes[:, :, CROP // 4 : -CROP // 4, CROP // 4 : -CROP // 4]
    means = face.mean((2, 3), keepdims=True)
    planes -= (means + means.mean(1, keepdims=True)) / 2
    planes /= face.std((1, 2, 3), keepdims=True) + 4
    return np.clip(planes, -6, 6, out=planes)


def detector_input(small: Image) -> Array:
    """A shrunken picture as planes, brought to full brightness."""
    brightest = max(float(small[::2, ::2].max()), 32.0)
    planes = np.ascontiguousarray(small.transpose(2, 0, 1), np.float32)
    planes *= np.float32(2 / brightest)
    planes -= 1
    return planes
