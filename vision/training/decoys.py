"""Finds the places in the examples that could be mistaken for dice, for the classifiers to learn from."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.random import Generator

from vision.crops import Pyramid
from vision.read.detect import Candidate, detect, whole
from vision.read.outputs import Lie
from vision.training.labels import Truth
from vision.types import Array, Image


def scouted(pyramid: Pyramid, size: float, scout: Path) -> Sequence[Candidate]:
    """`scout` is a briefly trained detector, which makes more kinds of mistake than a finished one."""
    return detect([whole(pyramid, size)], size, pyramid.image, scout).candidates


def _not_dice(truth: Truth, places: Sequence[Sequence[float]]) -> Array:
    """Those that are on no die's face. Either face of a tilted die counts, and all of a blurred one."""
    found, dice = np.reshape(places, (-1, 3)), truth.dice[truth.dice["seen"] > 0.1]
    reach = np.where(np.isin(dice["lie"], (Lie.COCKED, Lie.MOVING)), 0.9, 0.52) * dice["size"]
    near = np.linalg.norm(found[:, None, :2] - dice["at"], axis=2) < reach
    return np.asarray(found[~(near & (np.abs(np.log(dice["size"] / found[:, 2:])) < 0.5)).any(1)])


def find_decoys(picture: Image, truth: Truth, scout: Path, rng: Generator) -> Array:
    """The example's own decoys, the scout's false finds, and a near miss of a die: x, y and size, N x 3."""
    pyramid, found = Pyramid(picture), [tuple(decoy) for decoy in truth.decoys]
    for zoom in [rng.choice([0.6, 1, 1, 1, 1.7, 2.5])] if len(truth.dice) else [0.6, 1, 1.7]:
        finds = [one[:3] for one in scouted(pyramid, truth.die_size * zoom, scout)]
        found += _not_dice(truth, finds)[:5].tolist()
    if len(truth.dice):
        # A side face, a shadow, the gap between two dice, a pip, or a whole huddle.
        die, way = rng.choice(truth.dice), rng.uniform(0, 6.3)
        away, zoom = rng.choice(
            [(rng.uniform(0.55, 1.5), 1), (0.2, rng.uniform(0.25, 0.55)), (0.5, rng.uniform(1.7, 2.5))]
        )
        found.append(
            (*die["at"] + die["size"] * away * np.array([np.cos(way), np.sin(way)]), die["size"] * zoom)
        )
    decoys = _not_dice(truth, found)
    return np.asarray(decoys[((decoys[:, :2] > 0) & (decoys[:, :2] < picture.shape[1::-1])).all(1)])
