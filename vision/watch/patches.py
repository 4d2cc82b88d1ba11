"""Compares the patches of small frames that dice take up. Places and edges are in small pixels."""

import cmath
import math
from functools import lru_cache

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.reading import DICE
from vision.types import Array, Image
from vision.watch import motion
from vision.watch.frame_gate import SmallFrame

DIE_PATCH = 1.2  # die edges: the top face and its outline
FACE_PATCH = 0.75  # the top face alone, however it is turned
FINE = 2  # steps to a pixel, in looking for a face
SAME_FACE = 0.75  # likeness of a top face to itself along a slide
NOISE = 8  # grey levels
TWISTS = (0, 15, -15, 30, -30, 45, -45)  # degrees by which a sliding die may turn


def likeness(before: SmallFrame, after: SmallFrame, place: complex, edge: float, slack: int = 1) -> float:
    """How alike a die's place looks in two frames, up to 1, whatever the light.

    The second may be `slack` pixels out. Places with nothing but noise in them are alike.
    """
    if before.small is after.small:
        return 1.0
    side = max(5, round(DIE_PATCH * edge))
    if before.framing == after.framing and _same_edges(before, after, place, side):
        return 1.0  # which also passes a die with a band of shadow across it
    then, now = _patch(before, place, side), _patch(after, place, side + 2 * slack)
    if cv2.norm(then, now[slack : slack + side, slack : slack + side], cv2.NORM_INF) <= NOISE:
        return 1.0
    if min(cv2.meanStdDev(patch)[1].max() for patch in (then, now)) < 1:
        return 0.0  # OpenCV finds a blank patch like any other
    then, now = cv2.GaussianBlur(then, (3, 3), 0.6), cv2.GaussianBlur(now, (3, 3), 0.6)
    return float(cv2.matchTemplate(now, then, cv2.TM_CCOEFF_NORMED).max())


def find_face(
    before: SmallFrame, near: complex, after: SmallFrame, place: complex, edge: float, reach: float
) -> complex | None:
    """Just where the top face that is at `place` was before, if within `reach` die edges of `near`."""
    side, slack = max(5, round(FINE * FACE_PATCH * edge)), max(1, round(FINE * reach * edge))
    around = _grey(_patch(before, near, side + 2 * slack, 1 / FINE))
    windows = sliding_window_view(around, (side, side)).reshape(-1, side * side)
    # Each window's length once its mean is taken off, with no need to take it off.
    sums, squares = (
        each[side:, side:] + each[:-side, :-side] - each[side:, :-side] - each[:-side, side:]
        for each in cv2.integral2(around, sdepth=cv2.CV_64F)
    )
    lengths = np.sqrt(np.maximum(squares - sums**2 / side**2, 0)).ravel() + 1
    scores = (windows @ _twisted_faces(after, place, side)).max(axis=1) / lengths
    y, x = divmod(int(scores.argmax()), 2 * slack + 1)
    return near + complex(x - slack, y - slack) / FINE if scores.max() >= SAME_FACE else None


@lru_cache(maxsize=DICE)
def _twisted_faces(frame: SmallFrame, place: complex, side: int) -> Array:
    """A column for each of `TWISTS`, less its mean and of length 1."""
    turns = (cmath.rect(1 / FINE, math.radians(twist)) for twist in TWISTS)
    faces = _grey(np.vstack([_patch(frame, place, side, turn) for turn in turns])).reshape(len(TWISTS), -1)
    faces -= faces.mean(axis=1, keepdims=True)
    return np.asarray(faces.T / (np.linalg.norm(faces, axis=1) + 1))


def _same_edges(before: SmallFrame, after: SmallFrame, place: complex, side: int) -> bool:
    pixel, half = after.framing.pixel(place) / 2, side / 4
    rows, columns = (
        slice(max(0, round(at - half)), max(0, round(at + half))) for at in (pixel.imag, pixel.real)
    )
    then, now = before.edges[rows, columns], after.edges[rows, columns]
    if not now.size or motion.is_smooth(now):
        return False  # a smooth blur has no more edges than the floor that it hides
    return cv2.countNonZero(motion.changes(then, now)) <= motion.FEW_PIXELS


def _grey(patch: Image) -> Array:
    return cv2.cvtColor(patch, cv2.COLOR_BGR2GRAY).astype(np.float32)


def _patch(frame: SmallFrame, place: complex, side: int, step: complex = 1) -> Image:
    """A square round a place. `step` is the way across the table from one of its pixels to the next."""
    turn = step / frame.framing.turn
    corner = frame.framing.pixel(place) - turn * (1 + 1j) * (side - 1) / 2
    warp = np.array([[turn.real, -turn.imag, corner.real], [turn.imag, turn.real, corner.imag]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(frame.small, warp, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)
