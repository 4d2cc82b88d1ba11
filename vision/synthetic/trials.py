"""Drawn tables, calibrated as an operator would, and throws on them with known answers."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from vision.calibration.outline import find_outline
from vision.dice_sets import NAMED_SETS, DiceSet, as_dice_set
from vision.profile import Profile
from vision.reader import Reader
from vision.reading import Face, Reading
from vision.synthetic import DieStyle, Pose, Stage, scenes
from vision.synthetic.film import add_noise
from vision.teach import Lesson
from vision.types import Image, VisionError

FRAME = (960, 540)
THROWS_A_TABLE = 50


class Trial(NamedTuple):
    """One picture, the reader for its table, and the dice that it really shows."""

    reader: Reader
    picture: Image
    dice: list[Pose]

    def outcome(self, reading: Reading) -> str:
        """Gives "right", "unsure" or "wrong". Right needs every face, and any black die."""
        coloured = bool(as_dice_set(self.reader.dice).black)
        thrown = sorted((die.face, coloured and die.style.dark) for die in self.dice)
        seen = sorted((die.face, coloured and die.colour == "black") for die in reading.dice)
        return "unsure" if not reading.sure else "right" if seen == thrown else "wrong"


def teaching_shot(rng: Generator, stage: Stage, styles: Sequence[DieStyle], face: Face) -> Image:
    """The dice on one face, spread over the tray as an operator would set them."""
    across, down = stage.look.outline().max(0) * 0.5
    places = [(-across, -down), (across, -down), (0, 0), (-across, down), (across, down)]
    dice = [
        Pose.lying(style, face if face in style.faces else "star", x, y, rng.uniform(0, 90))
        for style, (x, y) in zip(styles, rng.permutation(places), strict=True)
    ]
    return add_noise(stage.draw(dice), 1.5, rng)


def calibrate(rng: Generator, stage: Stage, dice: DiceSet, styles: Sequence[DieStyle]) -> Profile:
    """A profile from one shot of each face. Raises VisionError if calibration refuses the table."""
    empty = add_noise(stage.empty, 1.5, rng)
    lesson = Lesson(empty, find_outline(empty))
    for face in dice.white:
        lesson.show(dice, face, teaching_shot(rng, stage, styles, face))
    return lesson.profile()


def set_up(rng: Generator, table: int) -> tuple[Stage, list[DieStyle], Reader]:
    """A table with its own tray, light, camera and make of dice. The sets take turns."""
    dice = NAMED_SETS[table % len(NAMED_SETS)]
    stage, styles = scenes.random_table(rng, *FRAME), scenes.random_dice(rng, dice)
    try:
        return stage, styles, Reader(dice, calibrate(rng, stage, dice, styles))
    except VisionError:
        # A table that calibration refuses is not let off: it is read with no profile.
        return stage, styles, Reader(dice)


def trials(count: int, seed: int = 0) -> Iterator[Trial]:
    """`count` throws of five dice, on a new table after every THROWS_A_TABLE."""
    for table, done in enumerate(range(0, count, THROWS_A_TABLE)):
        rng = np.random.default_rng([seed, table])
        stage, styles, reader = set_up(rng, table)
        for _ in range(min(THROWS_A_TABLE, count - done)):
            thrown = scenes.scatter(rng, styles, stage)
            yield Trial(reader, scenes.photograph(rng, stage, thrown), thrown)
