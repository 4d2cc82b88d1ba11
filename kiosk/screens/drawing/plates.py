"""The panels that everything sits on: enamel, parchment or polished metal, in a brass rim."""

from functools import cache
from typing import NamedTuple

import pygame
from pygame import Surface

from kiosk.screens import svg
from kiosk.screens.drawing.theme import CREAM, INK, NIGHT, Colour, mix
from kiosk.table.view import Tone


class Plate(NamedTuple):
    """Its face shades from `top` to `bottom`. The rim is brass unless given a colour."""

    top: Colour
    bottom: Colour
    ink: Colour = CREAM  # what reads well on it
    rim: float = 1.6
    rim_colour: Colour | None = None
    radius: float = 9
    opacity: float = 1
    rivets: bool = False


PANEL = Plate((13, 33, 49), (8, 21, 33), opacity=0.8, rivets=True)
SKY = Plate((12, 30, 62), (62, 118, 140))
PARCHMENT = Plate((250, 240, 210), (226, 204, 156), INK, rivets=True)
ITEM = Plate((22, 50, 68), (13, 32, 47), rim=1, rim_colour=(72, 96, 104), radius=7)
CHOSEN = Plate((255, 232, 160), (218, 168, 72), INK, rim=2, rim_colour=(255, 246, 214), radius=7)
TAG = Plate(NIGHT, NIGHT, rim=0, radius=4, opacity=0.85)
GAUGE = Plate((16, 32, 46), NIGHT, rim=1, radius=6, opacity=0.92)
LOUD = {
    Tone.PLAIN: PARCHMENT,
    Tone.GOOD: Plate((30, 116, 72), (14, 74, 46), rivets=True),
    Tone.WARNING: Plate((255, 210, 96), (236, 162, 44), INK, rivets=True),
    Tone.BAD: Plate((170, 40, 32), (112, 20, 18), rivets=True),
}


@cache
def enamel(colour: Colour) -> Plate:
    """Dark enough for cream lettering, whatever the colour."""
    return Plate(mix(colour, NIGHT, 0.6), mix(colour, NIGHT, 0.78), rim=1.5, rim_colour=colour, radius=6)


def flat(colour: Colour, radius: float = 3) -> Plate:
    return Plate(colour, colour, rim=0, radius=radius)


def paint_plate(plate: Plate, size: tuple[int, int], scale: float) -> Surface:
    """Only the two ends are rasterised and the middle is stretched: a wide panel costs little more."""
    width, height = size
    end = round((plate.radius + plate.rim + 4) * scale)
    if width <= 2 * end + 1:
        return _rasterised(plate, size, scale)
    ends = _rasterised(plate, (2 * end + 1, height), scale)
    image = pygame.transform.scale(ends.subsurface((end, 0, 1, height)), size)
    for source, target in ((0, 0), (end + 1, width - end)):
        image.fill((0, 0, 0, 0), (target, 0, end, height))
        image.blit(ends, (target, 0), (source, 0, end, height))
    return image


def _rasterised(plate: Plate, size: tuple[int, int], scale: float) -> Surface:
    width, height = size
    rim = max(1, round(plate.rim * scale)) if plate.rim else 0
    radius = min(plate.radius * scale, width / 2, height / 2)
    stroke = svg.css(plate.rim_colour) if plate.rim_colour else "url(#brass)"
    body = svg.gradient("face", plate.top, plate.bottom) + (
        f'<rect x="{rim / 2}" y="{rim / 2}" width="{width - rim}" height="{height - rim}" rx="{radius}" '
        f'fill="url(#face)" fill-opacity="{plate.opacity}" stroke="{stroke}" stroke-width="{rim}"/>'
    )
    if plate.rivets and height > 40 * scale:
        inset = 7 * scale
        body += "".join(
            f'<circle cx="{x}" cy="{y}" r="{1.7 * scale}" fill="url(#brass)" stroke="#4a3410" '
            f'stroke-width="{0.5 * scale}"/>'
            for x in (inset, width - inset)
            for y in (inset, height - inset)
        )
    return svg.render(body, size, size)
