"""Finds the places in the examples that could be mistaken for dice, for the classifier to learn from."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.random import Generator

from vision.crops import Pyramid, turned
from vision.read.detect import Candidate, detect, whole
from vision.training.labels import Example
from vision.types import Array


def scouted(pyramid: Pyramid, size: float, scout: Path) -> Sequence[Candidate]:
    """`scout` is a briefly trained detector, which makes more kinds of mistake than a finished one."""
    return detect([whole(pyramid, size)], size, pyramid.image, scout).candidates


def _is_die(example: Example, x: float, y: float, size: float) -> bool:
    dice = example.dice[example.dice["seen"] > 0.1]
    near = np.hypot(*(dice["at"] - (x, y)).T) < 0.52 * dice["size"]
    return bool((near & (np.abs(np.log(dice["size"] / size)) < 0.5)).any())


def find_decoys(example: Example, scout: Path, rng: Generator) -> Array:
    """The example's own decoys, the scout's false finds, and a near miss of a die: x, y and size, N x 3."""
    pyramid, found = Pyramid(example.picture), [tuple(decoy) for decoy in example.decoys]
    for zoom in [rng.choice([0.55, 1, 1, 1.7, 2.5])] if len(example.dice) else [0.6, 1, 1.7]:
        finds = scouted(pyramid, example.die_size * zoom, scout)
        found += [one[:3] for one in finds if not _is_die(example, *one[:3])][:5]
    if len(example.dice):
        # A side face, the gap between two dice, a pip, or a whole huddle.
        die = rng.choice(example.dice)
        away, zoom = rng.choice(
            [(rng.uniform(0.55, 0.9), 1), (0.2, rng.uniform(0.25, 0.55)), (0.5, rng.uniform(1.7, 2.5))]
        )
        found.append((*die["at"] + turned(die["size"] * away, rng.uniform(0, 6.3))[0], die["size"] * zoom))
    return np.array([decoy for decoy in found if not _is_die(example, *decoy)]).reshape(-1, 3)
