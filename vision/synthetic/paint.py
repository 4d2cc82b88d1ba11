"""Small painting tools. Colours are BGR, from 0 to 1, as displayed."""

import colorsys

import cv2
import numpy as np
from numpy.random import Generator

from vision.types import Array, Image

Paint = tuple[float, float, float]
Box = tuple[slice, slice]


def hsv(hue: float, saturation: float, value: float) -> Paint:
    red, green, blue = colorsys.hsv_to_rgb(hue % 1, saturation, value)
    return blue, green, red


def any_paint(rng: Generator) -> Paint:
    return hsv(rng.random(), rng.random() ** 0.8, rng.uniform(0.08, 1))


def clouds(rng: Generator, width: int, height: int, across: float, down: float | None = None) -> Array:
    """Smooth noise about 0, with features `across` by `down` pixels."""
    shape = int(height / (down or across)) + 2, int(width / across) + 2
    coarse = rng.standard_normal(shape, np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def ring_points(corners: int, turned: float = 0.0) -> Array:
    angles = turned + np.arange(corners) * 2 * np.pi / corners
    return np.stack([np.cos(angles), np.sin(angles)], 1)


def flat_turn(angle: float) -> Array:
    """Multiply row vectors by this to turn them."""
    return np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


def fill(canvas: Array, points: Array, colour: int | tuple[float, ...] = 255) -> None:
    shade = (colour,) if isinstance(colour, int) else colour
    cv2.fillPoly(canvas, [np.round(points * 16).astype(np.int32)], shade, cv2.LINE_AA, 4)


def stroke(canvas: Array, points: Array, width: float, colour: int | tuple[float, ...] = 255) -> None:
    shade = (colour,) if isinstance(colour, int) else colour
    line = [np.round(points * 16).astype(np.int32)]
    cv2.polylines(canvas, line, False, shade, max(1, round(width)), cv2.LINE_AA, 4)


def bytes_of(colour: Paint) -> tuple[float, ...]:
    return tuple(255.0 * part for part in colour)


def box_round(points: Array, margin: float, picture: Array) -> tuple[Box, Array] | None:
    """The part of a picture that holds these points, and its top left corner. None if it is outside."""
    left, top = np.maximum(np.floor(points.min(0) - margin), 0).astype(int)
    right, bottom = np.minimum(np.ceil(points.max(0) + margin), picture.shape[1::-1]).astype(int)
    if right - left < 2 or bottom - top < 2:
        return None
    return (slice(top, bottom), slice(left, right)), np.array([left, top])


def hull_cover(points: Array, shape: tuple[int, ...]) -> Array:
    """How much of each pixel the convex hull of the points covers."""
    cover = np.zeros((shape[0] * 2, shape[1] * 2), np.uint8)
    hull = cv2.convexHull(np.round((points * 2 + 0.5) * 16).astype(np.int32))
    cv2.fillConvexPoly(cover, hull, (255,), cv2.LINE_8, 4)
    return cv2.resize(cover, (shape[1], shape[0]), interpolation=cv2.INTER_AREA) * np.float32(1 / 255)


def soften(layer: Array, sigma: float) -> Array:
    """A Gaussian blur, done at a small size when it is wide."""
    if sigma < 4:
        return cv2.GaussianBlur(layer, (0, 0), max(sigma, 0.3))
    height, width = layer.shape[:2]
    small = (max(2, round(width * 2 / sigma)), max(2, round(height * 2 / sigma)))
    blurred = cv2.GaussianBlur(cv2.resize(layer, small, interpolation=cv2.INTER_AREA), (0, 0), 2)
    return cv2.resize(blurred, (width, height))


def blend(picture: Image, layer: Array, cover: Array) -> None:
    """Lay colours from 0 to 255 over the picture, in place."""
    cover = np.asarray(cover, np.float32)
    layer = np.clip(np.broadcast_to(layer, picture.shape), 0, 255).astype(np.uint8)
    picture[:] = cv2.blendLinear(layer, picture, cover, 1 - cover)


def scale(picture: Image, gain: Array) -> None:
    """Multiply each pixel's brightness, in place."""
    gain = np.asarray(gain, np.float32)
    picture[:] = cv2.multiply(picture, cv2.merge([gain, gain, gain]), dtype=cv2.CV_8U)
