"""Tidies and adjusts outlines, which are convex polygons: N x 2, in pixels."""

import cv2
import numpy as np

from vision.types import Array

SHAPES = {"rectangular": 4, "octagonal": 8, "round": 48}  # corners
SMALLEST = 0.15  # of the picture, for an adjusted outline
TIDY = 1.04  # the area that a plain shape may cover, as a multiple of the traced one's


def tidied(traced: Array) -> Array:
    """The plainest polygon or ellipse that closely encloses a traced outline, or else its hull."""
    hull = cv2.convexHull(traced.astype(np.float32)).reshape(-1, 2)
    largest = TIDY * cv2.contourArea(hull)
    polygons = [hull]
    while len(polygons[-1]) > 4 and (fewer := _without_a_side(polygons[-1])) is not None:
        polygons.append(fewer)
    plain = [polygon for polygon in reversed(polygons) if len(polygon) in (4, 6, 8)]
    for polygon in plain:
        if cv2.contourArea(polygon) <= largest:
            return polygon
    ellipse = _ellipse(traced)
    # It has fewer ways to fit than a polygon, and so is allowed more slack.
    return ellipse if cv2.contourArea(ellipse) <= largest * TIDY else hull


def _without_a_side(polygon: Array) -> Array | None:
    """Drops the side whose neighbours, run on until they meet, add the least area."""
    sides = np.roll(polygon, -1, axis=0) - polygon
    before, after = np.roll(sides, 1, axis=0), np.roll(sides, -1, axis=0)
    closing = _cross(before, after)
    meeting = closing > 1e-3
    if not meeting.any():
        return None
    run_on = _cross(sides, after) / np.where(meeting, closing, 1)
    side = int(np.where(meeting, run_on * _cross(before, sides), np.inf).argmin())
    fewer = polygon.copy()
    fewer[side] += run_on[side] * before[side]
    return np.delete(fewer, (side + 1) % len(polygon), axis=0)


def _cross(a: Array, b: Array) -> Array:
    product: Array = a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0]
    return product


def _ellipse(points: Array) -> Array:
    centre, axes, degrees = cv2.fitEllipse(points.astype(np.float32))
    turn = cv2.getRotationMatrix2D((0, 0), degrees, 1)[:, :2]
    reach = np.linalg.norm((points - centre) @ turn.T / axes, axis=1).max()
    ellipse: Array = (centre + (_regular(SHAPES["round"]) * axes * reach) @ turn).astype(np.float32)
    return ellipse


def _regular(corners: int) -> Array:
    """A regular polygon round the unit circle."""
    angles = (np.arange(corners) + 0.5) * 2 * np.pi / corners
    polygon: Array = np.stack([np.cos(angles), np.sin(angles)], axis=1) / np.cos(np.pi / corners)
    return polygon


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
    unit = _regular(SHAPES[shape])
    polygon: Array = (outline.min(axis=0) + (unit + 1) / 2 * np.ptp(outline, axis=0)).astype(np.float32)
    return polygon
