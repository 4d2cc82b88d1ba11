"""Printed things that lie beside dice and have a die's size: labels, counters, keys, boards and handwriting.

Each function paints on the picture in place, round the pixel `at`, and returns the places that are like dice.
"""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from vision.synthetic.clutter import stamp
from vision.synthetic.paint import (
    Paint,
    any_paint,
    blend,
    bytes_of,
    fill,
    flat_turn,
    hsv,
    ring_points,
    stroke,
)
from vision.training.photos import Photos, paste
from vision.training.typefaces import CHARACTERS, line_of
from vision.types import Array, Image

_SQUARE = ring_points(4, np.pi / 4) * 0.5**0.5


def _card_and_ink(rng: Generator) -> tuple[Paint, Paint]:
    card = hsv(rng.uniform(0.06, 0.16), rng.uniform(0, 0.4), rng.uniform(0.6, 1))
    ink = hsv(rng.choice([0, rng.random()]), rng.uniform(0, 0.9), rng.uniform(0.05, 0.55))
    return (any_paint(rng), card) if rng.random() < 0.2 else (card, ink)


def _write(
    picture: Image, at: Array, size: float, angle: float, ink: Paint, rng: Generator, photos: Photos
) -> None:
    """One to three characters, within a square of this size."""
    among = list(CHARACTERS[:10] if rng.random() < 0.6 else CHARACTERS)
    mask = line_of(photos.typeface(rng), "".join(rng.choice(among, rng.choice([1, 1, 2, 2, 3]))))
    stamp(picture, mask, at, size / max(mask.shape), -angle, ink)


def counter(picture: Image, at: Array, die_size: float, rng: Generator, photos: Photos) -> Array:
    """A disc of card with a number, and perhaps a row of dots."""
    (card, ink), radius, angle = _card_and_ink(rng), die_size * rng.uniform(0.45, 1), rng.uniform(0, 6.3)
    fill(picture, ring_points(32) * radius + at + rng.normal(0, 0.04 * radius, 2), (70, 70, 70))
    fill(picture, ring_points(32) * radius + at, bytes_of(card))
    _write(picture, at, radius * rng.uniform(0.8, 1.5), angle, ink, rng, photos)
    dots = int(rng.integers(6))
    for number in range(dots):
        spot = np.array([(number - (dots - 1) / 2) * 0.16, 0.62]) @ flat_turn(angle) * radius
        fill(picture, ring_points(8) * radius * 0.06 + spot + at, bytes_of(ink))
    return at[None]


def tag(picture: Image, at: Array, die_size: float, rng: Generator, photos: Photos) -> Array:
    """A small, flat, roughly square patch of some illustration, with words or a picture on it."""
    (card, ink), size, angle = _card_and_ink(rng), die_size * rng.uniform(0.7, 1.4), rng.uniform(0, 6.3)

    def picture_at(place: Array, across: float) -> None:
        thing = photos.some_object(rng)
        centre = np.array(thing.shape[1::-1]) / 2
        move = cv2.getRotationMatrix2D(centre.tolist(), rng.uniform(0, 360), across / max(thing.shape[:2]))
        move[:, 2] += place - centre
        paste(picture, thing, move, 0.3, rng)

    if rng.random() < 0.5:
        picture_at(at + rng.normal(0, 0.4 * size, 2), size * rng.uniform(1, 2))
    corners = (_SQUARE + rng.normal(0, rng.uniform(0.03, 0.12), (4, 2))) * (1, rng.uniform(0.7, 1.1))
    fill(picture, corners @ flat_turn(angle) * size + at, bytes_of(card))
    for row in ((0,), (-0.22, 0.18))[rng.integers(2)]:
        place = at + np.array([0, row]) @ flat_turn(angle) * size
        if rng.random() < 0.35:
            picture_at(place, size * rng.uniform(0.35, 0.7))
        else:
            _write(picture, place, size * rng.uniform(0.25, 0.55), angle, ink, rng, photos)
    return at[None]


def keyboard(picture: Image, at: Array, die_size: float, rng: Generator, photos: Photos) -> Array:
    """The corner of a keyboard, a calculator or a remote control."""
    pitch, angle = die_size * rng.uniform(0.9, 1.5), rng.uniform(0, 6.3)
    key, ink = (
        hsv(0.6, rng.uniform(0, 0.1), value) for value in rng.permutation([0.9, 0.3]) * rng.uniform(0.5, 1)
    )
    shape = rng.integers(2, 5, 2)
    grid = np.indices(tuple(shape)).reshape(2, -1).T - (shape - 1) / 2
    grid[:, 0] += grid[:, 1] * rng.choice([0, 0.25])
    fill(picture, _SQUARE * (shape + 1) @ flat_turn(angle) * pitch + at, (float(rng.integers(10, 200)),) * 3)
    places, cap = (
        grid @ flat_turn(angle) * pitch + at,
        _SQUARE @ flat_turn(angle) * pitch * rng.uniform(0.7, 0.85),
    )
    for place in places:
        stroke(
            picture,
            np.vstack([cap, cap[:1]]) + place,
            pitch * 0.1,
            tuple(part * 0.7 for part in bytes_of(key)),
        )
        fill(picture, cap + place, bytes_of(key))
        _write(
            picture,
            place + rng.normal(0, 0.05 * pitch, 2),
            pitch * rng.uniform(0.3, 0.6),
            angle,
            ink,
            rng,
            photos,
        )
    return np.asarray(rng.permutation(places)[:3])


def scribble(picture: Image, at: Array, die_size: float, rng: Generator, photos: Photos) -> Array:
    """Pencilled figures and lines."""
    lead, angle = hsv(0.62, rng.uniform(0, 0.6), rng.uniform(0.1, 0.7)), rng.uniform(0, 6.3)
    for _ in range(rng.integers(1, 4)):
        place = at + rng.normal(0, 0.3 * die_size, 2)
        _write(picture, place, die_size * rng.uniform(0.4, 1), angle + rng.normal(0, 0.2), lead, rng, photos)
        stroke(picture, np.cumsum(rng.normal(0, 0.3, (4, 2)), 0) * die_size + at, 1, bytes_of(lead))
    return at[None]


def board(picture: Image, at: Array, die_size: float, rng: Generator, photos: Photos) -> Array:
    """A game's board of illustrated tiles, with counters and labels on it."""
    height, width = picture.shape[:2]
    corners, radius, angle = int(rng.choice([4, 6])), die_size * rng.uniform(1.4, 3.5), rng.uniform(0, 6.3)
    steps = ring_points(corners, angle + np.pi / corners)[:2] * radius * 2 * np.cos(np.pi / corners)
    places = (np.indices((5, 5)).reshape(2, -1).T - 2) @ steps + at
    masks, border = np.zeros((3, height, width), np.uint8), bytes_of(_card_and_ink(rng)[0])
    tile = ring_points(corners, angle) * radius
    for place in places:
        fill(masks[rng.integers(3)], tile + place)
    for mask in masks:
        art = cv2.cvtColor(photos.ground(rng, width * 2, height * 2), cv2.COLOR_BGR2GRAY)[::2, ::2, None]
        shading = 1 + (art - art.mean()) / (art.std() + 5) * rng.uniform(0.1, 0.4)
        blend(picture, shading * bytes_of(hsv(rng.random(), *rng.uniform(0.4, 0.9, 2))), mask / 255)
    found = [at[None]]
    for place in places[(np.abs(places - (width / 2, height / 2)) < max(width, height)).all(1)]:
        stroke(picture, np.vstack([tile, tile[:1]]) + place, radius * 0.1, border)
        if rng.random() < 0.6:
            found.append((counter, tag)[rng.integers(2)](picture, place, die_size, rng, photos))
    return np.vstack(found)


SMALL: tuple[Callable[[Image, Array, float, Generator, Photos], Array], ...] = (
    *(counter, counter, tag, tag, tag, keyboard, scribble),
)
