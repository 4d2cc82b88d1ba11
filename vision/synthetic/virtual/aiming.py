"""Makes a throw out of stored clips: lays each in the tray so that it hits only what it hit when recorded."""

import cmath
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import numpy as np

from vision.synthetic.camera import turn
from vision.synthetic.die import Pose
from vision.synthetic.virtual.clips import Clip, ClipKind, stored_clips
from vision.synthetic.virtual.physics import SYMMETRIES, UP, Flight, edge_direction, place_of
from vision.synthetic.virtual.world import Wanted, World
from vision.types import Array

TRIES = 150  # for each clip of a throw
# In die edges, between centres or from a centre to a wall.
PASSING, RESTING, FROM_WALL = 1.12, 1.34, 0.44
HANDFUL = 1.5  # from the middle of the hand to a die in it


@dataclass(frozen=True, eq=False)
class Laid:
    """A clip in the tray: perhaps mirrored, then turned by `heading`, and moved by `shift`."""

    clip: Clip
    heading: complex
    shift: complex
    mirrored: bool

    @cached_property
    def places(self) -> Array:
        places = self.clip.places.conjugate() if self.mirrored else self.clip.places
        return np.asarray(places * self.heading + self.shift)

    @property
    def start(self) -> complex:
        return complex(self.places[0, 0])

    @property
    def way(self) -> complex:
        """The direction in which its first die sets off."""
        return cmath.rect(1, cmath.phase(self.places[0, 3] - self.start))

    def rotations(self, die: int, steps: slice = slice(None)) -> Array:
        mirror = np.diag([1.0, -1.0 if self.mirrored else 1.0, 1.0])
        return np.asarray(
            turn(UP, math.degrees(cmath.phase(self.heading)))
            @ mirror
            @ self.clip.rotations[die, steps]
            @ mirror
        )

    def knocked(self, lying: Pose) -> Flight:
        """The flight of the die that the clip is anchored on."""
        rotations = self.rotations(1)
        return Flight(
            lying.style, self.places[1], self.clip.heights[1], rotations @ (rotations[0].T @ lying.rotation)
        )


Proposals = Iterator[Laid]


class Aimer:
    """One throw that is being put together. Every clip that is taken keeps clear of those before it."""

    def __init__(self, world: World, dice: str) -> None:
        self._world, self._dice, self._rng = world, dice, world.rng
        self._taken: list[Array] = []  # paths, as steps x 3

    def flight(self, laid: Laid, die: int, wanted: Wanted) -> Flight:
        """The flight of one of a clip's dice, by a symmetry that ends it on the wanted face."""
        style, rotations = self._world.style(self._dice, wanted.black), laid.rotations(die)
        normal = Pose.lying(style, wanted.face, 0, 0).rotation[2]
        best = np.argsort(-(rotations[-1] @ SYMMETRIES @ normal)[:, 2])[:4]
        return Flight(
            style, laid.places[die], laid.clip.heights[die], rotations @ SYMMETRIES[self._rng.choice(best)]
        )

    def take(
        self, proposals: Proposals, anchor: Pose | None = None, cost: Callable[[Laid], float] = lambda laid: 0
    ) -> Laid | None:
        """The first proposal that fits at no `cost`, or else the cheapest that fits. None if none does."""
        lying = [piece.rest.centre for piece in self._world.pieces if piece.rest is not anchor]
        lying += [np.array([coin.real, coin.imag, 0.5]) for coin in self._world.coins]
        obstacles = [centre[None] for centre in lying] + self._taken
        best, least = None, math.inf
        for laid in islice(proposals, TRIES):
            if (price := cost(laid)) < least and self._fits(laid, obstacles):
                best, least = laid, price
                if price <= 0:
                    break
        if best:
            self._taken += _paths(best)
        return best

    def _fits(self, laid: Laid, obstacles: Sequence[Array]) -> bool:
        walls = self._world.walls
        room, above = walls.room(laid.places), laid.clip.heights > walls.height + 0.4
        lost = laid.clip in stored_clips(ClipKind.LOST)
        if not (room[:, 0] > FROM_WALL if lost else (room > FROM_WALL) | above).all():
            return False
        return all(_clear(path, other) for path in _paths(laid) for other in obstacles)

    # Proposals

    def from_hand(
        self, kind: ClipKind, hand: complex, way: complex, spread: float, reach: float
    ) -> Proposals:
        """Clips of the open floor that start within `reach` of the hand, and go about this way."""
        for clip, mirrored in self._clips(stored_clips(kind)):
            yield Laid(
                clip, way * cmath.rect(1, self._rng.normal(0, spread)), self._near(hand, reach), mirrored
            )

    def off_wall(self, hand: complex, way: complex) -> Proposals:
        """Clips that start in the hand, and rebound from a wall that lies about this way."""
        walls, clips = self._world.walls, stored_clips(ClipKind.REBOUND)
        distances = np.array([-clip.places[0, 0].real for clip in clips])
        while True:
            outward = walls.facing(hand + way * cmath.rect(8, self._rng.normal(0, 0.4)))
            start = self._near(hand, HANDFUL) / outward
            away = float(walls.away[walls.outward == outward][0])
            clip = clips[np.abs(distances - (away - start.real) + self._rng.normal(0, 0.2)).argmin()]
            mirrored = bool(self._rng.integers(2))
            along = start.imag - clip.places[0, 0].imag * (-1 if mirrored else 1)
            yield Laid(clip, outward, outward * complex(away, along), mirrored)

    def at_wall(self, kind: ClipKind) -> Proposals:
        """Clips that end at any wall, or go over it."""
        walls = self._world.walls
        for clip, mirrored in self._clips(stored_clips(kind)):
            wall = self._rng.integers(len(walls.away))
            along = self._rng.uniform(-12, 12) / len(walls.away)
            yield Laid(
                clip, walls.outward[wall], walls.outward[wall] * complex(walls.away[wall], along), mirrored
            )

    def at_die(self, kind: ClipKind, lying: Pose) -> Proposals:
        """Clips whose second die is this one."""
        for clip, mirrored in self._clips(stored_clips(kind)):
            yield Laid(
                clip, edge_direction(lying) * 1j ** int(self._rng.integers(4)), place_of(lying), mirrored
            )

    def ending_at(self, kind: ClipKind, end: complex) -> Proposals:
        for clip, mirrored in self._clips(stored_clips(kind)):
            laid = Laid(clip, self._world.any_direction(), 0j, mirrored)
            yield replace(laid, shift=end - laid.places[0, -1])

    def _clips(self, clips: Sequence[Clip]) -> Iterator[tuple[Clip, bool]]:
        while True:
            yield clips[int(self._rng.integers(len(clips)))], bool(self._rng.integers(2))

    def _near(self, place: complex, reach: float) -> complex:
        return place + reach * math.sqrt(self._rng.random()) * self._world.any_direction()


def _paths(laid: Laid) -> list[Array]:
    return list(np.stack([laid.places.real, laid.places.imag, laid.clip.heights], axis=-1))


def _clear(path: Array, other: Array) -> bool:
    """Whether two dice keep apart. Each stays where its path ends."""
    steps = np.arange(max(len(path), len(other)))
    apart = np.linalg.norm(path.take(steps, 0, mode="clip") - other.take(steps, 0, mode="clip"), axis=1)
    return bool(apart[-1] > RESTING and apart.min() > PASSING)
