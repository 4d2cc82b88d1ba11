"""A pinhole camera over the tray.

The world is measured in die edges. The floor is z = 0 and its centre the origin; x runs to the right
of the picture, y down it, and z up from the floor.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.types import Array


def turn(axis: tuple[float, float, float], degrees: float) -> Array:
    """The rotation matrix about an axis."""
    vector = np.array(axis, float)
    return np.asarray(cv2.Rodrigues(vector / np.linalg.norm(vector) * math.radians(degrees))[0])


@dataclass(frozen=True)
class Camera:
    """A camera's picture size, in pixels, and its place over the tray."""

    width: int = 1280
    height: int = 720
    die_size: float = 50.0  # pixels along a die's edge at the centre
    distance: float = 26.0
    slant: float = 8.0  # degrees from straight down
    heading: float = 90.0  # the side that the camera leans to: 90 is the bottom of the picture
    shift: tuple[float, float] = (0.0, 0.0)  # pixels by which the picture is off centre

    @cached_property
    def axes(self) -> Array:
        """Columns: the picture's right, its down, and the way back to the camera."""
        heading = math.radians(self.heading)
        return turn((-math.sin(heading), math.cos(heading), 0), self.slant)

    @cached_property
    def position(self) -> Array:
        return self.axes[:, 2] * self.distance

    @cached_property
    def focal(self) -> float:
        return self.die_size * (self.distance - 1)

    @cached_property
    def centre(self) -> Array:
        return np.array([self.width / 2 + self.shift[0], self.height / 2 + self.shift[1]])

    def project(self, points: Array) -> Array:
        """Pixels for points of the world, N x 3."""
        seen = (points - self.position) @ self.axes
        return np.asarray(self.centre - seen[..., :2] * self.focal / np.minimum(seen[..., 2:], -0.5))

    def size_at(self, point: Array) -> float:
        """Pixels to a die's edge at this point."""
        return self.focal / max(float((self.position - point) @ self.axes[:, 2]), 0.5)

    def rays(self, x: Array, y: Array) -> Array:
        """Unit directions, 3 x N, through these pixels."""
        rays = np.stack([x - self.centre[0], y - self.centre[1], np.full(x.shape, -self.focal)])
        return np.asarray(self.axes @ (rays / np.sqrt((rays * rays).sum(0))))

    def on_floor(self, x: float, y: float, height: float = 0.0) -> Array:
        """The point at this height that a pixel shows."""
        ray = self.rays(np.array([x]), np.array([y]))[:, 0]
        return np.asarray(self.position + ray * (height - self.position[2]) / min(ray[2], -0.05))
