"""A make of die: its body, its paint and its six faces."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.random import Generator

from vision.dice_sets import STANDARD, as_dice_set
from vision.reading import Face
from vision.synthetic import marks
from vision.synthetic.paint import Paint, clouds, hsv
from vision.types import Array

# The faces that look along +x, -x, +y, -y, +z and -z.
_STANDARD: tuple[Face, ...] = ("3", "4", "2", "5", "1", "6")


@dataclass(frozen=True, eq=False)
class DieStyle:
    """The shape, paint and faces of one make of die."""

    faces: tuple[Face, ...] = _STANDARD
    dark: bool = False  # light marks on a darker body
    body: Paint = (0.86, 0.9, 0.92)
    ink: Paint = (0.1, 0.1, 0.1)
    accent: Paint | None = None  # a second paint, for the faces in `accented`
    accented: tuple[Face, ...] = ()
    edge_radius: float = 0.09
    ball_radius: float = 0.8  # corners are cut back to this ball
    gloss: float = 0.5
    drilled: float = 0.6  # how steep the sides of a pip are
    clear: float = 0.0  # how much of the far faces shows through
    marbled: float = 0.0
    swirl: Paint | None = None  # a second colour of the body, poured through the first
    casino: bool = False  # large flush pips, with small print between them
    ace: float = 0.0  # the radius of an oversized 1
    shoulder: float = 0.0  # how far each pip's hollow reaches beyond its paint, as a share of its radius
    worn: float = 0.0
    soft: float = 0.0  # how far the marks blur into milky plastic, in edges
    maker: int = 0  # seeds the layout of pips, the typeface and the emblem
    foreign: bool = False  # every face is from some other game
    designs: Mapping[Face, Array] = field(default_factory=dict)  # masks to use in place of these faces
    lettering: Mapping[Face, Array] = field(default_factory=dict)  # V and X in a given typeface
    _atlases: dict[int, Array] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def inks(self) -> Array:
        """Each face's paint, in linear light, 3 x 6."""
        paints = [self.accent if self.accent and face in self.accented else self.ink for face in self.faces]
        return np.array(paints, np.float32).T ** 2

    @cached_property
    def _atlas(self) -> Array:
        rng = np.random.default_rng(self.maker)
        layouts = marks.pip_layouts(rng, self.casino)
        if self.ace:
            layouts["1"] = [(0, 0, self.ace)]
        ringed = rng.random() < 0.04
        letters = marks.letters(rng) if "V" in self.faces else {}
        tiles = []
        for face in self.faces:
            if face in self.designs:
                tiles.append(_engraved(self.designs[face]))
            elif self.foreign:
                tiles.append(_engraved(marks.foreign(rng)))
            elif face in layouts:
                tiles.append(_drilled(layouts[face], ringed, self.shoulder))
                if self.casino and face in ("1", "2", "6") and rng.random() < 0.7:
                    ink = tiles[-1][..., 0]
                    np.maximum(ink, _engraved(marks.small_print(rng, face))[..., 0], out=ink)
            elif face == "star":
                tiles.append(_engraved(marks.emblem(rng)))
            else:
                tiles.append(_engraved(self.lettering.get(face, letters[face])))
        atlas = np.hstack(tiles)
        height, width = atlas.shape[:2]
        if self.worn:
            atlas[..., 0] *= 1 - self.worn * np.clip(
                clouds(rng, width, height, rng.uniform(3, 9)) - 0.3, 0, 1
            )
        if self.soft:
            atlas = cv2.GaussianBlur(atlas, (0, 0), self.soft * _TILE)
        atlas[..., 3] = clouds(rng, width, height, rng.uniform(8, 30), rng.uniform(8, 30))
        return atlas

    def atlas(self, size: float) -> Array:
        """The six faces side by side, fine enough for a die of this size: ink, slope x and y, marbling."""
        side = int(np.clip(8 * round(size * 1.15 / 8), 16, _TILE))
        if side not in self._atlases:
            self._atlases[side] = cv2.resize(self._atlas, (6 * side, side), interpolation=cv2.INTER_AREA)
        return self._atlases[side]


_TILE = 64
_ACROSS = (np.arange(_TILE, dtype=np.float32) + 0.5) / _TILE - 0.5


def _drilled(pips: list[tuple[float, float, float]], ringed: bool, shoulder: float) -> Array:
    tile = np.zeros((_TILE, _TILE, 4), np.float32)
    for x, y, radius in pips:
        near = np.s_[
            max(0, int((y - radius + 0.48) * _TILE)) : int((y + radius + 0.54) * _TILE),
            max(0, int((x - radius + 0.48) * _TILE)) : int((x + radius + 0.54) * _TILE),
        ]
        across, down = _ACROSS[None, near[1]] - x, _ACROSS[near[0], None] - y
        out = np.sqrt(across**2 + down**2)
        inside = np.clip((radius - out) * _TILE + 0.5, 0, 1)
        painted = np.clip((radius * (1 - shoulder) - out) * _TILE + 0.5, 0, 1)
        tile[near][..., 0] += painted * (np.abs(out / radius - 0.5) > 0.14 if ringed else 1)
        tile[near][..., 1] -= inside * across / radius
        tile[near][..., 2] -= inside * down / radius
    return tile


def _engraved(mask: Array) -> Array:
    ink = cv2.resize(mask, (_TILE, _TILE), interpolation=cv2.INTER_AREA) * np.float32(1 / 255)
    slopes = [cv2.Sobel(ink, cv2.CV_32F, x, 1 - x, scale=0.1) for x in (1, 0)]
    return np.dstack([ink, *slopes, ink])


def dice_set(dice: str, white: DieStyle | None = None, black: DieStyle | None = None) -> list[DieStyle]:
    """Four white dice and then the black one: the faces of a set, on these bodies or on plain ones."""
    white = white or DieStyle()
    black = black or replace(white, dark=True, body=(0.11, 0.1, 0.1), ink=(0.9, 0.92, 0.92), accent=None)
    if (dice := as_dice_set(dice)) != STANDARD:
        sides = [STANDARD.white.index(face) for face in _STANDARD]
        white, black = (
            replace(style, faces=tuple(dice.faces_of(dark)[side] for side in sides))
            for style, dark in ((white, False), (black, True))
        )
    return [white, white, white, white, black]


def random_style(rng: Generator, dark: bool, like: DieStyle | None = None, black: bool = False) -> DieStyle:
    """A random make of die, shaped and lettered as `like` is. A dark one is coloured unless `black`."""
    clear = 0.0
    accent: Paint | None = None
    if dark:
        body = hsv(rng.random(), rng.uniform(0, 0.35), rng.uniform(0.04, 0.24))
        if not black and rng.random() < 0.55:
            body = hsv(
                rng.choice([0, 0.98, 0.62, 0.36, rng.random()]), rng.uniform(0.7, 1), rng.uniform(0.3, 0.75)
            )
            clear = rng.uniform(0.2, 0.8) if rng.random() < 0.45 else 0.0
        gold = hsv(rng.uniform(0.09, 0.16), rng.uniform(0.35, 0.8), rng.uniform(0.7, 0.95))
        ink = gold if rng.random() < 0.25 else hsv(rng.random(), rng.uniform(0, 0.12), rng.uniform(0.72, 1))
        accent = gold if rng.random() < 0.2 else None
    else:
        body = hsv(rng.uniform(0.08, 0.16), rng.uniform(0, 0.55) ** 2, rng.uniform(0.78, 0.97))
        if rng.random() < 0.08:
            body = hsv(rng.random(), rng.uniform(0.2, 0.6), rng.uniform(0.8, 0.97))
        clear = rng.uniform(0.1, 0.3) if rng.random() < 0.08 else 0.0
        ink = hsv(rng.random(), rng.uniform(0, 0.4), rng.uniform(0.03, 0.25))
        if rng.random() < 0.2:
            ink = hsv(rng.choice([0, 0.6, 0.65, 0.36]), rng.uniform(0.6, 1), rng.uniform(0.3, 0.7))
        accent = (
            hsv(rng.normal(0, 0.015), rng.uniform(0.6, 0.95), rng.uniform(0.55, 0.85))
            if rng.random() < 0.35
            else None
        )
    accented: list[tuple[Face, ...]] = [("1", "star"), ("1", "4", "V", "X"), ("V", "X", "star")]
    shape = like or DieStyle(
        edge_radius=rng.uniform(0.02, 0.17),
        ball_radius=rng.uniform(0.69, 0.78) if rng.random() < 0.5 else 0.87,
        gloss=rng.uniform(0.05, 1),
        drilled=rng.uniform(0, 1.1),
        worn=rng.uniform(0.3, 0.9) if rng.random() < 0.2 else 0.0,
        maker=int(rng.integers(2**62)),
    )
    return replace(
        shape,
        dark=dark,
        body=body,
        ink=ink,
        accent=accent,
        accented=accented[rng.integers(3)],
        clear=clear,
        marbled=rng.uniform(0.1, 0.45) if rng.random() < 0.12 else 0.03,
    )
