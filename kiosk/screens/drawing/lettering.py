"""Sets any text at all, and finds the size at which it fits. Sizes are pixels."""

import io
from bisect import bisect_right
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import pygame
from PIL import Image, ImageDraw
from pygame import Surface

from kiosk.screens.drawing.cache import cached
from kiosk.screens.drawing.theme import Colour
from kiosk.screens.fonts.lookup import SYSTEM_SIZE, font_file
from kiosk.screens.fonts.lookup import Face as Face
from kiosk.screens.fonts.runs import Run, letters, printable, runs

LEADING = 1.2  # the distance between lines, in font sizes
_CAP_HEIGHT = 0.7
_ASCENT, _HEIGHT = 1.15, 1.6  # of a system font's line, in font sizes
_SYSTEM_EM = SYSTEM_SIZE / 0.86  # other scripts stand taller, so they are drawn smaller to fit the same line
_LADDER = sorted({round(6 * 1.06**step) for step in range(70)}, reverse=True)
_HOPELESS = 0.9  # a size is not worth trying if even this share of the text is too long at it
TIGHTEST = 0.72  # a line may be squeezed this narrow before it loses its end


class Setting(NamedTuple):
    size: int
    lines: tuple[str, ...]
    cut: bool = False  # some of the text had to go


def start() -> None:
    """Fonts do not outlive pygame's font module, so forget them if it has been stopped."""
    if not pygame.font.get_init():
        _font.cache_clear()
        pygame.font.init()


@lru_cache(maxsize=48)
def _font(face: Face, size: int) -> pygame.font.Font:
    # From memory, or each size would keep the file open.
    return pygame.font.Font(io.BytesIO(font_file(face)), size)


@lru_cache(maxsize=2048)
def width(text: str, face: Face, size: int) -> int:
    return sum(_run_width(run, face, size) for run in runs(printable(text), face))


@lru_cache(maxsize=256)
def wrap(text: str, face: Face, size: int, room: int) -> tuple[str, ...]:
    """Breaks at spaces only: a word wider than the room gets a line to itself."""
    text = printable(text)
    if text and width(text, face, size) <= room:
        return (text,)
    lines: list[str] = []
    for word in text.split():
        if lines and width(f"{lines[-1]} {word}", face, size) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return tuple(lines)


def sizes(largest: int, smallest: int) -> list[int]:
    """The sizes worth trying, on one ladder for all text so that few fonts are ever open."""
    return [size for size in _LADDER if smallest <= size <= largest] or [max(1, largest)]


@lru_cache(maxsize=512)
def fit(text: str, face: Face, room: tuple[int, int], largest: int, smallest: int, lines: int) -> Setting:
    """Shrinks the text to fit; failing that squeezes it, then breaks a word, and last cuts it short."""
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
    rooms = [int(across / squeeze) for squeeze in (1, 0.9, 0.8, TIGHTEST)]
    widest = rooms[-1]
    for wrapped in chain(
        (wrap(text, face, size, loose) for loose in rooms[1:]),
        (_broken(text, face, size, loose, allowed) for loose in rooms),
    ):
        if len(wrapped) <= allowed and all(width(line, face, size) <= widest for line in wrapped):
            return Setting(size, wrapped)
    wrapped = wrap(text, face, size, widest)
    whole = (*wrapped[: allowed - 1], " ".join(wrapped[allowed - 1 :]))
    return Setting(size, tuple(_shortened(line, face, size, widest) for line in whole if line), cut=True)


def _broken(text: str, face: Face, size: int, room: int, lines: int) -> tuple[str, ...]:
    """Lines that are filled letter by letter. The last takes all that is left, however wide."""
    rest = printable(text)
    filled: list[str] = []
    while len(filled) < lines - 1 and (start := _fitting_start(rest, face, size, room)):
        filled.append(start.rstrip())
        rest = rest[len(start) :].lstrip()
    return (*filled, rest) if rest else tuple(filled)


def _shortened(line: str, face: Face, size: int, room: int) -> str:
    if width(line, face, size) <= room:
        return line
    return _fitting_start(line, face, size, room, "…").rstrip() + "…"


def _fitting_start(line: str, face: Face, size: int, room: int, ending: str = "") -> str:
    """As many of the line's letters as have room before `ending`."""
    parts = letters(line)
    count = bisect_right(
        range(1, len(parts) + 1), room, key=lambda n: width("".join(parts[:n]) + ending, face, size)
    )
    return "".join(parts[:count])


@cached
def line_image(line: str, face: Face, size: int, colour: Colour, room: int) -> Surface:
    """One printable line, squeezed into `room` if need be, with the middle of its capitals half way down."""
    if not (across := width(line, face, size)):
        return Surface((1, 1), pygame.SRCALPHA, 32)
    half, left = round(size * 0.8), 0
    image = Surface((across, 2 * half), pygame.SRCALPHA, 32)
    image.fill((*colour, 0))
    for run in runs(line, face):
        if run.font:
            drawn, baseline = _system_image(run, size, colour), round(size * _ASCENT)
        else:
            font = _font(face, size)
            # A tall accent makes the font library lower the whole line.
            tops = () if run.text.isascii() else [glyph[3] for glyph in font.metrics(run.text) if glyph]
            drawn, baseline = font.render(run.text, True, colour), max([font.get_ascent(), *tops])
        image.blit(drawn, (left, half + round(size * _CAP_HEIGHT / 2) - baseline))
        left += _run_width(run, face, size)
    return pygame.transform.smoothscale(image, (max(1, room), 2 * half)) if across > room else image


def _run_width(run: Run, face: Face, size: int) -> int:
    return _system_width(run, size) if run.font else _font(face, size).size(run.text)[0]


def _system_width(run: Run, size: int) -> int:
    left, right = _extent(run)
    return max(1, round((right - left) * size / _SYSTEM_EM))


@lru_cache(maxsize=256)
def _extent(run: Run) -> tuple[int, int]:
    """Where a run of a system font starts and ends, at that font's own size."""
    assert run.font
    assert run.font.opened
    left, _, right, _ = run.font.opened.getbbox(run.text, stroke_width=run.font.thickening, anchor="ls")
    return int(left), int(right)


@cached
def _system_image(run: Run, size: int, colour: Colour) -> Surface:
    """Drawn by Pillow, which joins letters and puts them in order. SDL would do neither."""
    font, (left, right) = run.font, _extent(run)
    assert font
    large = Image.new("RGBA", (max(1, right - left), round(_SYSTEM_EM * _HEIGHT)), (*colour, 0))
    at = (-left, _SYSTEM_EM * _ASCENT)
    ImageDraw.Draw(large).text(
        at, run.text, colour, font.opened, "ls", stroke_width=font.thickening, embedded_color=font.coloured
    )
    small = large.resize((_system_width(run, size), max(1, round(size * _HEIGHT))), Image.Resampling.BOX)
    return pygame.image.fromstring(small.tobytes(), small.size, "RGBA")
