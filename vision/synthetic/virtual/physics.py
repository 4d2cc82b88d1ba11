"""The tray's walls, and a die's way through the air.

A place on the floor is the complex number x + iy, in die edges.
"""

import cmath
import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations, product

import cv2
import numpy as np

from vision.synthetic.camera import turn
from vision.synthetic.die import Pose
from vision.synthetic.stage import Look
from vision.synthetic.style import DieStyle
from vision.synthetic.virtual.clips import STEP
from vision.types import Array

UP = (0.0, 0.0, 1.0)
_SIGNED = (
    np.eye(3)[list(axes)] * signs for axes in permutations(range(3)) for signs in product((1, -1), repeat=3)
)
SYMMETRIES = np.array([each for each in _SIGNED if np.linalg.det(each) > 0])  # a cube's 24


def place_of(pose: Pose) -> complex:
    return complex(pose.centre[0], pose.centre[1])


def moved_to(pose: Pose, place: complex, lift: float = 0.0) -> Pose:
    return replace(pose, centre=np.array([place.real, place.imag, 0.5 + lift]), smear=(0.0, 0.0))


class Walls:
    """For each wall, `outward` is the direction that it faces away in, and `away` its distance."""

    def __init__(self, look: Look) -> None:
        corners = look.outline() @ (1, 1j)
        middles = (corners + np.roll(corners, -1)) / 2
        self.outward, self.away, self.height = middles / abs(middles), abs(middles), look.wall

    def reach(self, direction: complex) -> float:
        """How far the wall is from the centre, this way."""
        leans = (direction / self.outward).real
        return float((self.away[leans > 1e-6] / leans[leans > 1e-6]).min())

    def facing(self, direction: complex) -> complex:
        """The outward direction of the wall that is most nearly square to this one."""
        return complex(self.outward[(direction / self.outward).real.argmax()])

    def room(self, places: Array) -> Array:
        """How far each place is from the nearest wall: less than 0 outside the tray."""
        return np.asarray((self.away - (places[..., None] / self.outward).real).min(axis=-1))


@dataclass(frozen=True, eq=False)
class Flight:
    """A die's place, height and rotation at every `STEP`, until it stops."""

    style: DieStyle
    places: Array
    heights: Array
    rotations: Array

    @property
    def seconds(self) -> float:
        return STEP * (len(self.places) - 1)

    @cached_property
    def rest(self) -> Pose:
        return self._pose(len(self.places) - 1)

    def at(self, seconds: float, shutter: float = 0.0) -> Pose:
        """The pose at a time, smeared by how far it goes while the `shutter` is open."""
        step = max(0, round(seconds / STEP))
        if step >= len(self.places) - 1:
            return self.rest
        smear = (self.places[step + 1] - self.places[step]) * shutter / STEP
        return replace(self._pose(step), smear=(smear.real, smear.imag))

    def _pose(self, step: int) -> Pose:
        centre = np.array([self.places[step].real, self.places[step].imag, self.heights[step]])
        return Pose(self.style, centre, self.rotations[step])


def degrees_between(one: Pose, other: Pose) -> float:
    """By how much a die has turned."""
    return math.degrees(math.acos(min(1, max(-1, (np.sum(one.rotation * other.rotation) - 1) / 2))))


def squared_to(pose: Pose, direction: complex) -> Pose:
    """A lying die turned by at most 45 degrees, so that one of its sides faces this way."""
    off = math.degrees(cmath.phase(direction) - cmath.phase(edge_direction(pose)))
    return replace(pose, rotation=turn(UP, (off + 45) % 90 - 45) @ pose.rotation)


def edge_direction(pose: Pose) -> complex:
    """The direction on the floor of one of a lying die's level edges."""
    x, y, _ = pose.rotation[:, np.argmin(np.abs(pose.rotation[2]))]
    return complex(x, y) / abs(complex(x, y))


def guided(start: Pose, rest: Pose, seconds: float) -> Flight:
    """A die that fingers or a jolt take straight from one pose to another, along the floor."""
    shares = np.linspace(0, 1, max(2, round(seconds / STEP)))
    whole_turn = cv2.Rodrigues(rest.rotation @ start.rotation.T)[0]
    rotations = np.array([cv2.Rodrigues(whole_turn * share)[0] @ start.rotation for share in shares])
    heights = 0.5 + 0.42 * (np.abs(rotations[:, 2]).sum(axis=1) - 1)  # on a rounded edge
    places = place_of(start) + (place_of(rest) - place_of(start)) * shares
    return Flight(start.style, places, heights, rotations)
