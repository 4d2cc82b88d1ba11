"""Chooses which lessons go into each batch."""

import numpy as np
from numpy.random import Generator
from torch import Tensor

from vision.types import Array


class Rota:
    """Draws lessons at random, and more often those that went badly last time."""

    def __init__(self, weights: Array) -> None:
        self._weights, self._trouble = weights, np.full(len(weights), 0.2)

    def draw(self, count: int, rng: Generator) -> Array:
        offered = rng.integers(len(self._weights), size=count * 30)
        chances = self._weights[offered] * (0.18 + self._trouble[offered])
        return np.asarray(rng.choice(offered, count, p=chances / chances.sum()))

    def mark(self, drawn: Array, losses: Tensor) -> None:
        self._trouble[drawn] = 0.35 * self._trouble[drawn] + 0.65 * losses.detach().clamp(max=0.8).numpy()
