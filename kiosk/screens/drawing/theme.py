"""The palette: a night sea chart, brass fittings and parchment."""

from kiosk.table.seats import COLOURS
from kiosk.table.view import Tone

Colour = tuple[int, int, int]

NIGHT: Colour = (7, 17, 27)
BRASS: Colour = (226, 184, 98)
GOLD: Colour = (255, 218, 120)
CREAM: Colour = (248, 240, 218)
MIST: Colour = (164, 188, 198)  # second-rank text on a dark ground
SLATE: Colour = (104, 130, 144)  # what is switched off, or not won yet
RING: Colour = (255, 98, 60)  # round a die in doubt, both drawn and in the picture
INK: Colour = (38, 26, 14)
SEPIA: Colour = (88, 62, 32)  # second-rank text on parchment
FOLD: Colour = (204, 180, 130)  # a ruled line on parchment

ON_DARK: dict[Tone, Colour] = {
    Tone.PLAIN: CREAM,
    Tone.GOOD: (138, 226, 156),
    Tone.WARNING: (255, 200, 84),
    Tone.BAD: (255, 138, 120),
}
ON_PARCHMENT: dict[Tone, Colour] = {
    Tone.PLAIN: INK,
    Tone.GOOD: (16, 92, 48),
    Tone.WARNING: (128, 66, 0),
    Tone.BAD: (150, 26, 20),
}
# A tone always comes with a sign, for those who cannot tell the colours apart.
SIGNS: dict[Tone, str] = {Tone.GOOD: "tick", Tone.WARNING: "warning", Tone.BAD: "cross"}

GAP = 6  # between panels, in layout units


def seat_colour(index: int) -> Colour:
    return COLOURS[index % len(COLOURS)][1]


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """`first`, with a `share` of `second` stirred in."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue
