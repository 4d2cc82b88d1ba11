"""Chooses which items go into each batch."""

import numpy as np
from numpy.random import Generator
from torch import Tensor

from vision.types import Array


class HardSampler:
    """Draws items by their `weights`, and more often those whose loss was high last time."""

    def __init__(self, weights: Array) -> None:
        self._weights, self._losses = weights, np.full(len(weights), 0.2)
        self._usable = np.flatnonzero(weights)

    def draw(self, count: int, rng: Generator) -> Array:
        offered = rng.choice(self._usable, count * 30)
        chances = self._weights[offered] * (0.12 + self._losses[offered])
        return np.asarray(rng.choice(offered, count, p=chances / chances.sum()))

    def record(self, drawn: Array, losses: Tensor) -> None:
        self._losses[drawn] = 0.35 * self._losses[drawn] + 0.65 * losses.detach().clamp(max=0.7).numpy()
