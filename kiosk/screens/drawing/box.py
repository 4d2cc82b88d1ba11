"""Rectangles in layout units. A screen is at least 800 by 480 of them, whichever way up it is."""

from typing import NamedTuple


class Box(NamedTuple):
    """Each `cut_` method gives the piece cut off and then what is left, with `gap` between them."""

    x: float
    y: float
    w: float
    h: float

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def cx(self) -> float:
        return self.x + self.w / 2

    @property
    def cy(self) -> float:
        return self.y + self.h / 2

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down)

    def moved(self, across: float, down: float) -> "Box":
        return Box(self.x + across, self.y + down, self.w, self.h)

    def centred(self, w: float, h: float) -> "Box":
        return Box(self.cx - w / 2, self.cy - h / 2, w, h)

    def fitting(self, aspect: float) -> "Box":
        """The largest box of that shape in the middle of this one."""
        return self.centred(min(self.w, self.h * aspect), min(self.h, self.w / aspect))

    def cut_top(self, h: float, gap: float = 0) -> tuple["Box", "Box"]:
        return Box(self.x, self.y, self.w, h), Box(self.x, self.y + h + gap, self.w, self.h - h - gap)

    def cut_bottom(self, h: float, gap: float = 0) -> tuple["Box", "Box"]:
        return Box(self.x, self.bottom - h, self.w, h), Box(self.x, self.y, self.w, self.h - h - gap)

    def cut_left(self, w: float, gap: float = 0) -> tuple["Box", "Box"]:
        return Box(self.x, self.y, w, self.h), Box(self.x + w + gap, self.y, self.w - w - gap, self.h)

    def cut_right(self, w: float, gap: float = 0) -> tuple["Box", "Box"]:
        return Box(self.right - w, self.y, w, self.h), Box(self.x, self.y, self.w - w - gap, self.h)

    def columns(self, count: int, gap: float = 0) -> list["Box"]:
        w = (self.w - gap * (count - 1)) / max(1, count)
        return [Box(self.x + n * (w + gap), self.y, w, self.h) for n in range(count)]

    def rows(self, count: int, gap: float = 0, tallest: float = float("inf")) -> list["Box"]:
        h = min(tallest, (self.h - gap * (count - 1)) / max(1, count))
        return [Box(self.x, self.y + n * (h + gap), self.w, h) for n in range(count)]

    def cells(self, count: int, columns: int, gap: tuple[float, float], tallest: float) -> list["Box"]:
        """Places for a list that runs down one column and then down the next."""
        rows = -(-count // columns)
        cells = [cell for part in self.columns(columns, gap[0]) for cell in part.rows(rows, gap[1], tallest)]
        return cells[:count]


def around(x: float, y: float, w: float, h: float | None = None) -> Box:
    return Box(x, y, 0, 0).centred(w, w if h is None else h)
