"""Finds the places in the examples that could be mistaken for dice, for the classifier to learn from."""

from functools import partial
from pathlib import Path

import numpy as np
from numpy.random import Generator

from vision import nets, spots
from vision.crops import Pyramid, turned
from vision.training.examples import Example


def _is_die(example: Example, x: float, y: float, size: float) -> bool:
    dice = example.dice[example.dice["seen"] > 0.1]
    near = np.hypot(*(dice["at"] - (x, y)).T) < 0.52 * dice["size"]
    return bool((near & (np.abs(np.log(dice["size"] / size)) < 0.5)).any())


def add_decoys(example: Example, scout: Path, rng: Generator) -> None:
    """`scout` is a briefly trained detector, which makes more kinds of mistake than a finished one."""
    pyramid, found = Pyramid(example.picture), [tuple(decoy) for decoy in example.decoys]
    size = example.die_size * rng.choice([0.55, 1, 1, 1.7])
    glance = spots.glance(pyramid, size, detect=partial(nets.detect, model=scout))
    mistakes = [one[:3] for one in glance.candidates if not _is_die(example, *one[:3])]
    found += mistakes[:6]
    if len(example.dice):
        # A side face, the gap between two dice, a pip, or a whole huddle.
        die = rng.choice(example.dice)
        away, zoom = rng.choice(
            [(rng.uniform(0.55, 0.9), 1), (0.2, rng.uniform(0.3, 0.55)), (0.5, rng.uniform(1.7, 2.5))]
        )
        found.append((*die["at"] + turned(die["size"] * away, rng.uniform(0, 6.3))[0], die["size"] * zoom))
    example.decoys = np.array([decoy for decoy in found if not _is_die(example, *decoy)]).reshape(-1, 3)
