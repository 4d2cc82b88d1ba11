"""Everything on and over the virtual table at one moment."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

import numpy as np

from vision.reading import Face
from vision.synthetic.die import Pose
from vision.synthetic.hand import Hand
from vision.synthetic.stage import Look
from vision.synthetic.style import DieStyle, dice_set
from vision.synthetic.virtual.physics import Flight, Walls, place_of

Script = Iterator[None]  # changes the world, and yields once for each frame


class Wanted(NamedTuple):
    face: Face
    black: bool


class Cause(Enum):
    """What last moved a die. Training needs to know, and the kiosk is never told."""

    SET_DOWN = auto()
    THROWN = auto()
    SKIDDED = auto()  # slid or spun out of the hand, with one face up all the way
    KNOCKED = auto()
    HANDLED = auto()  # pushed, carried or turned by a hand, within the tray


@dataclass(eq=False)
class Piece:
    """One physical die. While it turns fast, `blur` holds its poses through the camera's exposure."""

    pose: Pose
    moving: bool = False
    cause: Cause = Cause.SET_DOWN
    flight: Flight | None = None  # the one that it is on
    blur: tuple[Pose, ...] = ()

    @property
    def rest(self) -> Pose:
        """How it will lie."""
        return self.flight.rest if self.flight else self.pose

    @property
    def place(self) -> complex:
        return place_of(self.pose)

    @property
    def shows(self) -> Wanted:
        return Wanted(self.pose.face, self.pose.style.dark)


class World:
    def __init__(
        self, look: Look, white: DieStyle, black: DieStyle | None, seed: int, fps: float, shutter: float
    ) -> None:
        self.look, self.walls = look, Walls(look)
        self.rng = np.random.default_rng(seed)
        self.tick, self.shutter = 1 / fps, shutter
        self.pieces: list[Piece] = []
        self.hands: dict[str, Hand] = {}
        self.cup: tuple[complex, float] | None = None  # its place, and its height off the floor
        self.coins: list[complex] = []
        self.shadow: float | None = None  # how far a person's shadow has crossed the picture, from 0 to 1
        self.meanwhile: list[Script] = []
        self.player = Hand(0, 0, size=0.85)
        self._styles = cache(lambda dice: dice_set(dice, white, black))

    def during(self, seconds: float) -> Iterator[float]:
        """For each frame of so many seconds, the share of them that has gone."""
        frames = max(1, round(seconds / self.tick))
        return (frame / frames for frame in range(1, frames + 1))

    def style(self, dice: str, black: bool) -> DieStyle:
        return self._styles(dice)[-1 if black else 0]

    def wanted(self, dice: str, faces: str) -> list[Wanted]:
        """The dice that words such as "X V b4 star" stand for."""
        wanted = []
        for word in faces.replace(",", " ").lower().split():
            black = word == "star" or word.startswith("b")
            known = {face.lower(): face for face in self.style(dice, black).faces}
            if word.removeprefix("b") not in known:
                raise ValueError(f"{dice} dice have no face {word!r}")
            wanted.append(Wanted(known[word.removeprefix("b")], black))
        return wanted

    def lying(self, dice: str, wanted: Wanted, place: complex) -> Pose:
        style = self.style(dice, wanted.black)
        return Pose.lying(style, wanted.face, place.real, place.imag, self.rng.uniform(0, 360))

    def find(self, wanted: list[Wanted], *, newest: bool = False, all_of_them: bool = True) -> list[Piece]:
        """The dice that show these faces. Of two that are alike, the `newest` or else the oldest."""
        found: list[Piece] = []
        pieces = self.pieces[::-1] if newest else self.pieces
        for each in wanted:
            piece = next((p for p in pieces if p.shows == each and p not in found), None)
            if piece:
                found.append(piece)
            elif all_of_them:
                raise ValueError(f"no die in the tray shows {each.face}")
        return found

    def any_direction(self) -> complex:
        return cmath.rect(1, self.rng.uniform(0, math.tau))

    def is_free(self, place: complex, but: Piece | None = None, room: float = 1.45) -> bool:
        taken = [*(place_of(piece.rest) for piece in self.pieces if piece is not but), *self.coins]
        return self.look.holds(place.real, place.imag) and all(abs(place - other) > room for other in taken)

    def free_place(self, near: complex = 0j, spread: float = 3.0, but: Piece | None = None) -> complex:
        for attempt in range(2000):
            place = near + self.any_direction() * self.rng.uniform(0.5, 1) * (spread + attempt / 50)
            if self.is_free(place, but):
                return place
        raise ValueError("the tray is too full for another die")
