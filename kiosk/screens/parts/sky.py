"""The night sky and the sea, in which the ship sails and the airships race."""

import random

from pygame import Surface

from kiosk.screens import svg
from kiosk.screens.canvas import Canvas
from kiosk.screens.drawing.box import Box
from kiosk.screens.drawing.cache import cached
from kiosk.screens.drawing.plates import SKY, Plate, paint_plate

SEA = 19  # its depth
_WAVE = 30  # about its length


def draw_sky(canvas: Canvas, box: Box) -> None:
    canvas.panel(box, SKY, _starry)


def draw_sea(canvas: Canvas, box: Box) -> None:
    """Along the foot of the sky's box, in front of whatever floats in it."""
    rect = canvas.rect(box.inset(SKY.rim).cut_bottom(SEA)[0])
    canvas.blit(_sea_image(rect.size, canvas.scale), rect.topleft)


def _starry(plate: Plate, size: tuple[int, int], scale: float) -> Surface:
    image = paint_plate(plate, size, scale)
    chance = random.Random(3)
    for _ in range(round(size[0] / scale / 24)):
        # Only on the left: among the words on the right they would look like full stops.
        x, y = chance.uniform(0.03, 0.45) * size[0], chance.triangular(0.05, 0.7, 0.05) * size[1]
        star = svg.picture(
            "star", round(chance.choice((3, 3, 4, 7)) * scale), alpha=chance.choice((110, 190))
        )
        image.blit(star, (round(x), round(y)))
    return image


@cached
def _sea_image(size: tuple[int, int], scale: float) -> Surface:
    width, depth, corner = size[0] / scale, size[1] / scale, SKY.radius - 1
    count = max(1, round(width / _WAVE))
    half = width / count / 2
    waves = "M0 1.5" + f" q{half} 8 {2 * half} 0" * count
    body = svg.gradient("water", (26, 104, 134), (10, 48, 74)) + (
        f'<path d="{waves} V{depth - corner} q0 {corner} {-corner} {corner} H{corner} '
        f'q{-corner} 0 {-corner} {-corner}Z" fill="url(#water)"/>'
        f'<path d="{waves}" fill="none" stroke="#8cc8d8" stroke-width="1.2" stroke-linejoin="round"/>'
    )
    return svg.render(body, (width, depth), size)
