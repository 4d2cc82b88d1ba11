"""Cheap comparisons of small copies of frames. A place in one is the complex number x + iy."""

import cv2
import numpy as np

from vision.types import Array, Image

SMALL_AREA = 320 * 180
_LOG = np.round(64 * np.log((np.arange(256) + 20) / 20)).astype(np.uint8)  # the 20 keeps dark noise quiet
_STEP = 9  # in _LOG's units, about 15%
_FEW_PIXELS = 3


def small_size(frame: Image) -> tuple[int, int]:
    """Width and height of a frame's small copy: even, so that it can be halved again."""
    height, width = frame.shape[:2]
    scale = min(1.0, (SMALL_AREA / (width * height)) ** 0.5)
    return max(2, 2 * round(width * scale / 2)), max(2, 2 * round(height * scale / 2))


def shrink(frame: Image, size: tuple[int, int]) -> Image:
    """Two bilinear steps average nearly as well as INTER_AREA, in a fraction of its time."""
    if frame.shape[1] > 2 * size[0]:
        frame = cv2.resize(frame, (2 * size[0], 2 * size[1]))
    return cv2.resize(frame, size)


def halve(image: Array) -> Array:
    return cv2.resize(image, (image.shape[1] // 2, image.shape[0] // 2))


def grow(mask: Array, by: float) -> Array:
    across = 2 * max(1, round(by)) + 1
    return cv2.dilate(mask, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (across, across)))


def is_set(mask: Array, place: complex) -> bool:
    """Look a place up in a mask of half a small frame's size."""
    height, width = mask.shape
    row, column = int(place.imag / 2), int(place.real / 2)
    return bool(mask[min(max(row, 0), height - 1), min(max(column, 0), width - 1)])


def strongest(image: Array) -> Array:
    blue, green, red = cv2.split(image)
    return cv2.max(cv2.max(blue, green), red)


def difference(before: Image, after: Image) -> float:
    """The largest change in any pixel, in grey levels."""
    return cv2.norm(before, after, cv2.NORM_INF)


class Gate:
    """Says whether a frame is worth a closer look, from a few of its pixels. It learns the camera's noise."""

    LOWEST, HIGHEST = 12.0, 40.0  # grey levels

    def __init__(self, frame: Image) -> None:
        width, height = small_size(frame)
        self._size = width // 2, height // 2
        self._sample = cv2.resize(frame, self._size)
        self._level = self.LOWEST

    def opens(self, frame: Image) -> bool:
        return self._change(frame) > self._level

    def tolerate(self, frame: Image) -> None:
        """Nothing had moved in this frame."""
        self._level = min(max(self._level, self._change(frame) + 2), self.HIGHEST)

    def close(self, frame: Image) -> None:
        """Compare with this frame from now on."""
        self._sample = cv2.resize(frame, self._size)
        self._level = max(self._level - 1, self.LOWEST)

    def _change(self, frame: Image) -> float:
        return difference(self._sample, cv2.resize(frame, self._size))


def motion(before: Image, after: Image) -> Array | None:
    """Where edges have moved, or None if nowhere. Light and soft shadows change no edge."""
    change = cv2.subtract(cv2.LUT(after, _LOG), cv2.LUT(before, _LOG), dtype=cv2.CV_16S)
    sharp = cv2.convertScaleAbs(cv2.subtract(change, cv2.blur(change, (9, 9))))
    moved = cv2.threshold(strongest(sharp), _STEP, 1, cv2.THRESH_BINARY)[1]
    return moved if cv2.countNonZero(moved) > _FEW_PIXELS else None


def beyond_a_shake(before: Image, after: Image) -> Array:
    """At half size, where the change is more than a shift of a pixel or two can make."""
    then, now = (cv2.LUT(halve(picture), _LOG) for picture in (before, after))
    square = np.ones((3, 3), np.uint8)
    beyond = cv2.max(cv2.subtract(now, cv2.dilate(then, square)), cv2.subtract(cv2.erode(then, square), now))
    return cv2.threshold(strongest(beyond), _STEP, 1, cv2.THRESH_BINARY)[1]


def likeness(before: Image, after: Image, place: complex, edge: float, slack: int = 1) -> float:
    """How alike a die's place looks in two pictures, up to 1, whatever the light.

    The second may be `slack` pixels out. Places with nothing but noise in them are alike.
    """
    side = max(5, round(1.25 * edge))
    then = cv2.getRectSubPix(before, (side, side), (place.real, place.imag))
    now = cv2.getRectSubPix(after, (side + 2 * slack, side + 2 * slack), (place.real, place.imag))
    if difference(then, now[slack : slack + side, slack : slack + side]) <= 8:
        return 1.0
    if min(cv2.meanStdDev(patch)[1].max() for patch in (then, now)) < 1:
        return 0.0  # OpenCV finds a blank patch like any other
    then, now = cv2.GaussianBlur(then, (3, 3), 0.6), cv2.GaussianBlur(now, (3, 3), 0.6)
    return float(cv2.matchTemplate(now, then, cv2.TM_CCOEFF_NORMED).max())


def same_face(before: Image, was: complex, after: Image, place: complex, edge: float) -> float:
    """How alike the top faces of two dice are, up to 1, if one may have turned a little."""
    side = max(5, round(0.8 * edge))
    then = cv2.getRectSubPix(before, (side + 2, side + 2), (was.real, was.imag))
    scores = []
    for degrees in range(-30, 31, 10):
        turn = cv2.getRotationMatrix2D((place.real, place.imag), degrees, 1)
        turn[:, 2] += (side - 1) / 2 - np.array([place.real, place.imag])
        face = cv2.warpAffine(after, turn, (side, side))
        scores.append(cv2.matchTemplate(then, face, cv2.TM_CCOEFF_NORMED).max())
    return float(max(scores))


def camera_shift(before: Image, after: Image, moved: Array) -> complex:
    """How far the whole picture has moved, or 0 if it is only things in it that have."""
    if np.count_nonzero(cv2.resize(moved * 255, (4, 4), interpolation=cv2.INTER_AREA)) < 9:
        return 0j
    then, now = (_relief(picture) for picture in (before, after))
    (x, y), _ = cv2.phaseCorrelate(then.copy(), now.copy())
    shift = 2 * complex(x, y)
    if abs(shift) < 1.5:
        return 0j
    fits = cv2.norm(shifted(then, shift / 2), now, cv2.NORM_L1) < 0.7 * cv2.norm(then, now, cv2.NORM_L1)
    return shift if fits else 0j


def shifted(image: Array, by: complex) -> Array:
    move = np.array([[1, 0, by.real], [0, 1, by.imag]], np.float32)
    return cv2.warpAffine(image, move, (image.shape[1], image.shape[0]), borderMode=cv2.BORDER_REPLICATE)


def _relief(picture: Image) -> Array:
    grey = cv2.LUT(cv2.cvtColor(halve(picture), cv2.COLOR_BGR2GRAY), _LOG).astype(np.float32)
    return cv2.subtract(cv2.blur(grey, (2, 2)), cv2.blur(grey, (10, 10)))
