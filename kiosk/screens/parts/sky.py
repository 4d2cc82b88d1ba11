"""The stage: a night sky in which the ship sails and the airships race, over the sea that the dice lie on."""

import random
from functools import lru_cache

from pygame import Surface

from kiosk.screens import svg
from kiosk.screens.canvas import Canvas, Painter
from kiosk.screens.drawing.box import Box
from kiosk.screens.drawing.cache import cached
from kiosk.screens.drawing.plates import SKY, Plate, paint_plate

SEA = 19  # the depth of its waves
_WAVE = 30  # about the length of one
_DEEP = (10, 40, 62)
_STAGE = SKY._replace(top=_DEEP, bottom=_DEEP)


def draw_sky(canvas: Canvas, box: Box, height: float) -> None:
    """The whole stage, with deep water below the top `height` of it."""
    canvas.panel(box, _STAGE, _sky_painter(canvas.px(height)))


def draw_sea(canvas: Canvas, sky: Box) -> None:
    """The waves along the foot of the sky, in front of whatever floats on them."""
    rect = canvas.rect(sky.inset(SKY.rim, -1).cut_bottom(SEA)[0])
    canvas.blit(_sea_image(rect.size, canvas.scale), rect.topleft)


@lru_cache(maxsize=64)  # what a painter paints is cached by that very function
def _sky_painter(height: int) -> Painter:
    def paint(plate: Plate, size: tuple[int, int], scale: float) -> Surface:
        image, corner = paint_plate(plate, size, scale), round((plate.radius + 2) * scale)
        rim = round(plate.rim * scale)
        sky = paint_plate(SKY._replace(rim=0), (size[0] - 2 * rim, height + corner), scale)
        image.blit(sky, (rim, rim), (0, 0, size[0], max(0, height - rim)))
        chance = random.Random(3)
        for _ in range(round(size[0] * height / scale**2 / 7000)):
            # Below the heading and on the left: among words they would look like full stops.
            x, y = chance.uniform(0.03, 0.45) * size[0], 60 * scale + chance.random() * height * 0.3
            star = svg.picture(
                "star", round(chance.choice((3, 3, 4, 7)) * scale), alpha=chance.choice((110, 190))
            )
            if y < height * 0.75:
                image.blit(star, (round(x), round(y)))
        return image

    return paint


@cached
def _sea_image(size: tuple[int, int], scale: float) -> Surface:
    width, depth = size[0] / scale, size[1] / scale
    count = max(1, round(width / _WAVE))
    half = width / count / 2
    waves = "M0 1.5" + f" q{half} 8 {2 * half} 0" * count
    body = svg.gradient("water", (26, 104, 134), _DEEP) + (
        f'<path d="{waves} V{depth} H0Z" fill="url(#water)"/>'
        f'<path d="{waves}" fill="none" stroke="#8cc8d8" stroke-width="1.2" stroke-linejoin="round"/>'
    )
    return svg.render(body, (width, depth), size)
