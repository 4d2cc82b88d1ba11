"""Finds the tray in a picture of the empty table."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.calibration.rings import Edges, Rings
from vision.calibration.shapes import tidied
from vision.types import Array, Image

WORKING_SIZE = 480  # px along the longer side
RIM = 0.08  # of the tray's radius: about the narrowest that a rim and its wall look
WIDEST_RIM = 0.13
WALL = 0.35  # of the tray's radius: rings further inside than this are printed on the floor
CUT_OFF = 0.04  # of a ring, that may run along the picture's edge
LARGE = 0.5  # of the way to the picture's edge: bigger than a crest on the floor
STARTS = ((0.5, 0.5), (0.33, 0.5), (0.67, 0.5), (0.5, 0.33), (0.5, 0.67))


@dataclass(frozen=True, eq=False)
class FoundTray:
    """A tray that was found in a picture."""

    outline: Array  # N x 2, in pixels
    cut_off: bool  # some of the floor lies outside the picture

    def holds(self, x: float, y: float) -> bool:
        return cv2.pointPolygonTest(self.outline, (float(x), float(y)), False) >= 0


def find_outline(empty: Image) -> Array:
    """A convex polygon (N x 2, pixels) round the tray's floor; the whole picture if no tray shows."""
    tray = find_tray(empty)
    return tray.outline if tray else whole_picture(empty)


def whole_picture(image: Image) -> Array:
    bottom, right = image.shape[0] - 1, image.shape[1] - 1
    return np.array([(0, 0), (right, 0), (right, bottom), (0, bottom)], np.float32)


def find_tray(empty: Image) -> FoundTray | None:
    """The tray in a picture of the empty table, or None if none shows.

    The outline takes in the inner wall, in front of which a die at the edge shows its top face.
    """
    scale = WORKING_SIZE / max(empty.shape[:2])
    if min(empty.shape[:2]) * scale < WORKING_SIZE / 4:
        return None
    edges = Edges(cv2.resize(empty, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
    for start in STARTS:
        search = Rings(edges, np.array(start) * (edges.width, edges.height))
        if rings := _tray_rings(search):
            break
    else:
        return None
    # From the tray's own middle, its sides cross the rays more squarely.
    outermost = search.points(rings[-1])
    centred = Rings(edges, (outermost.min(axis=0) + outermost.max(axis=0)) / 2)
    if again := _tray_rings(centred):
        search, rings = centred, again
    while len(rings) > 1 and _strays(search, rings[-2], rings[-1]):
        rings.pop()
    rings = [ring for ring in rings if ring.mean() > (1 - WALL) * rings[-1].mean()]
    polygon = search.points(np.minimum(_inside_rim(rings, search.reach), search.reach)) / scale
    return FoundTray(tidied(polygon), cut_off=search.cut_off(rings[0]) > CUT_OFF)


def _tray_rings(search: Rings) -> list[Array]:
    """The rings that belong to the tray, less those that wood grain or the picture's edges make round it."""
    rings = search.all()
    whole = [ring for ring in rings if search.cut_off(ring) < CUT_OFF]
    if len(whole) > 1 and whole[-1].mean() > LARGE * search.reach.mean():
        return [ring for ring in rings if search.cut_off(ring) < 0.25]
    return rings


def _strays(search: Rings, inner: Array, outer: Array) -> bool:
    """Whether the outer ring follows the tray in part, then wanders off round a mat or along the grain."""
    gaps = (outer - inner) / inner
    bulges = gaps.min() < 2 * RIM and np.percentile(gaps, 95) > WALL
    return bool(bulges and search.support(outer) < min(0.9, search.support(inner)))


def _inside_rim(rings: list[Array], reach: Array) -> Array:
    """The ring just inside the rim.

    Of two it takes the outer, since the innermost is often the edge of the wall's shadow on the floor.
    """
    opening = np.where(rings[-1] > reach - 3, rings[-1], rings[-1] * (1 - RIM))
    if len(rings) > 2:
        # A long shadow can make two rings, and some rim in the outline is better than some floor out of it.
        opening = np.clip(rings[1], rings[-1] * (1 - WIDEST_RIM), opening * (1 + RIM / 4))
    ring: Array = np.maximum(opening * (1 + RIM / 3), rings[0] * (1 + RIM * 2 / 3))
    return ring
