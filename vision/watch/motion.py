"""Finds what moved between two frames: edges in the picture, or the camera itself.

A point is the complex number x + iy. Masks are half the size of a small frame.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.types import Array, Image

_LOG = np.round(64 * np.log((np.arange(256) + 20) / 20)).astype(np.uint8)  # the 20 keeps dark noise quiet
# By how much a pixel of `edges` may change: 15%, and more on a strong edge, which dims with the light.
_LEEWAY = np.round(8 + 0.25 * np.abs(np.arange(256) - 128)).astype(np.uint8)
FEW_PIXELS = 2
WIDESPREAD = 9  # of a picture's 16 parts: with motion in so many, the camera may have moved
FEWEST_CORNERS = 5  # that must agree on how it did
LEAST_MOVE = 0.4  # mask pixels


@dataclass(frozen=True)
class Framing:
    """Where the camera points. A *place* stays with the table when the camera is shaken or knocked.

    Places are the pixels of the first small frame: place = turn * pixel + shift.
    """

    turn: complex = 1
    shift: complex = 0

    def place(self, pixel: complex) -> complex:
        return self.turn * pixel + self.shift

    def pixel(self, place: complex) -> complex:
        return (place - self.shift) / self.turn

    def redraw(self, mask: Array, other: "Framing") -> Array:
        """A mask-sized picture that was taken with the `other` framing, as it would be with this one."""
        if other == self:
            return mask
        turn, shift = other.turn / self.turn, self.pixel(other.shift) / 2
        warp = np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])
        return cv2.warpAffine(mask, warp, mask.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def halve(image: Array) -> Array:
    return cv2.resize(image, (image.shape[1] // 2, image.shape[0] // 2))


def grow(mask: Array, by: float) -> Array:
    across = 2 * max(1, round(by)) + 1
    return cv2.dilate(mask, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (across, across)))


def strongest(image: Array) -> Array:
    """The greatest of each pixel's three colours."""
    blue, green, red = cv2.split(image)
    return cv2.max(cv2.max(blue, green), red)


def edges(small: Image) -> Image:
    """A small frame's fine detail at mask size, about 128. Light, flicker and soft shadows do not show."""
    logs = cv2.LUT(halve(small), _LOG)
    return cv2.addWeighted(logs, 1, cv2.blur(logs, (7, 7)), -1, 128)


def changes(before: Image, after: Image) -> Array:
    """A mask of where two results of `edges`, or the same part of each, differ."""
    beyond = cv2.subtract(cv2.absdiff(before, after), cv2.LUT(before, _LEEWAY))
    return cv2.threshold(strongest(beyond), 0, 1, cv2.THRESH_BINARY)[1]


def is_smooth(part: Image) -> bool:
    """Whether a part of `edges` has next to none."""
    return cv2.countNonZero(changes(np.full_like(part, 128), part)) <= FEW_PIXELS


def moved(before: Image, after: Image) -> Array | None:
    """The `changes` in a whole frame, or None if there are next to none."""
    mask = changes(before, after)
    mask[:2] = mask[-2:] = 0  # there the bands of a flickering lamp look like edges
    return mask if cv2.countNonZero(mask) > FEW_PIXELS else None


def is_widespread(mask: Array) -> bool:
    parts = cv2.resize(mask * 255, (4, 4), interpolation=cv2.INTER_AREA)
    return bool(np.count_nonzero(parts > 1) >= WIDESPREAD)


def misfit(before: Image, after: Image) -> Array:
    """How much two results of `edges` differ in each of the picture's 64 parts."""
    apart = strongest(cv2.absdiff(before, after)).astype(np.float32)
    return cv2.resize(apart, (8, 8), interpolation=cv2.INTER_AREA)


def reframed(framing: Framing, before: Image, after: Image) -> Framing | None:
    """The framing of one small frame, given that of another `before` it. None if little is in both."""
    then, now = (cv2.LUT(cv2.cvtColor(halve(small), cv2.COLOR_BGR2GRAY), _LOG) for small in (before, after))
    corners = cv2.goodFeaturesToTrack(then, 48, 0.02, len(then) / 12)
    if corners is None or len(corners) < FEWEST_CORNERS:
        return None
    found = cv2.calcOpticalFlowPyrLK(then, now, corners, corners.copy(), winSize=(11, 11), maxLevel=4)[0]
    warp, agree = cv2.estimateAffinePartial2D(found, corners, ransacReprojThreshold=0.6, maxIters=200)
    if warp is None or agree.sum() < FEWEST_CORNERS:
        return None
    if np.abs(found - corners)[agree.ravel() > 0].max(axis=2).mean() < LEAST_MOVE:
        return framing
    turn, shift = complex(*warp[:, 0]), 2 * complex(*warp[:, 2])
    return Framing(framing.turn * turn, framing.place(shift))
