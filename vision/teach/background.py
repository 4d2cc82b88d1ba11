"""Works out the empty tray from pictures of throws, and checks that they all show one view."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from vision.calibration.alignment import WIDTH, relief, thumbnail
from vision.reading import Die
from vision.types import Array, Image

_DIE_AND_SHADOW = 1.4  # die edges from the middle of a face
_SHIFT = 0.7  # die edges by which the view may wander: the reader looks a little further past the outline
_ZOOM = 1.4  # times the usual size that a picture's dice may be, or the reverse
_CORNER_WIDTH = 640  # pixels, of the pictures in which corners are matched
_AGREEING = 10  # corners that must have moved as one, since noise matches a few by chance
_EDGE = 0.3  # the `relief` of a rim, a wall or a print, which a bare cloth does not have
_SOME_EDGES, _LOST_EDGES = 0.02, 0.008  # shares of the picture
_UNRELATED = 0.3  # the correlation of two reliefs below which they are of different places


class ThrowPicture(NamedTuple):
    image: Image
    dice: Sequence[Die]

    def covered(self) -> Array:
        """1 where a die or its shadow may hide the tray."""
        mask = np.zeros(self.image.shape[:2], np.uint8)
        for die in self.dice:
            cv2.circle(mask, (round(die.x), round(die.y)), round(die.size * _DIE_AND_SHADOW), (1,), -1)
        return mask


def empty_tray(throws: Sequence[ThrowPicture]) -> Image:
    """Each pixel's median over the pictures in which no die is near it, brought to one brightness."""
    levels = [float(np.median(throw.image[::8, ::8])) + 1 for throw in throws]
    covered = np.stack([throw.covered() for throw in throws])
    stack = np.stack(
        [
            cv2.convertScaleAbs(it.image, alpha=median(levels) / own)
            for it, own in zip(throws, levels, strict=True)
        ]
    )
    stack[covered > 0] = 255  # sorted to the end, past those that count
    stack.sort(0)
    bare = len(throws) - covered.sum(0, np.int16)
    middle = np.take_along_axis(stack, (np.maximum(bare - 1, 0) // 2)[None, ..., None], 0)[0]
    return np.asarray(cv2.inpaint(middle, (bare == 0).astype(np.uint8), 3, cv2.INPAINT_TELEA))


def view_differs(one: ThrowPicture, other: ThrowPicture, die_size: float) -> bool:
    """Whether the camera or the tray moved between two pictures of one size. `die_size` is the usual one."""
    zoom = median(die.size for die in other.dice) / die_size if other.dice else 1
    bare = 1 - cv2.max(one.covered(), other.covered())
    first, second = relief(thumbnail(one.image)), relief(thumbnail(other.image))
    seen = cv2.resize(bare, first.shape[::-1]) > 0
    patterned = any(np.mean((edges > _EDGE) & seen) > _SOME_EDGES for edges in (first, second))
    allowed = _SHIFT * die_size / one.image.shape[1]
    if not 1 / _ZOOM < zoom < _ZOOM or _corners_moved(one.image, other.image, bare, allowed):
        return True
    return patterned and _edges_moved(first, second, seen, allowed)


def _corners_moved(one: Image, other: Image, bare: Array, allowed: float) -> bool:
    """Follows a patterned floor or table. `allowed` is a share of the picture's width."""
    greys = [
        cv2.cvtColor(thumbnail(it, _CORNER_WIDTH), cv2.COLOR_BGR2GRAY).astype(np.uint8) for it in (one, other)
    ]
    finder, mask = (
        cv2.ORB.create(1000, fastThreshold=6),
        cv2.resize(bare, greys[0].shape[::-1]) * np.uint8(255),
    )
    (first, firsts), (second, seconds) = (finder.detectAndCompute(grey, mask) for grey in greys)
    if min(len(first), len(second)) < _AGREEING:
        return False
    matches = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(firsts, seconds)
    places = np.array([(first[it.queryIdx].pt, second[it.trainIdx].pt) for it in matches], np.float32)
    moved = np.linalg.norm(places[:, 0] - places[:, 1], axis=1) > allowed * _CORNER_WIDTH
    if moved.sum() < _AGREEING:
        return False
    agreeing = cv2.estimateAffinePartial2D(places[moved, 0], places[moved, 1], ransacReprojThreshold=2)[
        1
    ].sum()
    # A hand or a beer mat moves as one too, but leaves more corners where they were.
    return bool(agreeing >= max(_AGREEING, (~moved).sum()))


def _edges_moved(first: Array, second: Array, seen: Array, allowed: float) -> bool:
    """Follows a plain rim, in two reliefs, and tells another place altogether."""
    near = np.ones((2 * max(1, round(allowed * WIDTH)) + 1,) * 2)
    if np.min(np.corrcoef([cv2.blur(edges, (3, 3))[seen] for edges in (first, second)])) < _UNRELATED:
        return True
    # A hand adds edges to one picture. A move leaves each with some that the other lacks.
    return all(
        np.mean((this > _EDGE) & seen & (cv2.dilate(that, near) < this / 2)) > _LOST_EDGES
        for this, that in ((first, second), (second, first))
    )
