"""What every screen draws with. It turns layout units into strokes, and notes what is where."""

import math
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Concatenate, Literal, NamedTuple, ParamSpec

from pygame import Rect, Surface

from kiosk.screens import svg
from kiosk.screens.drawing import lettering
from kiosk.screens.drawing.box import Box
from kiosk.screens.drawing.cache import cached
from kiosk.screens.drawing.lettering import LEADING, Face
from kiosk.screens.drawing.memory import Memory
from kiosk.screens.drawing.plates import Plate, paint_plate
from kiosk.screens.drawing.strokes import Area, Stroke
from kiosk.screens.drawing.theme import BRASS, CREAM, Colour
from kiosk.screens.parts.backdrop import chart
from kiosk.table.buttons.inputs import Button, Key
from kiosk.table.view import Point, Span
from vision.types import Image

P = ParamSpec("P")
Size = tuple[int, int]
Align = Literal["left", "centre", "right"]
Painter = Callable[[Plate, Size, float], Surface]
Pictures = Callable[[str], Image | None]

SMALLEST = 13  # no text is shrunk below this many units
FRAME = 1 / 40  # the shortest wait between two frames of an animation, in seconds


class Scroll(NamedTuple):
    """Moves a menu's cursor by this many items."""

    steps: int


Target = Button | Key | Scroll | int  # what a touch means; a number is the index of an item


class Written(NamedTuple):
    """A line of text as it was drawn. `cut` says that the text it came from did not all fit."""

    text: str
    image: Surface
    at: tuple[int, int]
    size: float
    cut: bool

    @property
    def ink(self) -> Rect:
        return self.image.get_bounding_rect(64).move(self.at)


@cached
def _painted(paint: Painter, plate: Plate, size: Size, scale: float) -> Surface:
    return paint(plate, size, scale)


@cached
def _on_chart(paint: Painter, plate: Plate, at: Size, size: Size, scale: float, screen: Size) -> Surface:
    image = Surface(size, 0, 32)
    image.blit(chart(screen), (0, 0), (at, size))
    image.blit(paint(plate, size, scale), (0, 0))
    return image


class Canvas:
    def __init__(self, size: Size, now: float, pictures: Pictures, memory: Memory) -> None:
        width, height = self.size = size
        self.now = now
        self.pictures = pictures
        self.scale = min(max(width, height) / 800, min(width, height) / 480)
        self.area = Box(0, 0, width / self.scale, height / self.scale)
        self.portrait = height > width
        self.written: list[Written] = []
        self.strokes: list[Stroke] = []
        self.frames: dict[str, Image | None] = {}  # the pictures that were asked for
        self.targets: list[tuple[Rect, Target]] = []
        self.stale_at = math.inf  # when the same view will look different
        self.wandering = False  # nothing stays in one place
        self.tray: tuple[Point, ...] = ()  # its outline in the camera's pictures, if that is known
        self.memory = memory
        self._clip: Area | None = None

    def px(self, units: float) -> int:
        return round(units * self.scale)

    def rect(self, box: Box) -> Rect:
        return _rect(box, self.scale)

    def animate(self, wait: float = FRAME) -> None:
        self.stale_at = min(self.stale_at, self.now + wait)

    def progress(self, span: Span) -> float:
        if self.now < span.end:
            self.animate()
        return span.fraction(self.now)

    def is_within(self, span: Span) -> bool:
        """Whether it is that time now. The screen is drawn again when that changes."""
        for edge in (span.start, span.end):
            if self.now < edge:
                self.animate(edge - self.now)
        return span.start <= self.now < span.end

    def glide(self, key: Hashable, value: float) -> float:
        shown = self.memory.towards(key, value, self.now)
        if shown != value:
            self.animate()
        return shown

    def turn_page(self, content: Hashable, pages: int, seconds: float = 4) -> int:
        """Which page is showing, of content too long to show at once. New content starts at the first."""
        if pages <= 1:
            return 0
        age = self.memory.age(content, self.now)
        self.animate(seconds - age % seconds)
        return int(age // seconds) % pages

    def reuse(
        self, draw: Callable[Concatenate["Canvas", P], None], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Calls `draw`, or repeats what it drew in the last frame with the same arguments.

        It must draw only from those, with nothing that moves or can be touched.
        """

        def record() -> tuple[list[Stroke], list[Written]]:
            part = Canvas(self.size, self.now, self.pictures, self.memory)
            draw(part, *args, **kwargs)
            return part.strokes, part.written

        strokes, written = self.memory.part((draw, args, *kwargs.items()), record)
        self.strokes += strokes
        self.written += written

    def touchable(self, box: Box, target: Target) -> None:
        self.targets.append((self.rect(box), target))

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        self._clip = _area(self.rect(box))
        yield
        self._clip = None

    def blit(self, image: Surface, at: Size) -> None:
        self.strokes.append(Stroke(image, at + image.get_size(), self._clip))

    def place(self, image: Surface, x: float, y: float) -> None:
        """Draws an image with its middle at a point."""
        left, top = x * self.scale - image.get_width() / 2, y * self.scale - image.get_height() / 2
        self.blit(image, (round(left), round(top)))

    def plate(self, box: Box, plate: Plate) -> None:
        rect = self.rect(box)
        self.blit(_painted(paint_plate, plate, rect.size, self.scale), rect.topleft)

    def panel(self, box: Box, plate: Plate, paint: Painter = paint_plate) -> None:
        """A plate with only the chart under it. The two are blended once, and then only copied."""
        rect = self.rect(box)
        if self.wandering:
            self.blit(_painted(paint, plate, rect.size, self.scale), rect.topleft)
        else:
            self.blit(_on_chart(paint, plate, rect.topleft, rect.size, self.scale, self.size), rect.topleft)

    def rule(self, box: Box, colour: Colour) -> None:
        self.strokes.append(Stroke(colour, _area(self.rect(box)), self._clip))

    def art(
        self, name: str, box: Box, tint: Colour = BRASS, hide: tuple[str, ...] = (), alpha: int = 255
    ) -> None:
        height = max(1, self.px(box.fitting(svg.aspect(name)).h))
        self.place(svg.picture(name, height, tint, hide, alpha), box.cx, box.cy)

    def measure(self, text: str, size: float, face: Face = Face.SANS) -> float:
        """Room enough for the text on one line."""
        return (lettering.width(text, face, self.px(size)) + 2) / self.scale

    def lines_needed(self, text: str, size: float, width: float, face: Face = Face.SANS) -> int:
        return len(lettering.wrap(text, face, self.px(size), self.px(width)))

    def text(
        self,
        text: str,
        box: Box,
        size: float,
        colour: Colour = CREAM,
        face: Face = Face.SANS,
        align: Align = "left",
        lines: int = 1,
        smallest: float = SMALLEST,
    ) -> Box:
        """Draws text as near to `size` as fits the box, and gives the room that it took."""
        placed, taken = _set(text, box, size, face, align, lines, smallest, self.scale)
        for line, pixels, room, left, middle, cut in placed:
            image = lettering.line_image(line, face, pixels, colour, room)
            at = (left, middle - image.get_height() // 2)
            self.blit(image, at)
            self.written.append(Written(line, image, at, pixels / self.scale, cut))
        return taken


def _area(rect: Rect) -> Area:
    return rect.x, rect.y, rect.w, rect.h


def _rect(box: Box, scale: float) -> Rect:
    x, y, w, h = box
    return Rect(round(x * scale), round(y * scale), max(1, round(w * scale)), max(1, round(h * scale)))


class _Line(NamedTuple):
    text: str
    size: int
    room: int
    left: int
    middle: int
    cut: bool


@lru_cache(maxsize=512)
def _set(
    text: str, box: Box, size: float, face: Face, align: Align, lines: int, smallest: float, scale: float
) -> tuple[tuple[_Line, ...], Box]:
    """Where each line goes, in pixels, and the part of the box that they take."""
    room = _rect(box, scale)
    setting = lettering.fit(text, face, room.size, round(size * scale), round(smallest * scale), lines)
    share = {"left": 0, "centre": 0.5, "right": 1}[align]
    widths = [min(room.w, lettering.width(line, face, setting.size)) for line in setting.lines]
    placed = []
    for number, (line, width) in enumerate(zip(setting.lines, widths, strict=True)):
        left = room.left + (room.w - width) * share
        middle = room.centery + (number - (len(widths) - 1) / 2) * setting.size * LEADING
        placed.append(_Line(line, setting.size, width, round(left), round(middle), setting.cut))
    taken = max(widths, default=0) / scale
    return tuple(placed), Box(box.x + (box.w - taken) * share, box.y, taken, box.h)
