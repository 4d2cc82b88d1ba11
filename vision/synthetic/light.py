"""The light over the table."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.random import Generator

from vision.synthetic.paint import Paint
from vision.types import Array


@dataclass(frozen=True)
class Light:
    """The lamp's direction and strength, and the light from the rest of the room."""

    towards: tuple[float, float] = (-0.35, -0.45)  # how far the lamp leans from overhead, per unit of height
    ambient: float = 0.45  # the share of light that casts no shadow
    softness: float = 0.1  # a shadow's blur, in die edges
    contact: float = 0.55  # how dark it is right beside a die
    glare: float = 0.02  # the veil that a lamp's reflection lays on top faces
    tint: Paint = (1.0, 1.0, 1.0)  # of the ambient light, against the lamp's
    uneven: float = 0.08
    exposure: float = 1.0  # of dice alone: above 1, white ones burn out

    @cached_property
    def direction(self) -> Array:
        lamp = np.array([*self.towards, 1.0])
        return np.asarray(lamp / np.linalg.norm(lamp), np.float32)

    @property
    def shadow_depth(self) -> float:
        """How much darker than the floor a full shadow looks."""
        return 1 - float(self.ambient**0.5)


def random_light(rng: Generator) -> Light:
    angle, lean = rng.uniform(0, 2 * np.pi), rng.uniform(0, 1.25) ** 1.5
    blue, green, red = np.exp(rng.normal(0, 0.3 if rng.random() < 0.15 else 0.06, 3))
    return Light(
        towards=(lean * np.cos(angle), lean * np.sin(angle)),
        ambient=rng.uniform(0.08, 0.9),
        softness=rng.uniform(0.12, 0.55) ** 2,
        glare=rng.uniform(0.04, 0.36) if rng.random() < 0.25 else rng.uniform(0, 0.03),
        tint=(blue, green, red),
        uneven=rng.uniform(0, 0.22),
        exposure=rng.uniform(1.1, 2.4) if rng.random() < 0.2 else rng.uniform(0.7, 1.1),
    )
