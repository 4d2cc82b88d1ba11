"""Compares the patches of small frames that dice take up. Places and edges are in small pixels."""

import cv2
import numpy as np

from vision.types import Image
from vision.watch import motion
from vision.watch.frame_gate import SmallFrame

DIE_PATCH = 1.2  # die edges: the top face and its outline
NOISE = 8  # grey levels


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


def _same_edges(before: SmallFrame, after: SmallFrame, place: complex, side: int) -> bool:
    pixel, half = after.framing.pixel(place) / 2, side / 4
    rows, columns = (
        slice(max(0, round(at - half)), max(0, round(at + half))) for at in (pixel.imag, pixel.real)
    )
    then, now = before.edges[rows, columns], after.edges[rows, columns]
    if not now.size or motion.is_smooth(now):
        return False  # a smooth blur has no more edges than the floor that it hides
    return cv2.countNonZero(motion.changes(then, now)) <= motion.FEW_PIXELS


def _patch(frame: SmallFrame, place: complex, side: int) -> Image:
    """A square round a place, which stays with the table if the camera moves."""
    turn = 1 / frame.framing.turn
    corner = frame.framing.pixel(place) - turn * (1 + 1j) * (side - 1) / 2
    warp = np.array([[turn.real, -turn.imag, corner.real], [turn.imag, turn.real, corner.imag]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(frame.small, warp, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)
