"""A code to scan with a phone."""

import pygame
from pygame import Surface

from kiosk.screens.canvas import Canvas
from kiosk.screens.drawing.box import Box
from kiosk.screens.drawing.cache import cached
from kiosk.screens.drawing.theme import CREAM
from kiosk.table.view import QrCode

_QUIET = 4  # light modules on each side, as the standard asks
_PAPER = (226, 212, 176)  # white would outshine the dice


@cached
def _code_image(modules: tuple[bytes, ...], most: int) -> Surface:
    """Black on parchment, with a whole number of pixels to a module so that its edges stay sharp."""
    side = len(modules) + 2 * _QUIET
    image = Surface((side, side), 0, 32)
    image.fill(_PAPER)
    for y, row in enumerate(modules):
        for x, dark in enumerate(row):
            if dark:
                image.set_at((x + _QUIET, y + _QUIET), (0, 0, 0))
    return pygame.transform.scale(image, (side * max(1, most // side),) * 2)


def draw_code(canvas: Canvas, code: QrCode, box: Box) -> None:
    """As large as the box allows, over its caption."""
    below = 19 * min(4, canvas.lines_needed(code.caption, 15, box.w))
    side = min(box.w, box.h - below)
    square, caption = box.centred(box.w, side + below).cut_top(side)
    canvas.place(_code_image(code.modules, canvas.px(side)), square.cx, square.cy)
    canvas.text(code.caption, caption, 18, CREAM, align="centre", lines=4)
