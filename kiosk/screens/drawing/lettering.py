"""Sets any text at all in the bundled fonts, and finds the size at which it fits. Sizes are pixels."""

import io
import re
import unicodedata
from enum import StrEnum
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

import pygame
from pygame import Surface

from kiosk.screens.drawing.cache import cached
from kiosk.screens.drawing.theme import Colour

LEADING = 1.2  # the distance between lines, in font sizes
LONGEST = 1500  # characters; no screen could hold more
_CAP_HEIGHT = 0.7
_LADDER = sorted({round(6 * 1.06**step) for step in range(70)}, reverse=True)
_HOPELESS = 0.9  # a size is not worth trying if even this share of the text is too long at it
_TIGHTEST = 0.72  # a line may be squeezed this narrow before it loses its end


class Face(StrEnum):
    SERIF = "Vollkorn-ExtraBold-Lining.ttf"  # titles, names and numbers
    SANS = "RobotoCondensed-Medium.ttf"


class Setting(NamedTuple):
    size: int
    lines: tuple[str, ...]
    cut: bool = False  # some of the text had to go


def start() -> None:
    """Fonts do not outlive pygame's font module, so forget them if it has been stopped."""
    if not pygame.font.get_init():
        _font.cache_clear()
        pygame.font.init()


@cache
def _font_file(face: Face) -> bytes:
    return (files("kiosk.screens") / "fonts" / face.value).read_bytes()


@lru_cache(maxsize=48)
def _font(face: Face, size: int) -> pygame.font.Font:
    # From memory, or each size would keep the file open.
    return pygame.font.Font(io.BytesIO(_font_file(face)), size)


@lru_cache(maxsize=512)
def printable(text: str) -> str:
    """Without what would crash the font library, turn the line round or pile up over its neighbours."""
    kept: list[str] = []
    marks = 0
    for character in unicodedata.normalize("NFC", text[:LONGEST]):
        kind = unicodedata.category(character)
        if kind == "Cf" or "\ufe00" <= character <= "\ufe0f":
            continue
        marks = marks + 1 if kind[0] == "M" else 0
        if kind == "Cc" or kind[0] == "Z":
            kept.append(" ")
        elif kind[0] == "C" or character > "\uffff":
            kept.append("?")
        elif marks < 2:
            kept.append(character)
    return re.sub(r"(?<=\w)'", "’", " ".join("".join(kept).split()))


@lru_cache(maxsize=2048)
def width(text: str, face: Face, size: int) -> int:
    return _font(face, size).size(printable(text))[0]


@lru_cache(maxsize=256)
def wrap(text: str, face: Face, size: int, room: int) -> tuple[str, ...]:
    """Breaks at spaces only: a word wider than the room gets a line to itself."""
    font, text = _font(face, size), printable(text)
    if text and width(text, face, size) <= room:
        return (text,)
    lines: list[str] = []
    for word in text.split():
        if lines and font.size(f"{lines[-1]} {word}")[0] <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return tuple(lines)


def sizes(largest: int, smallest: int) -> list[int]:
    """The sizes worth trying, on one ladder for all text so that few fonts are ever open."""
    return [size for size in _LADDER if smallest <= size <= largest] or [max(1, largest)]


@lru_cache(maxsize=512)
def fit(text: str, face: Face, room: tuple[int, int], largest: int, smallest: int, lines: int) -> Setting:
    """Shrinks the text to fit; failing that squeezes it, and only then cuts it short."""
    across, down = room
    largest = min(largest, int(down / LEADING))
    ladder = sizes(largest, min(smallest, largest))
    length = width(text, face, ladder[0]) / ladder[0]  # in font sizes
    for size in ladder:
        allowed = max(1, min(lines, int(down / (size * LEADING))))
        if length * size * _HOPELESS > across * allowed:
            continue
        wrapped = wrap(text, face, size, across)
        if len(wrapped) <= allowed and all(width(line, face, size) <= across for line in wrapped):
            return Setting(size, wrapped)
    for squeeze in (0.9, 0.8, _TIGHTEST):
        loose = int(across / squeeze)
        wrapped = wrap(text, face, size, loose)
        if len(wrapped) <= allowed:
            break
    whole = (*wrapped[: allowed - 1], " ".join(wrapped[allowed - 1 :]))
    shown = tuple(_shortened(line, face, size, int(across / _TIGHTEST)) for line in whole if line)
    return Setting(size, shown, cut=shown != tuple(filter(None, whole)))


def _shortened(line: str, face: Face, size: int, room: int) -> str:
    font = _font(face, size)
    if font.size(line)[0] <= room:
        return line
    fits, too_long = 0, len(line)
    while too_long - fits > 1:
        middle = (fits + too_long) // 2
        fits, too_long = (middle, too_long) if font.size(line[:middle] + "…")[0] <= room else (fits, middle)
    return line[:fits].rstrip() + "…"


@cached
def line_image(line: str, face: Face, size: int, colour: Colour, room: int) -> Surface:
    """One line, squeezed into `room` if need be, with the middle of its capitals half way down."""
    font = _font(face, size)
    if not width(line, face, size):
        return Surface((1, 1), pygame.SRCALPHA, 32)
    letters = font.render(line, True, colour)
    # A tall accent makes the font library lower the whole line.
    tops = () if line.isascii() else [glyph[3] for glyph in font.metrics(line) if glyph]
    baseline = max([font.get_ascent(), *tops])
    half = round(size * 0.8)
    image = Surface((letters.get_width(), 2 * half), pygame.SRCALPHA, 32)
    image.fill((*colour, 0))
    image.blit(letters, (0, half + round(size * _CAP_HEIGHT / 2) - baseline))
    if image.get_width() > room:
        return pygame.transform.smoothscale(image, (max(1, room), 2 * half))
    return image
