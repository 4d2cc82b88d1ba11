"""The seven faces, drawn bold and plain: they are to be read by a camera, from a small sticker."""

import math

from PIL import Image, ImageDraw

from vision.reading import Face

FINE = 4  # drawn this much larger and then shrunk, for smooth edges
PIP_RADIUS = 0.105
NEAR, FAR = 0.23, 0.77
PIPS = {
    "1": [(0.5, 0.5)],
    "2": [(NEAR, FAR), (FAR, NEAR)],
    "3": [(NEAR, FAR), (0.5, 0.5), (FAR, NEAR)],
    "4": [(NEAR, NEAR), (NEAR, FAR), (FAR, NEAR), (FAR, FAR)],
}
LETTERS = {
    "V": [[(0.17, 0.16), (0.33, 0.16), (0.5, 0.65), (0.67, 0.16), (0.83, 0.16), (0.58, 0.84), (0.42, 0.84)]],
    "X": [
        [(0.19, 0.16), (0.37, 0.16), (0.81, 0.84), (0.63, 0.84)],
        [(0.81, 0.16), (0.63, 0.16), (0.19, 0.84), (0.37, 0.84)],
    ],
}

Point = tuple[float, float]


class SheetPen:
    """Draws in shares of a square's side."""

    def __init__(self, picture: Image.Image, ink: int) -> None:
        self._draw, self._side, self._ink = ImageDraw.Draw(picture), picture.width, ink

    def shape(self, corners: list[Point]) -> None:
        self._draw.polygon([(x * self._side, y * self._side) for x, y in corners], fill=self._ink)

    def dot(self, centre: Point, radius: float) -> None:
        self.shape(_arc(centre, radius, 0, 360))

    def stroke(self, path: list[Point], width: float) -> None:
        places = [(x * self._side, y * self._side) for x, y in path]
        self._draw.line(places, fill=self._ink, width=round(width * self._side), joint="curve")


def draw_face(face: Face, side: int, *, black: bool) -> Image.Image:
    """One grey sticker, `side` pixels square."""
    picture = Image.new("L", (side * FINE, side * FINE), 0 if black else 255)
    pen = SheetPen(picture, 255 if black else 0)
    for centre in PIPS.get(face, []):
        pen.dot(centre, PIP_RADIUS)
    for corners in LETTERS.get(face, []):
        pen.shape(corners)
    if face == "star":
        _star_and_anchor(pen)
    return picture.reduce(FINE)


def _star_and_anchor(pen: SheetPen) -> None:
    points, valleys = (
        _arc((0.5, 0.3), radius, start, start + 288, 5) for radius, start in ((0.25, -90), (0.1, -54))
    )
    pen.shape([corner for pair in zip(points, valleys, strict=True) for corner in pair])
    pen.stroke([(0.5, 0.35), (0.5, 0.87)], 0.075)
    pen.stroke([(0.36, 0.585), (0.64, 0.585)], 0.06)
    pen.stroke(_arc((0.5, 0.55), 0.32, 20, 160), 0.075)
    for side in (-1, 1):
        pen.shape([(0.5 + side * out, y) for out, y in ((0.35, 0.53), (0.2, 0.67), (0.38, 0.73))])


def _arc(centre: Point, radius: float, start: float, end: float, count: int = 72) -> list[Point]:
    angles = (math.radians(start + (end - start) * step / (count - 1)) for step in range(count))
    return [(centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)) for angle in angles]
