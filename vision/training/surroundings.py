"""What is in the training pictures besides dice. Whatever paints also returns *decoys*: the x, y and size of
places that are like a die and are not one, N x 3.
"""

import cv2
import numpy as np
from numpy.random import Generator

from vision.synthetic import Stage, clutter, grounds, scenes
from vision.synthetic.paint import clouds, scale
from vision.synthetic.surfaces import random_surface, texture
from vision.training import printed
from vision.training.photos import Photos, paste
from vision.training.views import fine_shading
from vision.types import Array, Image

NO_DECOYS = np.zeros((0, 3))


def _sized(places: Array, size: float) -> Array:
    return np.column_stack([places, np.full(len(places), size)])


def strew(picture: Image, count: int, die_size: float, rng: Generator, photos: Photos) -> Array:
    """Lays drawn, printed and photographed things on the picture."""
    places = list(rng.uniform(0.05, 0.95, (count, 2)) * picture.shape[1::-1])
    for at in places[:]:
        kind = rng.random()
        if kind < 0.5:
            clutter.ANY[rng.integers(len(clutter.ANY))](picture, at, die_size, rng)
        elif kind < 0.75:
            places += [
                *printed.SMALL[rng.integers(len(printed.SMALL))](picture, at, die_size, rng, photos)[1:]
            ]
        else:
            thing = photos.some_object(rng)
            centre = np.array(thing.shape[1::-1]) / 2
            zoom = die_size * np.exp(rng.uniform(0, 1.4)) / max(thing.shape[:2])
            move = cv2.getRotationMatrix2D(centre.tolist(), rng.uniform(0, 360), zoom)
            move[:, 2] += at - centre
            paste(picture, thing, move, die_size * 0.1, rng)
    return _sized(np.reshape(places, (-1, 2)), die_size)


def add_board(picture: Image, at: Array, die_size: float, rng: Generator, photos: Photos) -> Array:
    return _sized(printed.board(picture, at, die_size, rng, photos), die_size)


def add_ground(picture: Image, near: Array, die_size: float, rng: Generator, photos: Photos) -> Array:
    """Paints a cup, a grille, a board or the like round a point. The whole of it is no large die."""
    at = near + rng.normal(0, 0.15 * die_size, 2)
    if rng.random() < 0.15:
        return add_board(picture, at + rng.normal(0, die_size, 2), die_size, rng, photos)
    grounds.ANY[rng.integers(len(grounds.ANY))](picture, at, die_size, rng)
    return _sized(at[None], die_size * rng.uniform(1.8, 3.2))


def bare_ground(rng: Generator, side: int, size: float, photos: Photos) -> tuple[Image, Array]:
    """A photograph or a surface, perhaps so magnified that its grain is as large as a die, with litter."""
    if rng.random() < 0.6:
        picture = photos.ground(rng, side, side)
    else:
        picture = texture(random_surface(rng), side, side, size * np.exp(rng.uniform(0, 2)), rng)
    decoys = [
        add_ground(picture, rng.random(2) * side, size, rng, photos) for _ in range(rng.choice([0, 0, 1, 2]))
    ]
    return picture, np.vstack([*decoys, strew(picture, rng.choice([0, 2, 5, 9]), size, rng, photos)])


def draw_hand(rng: Generator, stage: Stage, picture: Image, photos: Photos) -> Array:
    """Draws a hand somewhere over the picture, with the blemishes of a real one. Returns its cover."""
    size = picture.shape[1::-1]
    hand = scenes.random_hand(rng, *stage.camera.on_floor(*rng.random(2) * size)[:2])
    cover = cv2.resize(stage.draw_hand(picture, hand), size)
    creases = clouds(rng, size[0], size[1], rng.uniform(3, 20), rng.uniform(3, 20)) * rng.uniform(0, 0.08)
    creases += fine_shading(rng, photos, picture) * rng.uniform(0, 0.2)
    scale(picture, 1 + creases * cover / 255)
    if rng.random() < 0.4:
        # A hand that throws or gathers is a blur.
        streak = (int(rng.uniform(0.1, 0.9) * stage.camera.die_size), 3)[:: rng.choice([-1, 1])]
        cover = cv2.blur(cover, streak)
        near = np.minimum(cover * np.float32(3 / 255), 1)
        picture[:] = cv2.blendLinear(cv2.blur(picture, streak), picture, near, 1 - near)
    return cover
