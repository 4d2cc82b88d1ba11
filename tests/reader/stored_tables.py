"""Drawn tables that have misled a reader, kept as pictures in samples/tables.

Each folder has `shots.webp`, whose frames are the empty tray and then each face of the set, and
`labels.json`, which names the set and lists the throws: the file, its faces, and where the first die lies.
"""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageSequence

from vision import Reader, load_picture
from vision.calibration.outline import find_outline
from vision.dice_sets import as_dice_set
from vision.synthetic.film import add_noise
from vision.teach import Lesson

SAMPLES = Path(__file__).with_name("samples")


class Throw(NamedTuple):
    picture: np.ndarray
    faces: list[str]
    first: np.ndarray


@cache
def stored_table(name):
    """A reader that was calibrated from the table's shots, and its throws."""
    folder, rng = SAMPLES / "tables" / name, np.random.default_rng(0)
    labels = json.loads((folder / "labels.json").read_bytes())
    with Image.open(folder / "shots.webp") as frames:
        empty, *shots = (
            add_noise(np.array(frame.convert("RGB"))[..., ::-1], 1.5, rng)
            for frame in ImageSequence.Iterator(frames)
        )
    dice, lesson = as_dice_set(labels["dice"]), Lesson(empty, find_outline(empty))
    for face, shot in zip(dice.white, shots, strict=True):
        lesson.show(dice, face, shot)
    throws = [
        Throw(load_picture(folder / one["file"]), sorted(one["faces"].split()), np.array(one["first"]))
        for one in labels["throws"]
    ]
    return Reader(dice, lesson.profile()), throws


def outcome(reader, picture, faces):
    """Gives "right", "unsure" or "wrong". Colour counts only in a set with a black die."""
    reading = reader.read(picture)
    read = sorted(die.label if reader.dice.black else die.face for die in reading.dice)
    return "unsure" if not reading.sure else "right" if read == faces else "wrong"


def outcomes(name):
    reader, throws = stored_table(name)
    return [outcome(reader, throw.picture, throw.faces) for throw in throws]
