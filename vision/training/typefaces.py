"""Real typefaces as masks: the numerals and letters of other games' dice, V and X, and print on the table."""

import string
from collections.abc import Mapping
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from vision.synthetic.marks import SIDE
from vision.types import Array

Typeface = Mapping[str, Array]  # each character's mask, all of one height and each of its own width
CHARACTERS = string.digits + string.ascii_uppercase + "?&#:%"
_HEIGHT = 64


def load_typeface(path: Path) -> Typeface:
    font = ImageFont.truetype(str(path), _HEIGHT)
    masks = {}
    for character in CHARACTERS:
        canvas = Image.new("L", (2 * _HEIGHT, _HEIGHT))
        ImageDraw.Draw(canvas).text((_HEIGHT // 2, _HEIGHT * 0.85), character, 255, font, anchor="ls")
        left, _, width, _ = cv2.boundingRect(mask := np.array(canvas))
        masks[character] = mask[:, left - 3 : left + width + 3].copy()
    return masks


def line_of(typeface: Typeface, text: str) -> Array:
    return np.hstack([typeface[character] for character in text])


def on_a_face(rng: Generator, typeface: Typeface, text: str) -> Array:
    """The text as a face's design, of any size, width and weight."""
    mask = line_of(typeface, text)
    left, top, width, height = cv2.boundingRect(mask)
    zoom = SIDE * rng.uniform(0.36, 0.72) / max(width, height)
    size = max(4, min(round(width * zoom * rng.uniform(0.8, 1.2)), SIDE - 16)), round(height * zoom)
    design = np.zeros((SIDE, SIDE), np.uint8)
    x, y = (SIDE - size[0]) // 2, (SIDE - size[1]) // 2
    design[y : y + size[1], x : x + size[0]] = cv2.resize(mask[top : top + height, left : left + width], size)
    if text in ("6", "9") and rng.random() < 0.6:
        cv2.line(design, (x, y + size[1] + 9), (x + size[0], y + size[1] + 9), (255,), 5)
    weight = int(rng.choice([2, 3, 3, 5, 7, 9]))
    return cv2.dilate(design, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (weight, weight)))
