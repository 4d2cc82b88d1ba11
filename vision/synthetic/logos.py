"""Makers' logos and the symbols of other games, none of which is the star and anchor.

Each design is a mask of a whole face, like those of `marks`.
"""

import cv2
import numpy as np
from numpy.random import Generator

from vision.synthetic import marks
from vision.synthetic.marks import SIDE, Pen
from vision.synthetic.paint import ring_points
from vision.types import Array


def _burst(rng: Generator) -> Array:
    """An explosion or a cog. It has more points than any star."""
    pen, outline = Pen(), ring_points(2 * int(rng.integers(9, 16)))
    outline[1::2] *= rng.uniform(0.5, 0.85)
    outline *= rng.uniform(0.3, 0.44) * rng.uniform(0.88, 1, (len(outline), 1))
    pen.shape(outline)
    if rng.random() < 0.7:
        pen.place(rng.uniform(0.4, 0.8), ink=0).shape(outline)
    return pen.mask


def _monogram(rng: Generator) -> Array:
    """Two rows of letters."""
    mask = np.zeros((SIDE, SIDE), np.uint8)
    length, font, weight = int(rng.integers(2, 5)), int(rng.choice([0, 2, 3, 4])), int(rng.integers(2, 8))
    for middle in (SIDE * 0.31, SIDE * 0.69):
        text, size = "".join(rng.choice(list("ABCDEGHKMPRSWZ&"), length)), rng.uniform(2.8, 3.9) / length
        (width, height), _ = cv2.getTextSize(text, font, size, weight)
        cv2.putText(mask, text, ((SIDE - width) // 2, round(middle + height / 2)), font, size, (255,), weight)
    return mask


def _crest(rng: Generator) -> Array:
    """Strokes and blots, mirrored: wings, a beast or a coat of arms."""
    pen = Pen()
    for _ in range(rng.integers(3, 9)):
        points = rng.uniform(-0.38, 0.38, (3, 2))
        if rng.random() < 0.5:
            pen.shape(points)
        else:
            pen.line(points, rng.uniform(0.02, 0.07))
    half = pen.mask[:, : SIDE // 2]
    return np.hstack([half, half[:, ::-1]])


def from_picture(rng: Generator, cutout: Array) -> Array:
    """A BGRA picture of some object as a one-colour print: its lighter or darker parts, and its outline."""
    side = round(SIDE * rng.uniform(0.62, 0.85))
    small = cv2.resize(cutout, (side, side), interpolation=cv2.INTER_AREA)
    grey, solid = cv2.cvtColor(small, cv2.COLOR_BGRA2GRAY), (small[..., 3] > 127).astype(np.uint8)
    inked = (grey > cv2.mean(grey, solid)[0]) == (rng.random() < 0.5)
    edge = cv2.morphologyEx(np.pad(solid, 1), cv2.MORPH_GRADIENT, np.ones((4, 4), np.uint8))[1:-1, 1:-1]
    margin = (SIDE - side) // 2
    return np.pad((inked * solid | edge) * np.uint8(255), (margin, SIDE - side - margin))


def shrunk(design: Array, share: float) -> Array:
    side = 2 * round(SIDE * share / 2)
    return np.pad(cv2.resize(design, (side, side), interpolation=cv2.INTER_AREA), (SIDE - side) // 2)


def quartered(design: Array) -> Array:
    """The design four times over, mirrored about the face's centre."""
    small = cv2.resize(design, (SIDE // 2, SIDE // 2), interpolation=cv2.INTER_AREA)
    half = np.hstack([small, small[:, ::-1]])
    return np.vstack([half, half[::-1, ::-1]])


def framed(rng: Generator, design: Array) -> Array:
    """The design made smaller, and set in a ring or cut out of a disc."""
    inner = shrunk(design, int(rng.integers(36, 52)) * 2 / SIDE)
    pen, radius = Pen(), rng.uniform(0.32, 0.42)
    for spike in ring_points(int(rng.choice([0, 0, 4, 8])) or 1) * radius:
        pen.disc(spike[0], spike[1], rng.uniform(0.01, 0.05))
    if rng.random() < 0.35:
        pen.ring(0, 0, radius, rng.uniform(0.03, 0.07))
        return np.asarray(np.maximum(pen.mask, inner))
    pen.disc(0, 0, radius)
    return cv2.subtract(pen.mask, inner)


def random_logo(rng: Generator) -> Array:
    design = (_burst, _monogram, _crest, _crest)[rng.integers(4)](rng)
    if rng.random() < 0.15:
        return framed(rng, np.maximum(marks.foreign(rng), cv2.erode(design, np.ones((5, 5), np.uint8))))
    return framed(rng, design) if rng.random() < 0.35 else design
