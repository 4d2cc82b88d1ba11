"""Draws films of fair and foul play on random tables, with the truth about every die in every frame."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from vision.dice_sets import AIRSHIPS, STANDARD
from vision.profile import Profile
from vision.reading import DICE
from vision.synthetic.camera import Camera
from vision.synthetic.scenes import random_look
from vision.synthetic.style import random_style
from vision.synthetic.virtual import VirtualTable, calibrated
from vision.synthetic.virtual.world import Cause, Piece
from vision.types import Image, VisionError

SIZE = (512, 288)
ROUNDS = 10  # in a film: each is some handling of the dice that lie there, and then a throw or a cheat
# How often each way of bringing dice in is filmed.
WAYS = {
    "throw": 16,
    "knock": 12,
    "tip": 7,
    "spin": 3,
    "mishap": 3,
    "gentle": 12,
    "drop": 6,
    "dribble": 3,
    "skid": 13,
    "twirl": 6,
    "clap": 7,
    "place": 3,
    "cup": 1,
    "plant": 3,
    "turn at once": 5,
}


class TrueDie(NamedTuple):
    """One die in one frame. `pixel` is the middle of its top, and `number` stays with it."""

    number: int
    pixel: complex
    moving: bool
    cause: Cause
    face: str


class StagedFrame(NamedTuple):
    seconds: float
    jpeg: bytes
    dice: tuple[TrueDie, ...]
    way: str  # of the round that it belongs to


@dataclass(frozen=True)
class StagedFilm:
    dice_set: str
    die_size: float
    profile: Profile | None
    shots: list[StagedFrame]

    def frames(self) -> Iterator[tuple[Image, StagedFrame]]:
        for shot in self.shots:
            yield np.asarray(cv2.imdecode(np.frombuffer(shot.jpeg, np.uint8), cv2.IMREAD_COLOR)), shot


class _Studio(VirtualTable):
    """A virtual table that plays at random, and may look at its own dice."""

    def __init__(self, rng: Generator) -> None:
        depth = rng.uniform(3.7, 5.4)
        look = replace(random_look(rng), reach=(depth * rng.uniform(1.2, 1.7), depth))
        if look.shape != "rectangular":
            look = replace(look, reach=(5.4, rng.uniform(4.6, 5.4)))
        die_size = float((SIZE / (2 * look.outline(look.rim_width).max(0))).min()) * rng.uniform(0.88, 1)
        camera = Camera(*SIZE, die_size, rng.uniform(18, 36), 28 * rng.random() ** 1.5, rng.uniform(0, 360))
        dice, fps = STANDARD if rng.random() < 0.7 else AIRSHIPS, rng.choice([10, 15, 15, 20, 30, 30])
        white = random_style(rng, dark=not dice.black and rng.random() < 0.35)
        super().__init__(
            dice,
            seed=int(rng.integers(2**62)),
            size=SIZE,
            fps=float(fps),
            shutter=1 / rng.choice([250, 120, 120, 60, 60, 35]),
            camera=camera,
            look=look,
            white=white,
            black=random_style(rng, dark=True, like=white, black=True),
        )
        self._rng, self._numbers = rng, dict[Piece, int]()

    def truth(self) -> tuple[TrueDie, ...]:
        camera, shift = self._optics.stage.camera, self._optics.lens.shift
        return tuple(
            TrueDie(
                self._numbers.setdefault(piece, len(self._numbers)),
                complex(*camera.project(piece.pose.centre + np.array([0, 0, 0.5]))) + shift,
                piece.moving,
                piece.cause,
                piece.pose.face,
            )
            for piece in self._world.pieces
        )

    def stage_round(self) -> str:
        """Queues one round, and gives its name."""
        rng = self._rng
        lying = ["b" * piece.shows.black + piece.shows.face for piece in self._world.pieces]
        self._disturb()
        if lying and (chance := rng.random()) < 0.14:
            one = str(rng.choice(lying))
            (self.turn if chance < 0.09 else self.rethrow)(one, "b" * (one[0] == "b") + self._any_face())
            return "turn" if chance < 0.09 else "rethrow"
        way = str(rng.choice(list(WAYS), p=np.array(list(WAYS.values())) / sum(WAYS.values())))
        fewest = 1 if way in ("knock", "tip") else 0
        kept = [str(word) for word in rng.permutation(lying)[: rng.integers(fewest, DICE)]]
        self._clear_away(kept)
        most = min(DICE - len(kept), 3 if way in ("gentle", "twirl") else DICE)
        dice = [self._any_face() for _ in range(most if rng.random() < 0.7 else rng.integers(1, most + 1))]
        if self.dice == AIRSHIPS and not any(word[0] == "b" for word in kept):
            dice[-1] = "b" + rng.choice(AIRSHIPS.black)
        self._bring_in(way, dice, kept)
        return way

    def _any_face(self) -> str:
        return str(self._rng.choice(STANDARD.white if self.dice == STANDARD else AIRSHIPS.white[1:]))

    def _clear_away(self, kept: list[str]) -> None:
        rng = self._rng
        if rng.random() < 0.4:
            self.next_player()
        if kept and (chance := rng.random()) < 0.3:
            some = " ".join(kept[: rng.integers(1, 3)])
            if chance < 0.14:
                self.slide(some, stay=rng.random() < 0.6)
            else:
                (self.line_up if chance < 0.23 else self.nudge)(some)
        (self.scoop if rng.random() < 0.65 else self.pick_up)(leave=" ".join(kept), stay=rng.random() < 0.3)
        if rng.random() < 0.4:
            self.wait(rng.uniform(0, 0.3))

    def _bring_in(self, way: str, dice: list[str], kept: list[str]) -> None:
        rng, faces, one = self._rng, " ".join(dice), dice[0]
        hover = rng.uniform(0.1, 0.5) if rng.random() < 0.15 else 0.0
        other = "b" * (one[0] == "b") + self._any_face()
        if way in ("knock", "tip") and kept:
            to = self._any_face() if way == "tip" else ""
            self.throw(faces, knock=kept[0], knock_to=to, hover=hover)
        elif way == "spin":
            self.throw(faces, spinning=one, spin_seconds=rng.uniform(0.2, 1.2))
        elif way == "mishap" and len(dice) > 1:
            self.throw(faces, **{str(rng.choice(["late", "cocked", "stacked", "lost"])): one})  # type: ignore[arg-type]
        elif way == "plant" and len(dice) > 1:
            self.throw(faces, planted=one)
        elif way == "turn at once":
            spinning = dice[-1] if dice[-1] != one and rng.random() < 0.6 else ""
            self.throw(faces, spinning=spinning, spin_seconds=1, turned=one, turned_to=other)
        elif way == "gentle":
            self.roll_gently(faces, hover=hover)
        else:
            verbs = {
                "drop": self.drop,
                "dribble": self.dribble,
                "skid": self.skid,
                "twirl": self.twirl,
                "clap": self.clap_down,
                "place": self.place,
                "cup": self.cup,
            }
            verbs.get(way, lambda faces: self.throw(faces, hover=hover))(faces)

    def _disturb(self) -> None:
        rng, chance = self._rng, self._rng.random()
        if chance < 0.05:
            self.shadow(2.5)
        elif chance < 0.1:
            self.rest_hand(2.5)
        elif chance < 0.14:
            self.bump()
        elif chance < 0.18:
            self.drop_coin()
        elif chance < 0.21:
            self.pass_hand()
        elif chance < 0.28:
            self.repeat_frames(int(rng.integers(1, 3)), after=rng.uniform(1, 2))
        elif chance < 0.38:
            self.set_light(rng.uniform(0.5, 1.1), rng.choice([0, 2]), (rng.uniform(0.8, 1), 0.95, 1.0))
        elif chance < 0.44:
            self.set_blur(0.05 * rng.random())


def draw_film(seed: int, number: int) -> StagedFilm:
    """One film in six has no profile, and nor has one whose table cannot be calibrated."""
    rng = np.random.default_rng([seed, number, 0xF11])
    studio, profile, shots = _Studio(rng), None, []
    if number % 6:
        with suppress(VisionError):
            profile = calibrated(studio)
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(70, 93))]
    studio.wait(0.2)
    with suppress(ValueError):  # the tray is too full for a round, which ends the film
        for _ in range(ROUNDS):
            way = studio.stage_round()
            for image, seconds in studio.frames(rng.uniform(0.1, 0.45)):
                shots.append(
                    StagedFrame(
                        seconds, cv2.imencode(".jpg", image, quality)[1].tobytes(), studio.truth(), way
                    )
                )
    return StagedFilm(studio.dice, studio.camera.die_size, profile, shots)
