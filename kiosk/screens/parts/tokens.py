"""Small drawn things: chips, a seat's badge, a label, a lamp and its ring."""

import math

from pygame import Surface

from kiosk.screens import svg
from kiosk.screens.canvas import Canvas
from kiosk.screens.drawing.box import Box, around
from kiosk.screens.drawing.cache import cached
from kiosk.screens.drawing.lettering import Face
from kiosk.screens.drawing.plates import GAUGE
from kiosk.screens.drawing.theme import CREAM, INK, NIGHT, Colour, mix, seat_colour
from kiosk.screens.fonts.runs import letters, printable

# Each stack of the pile, back to front: where it stands, its colour, the chip that starts it, its height.
_STACKS = (
    (60, 58, "#e0b04a", 7, 9),
    (29, 62, "#2f6fb8", 16, 7),
    (91, 62, "#2f9160", 23, 6),
    (44, 72, "#c8382e", 0, 4),
    (77, 73, "#e0b04a", 4, 3),
)
FULL_PILE = sum(stack[4] for stack in _STACKS)
RING_STEPS = 40


def pile_size(chips: float) -> int:
    """How many chips to draw: every ante shows at first, and a huge pot still fits."""
    return min(FULL_PILE, math.ceil(min(chips, 2.8 * math.sqrt(max(0, chips)))))


def _chip(x: float, y: float, colour: str) -> str:
    edge = 'stroke="#1c1208" stroke-width=".8"'
    return (
        f'<g transform="translate({x} {y})">'
        f'<path d="M-16 0 v5 a16 6.5 0 0 0 32 0 v-5Z" fill="{colour}" {edge}/>'
        '<path d="M-11 4.5 v5 M0 6.5 v5 M11 4.5 v5" stroke="#f8f0da" stroke-width="3.5"/>'
        '<path d="M-16 0 v5 a16 6.5 0 0 0 32 0 v-5Z" fill="#000" fill-opacity=".22"/>'
        f'<ellipse rx="16" ry="6.5" fill="{colour}" {edge}/>'
        '<ellipse rx="11" ry="4.2" fill="none" stroke="#f8f0da" stroke-width="1.3" stroke-dasharray="4 2.3"/>'
        "</g>"
    )


@cached
def pile_image(count: int, height: int) -> Surface:
    body = (
        '<ellipse cx="60" cy="76" rx="58" ry="17" fill="url(#brass)" stroke="#241808"/>'
        '<ellipse cx="60" cy="74.5" rx="52" ry="13" fill="#3a2810"/>'
    )
    for x, y, colour, first, tallest in _STACKS:
        for level in range(min(tallest, count - first)):
            body += _chip(x + (level * 7 + first) % 3 - 1, y - 5.5 * level, colour)
    return svg.render(body, (120, 94), (round(height * 120 / 94), height))


def draw_pile(canvas: Canvas, count: int, box: Box) -> None:
    canvas.place(pile_image(count, canvas.px(box.fitting(120 / 94).h)), box.cx, box.cy)


@cached
def coin_image(turn: int, size: int) -> Surface:
    """A spinning gold chip, seen face on when `turn` is 0 and nearly edge on at 3."""
    body = (
        f'<g transform="translate(12 12) rotate(25) scale({1 - turn * 0.27} 1)">'
        '<circle r="11" fill="#f2c65a" stroke="#7a5214"/><circle r="7" fill="#ffe9a6" stroke="#c08c2c"/></g>'
    )
    return svg.render(body, (24, 24), (size, size))


@cached
def disc_image(colour: Colour, size: int) -> Surface:
    """A glass jewel in a brass bezel."""
    body = svg.gradient("glass", mix(colour, (255, 255, 255), 0.3), mix(colour, NIGHT, 0.15)) + (
        '<circle cx="50" cy="50" r="49" fill="url(#brass)"/>'
        '<circle cx="50" cy="50" r="40" fill="url(#glass)" stroke="#241808" stroke-width="3"/>'
        '<path d="M22 42 C28 14 72 14 78 42 C62 32 38 32 22 42Z" fill="#fff" fill-opacity=".25"/>'
    )
    return svg.render(body, (100, 100), (size, size))


@cached
def ring_image(steps: int, size: int) -> Surface:
    """Filled clockwise from the top."""
    angle = math.tau * min(0.999, max(0.01, steps / RING_STEPS))
    x, y = 50 + 44 * math.sin(angle), 50 - 44 * math.cos(angle)
    body = (
        '<circle cx="50" cy="50" r="44" fill="none" stroke="#07111b" stroke-width="12"/>'
        f'<path d="M50 6 A44 44 0 {int(angle > math.pi)} 1 {x:.2f} {y:.2f}" fill="none" stroke="#fff6d6" '
        'stroke-width="10"/>'
    )
    return svg.render(body, (100, 100), (size, size))


def draw_label(canvas: Canvas, text: str, x: float, y: float, widest: float) -> None:
    """A small label with its middle at a point on a panel's edge."""
    label = around(x, y, min(widest, canvas.measure(text, 14) + 12), 16)
    canvas.plate(label, GAUGE)
    canvas.text(text, label.inset(2, -1), 14, CREAM, align="centre")


def initial(name: str) -> str:
    first = "".join(letters(printable(name).removeprefix("["))[:1])
    return first.upper() if len(first.upper()) == len(first) else first


def draw_badge(canvas: Canvas, name: str, colour: int, box: Box) -> None:
    """A seat's colour, with the player's initial on it if there is room."""
    side = min(box.w, box.h)
    canvas.place(disc_image(seat_colour(colour), canvas.px(side)), box.cx, box.cy)
    if side >= 26:
        canvas.text(initial(name), box.centred(side * 0.62, side), side * 0.54, INK, Face.SERIF, "centre")
