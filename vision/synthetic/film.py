"""What the room and the camera do to a drawn picture."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.synthetic.paint import fill, ring_points, scale, soften
from vision.types import Array, Image


def cast_shadow(picture: Image, outline: Array, depth: float, blur: float) -> None:
    """Darken everything within an outline in pixels, in place, as a person or a lampshade would."""
    mask = np.zeros(picture.shape[:2], np.uint8)
    fill(mask, outline)
    scale(picture, 1 - soften(mask, blur) * np.float32(depth / 255))


def expose(picture: Image, gain: float | Array, gamma: float = 1.0, haze: float = 0.0) -> Image:
    """Brighten or darken; `gain` may have a value for each of blue, green and red."""
    levels = (np.arange(256)[:, None] / 255) ** gamma * gain * np.ones(3)
    table = np.clip((haze + levels * (1 - haze)) * 255 + 0.5, 0, 255).astype(np.uint8)
    return cv2.LUT(picture, table[None])


def add_noise(picture: Image, strength: float, rng: Generator) -> Image:
    # A small tile, repeated, costs a fraction of fresh noise for every pixel.
    tile = (rng.standard_normal((97, 101, 3), np.float32) * strength).round().astype(np.int16)
    height, width = picture.shape[:2]
    noise = np.tile(tile, (height // 97 + 1, width // 101 + 1, 1))[:height, :width]
    return cv2.add(picture, noise, dtype=cv2.CV_8U)


def compress(picture: Image, quality: int) -> Image:
    encoded = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR))


def develop(picture: Image, die_size: float, rng: Generator) -> Image:
    """The picture under random shadow, light, focus, sharpening, noise and JPEG loss."""
    height, width = picture.shape[:2]
    if rng.random() < 0.25:
        outline = ring_points(int(rng.integers(3, 9)), rng.uniform(0, 6)) * rng.uniform(
            0.2, 0.7, 2
        ) + rng.random(2)
        cast_shadow(
            picture, outline * (width, height), rng.uniform(0.2, 0.65), die_size * rng.uniform(0.2, 1) ** 2
        )
    if rng.random() < 0.7:
        picture = soften(picture, die_size * 0.042 * rng.random() ** 1.5)
    if rng.random() < 0.25:
        amount = rng.uniform(0.3, 1.1)
        picture = cv2.addWeighted(
            picture, 1 + amount, soften(picture, die_size * rng.uniform(0.03, 0.08)), -amount, 0
        )
    cast = np.exp(rng.normal(0, 0.25 if rng.random() < 0.15 else 0.06, 3))
    gain = rng.uniform(0.25, 0.65) if rng.random() < 0.14 else rng.uniform(0.8, 1.25)
    haze = rng.uniform(0, 0.2) * gain if rng.random() < 0.2 else 0.0
    picture = expose(picture, gain * cast / cast.max(), rng.uniform(0.75, 1.3), haze)
    return compress(add_noise(picture, 0.5 + 6 * rng.random() ** 2, rng), int(rng.integers(55, 96)))
