"""Drawn tables for the reader's tests."""

from functools import cache

import cv2
import numpy as np

from vision.dice_sets import as_dice_set
from vision.synthetic import Camera, Look, Pose, Stage, dice_set
from vision.synthetic.film import add_noise
from vision.synthetic.trials import calibrate, teaching_shot

CAMERA = Camera(800, 480, die_size=34)
PLACES = [(-6, -3), (-3, 2.5), (0, -1), (3.5, 3), (6, -2)]


@cache
def stage():
    return Stage(Look(), CAMERA)


@cache
def profile(dice="standard"):
    return calibrate(np.random.default_rng(0), stage(), as_dice_set(dice), dice_set(dice))


def lying(faces, styles=None, places=PLACES):
    """The last die is the black one."""
    faces = faces.split()
    styles = styles or dice_set("airships" if {"V", "X", "star"} & set(faces) else "standard")
    return [
        Pose.lying(style, face, x, y, yaw=23 * number + 10)
        for number, (style, face, (x, y)) in enumerate(zip(styles, faces, places, strict=False))
    ]


def picture(dice, hands=(), on=None, table=None):
    return add_noise((table or stage()).draw(dice, hands, on), 1.5, np.random.default_rng(0))


def said(reading):
    """From left to right, with `b` before a black die."""
    assert reading.sure, reading.reason
    return " ".join(die.label for die in reading.dice)


def write_shots(folder, sets):
    rng = np.random.default_rng(0)
    (folder / "teach").mkdir(parents=True)
    cv2.imwrite(str(folder / "empty.jpg"), picture([]))
    for dice, styles in sets.items():
        for face in as_dice_set(dice).white:
            cv2.imwrite(
                str(folder / "teach" / f"{dice}-{face}.jpg"), teaching_shot(rng, stage(), styles, face)
            )
    return folder
