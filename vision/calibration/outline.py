"""Finds the tray in a picture of the empty table."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.calibration.rings import Edges, Rings
from vision.types import Array, Image

WORKING_SIZE = 480  # px along the longer side
RIM = 0.08  # of the tray's radius: about the narrowest that a rim and its wall look
WALL = 0.35  # of the tray's radius: rings further inside than this are printed on the floor
SHAPES = {"rectangular": 4, "octagonal": 8, "round": 48}  # corners
SMALLEST = 0.15  # of the picture, for an adjusted outline
STARTS = ((0.5, 0.5), (0.33, 0.5), (0.67, 0.5), (0.5, 0.33), (0.5, 0.67))


@dataclass(frozen=True, eq=False)
class FoundTray:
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
    """The outline takes in the inner wall, in front of which a die at the edge shows its top face."""
    scale = WORKING_SIZE / max(empty.shape[:2])
    if min(empty.shape[:2]) * scale < WORKING_SIZE / 4:
        return None
    edges = Edges(cv2.resize(empty, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
    for start in STARTS:
        search = Rings(edges, np.array(start) * (edges.width, edges.height))
        if rings := search.all():
            break
    else:
        return None
    # From the tray's own middle, its sides cross the rays more squarely.
    outermost = search.points(rings[-1])
    centred = Rings(edges, (outermost.min(axis=0) + outermost.max(axis=0)) / 2)
    if again := centred.all():
        search, rings = centred, again
    while len(rings) > 1 and _strays(search, rings[-2], rings[-1]):
        rings.pop()
    rings = [ring for ring in rings if ring.mean() > (1 - WALL) * rings[-1].mean()]
    polygon = search.points(np.minimum(_inside_rim(rings, search.reach), search.reach)) / scale
    hull = cv2.convexHull(polygon.astype(np.float32))
    outline = cv2.approxPolyDP(hull, 0.7 / scale, closed=True).reshape(-1, 2)
    return FoundTray(outline, cut_off=search.cut_off(rings[0]) > 0.04)


def _strays(search: Rings, inner: Array, outer: Array) -> bool:
    """Whether the outer ring follows the tray in part, then wanders off round a mat or along the grain."""
    gaps = (outer - inner) / inner
    bulges = gaps.min() < 2 * RIM and np.percentile(gaps, 95) > WALL
    return bool(bulges and search.support(outer) < min(0.9, search.support(inner)))


def _inside_rim(rings: list[Array], reach: Array) -> Array:
    """Errs outwards: the innermost ring is often the edge of the wall's shadow on the floor."""
    if len(rings) > 2:
        opening = rings[1]
    else:
        opening = np.where(rings[-1] > reach - 3, rings[-1], rings[-1] * (1 - RIM))
    ring: Array = np.maximum(opening * (1 + RIM / 3), rings[0] * (1 + RIM * 2 / 3))
    return ring


def resized(outline: Array, share: float) -> Array:
    """The outline grown (or, if negative, shrunk) about its middle by a share of its size."""
    middle = (outline.min(axis=0) + outline.max(axis=0)) / 2
    grown: Array = (middle + (outline - middle) * (1 + share)).astype(np.float32)
    return grown


def adjusted(
    outline: Array,
    picture: tuple[int, ...],
    wider: float = 0,
    taller: float = 0,
    right: float = 0,
    down: float = 0,
) -> Array:
    """The outline stretched and moved by shares of its size, unless that would lose it from the picture."""
    frame = np.array(picture[1::-1])
    middle, size = (outline.min(axis=0) + outline.max(axis=0)) / 2, np.ptp(outline, axis=0)
    stretch, centre = 1 + np.array([wider, taller]), middle + size * (right, down) / 2
    too_small = (stretch < 1) & (size < SMALLEST * frame)
    if (too_small | (size * stretch > 2 * frame) | (centre < 0) | (centre > frame)).any():
        return outline
    changed: Array = (centre + (outline - middle) * stretch).astype(np.float32)
    return changed


def reshaped(outline: Array, shape: str) -> Array:
    """One of `SHAPES`, as wide and as tall as the outline."""
    corners = SHAPES[shape]
    angles = (np.arange(corners) + 0.5) * 2 * np.pi / corners
    unit = np.stack([np.cos(angles), np.sin(angles)], axis=1) / np.cos(np.pi / corners)
    polygon: Array = (outline.min(axis=0) + (unit + 1) / 2 * np.ptp(outline, axis=0)).astype(np.float32)
    return polygon
