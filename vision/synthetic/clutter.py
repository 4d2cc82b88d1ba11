"""Things on a pub table that are not dice. Each is drawn flat on the picture at a point, in pixels."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from vision.synthetic import marks
from vision.synthetic.paint import (
    Paint,
    any_paint,
    blend,
    box_round,
    bytes_of,
    fill,
    flat_turn,
    hsv,
    ring_points,
    scale,
    soften,
    stroke,
)
from vision.types import Array, Image


def stamp(picture: Image, mask: Array, at: Array, zoom: float, angle: float, paint: Paint) -> None:
    """Paints through a mask, in place, scaled and turned about the pixel `at`."""
    height, width = mask.shape
    if zoom < 0.6:
        mask = cv2.GaussianBlur(mask, (0, 0), 0.4 / zoom)
    found = box_round(at[None], zoom * np.hypot(width, height) / 2, picture)
    if found:
        box, corner = found
        matrix = cv2.getRotationMatrix2D((width / 2, height / 2), np.degrees(angle), zoom)
        matrix[:, 2] += at - corner - (width / 2, height / 2)
        cover = cv2.warpAffine(mask, matrix, picture[box].shape[1::-1])
        blend(picture[box], np.array(bytes_of(paint)), cover / 255)


def _raised(picture: Image, outline: Array, lift: float, paint: Paint) -> None:
    found = box_round(outline, 3 * lift + 2, picture)
    if found:
        box, corner = found
        shadow = np.zeros(picture[box].shape[:2], np.uint8)
        fill(shadow, outline - corner + lift * 0.7)
        scale(picture[box], 1 - soften(shadow, lift * 0.6) / 600)
    fill(picture, outline, bytes_of(paint))


def _lettering(rng: Generator, lines: int, length: int) -> Array:
    """Lines of type whose capitals are about 28 pixels tall."""
    letters = list("AABBBCDEEGHIKLMNOOPRRSSTTUVVWXXYZabeginorsvx0123468.:%*& ")
    font, weight = int(rng.choice([0, 2, 3, 4])), int(rng.integers(1, 6))
    mask = np.zeros((lines * 40 + 10, length * 40 + 20), np.uint8)
    for line in range(lines):
        text = "".join(rng.choice(letters, length))
        width = cv2.getTextSize(text, font, 1.3, weight)[0][0]
        cv2.putText(
            mask, text, ((mask.shape[1] - width) // 2, 38 + line * 40), font, 1.3, (255,), weight, cv2.LINE_AA
        )
    return cv2.dilate(mask, np.ones((2, 3), np.uint8)) if weight > 4 else mask


def _words(picture: Image, at: Array, size: float, rng: Generator, paint: Paint) -> None:
    mask = _lettering(rng, int(rng.integers(1, 4)), int(rng.integers(2, 8)))
    stamp(picture, mask, at, size / 28, rng.uniform(0, 6.3), paint)


def print_(picture: Image, at: Array, die_size: float, rng: Generator) -> None:
    _words(picture, at, die_size * rng.uniform(0.25, 1.7), rng, any_paint(rng))


def beer_mat(picture: Image, at: Array, die_size: float, rng: Generator) -> None:
    radius = die_size * rng.uniform(1.6, 3.3)
    card, ink = (
        hsv(rng.uniform(0.08, 0.16), rng.uniform(0, 0.3), rng.uniform(0.7, 0.97)),
        hsv(rng.random(), 0.8, rng.uniform(0.1, 0.7)),
    )
    if rng.random() < 0.3:
        card, ink = ink, card
    outline = ring_points(48 if rng.random() < 0.6 else 4, rng.uniform(0, 2))
    _raised(picture, outline * radius + at, die_size * 0.05, card)
    for share in (0.9, 0.72)[: rng.integers(3)]:
        border = np.vstack([outline, outline[:1]]) * radius * share + at
        stroke(picture, border, die_size * rng.uniform(0.04, 0.3), bytes_of(ink))
    _words(picture, at, radius * rng.uniform(0.15, 0.38), rng, ink)
    if rng.random() < 0.3:
        logo = marks.emblem(rng) if rng.random() < 0.5 else marks.letters(rng)[str(rng.choice(["V", "X"]))]
        where = at + rng.uniform(-0.4, 0.4, 2) * radius
        stamp(picture, logo, where, die_size * rng.uniform(0.8, 2) / marks.SIDE, rng.uniform(0, 6.3), ink)


def _metal(rng: Generator) -> Paint:
    return hsv(rng.uniform(0.04, 0.14), rng.choice([0.05, 0.45, 0.6]), rng.uniform(0.4, 1))


def coin(picture: Image, at: Array, die_size: float, rng: Generator) -> None:
    radius, metal = die_size * rng.uniform(0.45, 0.95), _metal(rng)
    outline = ring_points(int(rng.choice([32, 32, 32, 12, 7])), rng.uniform(0, 1)) * radius
    dull = rng.uniform(0.4, 1)
    _raised(picture, outline + at, die_size * 0.06, (metal[0] * dull, metal[1] * dull, metal[2] * dull))
    fill(picture, outline * 0.94 + at, bytes_of(metal))
    if rng.random() < 0.3:
        fill(picture, ring_points(32) * radius * 0.68 + at, bytes_of(_metal(rng)))
    worn = rng.uniform(0.6, 0.95)
    relief = (metal[0] * worn, metal[1] * worn, metal[2] * worn)
    stroke(picture, np.vstack([outline, outline[:1]]) * 0.9 + at, radius * 0.07, bytes_of(relief))
    stamp(picture, marks.foreign(rng), at, radius * 1.6 / marks.SIDE, rng.uniform(0, 6.3), relief)


def cap(picture: Image, at: Array, die_size: float, rng: Generator) -> None:
    """A bottle cap, a chip or a button: round, and often with a mark that a die could have."""
    radius, body = die_size * rng.uniform(0.5, 1.15), any_paint(rng)
    ink = any_paint(rng) if rng.random() < 0.5 else hsv(0.12, rng.uniform(0, 0.4), rng.uniform(0.7, 1))
    outline = ring_points(42, rng.uniform(0, 1)) * radius
    outline[::2] *= rng.choice([1, 0.88])
    dull = rng.uniform(0.4, 1)
    _raised(
        picture,
        outline + at,
        die_size * rng.uniform(0.06, 0.2),
        (body[0] * dull, body[1] * dull, body[2] * dull),
    )
    top = ring_points(32)[np.arange(33) % 32] * radius * 0.82
    at = at + rng.normal(0, 0.04, 2) * radius
    fill(picture, top + at, bytes_of(body if rng.random() < 0.7 else any_paint(rng)))
    if rng.random() < 0.5:
        stroke(picture, top * rng.uniform(0.75, 0.95) + at, radius * rng.uniform(0.02, 0.09), bytes_of(ink))
    kind, angle = rng.integers(6), rng.uniform(0, 6.3)
    if kind == 0:
        for hole in ring_points(int(rng.choice([2, 4])), angle) * radius * 0.25:
            fill(picture, ring_points(12) * radius * 0.1 + hole + at, bytes_of(ink))
    elif kind < 3:
        logo = marks.emblem(rng) if kind == 1 else marks.foreign(rng)
        stamp(picture, logo, at, radius * 1.4 / marks.SIDE, angle, ink)
    elif kind < 5:
        length = int(rng.integers(2, 6))
        stamp(
            picture, _lettering(rng, int(rng.integers(1, 3)), length), at, radius / (24 * length), angle, ink
        )


def stain(picture: Image, at: Array, die_size: float, rng: Generator) -> None:
    radius = die_size * rng.uniform(0.8, 2.2)
    found = box_round(at[None], radius * 1.2, picture)
    if found:
        box, corner = found
        mask = np.zeros(picture[box].shape[:2], np.uint8)
        stroke(
            mask,
            ring_points(40, rng.uniform(0, 6))[: rng.integers(20, 41)] * radius + at - corner,
            die_size * 0.1,
        )
        scale(picture[box], 1 - soften(mask, die_size * 0.04) * (rng.uniform(-0.1, 0.3) / 255))


def specks(picture: Image, at: Array, die_size: float, rng: Generator) -> None:
    """Crumbs, screw heads, lamps or a dotted print: pips with no die round them."""
    paint, radius = bytes_of(any_paint(rng)), die_size * rng.uniform(0.03, 0.16)
    spots: Array = rng.normal(0, 0.6, (rng.integers(1, 9), 2))
    if rng.random() < 0.4:
        grid = np.indices((int(rng.integers(1, 7)), int(rng.integers(4, 8)))).reshape(2, -1).T
        spots = grid @ flat_turn(rng.uniform(0, 3)) * rng.uniform(0.3, 0.6)
    for spot in spots:
        fill(picture, ring_points(12) * radius + spot * die_size + at, paint)


def stick(picture: Image, at: Array, die_size: float, rng: Generator) -> None:
    """A pencil, a lighter, a packet or a phone."""
    half = die_size * np.array([rng.uniform(1.2, 4), rng.uniform(0.1, 1.2)])
    outline = (np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * half) @ flat_turn(rng.uniform(0, 3.2))
    _raised(picture, outline + at, die_size * rng.uniform(0.05, 0.25), any_paint(rng))
    if half[1] > die_size * 0.5:
        _words(picture, at, half[1] * 0.45, rng, any_paint(rng))
    else:
        stroke(
            picture, (outline[:2] + outline[:1:-1] * 0.5) / 1.5 + at, half[1] * 0.5, bytes_of(any_paint(rng))
        )


def wire(picture: Image, at: Array, die_size: float, rng: Generator) -> None:
    """Keys, a clip or a cable."""
    path = np.cumsum(rng.normal(0, 0.5, (5, 2)), 0) * die_size + at
    paint, width = (
        bytes_of(_metal(rng) if rng.random() < 0.6 else any_paint(rng)),
        die_size * rng.uniform(0.04, 0.2),
    )
    stroke(picture, path + width * 0.6, width, (25, 25, 25))
    stroke(picture, path, width, paint)
    stroke(
        picture,
        ring_points(24)[np.arange(25) % 24] * die_size * rng.uniform(0.15, 0.6) + path[0],
        width,
        paint,
    )


Clutter = Callable[[Image, Array, float, Generator], None]
SMALL: tuple[Clutter, ...] = (coin, cap, stain)
ANY: tuple[Clutter, ...] = (*SMALL, coin, cap, cap, beer_mat, beer_mat, print_, specks, stick, wire)
