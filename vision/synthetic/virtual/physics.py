"""Thrown dice, as discs that slow down and bounce off walls and each other.

A place on the floor is the complex number x + iy, in die edges. How a die turns is worked out
backwards from where it stops, so that a throw can end on any face: it goes over one edge, a quarter
turn, for each edge that it travels.
"""

import cmath
import math
from dataclasses import dataclass, field, replace
from itertools import combinations

import cv2
import numpy as np

from vision.synthetic.camera import turn
from vision.synthetic.die import Pose
from vision.synthetic.stage import Look
from vision.types import Array

STEP = 1 / 120  # s
RADIUS = 0.68
FRICTION = 26.0  # edges per s per s
SLOWEST = 2.0  # edges per s: below this a die flops on to a face
BOUNCE = 0.55
SQUARE_ROLL = 1.5  # the last edges of its way, in which a die rolls straight over its edges
TWIST = 0.4  # before those: how much it turns about the vertical, as a share of its roll
CORNER_DEGREES = 54.7  # the tilt of a cube that stands on a corner
TOPPLE_SECONDS = 0.8  # for a spinning die to sink from its corner on to a face
UP = (0.0, 0.0, 1.0)


def place_of(pose: Pose) -> complex:
    return complex(pose.centre[0], pose.centre[1])


def moved_to(pose: Pose, place: complex, lift: float = 0.0) -> Pose:
    return replace(pose, centre=np.array([place.real, place.imag, 0.5 + lift]), smear=(0.0, 0.0))


class Walls:
    def __init__(self, look: Look) -> None:
        corners = [complex(x, y) for x, y in look.outline()]
        middles = [(one + other) / 2 for one, other in zip(corners, corners[1:] + corners[:1], strict=True)]
        self._walls = [(middle / abs(middle), abs(middle)) for middle in middles]
        self._nearest = min(abs(middle) for middle in middles)

    def reach(self, direction: complex) -> float:
        """How far the wall is from the centre, this way."""
        leans = (((direction / outward).real, away) for outward, away in self._walls)
        return min(away / lean for lean, away in leans if lean > 1e-6)

    def facing(self, direction: complex) -> complex:
        """The outward direction of the wall that is most nearly square to this one."""
        return max((outward for outward, _ in self._walls), key=lambda outward: (direction / outward).real)

    def bounce(self, disc: "Disc") -> None:
        if abs(disc.place) < self._nearest - RADIUS:
            return
        for outward, away in self._walls:
            through = (disc.place / outward).real + RADIUS - away
            if through > 0:
                disc.place -= through * outward
                disc.speed -= (1 + BOUNCE) * max(0.0, (disc.speed / outward).real) * outward


@dataclass
class Disc:
    place: complex
    speed: complex = 0j
    drop: float = 0.0  # the height that it is let go from
    path: list[complex] = field(default_factory=list)

    def lift(self, step: int) -> float:
        seconds = step * STEP
        return self.drop * math.exp(-6 * seconds) * abs(math.cos(11 * seconds))

    @property
    def travel(self) -> float:
        return abs(self.path[-1] - self.path[0])

    @property
    def last_step(self) -> complex:
        return self.path[-1] - self.path[-2:][0]


def speed_for(distance: float) -> float:
    """The speed, in edges a second, at which a disc that hits nothing goes this many edges."""
    return math.sqrt(SLOWEST**2 + 2 * FRICTION * distance)


def roll(discs: list[Disc], walls: Walls) -> None:
    """Fill in each disc's path, up to the step at which it stops."""
    for step in range(round(3 / STEP)):
        for disc in discs:
            disc.path.append(disc.place)
        if not any(disc.speed for disc in discs):
            break
        for one, other in combinations(discs, 2):
            if abs(one.place - other.place) < 2 * RADIUS and abs(one.lift(step) - other.lift(step)) < 0.8:
                _collide(one, other)
        for disc in discs:
            pace = abs(disc.speed)
            if pace:
                disc.speed *= 1 - FRICTION * STEP / pace if pace > SLOWEST else 0
                disc.place += disc.speed * STEP
                walls.bounce(disc)
    for disc in discs:
        while len(disc.path) > 1 and disc.path[-1] == disc.path[-2]:
            disc.path.pop()


def _collide(one: Disc, other: Disc) -> None:
    gap = other.place - one.place or 1e-6
    towards = gap / abs(gap)
    closing = ((one.speed - other.speed) / towards).real
    if closing > 0:
        push = towards * closing * (1 + BOUNCE) / 2
        one.speed, other.speed = one.speed - push, other.speed + push
        apart = towards * min(0.1, RADIUS - abs(gap) / 2)
        one.place, other.place = one.place - apart, other.place + apart


@dataclass
class Flight:
    """A die's place, height and rotation at every step. It ends as `rest`."""

    rest: Pose
    places: list[complex]
    lifts: list[float]
    rotations: list[Array]

    def at(self, seconds: float) -> Pose:
        step = round(seconds / STEP)
        if step >= len(self.places) - 1:
            return self.rest
        place, rotation = self.places[step], self.rotations[step]
        height = self.lifts[step] + 0.5 + 0.42 * (np.abs(rotation[2]).sum() - 1)  # on a rounded edge
        smear = self.places[step + 1] - place  # the shutter is open for one step
        centre = np.array([place.real, place.imag, height])
        return Pose(self.rest.style, centre, rotation, smear=(smear.real, smear.imag))


def squared_to(pose: Pose, direction: complex) -> Pose:
    """A lying die turned by at most 45 degrees, so that one of its sides faces this way."""
    off = math.degrees(cmath.phase(direction) - cmath.phase(_edge_direction(pose)))
    return replace(pose, rotation=turn(UP, (off + 45) % 90 - 45) @ pose.rotation)


def _edge_direction(pose: Pose) -> complex:
    """The direction on the floor of one of a lying die's level edges."""
    x, y, _ = pose.rotation[:, np.argmin(np.abs(pose.rotation[2]))]
    return complex(x, y)


def tumble(disc: Disc, rest: Pose, spin: float = 0.0) -> Flight:
    """Roll along the disc's path, bent to end at `rest`, and then spin on a corner for `spin` seconds."""
    shares = np.linspace(0, 1, max(2, len(disc.path)))
    path = np.resize(disc.path, len(shares)) + (place_of(rest) - disc.path[-1]) * shares * (2 - shares)
    climb = max(0.0, rest.centre[2] - 0.75)
    lifts = [(disc.lift(step) + climb) if share < 1 else climb for step, share in enumerate(shares)]
    spinning = [_spun(rest, left) for left in np.linspace(0, spin, round(spin / STEP))]
    rotations, to_go = [rest.rotation, *spinning], 0.0
    for step in np.diff(path)[::-1]:
        to_go += abs(step)
        twist = TWIST * abs(step) * (to_go > SQUARE_ROLL)
        rotations.append(turn((step.imag, -step.real, twist + 1e-9), 90 * abs(step)) @ rotations[-1])
    places = [*map(complex, path), *[place_of(rest)] * len(spinning)]
    return Flight(rest, places, [*lifts, *[climb] * len(spinning)], rotations[::-1])


def _spun(rest: Pose, left: float) -> Array:
    """The rotation of a spinning die that has `left` seconds to go."""
    diagonal = _edge_direction(rest) * (1 + 1j)
    tilt = turn((diagonal.real, diagonal.imag, 0), CORNER_DEGREES * min(1, left / TOPPLE_SECONDS))
    return np.asarray(turn(UP, 450 * left + 500 * left * left) @ tilt @ rest.rotation)


def skid(path: list[complex], start: Pose, rest: Pose) -> Flight:
    """Slide along a path, turning by the shortest way from one pose to the other."""
    gone = np.concatenate([[0], np.cumsum(np.abs(np.diff(path)))])
    whole_turn = cv2.Rodrigues(rest.rotation @ start.rotation.T)[0]
    rotations = [cv2.Rodrigues(whole_turn * share)[0] @ start.rotation for share in gone / (gone[-1] + 1e-9)]
    return Flight(rest, path, [0.0] * len(path), rotations)
