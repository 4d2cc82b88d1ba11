"""What makers put on faces: pips, letters, emblems and symbols of other games.

Each function draws one design as a mask of the whole face, chosen at random within what is made.
"""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from vision.synthetic.paint import fill, flat_turn, ring_points, stroke
from vision.types import Array

SIDE = 128


class Pen:
    """Draws on a face whose edge is 1 and whose centre is the origin."""

    def __init__(self) -> None:
        self.mask: Array = np.zeros((SIDE, SIDE), np.uint8)
        self.place()

    def place(self, size: float = 1, x: float = 0, y: float = 0, angle: float = 0, ink: int = 255) -> "Pen":
        self._size, self._at, self._turn, self._ink = size, np.array([x, y]), flat_turn(angle), ink
        return self

    def _pixels(self, points: object) -> Array:
        return np.asarray((np.asarray(points) @ self._turn * self._size + self._at + 0.5) * SIDE - 0.5)

    def shape(self, points: object) -> None:
        fill(self.mask, self._pixels(points), self._ink)

    def line(self, points: object, width: float) -> None:
        stroke(self.mask, self._pixels(points), width * self._size * SIDE, self._ink)

    def disc(self, x: float, y: float, radius: float) -> None:
        self.shape(ring_points(24) * radius + (x, y))

    def ring(self, x: float, y: float, radius: float, width: float) -> None:
        points = ring_points(24) * radius + (x, y)
        self.line(np.vstack([points, points[:1]]), width)


def pip_layouts(rng: Generator, casino: bool = False) -> dict[str, list[tuple[float, float, float]]]:
    """The x, y and radius of each pip, for faces 1 to 6."""
    radius = rng.uniform(0.058, 0.125)
    reach = rng.uniform(max(0.14, radius * 1.6), min(0.3, 0.41 - radius))
    rows = min(max(reach * rng.uniform(0.95, 1.15), radius * 2.05), 0.42 - radius)
    if casino:
        radius = rng.uniform(0.11, 0.145)
        rows = reach = rng.uniform(radius * 2.02, 0.46 - radius)
    columns = reach * rng.uniform(0.72, 1.02)
    lean = rng.choice([-1, 1]) * reach
    two = [(lean, reach), (-lean, -reach)]
    if rng.random() < 0.25:
        close = max(reach * rng.uniform(0.6, 1), radius * 1.3)
        two = [(0, close), (0, -close)] if rng.random() < 0.5 else [(close, close), (-close, -close)]
    corners = [(x, y) for x in (-reach, reach) for y in (-reach, reach)]
    places = {
        "2": two,
        "3": [(lean, reach), (0, 0), (-lean, -reach)],
        "4": [(x * shrink, y * shrink) for shrink in [rng.uniform(0.82, 1)] for x, y in corners],
        "5": [*corners, (0, 0)],
        "6": [(x, y) for x in (-columns, columns) for y in (-rows, 0, rows)],
    }
    layouts = {face: [(x, y, radius) for x, y in spots] for face, spots in places.items()}
    if rng.random() < 0.2:
        layouts["2"] = [(x, y, radius * 1.2) for x, y in two]
    return layouts | {"1": [(0, 0, rng.uniform(radius, 0.26) if rng.random() < 0.4 else radius)]}


def small_print(rng: Generator, face: str) -> Array:
    """A casino's serial number between the rows of a 6, or its name round the pips of a 1 or a 2."""
    mask = np.zeros((SIDE, SIDE), np.uint8)
    for middle in (SIDE // 2,) if face == "6" else (SIDE // 5, SIDE * 4 // 5):
        text = "".join(rng.choice(list("0123456789" if face == "6" else "ABCEGLNORS"), rng.integers(3, 6)))
        size, weight = rng.uniform(0.6, 1.3) * (3 / len(text)) ** 0.5, int(rng.integers(1, 5))
        (width, height), _ = cv2.getTextSize(text, 0, size, weight)
        ink = (int(rng.integers(110, 256)),)
        cv2.putText(mask, text, ((SIDE - width) // 2, middle + height // 2), 0, size, ink, weight)
    return np.ascontiguousarray(np.rot90(mask))


def letters(rng: Generator) -> dict[str, Array]:
    """V and X in one typeface: plain, rounded, with serifs, or barred like Roman numerals."""
    tall = rng.uniform(0.21, 0.36)
    wide = tall * rng.uniform(0.55, 1.05)
    thick = rng.uniform(0.04, 0.15) * min(1, wide / 0.2)
    kind = rng.choice(["plain", "round", "serif", "barred"], p=[0.3, 0.15, 0.25, 0.3])
    thin = thick if kind in ("plain", "round") else max(0.03, thick * rng.uniform(0.3, 1))
    bar, serif = rng.uniform(0.025, 0.07), rng.uniform(0.05, 0.11)
    lean = rng.uniform(0.1, 0.3) if rng.random() < 0.12 else 0.0
    frame, hollow = rng.random() < 0.08, rng.random() < 0.06 and thick > 0.09
    masks = {}
    for face, foot in (("V", 0.0), ("X", wide)):
        pen = Pen().place(0.8 if frame else 1)
        strokes = [
            (-wide + lean * tall, foot - lean * tall, thick),
            (wide + lean * tall, -foot - lean * tall, thin),
        ]
        for top, bottom, width in strokes:
            if kind == "round":
                pen.line([(top, -tall), (bottom, tall)], width * 0.8)
                continue
            half = width * 0.58
            pen.shape(
                [(top - half, -tall), (top + half, -tall), (bottom + half, tall), (bottom - half, tall)]
            )
            for x, y in [(top, -tall), (bottom, tall)][: 2 if foot else 1] if kind == "serif" else []:
                pen.line([(x - serif, y), (x + serif, y)], bar * 0.7)
        for y in (-tall, tall) if kind == "barred" else ():
            reach = min(wide + serif, 0.4)
            pen.shape(
                [(-reach, y - bar / 2), (reach, y - bar / 2), (reach, y + bar / 2), (-reach, y + bar / 2)]
            )
        if hollow:
            pen.mask = cv2.morphologyEx(pen.mask, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8))
        if frame:
            pen.place().ring(0, 0, 0.4, 0.03)
        masks[face] = pen.mask
    return masks


def _star(pen: Pen, rng: Generator, solid: bool = False) -> None:
    points = int(rng.choice([5, 5, 5, 5, 5, 6, 8, 4]))
    outline = ring_points(2 * points, -np.pi / 2) * 0.5
    outline[1::2] *= rng.uniform(0.45 if solid else 0.36, 0.6)
    if solid or rng.random() < 0.8:
        pen.shape(outline)
    else:
        pen.line(np.vstack([outline, outline[:1]]), rng.uniform(0.04, 0.08))


def _anchor(pen: Pen, rng: Generator) -> None:
    width, span, rise = rng.uniform(0.05, 0.12), rng.uniform(0.27, 0.44), rng.uniform(0.2, 0.42)
    stock, level = rng.uniform(0.13, 0.3), rng.uniform(-0.28, -0.14)
    pen.line([(0, -0.32), (0, 0.45)], width)
    pen.line([(-stock, level), (stock, level)], width * rng.uniform(0.7, 1))
    if rng.random() < 0.85:
        pen.ring(0, -0.41, rng.uniform(0.06, 0.1), width * 0.7)
    sweep = np.linspace(-1, 1, 13) * rng.uniform(1.1, 1.57)
    arms = np.stack([span * np.sin(sweep), 0.45 - rise * (1 - np.cos(sweep))], 1)
    pen.line(arms, width)
    fluke = rng.uniform(0.04, 0.13)
    for tip, side in ((arms[0], -1), (arms[-1], 1)):
        pen.shape(tip + np.array([(0.3 * side, -1.3), (-side, 0.5), (side, 0.7)]) * fluke)
    if rng.random() < 0.25:
        along = np.linspace(-0.35, 0.4, 20)
        pen.line(np.stack([0.14 * np.sin(along * rng.uniform(9, 16)), along], 1), width * 0.5)


def emblem(rng: Generator) -> Array:
    """A star and an anchor, in any of the ways that they can share a face."""
    pen = Pen()
    kind = rng.choice(
        ["above", "beside", "cut out", "on top", "pair", "star", "anchor"],
        p=[0.22, 0.2, 0.2, 0.14, 0.1, 0.07, 0.07],
    )
    size, small = rng.uniform(0.68, 0.88), rng.uniform(0.2, 0.38)
    tilt = rng.uniform(-0.8, 0.8) if rng.random() < 0.35 else 0.0
    if kind == "above":
        _anchor(pen.place(size - small * 0.75, 0, small * 0.42), rng)
        _star(pen.place(small, 0, small / 2 - size / 2), rng)
    elif kind == "beside":
        _anchor(pen.place(size * 0.85, -rng.uniform(0, 0.12), rng.uniform(0, 0.08), tilt), rng)
        _star(pen.place(small, rng.uniform(0.17, 0.27), -rng.uniform(0.1, 0.26)), rng)
        if rng.random() < 0.2:
            _star(pen.place(small * 0.8, -0.27, -0.2), rng)
    elif kind == "cut out":
        _star(pen.place(size + 0.06), rng, solid=True)
        _anchor(pen.place(size * rng.uniform(0.36, 0.58), ink=0), rng)
    elif kind == "on top":
        _anchor(pen.place(size, angle=tilt), rng)
        _star(pen.place(small * 1.4, 0, rng.uniform(-0.15, 0.05)), rng)
    elif kind == "pair":
        apart = rng.choice([0, 0.14])
        _anchor(pen.place(size * 0.62, 0.17, apart), rng)
        _star(pen.place(size * 0.52, -0.19, -apart), rng)
    else:
        (_star if kind == "star" else _anchor)(pen.place(size, angle=tilt), rng)
    if rng.random() < 0.15:
        shrunk = cv2.resize(pen.mask, (100, 100), interpolation=cv2.INTER_AREA)
        pen.mask = np.pad(shrunk, 14)
        pen.place().ring(0, 0, 0.4, rng.uniform(0.02, 0.05))
    return pen.mask


def _fate(pen: Pen, rng: Generator) -> None:
    """Plus, minus or blank. A plus has its arms along the edges, unlike an X."""
    reach, half = rng.uniform(0.2, 0.34), rng.uniform(0.03, 0.08)
    bar = np.array([(-reach, -half), (reach, -half), (reach, half), (-reach, half)])
    for points in [bar, bar[:, ::-1]][: rng.choice([0, 1, 2, 2])]:
        pen.shape(points)


def _character(pen: Pen, rng: Generator) -> None:
    text = str(rng.choice([*"23456789ABDEFGHJKLMNPQRSTZ?&#", "10", "12", "20"]))
    font, weight = int(rng.choice([0, 2, 3, 4])), int(rng.integers(4, 11))
    size = rng.uniform(2.4, 3.6) / len(text) ** 0.6
    (width, height), _ = cv2.getTextSize(text, font, size, weight)
    cv2.putText(pen.mask, text, ((SIDE - width) // 2, (SIDE + height) // 2), font, size, (255,), weight)


def _figure(pen: Pen, rng: Generator) -> None:
    """A mirrored blot with holes: a skull, a suit of cards, a logo."""
    half = np.stack([rng.uniform(0.08, 0.36, 5), np.linspace(-0.3, 0.3, 5) + rng.normal(0, 0.05, 5)], 1)
    outline = np.vstack([half, half[::-1] * (-1, 1)])
    if rng.random() < 0.3:
        pen.line(np.vstack([outline, outline[:1]]), rng.uniform(0.04, 0.08))
        return
    pen.shape(outline)
    x, y = rng.uniform(0.05, 0.15), rng.uniform(-0.15, 0.1)
    for side in (-1, 1):
        pen.place(ink=0).disc(side * x, y, rng.uniform(0.04, 0.08))


def _polygon(pen: Pen, rng: Generator) -> None:
    corners = ring_points(int(rng.integers(3, 5)), rng.choice([0, np.pi / 4, np.pi / 2])) * rng.uniform(
        0.3, 0.4
    )
    pen.line(np.vstack([corners, corners[:1]]), rng.uniform(0.04, 0.09))


def foreign(rng: Generator) -> Array:
    """A face from some other game."""
    designs: list[Callable[[Pen, Generator], None]] = [
        _fate,
        _fate,
        _character,
        _character,
        _figure,
        _polygon,
    ]
    pen = Pen()
    designs[rng.integers(len(designs))](pen, rng)
    return pen.mask
