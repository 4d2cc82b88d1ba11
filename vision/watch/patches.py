"""Compares the patches of small frames that dice take up. Places and edges are in small pixels."""

import cmath
import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.types import Image
from vision.watch.frame_gate import SmallFrame

DIE_PATCH = 1.2  # die edges: the top face and its outline
FACE_PATCH = 0.75  # the top face alone, however it is turned
FACE_SLACK = 0.16  # by which the detector may miss its centre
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
    then, now = _patch(before, place, side), _patch(after, place, side + 2 * slack)
    if cv2.norm(then, now[slack : slack + side, slack : slack + side], cv2.NORM_INF) <= NOISE:
        return 1.0
    return _match(cv2.GaussianBlur(now, (3, 3), 0.6), cv2.GaussianBlur(then, (3, 3), 0.6))[0]


def find_face(
    before: SmallFrame, near: complex, after: SmallFrame, place: complex, edge: float
) -> complex | None:
    """Just where the top face that is at `place` was before, if that was `near` a given place."""
    side, slack = max(5, round(FINE * FACE_PATCH * edge)), max(1, round(FINE * FACE_SLACK * edge))
    then = cv2.cvtColor(_patch(before, near, side + 2 * slack, 1 / FINE), cv2.COLOR_BGR2GRAY)
    turns = (cmath.rect(1 / FINE, math.radians(twist)) for twist in TWISTS)
    faces = (cv2.cvtColor(_patch(after, place, side, turn), cv2.COLOR_BGR2GRAY) for turn in turns)
    score, (x, y) = max(_match(then, face) for face in faces)
    return near + complex(x - slack, y - slack) / FINE if score >= SAME_FACE else None


def _patch(frame: SmallFrame, place: complex, side: int, step: complex = 1) -> Image:
    """A square round a place. `step` is the way across the table from one of its pixels to the next."""
    turn = step / frame.framing.turn
    corner = frame.framing.pixel(place) - turn * (1 + 1j) * (side - 1) / 2
    warp = np.array([[turn.real, -turn.imag, corner.real], [turn.imag, turn.real, corner.imag]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(frame.small, warp, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)


def _match(larger: Image, patch: Image) -> tuple[float, Sequence[int]]:
    """The best correlation of a patch with any part of a larger one, and that part's corner."""
    if min(cv2.meanStdDev(each)[1].max() for each in (larger, patch)) < 1:
        return 0.0, (0, 0)  # OpenCV finds a blank patch like any other
    _, score, _, corner = cv2.minMaxLoc(cv2.matchTemplate(larger, patch, cv2.TM_CCOEFF_NORMED))
    return score, corner
