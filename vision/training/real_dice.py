"""Photographs of real dice as examples: as they were taken, and cut out and laid on other grounds.

The folder has a `labels.json` with `{"images": [{"file": NAME, "dice": [{"face": "5", "box": BOX}]}]}`,
where BOX is left, top, right and bottom in pixels, round the whole die.
"""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from vision.crops import Pyramid
from vision.pictures import load_picture
from vision.read.outputs import MARKS, Lie
from vision.training.decoys import scouted
from vision.training.examples import SIDE, add_ground, bare_ground, photograph
from vision.training.labels import LABEL, Example
from vision.training.photos import Photos, paste
from vision.types import Array, Image

_EDGES_A_BOX = 1.4  # a box holds a turned die, its sides and a margin
_CUTOUT = 2.0  # die edges along the square that is cut out


def _top_face(picture: Image, box: Sequence[int], scout: Path) -> tuple[float, float, float]:
    """The x, y and size of the face in a box, by a detector that has seen only drawn dice."""
    left, top, right, bottom = box
    x, y, size = (left + right) / 2, (top + bottom) / 2, (right - left + bottom - top) / 2 / _EDGES_A_BOX
    side = round(size * 4)
    found = scouted(Pyramid(cv2.getRectSubPix(picture, (side, side), (x, y))), size, scout)
    places = [(x + one.x - (side - 1) / 2, y + one.y - (side - 1) / 2, one.size) for one in found]
    return next((one for one in places if np.hypot(one[0] - x, one[1] - y) < 0.4 * size), (x, y, size))


def load(folder: Path, scout: Path) -> list[Example]:
    """Each photograph whole."""
    examples = []
    for image in json.loads((folder / "labels.json").read_bytes())["images"]:
        picture, rows = load_picture(folder / image["file"]), []
        for die in image["dice"]:
            x, y, size = _top_face(picture, die["box"], scout)
            rows.append(((x, y), size, MARKS.index(die["face"]), Lie.FLAT, 0, (0, 0), 1, True))
        dice = np.array(rows, LABEL)
        examples.append(Example(picture, float(np.median(dice["size"])), dice, None, np.zeros((0, 3))))
    return examples


def cutouts(examples: Sequence[Example]) -> Iterator[tuple[Array, int]]:
    """Each die that lies alone and stands out, as a BGRA square with its face in the middle, and its mark."""
    for example in examples:
        for die in example.dice:
            if np.count_nonzero(np.hypot(*(example.dice["at"] - die["at"]).T) < 1.9 * die["size"]) > 1:
                continue
            side = round(float(die["size"]) * _CUTOUT)
            square = cv2.getRectSubPix(example.picture, (side, side), die["at"].tolist())
            out = np.hypot(*(np.indices((side, side)) - (side - 1) / 2)) / die["size"]
            kinds = (cv2.GC_FGD, cv2.GC_PR_FGD, cv2.GC_PR_BGD, cv2.GC_BGD)
            mask = np.take(kinds, np.searchsorted((0.42, 0.62, 0.98), out)).astype(np.uint8)
            cv2.grabCut(
                square, mask, (0, 0, 1, 1), np.zeros((1, 65)), np.zeros((1, 65)), 2, cv2.GC_INIT_WITH_MASK
            )
            solid = cv2.morphologyEx(mask & 1, cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
            cover = np.zeros((side, side), np.uint8)
            cv2.fillConvexPoly(cover, cv2.convexHull(cv2.findNonZero(solid)), (255,))
            if 0.9 < np.count_nonzero(cover) / die["size"] ** 2 < 1.7:
                yield np.dstack([square, cv2.erode(cover, np.ones((2, 2), np.uint8))]), int(die["mark"])


def laid_out(rng: Generator, dice: Sequence[tuple[Array, int]], photos: Photos) -> Example:
    """Some of the `cutouts` on a ground that also serves as an example of no dice."""
    size = rng.uniform(23, 36)
    picture, decoys = bare_ground(rng, size, photos)
    places: list[Array] = []
    for at in rng.uniform(size, SIDE - size, (14, 2)):
        if all(np.hypot(*(at - other)) > 1.35 * size for other in places):
            places.append(at)
    for at in places[: rng.choice([0, 1, 2])]:
        add_ground(picture, at, size, rng)
    rows = []
    for at in places:
        square, mark = dice[int(rng.integers(len(dice)))]
        middle = (len(square) - 1) / 2
        move: Array = cv2.getRotationMatrix2D(
            (middle, middle), rng.uniform(0, 360), size * _CUTOUT / len(square)
        )
        move[:, 2] += at - middle
        paste(picture, square[..., [*rng.permutation(3), 3]], move, size * 0.12, rng)
        rows.append((at, size, mark, Lie.FLAT, 0, (0, 0), 1, True))
    # These dice have been through a camera once already.
    picture = photograph(picture, size, rng, photos) if rng.random() < 0.4 else picture
    return Example(picture, size, np.array(rows, LABEL), None, decoys)
