"""What dice lie in and on besides a tray's floor: cups, rings, grilles, bowls, card and printed cloth.

Each function paints on the picture in place, round the pixel `at`. `die_size` is a die's edge in pixels.
"""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from vision.synthetic import clutter, logos, marks
from vision.synthetic.paint import (
    Paint,
    any_paint,
    blend,
    bytes_of,
    clouds,
    fill,
    hsv,
    ring_points,
    scale,
    soften,
)
from vision.synthetic.surfaces import texture
from vision.types import Array, Image


def _from_centre(picture: Image, at: Array) -> tuple[Array, Array]:
    """How far across and down each pixel is from `at`."""
    grid = np.indices(picture.shape[:2], np.float32) - at[::-1, None, None].astype(np.float32)
    return grid[1], grid[0]


def cup(picture: Image, at: Array, die_size: float, rng: Generator, like: Paint | None = None) -> None:
    """A cup, a shaker or a dome from above: a round floor, and rings of wall with the light on one side.

    Given the paint of a die, `like`, its floor is of nearly that colour and has little room round the die.
    """
    across, down = _from_centre(picture, at)
    out, angle = cv2.cartToPolar(across, down * np.float32(rng.uniform(0.9, 1.1)))
    floor = die_size * (0.75 + (0.5 if like else 1.6) * rng.random() ** 2)
    edges = floor + die_size * np.cumsum([0, *rng.uniform(0.03, 0.4, rng.integers(2, 10))])
    body, contrast = np.array(bytes_of(any_paint(rng))), rng.uniform(0.08, 0.7)
    if rng.random() < 0.4:
        body[:] = body.mean()
    colours = body * np.exp(rng.normal(0, contrast, (len(edges) + 1, 1)))
    if rng.random() < 0.4:
        colours[rng.random(len(colours)) < 0.5] = bytes_of(any_paint(rng))
    if like:
        colours[0] = np.array(bytes_of(like)) * np.exp(rng.normal(0.2, 0.3))
        colours[1:] = (colours[0] + rng.uniform(0, 90)) * np.exp(rng.normal(0, contrast, (len(edges), 1)))
    ring = np.searchsorted(edges, out)
    lobes, phases = rng.choice([1, 1, 2, 2, 12, 20], len(colours)), rng.uniform(0, 6.3, len(colours))
    sheen = 1 + (ring > 0) * rng.uniform(0, 0.5) * np.cos(angle * lobes[ring] + phases[ring])
    layer = soften((colours[ring] * sheen[..., None]).astype(np.float32), die_size * rng.uniform(0.01, 0.06))
    cover = np.clip(edges[-1] - out, 0, 1)
    blend(picture, layer, cover * np.clip(out - floor, 0, 1) if rng.random() < 0.3 else cover)


def grille(picture: Image, at: Array, die_size: float, rng: Generator) -> None:
    """Bars, a mesh or a perforated plate, bare or within the rings of a cup."""
    across, down = _from_centre(picture, at)
    angle, pitch = rng.uniform(0, 3.2), die_size * rng.uniform(0.15, 0.7)
    along, athwart = (
        np.abs((across * np.cos(turn) + down * np.sin(turn)) / step % 1 - 0.5)
        for turn, step in ((angle, pitch), (angle + np.pi / 2, pitch * rng.choice([1, rng.uniform(1, 2)])))
    )
    holes = [along, np.maximum(along, athwart), np.maximum(along, athwart), np.hypot(along, athwart)]
    open_ = np.clip((rng.uniform(0.2, 0.42) - holes[rng.integers(4)]) * pitch + 0.5, 0, 1)
    bars = np.array(bytes_of(hsv(rng.random(), rng.uniform(0, 0.6), rng.uniform(0.4, 1))), np.float32)
    gaps = np.array(bytes_of(any_paint(rng)), np.float32) * np.float32(rng.random() ** 2)
    reach = die_size * rng.uniform(0.9, 6)
    if rng.random() < 0.6:
        cup(picture, at, die_size, rng)
        reach = die_size * rng.uniform(0.8, 1.8)
    blend(picture, bars + (gaps - bars) * open_[..., None], np.clip(reach - np.hypot(across, down), 0, 1))


def bare_wood(picture: Image, at: Array, die_size: float, rng: Generator) -> None:
    """A bowl, a board or a flap of cardboard: of the colour of skin, and rounded or straight-edged."""
    height, width = picture.shape[:2]
    paint = hsv(rng.uniform(0.03, 0.11), rng.uniform(0.25, 0.65), rng.uniform(0.35, 0.95))
    layer = texture(("wood" if rng.random() < 0.65 else "felt", paint), width, height, die_size, rng)
    outline = ring_points(int(rng.choice([4, 48])), rng.uniform(0, 6.3)) * die_size * rng.uniform(2.5, 9)
    outer, inner = np.zeros((2, height, width), np.uint8)
    fill(outer, outline + at)
    fill(inner, outline * rng.uniform(0.65, 0.93) + at)
    hollow = soften(inner, die_size * rng.uniform(0.05, 0.6)) * np.float32(1 / 255)
    slope = np.roll(hollow, rng.normal(0, die_size / 3, 2).astype(int), (0, 1)) - hollow
    scale(layer, 1 + slope * rng.uniform(0.2, 0.7) - hollow * rng.uniform(-0.1, 0.35))
    scale(picture, 1 - soften(outer, die_size * 0.25) * np.float32(rng.uniform(0.1, 0.6) / 255))
    rim_only = rng.random() < 0.3
    blend(picture, layer, (cv2.subtract(outer, inner) if rim_only else outer) * np.float32(1 / 255))


def printed(picture: Image, at: Array, die_size: float, rng: Generator) -> None:
    """A maker's or a brewery's large design, on which dice land."""
    design = marks.emblem(rng) if rng.random() < 0.3 else logos.random_logo(rng)
    design = cv2.resize(design, None, fx=2, fy=2)
    if rng.random() < 0.5:
        design = cv2.morphologyEx(design, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    zoom = die_size * rng.uniform(3, 10) / len(design)
    clutter.stamp(picture, design, at, zoom, rng.uniform(0, 6.3), any_paint(rng))


def folds(picture: Image, at: Array, die_size: float, rng: Generator) -> None:
    """Creases in a cloth, or the mottling of a worn one."""
    height, width = picture.shape[:2]
    creases = np.abs(clouds(rng, width, height, *die_size * rng.uniform(0.6, 5, 2))) ** 0.5
    near = np.clip(6 - np.hypot(*_from_centre(picture, at)) / die_size, 0, 1)
    scale(picture, 1 + (creases - 0.8) * near * rng.uniform(0.1, 0.5))


ANY: tuple[Callable[[Image, Array, float, Generator], None], ...] = (
    *(cup, cup, grille, grille, bare_wood, bare_wood, bare_wood, printed, folds),
)
