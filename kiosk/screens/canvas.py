"""What every screen draws with. It works in layout units, and notes what was drawn where."""

import math
from collections.abc import Callable, Hashable
from typing import Literal, NamedTuple

from pygame import Rect, Surface

from kiosk.screens import lettering, svg
from kiosk.screens.box import Box
from kiosk.screens.glide import Glides
from kiosk.screens.lettering import LEADING, Face
from kiosk.screens.plates import Plate, plate_image
from kiosk.screens.theme import BRASS, CREAM, Colour
from kiosk.table.inputs import Button, Key
from kiosk.table.view import Picture, Span
from vision.types import Image

Align = Literal["left", "centre", "right"]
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


class Shown(NamedTuple):
    """A camera frame as it was drawn, so that a newer one can be painted in its place."""

    picture: Picture
    frame: Image | None
    box: Box
    close_up: bool


class Canvas:
    def __init__(self, surface: Surface, now: float, pictures: Pictures, glides: Glides) -> None:
        width, height = surface.get_size()
        self.surface = surface
        self.now = now
        self.pictures = pictures
        self.scale = min(max(width, height) / 800, min(width, height) / 480)
        self.area = Box(0, 0, width / self.scale, height / self.scale)
        self.portrait = height > width
        self.written: list[Written] = []
        self.shown: list[Shown] = []
        self.targets: list[tuple[Rect, Target]] = []
        self.stale_at = math.inf  # when the same view will look different
        self._glides = glides

    def px(self, units: float) -> int:
        return round(units * self.scale)

    def rect(self, box: Box) -> Rect:
        return Rect(self.px(box.x), self.px(box.y), max(1, self.px(box.w)), max(1, self.px(box.h)))

    def animate(self, wait: float = FRAME) -> None:
        self.stale_at = min(self.stale_at, self.now + wait)

    def progress(self, span: Span) -> float:
        if self.now < span.end:
            self.animate()
        return span.fraction(self.now)

    def glide(self, key: Hashable, value: float) -> float:
        shown = self._glides.towards(key, value, self.now)
        if shown != value:
            self.animate()
        return shown

    def turn_page(self, pages: int, seconds: float = 4) -> int:
        """Which page is showing, of something too long to show at once."""
        if pages > 1:
            self.animate(seconds - self.now % seconds)
        return int(self.now // seconds) % max(1, pages)

    def touchable(self, box: Box, target: Target) -> None:
        self.targets.append((self.rect(box), target))

    def place(self, image: Surface, x: float, y: float) -> None:
        """Draws an image with its middle at a point."""
        left, top = x * self.scale - image.get_width() / 2, y * self.scale - image.get_height() / 2
        self.surface.blit(image, (round(left), round(top)))

    def plate(self, box: Box, plate: Plate) -> None:
        rect = self.rect(box)
        self.surface.blit(plate_image(plate, rect.size, self.scale), rect)

    def rule(self, box: Box, colour: Colour) -> None:
        self.surface.fill(colour, self.rect(box))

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
        room = self.rect(box)
        setting = lettering.fit(text, face, room.size, self.px(size), self.px(smallest), lines)
        pitch = setting.size * LEADING
        share = {"left": 0, "centre": 0.5, "right": 1}[align]
        widest = 0
        for number, line in enumerate(setting.lines):
            image = lettering.line_image(line, face, setting.size, colour, room.width)
            middle = room.centery + (number - (len(setting.lines) - 1) / 2) * pitch
            left = room.left + (room.width - image.get_width()) * share
            at = (round(left), round(middle - image.get_height() / 2))
            self.surface.blit(image, at)
            self.written.append(Written(line, image, at, setting.size / self.scale, setting.cut))
            widest = max(widest, image.get_width())
        taken = widest / self.scale
        return Box(box.x + (box.w - taken) * share, box.y, taken, box.h)
