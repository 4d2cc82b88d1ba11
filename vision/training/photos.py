"""Openly licensed photographs with no dice in them, and typefaces, from Debian's packages.

docs/reader.md credits them.
"""

import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np
from numpy.random import Generator

from vision.synthetic.paint import blend, box_round, scale, soften
from vision.training.typefaces import Typeface, load_typeface
from vision.types import Array, Image

_SKIMAGE = ("brick", "grass", "gravel", "coffee", "coins", "text", "rocket")
_STAMPS = ("animals", "clothes", "food", "hobbies", "household", "medical", "military", "plants", "seasonal")
# Each package, and the pictures that are taken from it.
SCENES = {
    "lomiri-wallpapers-16.04": ["**/*.jpg"],
    "mate-backgrounds": ["**/nature/*.jpg"],
    "palapeli-data": ["**/*.jpg"],
    "plasma-workspace-wallpapers": ["**/2560x1600.jpg"],
    "python3-skimage": [f"**/data/{name}.[jp][pn]g" for name in _SKIMAGE],
}
OBJECTS = {
    "tuxpaint-stamps-default": [
        f"**/stamps/{kind}/**/*.png" for kind in (*_STAMPS, "sports", "symbols/money", "town", "vehicles")
    ]
}
TYPEFACES = {
    "fonts-comfortaa": ["**/*.ttf"],
    "fonts-dejavu-core": ["**/*.ttf"],
    "fonts-freefont-ttf": ["**/*.ttf"],
    "fonts-quicksand": ["**/*.ttf"],
    "fonts-urw-base35": [f"**/{name}*.otf" for name in ("C059", "NimbusSansNarrow", "P052", "URW")],
}
_HELD_OUT = 5  # one in so many is kept from the networks, for fitting the decision
_LONGEST_SCENE, _LONGEST_OBJECT = 1280, 128  # pixels

Item = TypeVar("Item")


def portion(items: Sequence[Item], held_out: bool) -> list[Item]:
    """The items that the networks learn from, or those that are held out from them."""
    return [item for number, item in enumerate(items) if (number % _HELD_OUT == 0) == held_out]


@dataclass(frozen=True)
class Photos:
    """Photographs to use as grounds, cut-out objects to lay on them, and typefaces."""

    scenes: Sequence[Image]
    objects: Sequence[Array]  # BGRA, cut out from their backgrounds
    typefaces: Sequence[Typeface]

    def portion(self, held_out: bool) -> "Photos":
        return Photos(
            portion(self.scenes, held_out), portion(self.objects, held_out), portion(self.typefaces, held_out)
        )

    def ground(self, rng: Generator, width: int, height: int) -> Image:
        """A part of some scene, at any zoom and turn, and often in other colours."""
        scene = self._at_three_sizes[int(rng.integers(len(self._at_three_sizes)))]
        centre = rng.uniform(0.15, 0.85, 2) * scene.shape[1::-1]
        angle = rng.choice([0, 90, rng.uniform(0, 360)])
        move: Array = cv2.getRotationMatrix2D(centre.tolist(), angle, rng.uniform(0.7, 1.4))
        move[:, 2] += (width / 2, height / 2) - centre
        part = cv2.warpAffine(scene, move, (width, height), borderMode=cv2.BORDER_REFLECT)
        if rng.random() < 0.4:
            return cv2.transform(part, rng.dirichlet([0.3] * 3, 3))
        return part

    @cached_property
    def _at_three_sizes(self) -> list[Image]:
        halves = [cv2.pyrDown(scene) for scene in self.scenes]
        return [*self.scenes, *halves, *map(cv2.pyrDown, halves)]

    def typeface(self, rng: Generator) -> Typeface:
        return self.typefaces[int(rng.integers(len(self.typefaces)))]

    def some_object(self, rng: Generator) -> Array:
        return self.objects[int(rng.integers(len(self.objects)))]


def paste(picture: Image, cutout: Array, move: Array, shadow: float, rng: Generator) -> None:
    """Lays a BGRA cutout on the picture by an affine `move`, with a shadow `shadow` pixels wide."""
    height, width = cutout.shape[:2]
    corners = np.array([(0, 0, 1), (width, 0, 1), (0, height, 1), (width, height, 1)]) @ move.T
    found = box_round(corners, 3 * shadow, picture)
    if not found:
        return
    box, corner = found
    if (zoom := abs(np.linalg.det(move[:, :2])) ** 0.5) < 0.7:
        cutout = cv2.GaussianBlur(cutout, (0, 0), 0.35 / zoom)
    move = move - np.column_stack([np.zeros((2, 2)), corner])
    size = picture[box].shape[1::-1]
    layer = cv2.warpAffine(cutout[..., :3], move, size, borderMode=cv2.BORDER_REPLICATE)
    cover = cv2.warpAffine(cutout[..., 3], move, size) * np.float32(1 / 255)
    fallen = np.roll(cover, rng.normal(0, shadow, 2).astype(int), (0, 1))
    scale(picture[box], 1 - soften(fallen, shadow * rng.uniform(0.3, 1)) * rng.uniform(0.1, 0.7))
    blend(picture[box], layer, cover)


def _unpacked(package: str, folder: Path) -> Path:
    """The package's files, fetched once. It is not installed, so this needs no root."""
    root = folder / package
    if not root.exists():
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "download", "-qq", package], cwd=folder, check=True)
        archive, partial = next(folder.glob(f"{package}_*.deb")), folder / "partial"
        subprocess.run(["dpkg-deb", "--extract", archive, partial], check=True)
        partial.rename(root)
        archive.unlink()
    return root


def _files(sources: dict[str, list[str]], folder: Path) -> list[Path]:
    return [
        path
        for package, patterns in sources.items()
        for path in sorted(path for pattern in patterns for path in _unpacked(package, folder).glob(pattern))
        if not path.is_symlink()
    ]


def _pictures(paths: Sequence[Path], flags: int, longest: int) -> list[Array]:
    pictures = []
    for path in paths:
        if (picture := cv2.imread(str(path), flags)) is not None:
            zoom = min(1, longest / max(picture.shape[:2]))
            pictures.append(cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA))
    return pictures


def fetch(folder: Path) -> Photos:
    """Downloads the packages into `folder` unless they are there, and loads their pictures and typefaces."""
    objects = _pictures(_files(OBJECTS, folder), cv2.IMREAD_UNCHANGED, _LONGEST_OBJECT)
    return Photos(
        _pictures(_files(SCENES, folder), cv2.IMREAD_COLOR, _LONGEST_SCENE),
        [one for one in objects if one.shape[2:] == (4,) and one.dtype == np.uint8],
        [load_typeface(path) for path in _files(TYPEFACES, folder)],
    )
