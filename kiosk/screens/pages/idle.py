"""The idle show. Nothing bright in it stays still, so that it cannot burn in."""

import math

from pygame import Surface

from kiosk.screens.canvas import Canvas
from kiosk.screens.drawing.box import Box, around
from kiosk.screens.drawing.cache import cached
from kiosk.screens.drawing.theme import GOLD, seat_colour
from kiosk.screens.games import ART
from kiosk.screens.games.art import afloat
from kiosk.screens.pages.page import draw_title
from kiosk.screens.parts import tokens
from kiosk.screens.parts.card import DARK, LIGHT, Card
from kiosk.screens.parts.qr_code import draw_code
from kiosk.table.view import Idle, Slide

_FRAME = 1 / 20
_DIMMED_FRAME = 1 / 8
_CODE = 186
_STRIP = 128  # pixels; the shade is laid in strips, to save memory
_SHADE = 125  # of 255
# What crosses the sky: its picture, height, share of the way down, speed and colour.
_TRAFFIC = (
    ("cloud", 50, 0.3, 5, 0),
    ("cloud", 70, 0.68, 8, 0),
    ("airship", 30, 0.24, 13, 2),
    ("airship", 40, 0.74, 19, 3),
)


def wander(canvas: Canvas, idle: Idle, area: Box) -> Box:
    """The room for the whole show, buttons included. Its two swings never fall into step."""
    canvas.wandering = True
    canvas.animate(_DIMMED_FRAME if idle.dimmed else _FRAME)
    across, down = (area.w * 0.06, area.h * 0.06) if idle.dimmed else (6, 5)
    x, y = across * math.sin(canvas.now / 23), down * math.sin(canvas.now / 14.3)
    # Whole pixels, so that the parts move together.
    return area.inset(across, down).moved(canvas.px(x) / canvas.scale, canvas.px(y) / canvas.scale)


def draw_idle(canvas: Canvas, idle: Idle, area: Box) -> None:
    for name, height, down, speed, colour in _TRAFFIC:
        x = (canvas.now * speed + down * 700) % (canvas.area.w + 240) - 120
        canvas.art(
            name, around(x, area.y + area.h * down, height * 3, height), seat_colour(colour), alpha=170
        )
    slide = idle.slide
    area = draw_title(canvas, slide.title, area, idle.step if idle.step[1] > 1 else None)
    if canvas.portrait:
        picture, sheet = area.cut_top(area.h * 0.36, 8)
    else:
        picture, sheet = area.cut_left(area.w * 0.39, 10)
    if idle.code:
        code, picture = picture.cut_right(_CODE, 8) if canvas.portrait else picture.cut_bottom(_CODE, 4)
        draw_code(canvas, idle.code, code)
    _draw_emblem(canvas, slide, picture)
    if card := Card(slide.text, dice=slide.dice, rows=slide.rows, sheet=DARK if idle.dimmed else LIGHT):
        card.draw(canvas, sheet.centred(sheet.w, min(sheet.h, card.height(canvas, sheet.w, 30) + 16)))


def _draw_emblem(canvas: Canvas, slide: Slide, box: Box) -> None:
    box = box.inset(5).fitting(1.2)
    if slide.game:
        ART[slide.game].draw_emblem(canvas, box)
    else:
        crown, pile = box.cut_top(box.h * 0.28)
        canvas.art("crown", afloat(canvas, crown, 0), GOLD)
        tokens.draw_pile(canvas, tokens.FULL_PILE, pile)


@cached
def _shade(size: tuple[int, int]) -> Surface:
    shade = Surface(size, 0, 32)
    shade.set_alpha(_SHADE)
    return shade


def dim(canvas: Canvas) -> None:
    width, height = canvas.size
    for top in range(0, height, _STRIP):
        canvas.blit(_shade((width, _STRIP)), (0, top))
