"""What tables and trays are covered with."""

from typing import Literal, get_args

import cv2
import numpy as np
from numpy.random import Generator

from vision.synthetic.paint import Paint, any_paint, bytes_of, clouds, fill, hsv, ring_points
from vision.types import Array, Image

Material = Literal["felt", "wood", "leather", "plain", "carpet", "weave", "stone", "tweed", "patchwork"]
MATERIALS: tuple[Material, ...] = get_args(Material)
Surface = tuple[Material, Paint]


def random_surface(rng: Generator, materials: tuple[Material, ...] = MATERIALS) -> Surface:
    material = materials[rng.integers(len(materials))]
    if material == "wood":
        return material, hsv(rng.uniform(0.02, 0.11), rng.uniform(0.3, 0.75), rng.uniform(0.2, 0.85))
    if material == "felt":
        hue = rng.choice([0.38, 0.98, 0.62, rng.random()]) + rng.normal(0, 0.02)
        return material, hsv(hue, rng.uniform(0.5, 0.95), rng.uniform(0.2, 0.7))
    if material == "leather":
        return material, hsv(rng.uniform(-0.4, 0.1), rng.uniform(0, 0.5), rng.uniform(0.06, 0.35))
    if material == "plain" and rng.random() < 0.7:
        return material, hsv(rng.uniform(0.08, 0.16), rng.uniform(0, 0.15), rng.uniform(0.7, 0.97))
    return material, hsv(rng.choice([0.08, rng.random()]), rng.uniform(0, 0.6), rng.uniform(0.2, 0.8))


def texture(surface: Surface, width: int, height: int, die_size: float, rng: Generator) -> Image:
    material, paint = surface
    if material == "patchwork":
        return _patchwork(paint, width, height, die_size, rng)
    gain = cv2.add(
        _grain(material, width, height, die_size, rng), clouds(rng, width, height, die_size * 3) * 0.035
    )
    return cv2.merge([cv2.convertScaleAbs(gain, alpha=part, beta=part) for part in bytes_of(paint)])


def _grain(material: Material, width: int, height: int, die_size: float, rng: Generator) -> Array:
    def noise(across: float, down: float | None = None) -> Array:
        return clouds(rng, width, height, max(1.3, across * die_size), down and max(1.3, down * die_size))

    if material == "wood":
        fine, long = rng.uniform(0.04, 0.2), rng.uniform(2, 9)
        way = 1 if rng.random() < 0.5 else -1
        rings = np.sin(noise(*(long * 1.5, 1.5)[::way]) * rng.uniform(2, 9))
        return np.asarray((noise(*(long, fine)[::way]) + rings * 0.7) * rng.uniform(0.02, 0.11))
    if material == "carpet":
        tuft = rng.uniform(0.06, 0.3)
        return np.asarray(np.tanh(noise(tuft) + noise(tuft / 2.5) * 0.6) * rng.uniform(0.1, 0.5))
    if material == "weave":
        pitch = 2 * np.pi / max(3, die_size * rng.uniform(0.1, 0.7))
        across, down = (np.sin(np.arange(count, dtype=np.float32) * pitch) for count in (width, height))
        threads = down[:, None] * across if rng.random() < 0.5 else np.maximum(down[:, None], across) - 0.4
        return np.asarray(threads * rng.uniform(0.08, 0.4) + noise(0.1) * rng.uniform(0.02, 0.15))
    if material == "tweed":
        knot, fibre = rng.uniform(0.08, 0.3), rng.uniform(0.01, 0.04)
        yarn = noise(knot, knot * rng.uniform(0.6, 1.6)) + noise(
            fibre, fibre * rng.uniform(1, 5)
        ) * rng.uniform(0.2, 0.7)
        return np.asarray(np.clip(yarn - rng.uniform(0, 1), 0, 1) * rng.uniform(0.6, 2) + yarn * 0.08 - 0.6)
    if material == "stone":
        flecks = np.clip(noise(rng.uniform(0.06, 0.3)) - rng.uniform(0.8, 2), 0, 0.4) * rng.uniform(-2, 2)
        return np.asarray(flecks + noise(0.6) * 0.07)
    strength = {"felt": 0.05, "leather": 0.16, "plain": 0.012}[material]
    return np.asarray(noise(rng.uniform(0.03, 0.1)) * (strength * rng.uniform(0.3, 1)))


def _patchwork(paint: Paint, width: int, height: int, die_size: float, rng: Generator) -> Image:
    """Overlapping shapes of every size, whose edges stand in for whatever else a room holds."""
    picture = np.empty((height, width, 3), np.uint8)
    picture[:] = bytes_of(paint)
    palette = [paint, *(any_paint(rng) for _ in range(3))]
    count = min(250, int(width * height / die_size**2 * rng.uniform(0.2, 1.2)))
    for radius in np.sort(die_size * 0.07 / rng.uniform(0.02, 1, count))[::-1]:
        shape = (
            ring_points(int(rng.choice([3, 4, 4, 16])), rng.uniform(0, 6)) * radius * (1, rng.uniform(0.3, 1))
        )
        shade = rng.uniform(0.6, 1)
        colour = tuple(part * shade for part in bytes_of(palette[rng.integers(4)]))
        fill(picture, shape + rng.random(2) * (width, height), colour)
    return picture
