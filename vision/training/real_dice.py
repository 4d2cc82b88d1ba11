"""Photographs of real dice as examples: parts of them as they were taken, and dice laid on other grounds.

A set is a folder with a `labels.json`: `{"images": [{"file": NAME, "dice": [{"face": "5", "box": BOX}]}]}`.
BOX is left, top, right and bottom in pixels, round the whole die. Any face but 1 to 6 is taken as unknown.
"""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from vision.crops import Pyramid
from vision.pictures import load_picture
from vision.read.outputs import MARKS, Lie
from vision.training.decoys import scouted
from vision.training.examples import DIE_SIZES, SIDE
from vision.training.labels import EITHER, LABEL, WHOLE_FACE, Example, Truth
from vision.training.photos import Photos, paste
from vision.training.surroundings import NO_DECOYS, add_ground, bare_ground
from vision.training.views import photograph
from vision.types import Array, Image

_EDGES_A_BOX = 1.4  # a box holds a turned die, its sides and a margin
_CUTOUT = 2.0  # die edges along the square that is cut out
_UPRIGHT = 0.6


class Cutout(NamedTuple):
    square: Array  # BGRA, with the face in the middle
    mark: int


class RealPhoto(NamedTuple):
    path: Path
    dice: Array  # of LABEL
    cutouts: list[Cutout]

    @property
    def picture(self) -> Image:
        return load_picture(self.path)


class Boxed(NamedTuple):
    """A photograph as its set lists it."""

    path: Path
    dice: list[dict[str, object]]


def listed(folder: Path) -> list[Boxed]:
    """Each photograph of the sets in or under this folder, with its boxes."""
    return [
        Boxed(labels.parent / image["file"], image["dice"])
        for labels in sorted(folder.rglob("labels.json"))
        for image in json.loads(labels.read_bytes())["images"]
    ]


def _top_face(picture: Image, box: Array, scout: Path) -> tuple[float, float, float]:
    """The x, y and size of the face in a box, by a detector that has seen only drawn dice."""
    (x, y), size = box.mean(0).tolist(), float((box[1] - box[0]).mean()) / _EDGES_A_BOX
    side = round(size * 4)
    found = scouted(Pyramid(cv2.getRectSubPix(picture, (side, side), (x, y))), size, scout)
    places = [(x + one.x - (side - 1) / 2, y + one.y - (side - 1) / 2, one.size) for one in found]
    return next((one for one in places if np.hypot(one[0] - x, one[1] - y) < 0.5 * size), (x, y, size))


def _with_cut_faces_unknown(dice: Array, picture: Image) -> Array:
    from_edge = np.minimum(dice["at"], picture.shape[1::-1] - dice["at"]).min(1) / dice["size"]
    dice["mark"][from_edge < WHOLE_FACE] = dice["lie"][from_edge < WHOLE_FACE] = EITHER
    dice["seen"] = np.minimum(dice["seen"], np.clip(from_edge + 0.4, 0, 1))
    return dice


def load(photo: Boxed, scout: Path) -> RealPhoto:
    picture, rows = load_picture(photo.path), []
    for die in photo.dice:
        x, y, size = _top_face(picture, np.reshape(np.array(die["box"], float), (2, 2)), scout)
        mark = next((number for number, face in enumerate(MARKS) if face == die["face"]), EITHER)
        lie, seen = (EITHER, 0.3) if mark == EITHER else (Lie.FLAT, 1)
        rows.append(((x, y), size, mark, lie, 0, (0, 0), 0, seen, True))
    dice = _with_cut_faces_unknown(np.array(rows, LABEL), picture)
    return RealPhoto(photo.path, dice, list(_cutouts(picture, dice)))


def part_of(rng: Generator, photo: RealPhoto) -> Example:
    """A square of the photograph round some die, at the scale of the drawn examples."""
    size, dice, picture = rng.uniform(*DIE_SIZES), photo.dice.copy(), photo.picture
    frame = np.array(picture.shape[1::-1])
    zoom = size / float(np.median(dice["size"])) if len(dice) else rng.uniform(0.6, 1)
    picture = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    middle = (rng.choice(dice)["at"] if len(dice) else rng.random(2) * frame) * zoom + rng.normal(0, 40, 2)
    spare = frame * zoom - SIDE
    corner = np.round(np.where(spare > 0, np.clip(middle - SIDE / 2, 0, np.abs(spare)), spare / 2))
    part = cv2.getRectSubPix(picture, (SIDE, SIDE), (corner + (SIDE - 1) / 2).tolist())
    dice["at"], dice["size"] = (dice["at"] + 0.5) * zoom - 0.5 - corner, dice["size"] * zoom
    dice = _with_cut_faces_unknown(dice[(np.abs(dice["at"] - SIDE / 2) < SIDE / 2 + size).all(1)], part)
    return Example(part, None, Truth(size, dice, NO_DECOYS, _UPRIGHT))


def _cutouts(picture: Image, dice: Array) -> Iterator[Cutout]:
    """Each die that lies alone and stands out."""
    for die in dice[dice["mark"] != EITHER]:
        if np.count_nonzero(np.hypot(*(dice["at"] - die["at"]).T) < 1.9 * die["size"]) > 1:
            continue
        side = round(float(die["size"]) * _CUTOUT)
        square = cv2.getRectSubPix(picture, (side, side), die["at"].tolist())
        side = min(side, 80)
        square = cv2.resize(square, (side, side), interpolation=cv2.INTER_AREA)
        out = np.hypot(*(np.indices((side, side)) - (side - 1) / 2)) * _CUTOUT / side
        kinds = (cv2.GC_FGD, cv2.GC_PR_FGD, cv2.GC_PR_BGD, cv2.GC_BGD)
        mask = np.take(kinds, np.searchsorted((0.4, 0.62, 1.05), out)).astype(np.uint8)
        cv2.grabCut(
            square, mask, (0, 0, 1, 1), np.zeros((1, 65)), np.zeros((1, 65)), 2, cv2.GC_INIT_WITH_MASK
        )
        solid = cv2.morphologyEx(mask & 1, cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
        cover = np.zeros((side, side), np.uint8)
        cv2.fillConvexPoly(cover, cv2.convexHull(cv2.findNonZero(solid)), (255,))
        if 0.9 < np.count_nonzero(cover) / (side / _CUTOUT) ** 2 < 1.8:
            yield Cutout(np.dstack([square, cv2.erode(cover, np.ones((2, 2), np.uint8))]), int(die["mark"]))


def laid_out(rng: Generator, dice: Sequence[Cutout], photos: Photos) -> Example:
    """Some of the cutouts on a ground that also serves as an example of no dice."""
    size = rng.uniform(*DIE_SIZES)
    picture, decoys = bare_ground(rng, SIDE, size, photos)
    places: list[Array] = []
    for at in rng.uniform(size, SIDE - size, (14, 2)):
        if all(np.hypot(*(at - other)) > 1.45 * size for other in places):
            places.append(at)
    for at in places[: rng.choice([0, 1, 2])]:
        decoys = np.vstack([decoys, add_ground(picture, at, size, rng, photos)])
    rows = []
    for at in places:
        square, mark = dice[int(rng.integers(len(dice)))]
        middle = (len(square) - 1) / 2
        move: Array = cv2.getRotationMatrix2D(
            (middle, middle), rng.normal(0, 15), size * _CUTOUT / len(square)
        )
        move[:, 2] += at - middle
        paste(picture, square[..., [*rng.permutation(3), 3]], move, size * 0.12, rng)
        rows.append((at, size, mark, Lie.FLAT, 0, (0, 0), 0, 1, True))
    # These dice have been through a camera once already.
    picture = photograph(picture, size, rng, photos) if rng.random() < 0.5 else picture
    return Example(picture, None, Truth(size, np.array(rows, LABEL), decoys, _UPRIGHT))
