"""The tables and cameras of the training pictures, and what a room and a lens do to a picture."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from vision.synthetic import Camera, Look, Stage, scenes
from vision.synthetic.film import compress, develop, expose
from vision.synthetic.paint import clouds, hsv, scale, soften
from vision.synthetic.surfaces import random_surface
from vision.training.photos import Photos
from vision.types import Array, Image

HARSH = 0.18  # the added chance of each thing that makes a face hard to read
SHARP = 0.45  # of pictures at home: a phone's are seldom spoilt
UPRIGHT = 90  # the heading of a laptop's lid or a propped phone
OVERHEAD = 34  # degrees of slant within which a camera may lean any way
_ON_PAPER, _ON_PHOTO = 0.13, 0.22


def random_slant(rng: Generator) -> float:
    """In degrees: mostly from overhead, often as a laptop sees, and now and then too steep to read."""
    low, high = ((0, 15), (0, OVERHEAD), (OVERHEAD, 51), (51, 72))[rng.choice(4, p=[0.27, 0.37, 0.25, 0.11])]
    return float(rng.uniform(low, high))


def random_look(rng: Generator) -> Look:
    """A tray, a bare surface or a sheet of paper, under any light."""
    look, ground = replace(scenes.random_look(rng), mats=0), rng.random()
    if ground < _ON_PAPER:
        # A flash or a bright room leaves pale dice on paper with hardly an outline.
        paper = hsv(rng.uniform(0.08, 0.16), rng.uniform(0, 0.12), rng.uniform(0.55, 0.98))
        light = replace(look.light, contact=rng.uniform(0, 0.4), exposure=rng.uniform(0.6, 1.15), glare=0.02)
        flash = replace(light, towards=(rng.normal(0, 0.1), rng.normal(0, 0.1)))
        room = replace(light, ambient=rng.uniform(0.7, 1), softness=rng.uniform(0.15, 0.4))
        look = replace(look, shape=None, floor=("plain", paper), light=flash if rng.random() < 0.4 else room)
    elif ground < 0.62:
        look = replace(look, shape=None, floor=random_surface(rng) if rng.random() < 0.8 else look.floor)
    if rng.random() < HARSH * 0.6:
        return replace(look, light=replace(look.light, exposure=rng.uniform(1.2, 2.5)))
    if rng.random() < HARSH * 0.6:
        return replace(look, light=replace(look.light, glare=rng.uniform(0.15, 0.4)))
    return look


def staged(rng: Generator, look: Look, camera: Camera, photos: Photos) -> Stage:
    """The stage, on which a bare surface is often a photograph."""
    stage = Stage(look, camera)
    if not look.shape and look.floor[0] != "plain" and rng.random() < _ON_PHOTO * 2:
        stage.empty = photos.ground(rng, camera.width, camera.height)
    return stage


def part_of_a_table(rng: Generator, look: Look, slant: float, side: int, size: float) -> Camera:
    """It sees a square from anywhere in a larger picture, in which a die's edge is about `size` pixels."""
    centre = rng.uniform(-0.8, 0.8, 2) * look.outline().max(0)
    distance = rng.uniform(14, 40)
    # The camera looks at the middle of the tray, and this part is seen from `slant`.
    way = np.radians(UPRIGHT if slant > OVERHEAD else rng.uniform(0, 360))
    place = centre + np.array([np.cos(way), np.sin(way)]) * distance * np.sin(np.radians(slant))
    height, out = distance * np.cos(np.radians(slant)), float(np.hypot(*place))
    lean, heading = np.degrees([np.arctan2(out, height), np.arctan2(place[1], place[0])])
    camera = Camera(side, side, size, float(np.hypot(out, height)), lean, heading)
    top = np.array([*centre, 1])
    camera = replace(camera, die_size=size**2 / camera.size_at(top))
    return replace(camera, shift=tuple(side / 2 - camera.project(top)))


def foreshorten(picture: Image, places: Array, camera: Camera) -> tuple[Image, Array]:
    """A bare ground that was painted flat, as a slanting camera sees it, and where these places go."""
    way = np.array([np.cos(np.radians(camera.heading)), np.sin(np.radians(camera.heading))])
    squash = np.eye(2) - np.outer(way, way) * (1 - np.cos(np.radians(min(camera.slant, 60))))
    centre = np.array(picture.shape[1::-1]) / 2
    move = np.column_stack([squash, centre - squash @ centre])
    seen = cv2.warpAffine(picture, move, picture.shape[1::-1], borderMode=cv2.BORDER_REFLECT)
    return seen, np.column_stack([(places[:, :2] - centre) @ squash + centre, places[:, 2:]])


def fine_shading(rng: Generator, photos: Photos, picture: Image) -> Array:
    """That of some photograph, about 0 and within 1 either way, at the size of the picture."""
    grey = cv2.cvtColor(photos.ground(rng, *picture.shape[1::-1]), cv2.COLOR_BGR2GRAY).astype(np.float32)
    return np.asarray(np.tanh((grey - soften(grey, rng.uniform(4, 16))) / 40))


def greased(picture: Image, die_size: float, rng: Generator) -> Image:
    """As through a thumbprint or a misted pane: blurred and pale, in patches."""
    soft = soften(picture, die_size * rng.uniform(0.05, 0.13))
    soft = cv2.convertScaleAbs(soft, alpha=rng.uniform(0.55, 0.9), beta=rng.uniform(10, 70))
    patches = clouds(rng, picture.shape[1], picture.shape[0], die_size * 8)
    grease = np.clip(patches * 0.4 + np.float32(0.8), 0, np.float32(rng.uniform(0.75, 0.97)))
    return cv2.blendLinear(soft, picture, grease, 1 - grease)


def photograph(picture: Image, die_size: float, rng: Generator, photos: Photos) -> Image:
    """`film.develop`, and now and then reflections, grease, a coarse sensor, a harsh curve or no colour."""
    if rng.random() < 0.25:
        scale(picture, 1 + fine_shading(rng, photos, picture) * rng.uniform(0.03, 0.2))
    if rng.random() < 0.1:
        picture = expose(picture, rng.uniform(1.1, 1.9) * np.exp(rng.normal(0, 0.15, 3)), rng.uniform(1, 2))
    spoilt = rng.random()
    if spoilt < 0.05:
        picture = greased(picture, die_size, rng)
    if spoilt > 0.84:
        small = rng.uniform(13, 22)
        coarse = cv2.resize(
            picture, None, fx=small / die_size, fy=small / die_size, interpolation=cv2.INTER_AREA
        )
        coarse = develop(coarse, small * 0.5, rng) if rng.random() < 0.5 else compress(coarse, 80)
        picture = cv2.resize(coarse, picture.shape[1::-1])
    else:
        picture = develop(picture, die_size, rng)
    grey = np.tile(rng.dirichlet([1, 5, 3]), (3, 1))
    return cv2.transform(picture, grey) if rng.random() < 0.05 else picture
