"""Which font has which character. The system's fonts are asked of fontconfig, once, when first needed."""

import io
import subprocess
from bisect import bisect_right
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property, lru_cache
from importlib.resources import files

from PIL import ImageFont

# In pixels. The one size at which Noto Color Emoji can be drawn, so all system text is scaled from it.
SYSTEM_SIZE = 109
_FALLBACKS = (
    "fc-match",
    "--sort",
    "--format=%{index}\t%{color}\t%{style}\t%{charset}\t%{file}\n",
    "sans-serif:bold",
)
_WAIT_SECONDS = 5
_NO_CHARACTER = "\uffff"


class Face(StrEnum):
    SERIF = "Vollkorn-ExtraBold-Lining.ttf"  # titles, names and numbers
    SANS = "RobotoCondensed-Medium.ttf"


@cache
def font_file(face: Face) -> bytes:
    return (files("kiosk.screens.fonts") / face.value).read_bytes()


@cache
def _bundled(face: Face) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(io.BytesIO(font_file(face)), 24, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def _has_glyph(face: Face, character: str) -> bool:
    shape, missing = (bytes(_bundled(face).getmask(each)) for each in (character, _NO_CHARACTER))
    return shape != missing and any(shape)


def is_bundled(text: str, face: Face) -> bool:
    """Whether the bundled font has a visible shape for every character but the spaces."""
    return text.isascii() or all(each.isascii() or _has_glyph(face, each) for each in text)


@dataclass(frozen=True, eq=False)
class SystemFont:
    path: str
    index: int
    coloured: bool
    bold: bool
    charset: str  # as fontconfig writes it: "20-7e a0"

    @cached_property
    def _edges(self) -> list[int]:
        """The first code point of each range, and the first after it."""
        ranges = (each.split("-") for each in self.charset.split())
        return [edge for ends in ranges for edge in (int(ends[0], 16), int(ends[-1], 16) + 1)]

    @cached_property
    def opened(self) -> ImageFont.FreeTypeFont | None:
        """None for a font that is broken, or made for another size."""
        try:
            return ImageFont.truetype(self.path, SYSTEM_SIZE, self.index)
        except OSError:
            return None

    @property
    def thickening(self) -> int:
        """The outline, in pixels, that a font with no bold needs to be read across a room."""
        return 0 if self.coloured or self.bold else 1

    def has(self, text: str) -> bool:
        return all(bisect_right(self._edges, ord(each)) % 2 for each in text) and self.opened is not None


@cache
def system_fonts() -> tuple[SystemFont, ...]:
    """In fontconfig's order of preference. There are none on a machine without it."""
    try:
        found = subprocess.run(_FALLBACKS, capture_output=True, check=True, timeout=_WAIT_SECONDS).stdout
    except (OSError, subprocess.SubprocessError):
        return ()
    lines = (line.split("\t", 4) for line in found.decode(errors="surrogateescape").splitlines())
    return tuple(
        SystemFont(path, int(index), colour == "True", "Bold" in style, has)
        for index, colour, style, has, path in lines
    )
