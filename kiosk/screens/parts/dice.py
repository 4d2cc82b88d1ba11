"""Drawn dice, singly and in rows."""

import math
from collections.abc import Sequence

from pygame import Surface

from kiosk.screens import svg
from kiosk.screens.canvas import Canvas
from kiosk.screens.drawing.box import Box, around
from kiosk.screens.drawing.cache import cached
from kiosk.screens.drawing.theme import MIST, RING, SLATE, Colour
from kiosk.table.view import DieView

PITCH = 1.2  # from one die to the next, in die edges: room for a halo round each
NOTE, LARGE_NOTE = 20, 26  # the height of the word under a die, in play and in a lesson

_LOW, _MIDDLE, _HIGH = 27, 50, 73
_CORNERS = ((_LOW, _HIGH), (_HIGH, _LOW), (_LOW, _LOW), (_HIGH, _HIGH))
_PIPS = {
    "1": ((_MIDDLE, _MIDDLE),),
    "2": _CORNERS[:2],
    "3": (*_CORNERS[:2], (_MIDDLE, _MIDDLE)),
    "4": _CORNERS,
    "5": (*_CORNERS, (_MIDDLE, _MIDDLE)),
    "6": (*_CORNERS, (_LOW, _MIDDLE), (_HIGH, _MIDDLE)),
}
_STROKE = 'fill="none" stroke="currentColor" stroke-linecap="round" stroke-linejoin="round"'
_STAR = " ".join(
    f"{50 + radius * math.sin(point * math.tau / 10):.1f},{29 - radius * math.cos(point * math.tau / 10):.1f}"
    for point, radius in enumerate((21, 9) * 5)
)
_MARKINGS = {
    "V": '<path d="M17 21 H47 V27 H41 L53 61 L66 27 H59 V21 H83 V27 H76 L55 81 H45 L24 27 H17Z"/>',
    "X": '<path d="M20 21 H49 V27 H44 L53 41 L63 27 H58 V21 H80 V27 H73 L58 48 L75 73 H81 V79 H51 V73 H56 '
    'L47 58 L36 73 H42 V79 H19 V73 H26 L42 51 L26 27 H20Z"/>',
    "star": f'<polygon points="{_STAR}"/><path d="M50 42 V85 M38 56 H62 M25 68 C30 90 70 90 75 68" {_STROKE} '
    'stroke-width="6"/><path d="M20 59 L35 69 L20 76Z M80 59 L65 69 L80 76Z"/>',
    "?": f'<path d="M35 37 C35 18 66 18 66 37 C66 49 50 47 50 61" {_STROKE} stroke-width="9"/>'
    '<circle cx="50" cy="77" r="5.5"/>',
}
_HALO = (
    '<rect x="-4.5" y="-4.5" width="109" height="109" rx="22" fill="none" stroke-width="{}" stroke="{}" {}/>'
)


def _marking(face: str, colour: str) -> str:
    radius = 13 if face == "1" else 9.5
    pips = "".join(f'<circle cx="{x}" cy="{y}" r="{radius}"/>' for x, y in _PIPS.get(face, ()))
    shapes = pips or _MARKINGS.get(face, _MARKINGS["?"])
    return f'<g fill="currentColor">{shapes}</g>'.replace("currentColor", colour)


def _render(body: str, edge: int) -> Surface:
    side = round(edge * PITCH)
    return svg.render(f'<g transform="translate(10 10)">{body}</g>', (120, 120), (side, side))


@cached
def die_image(face: str, black: bool, scoring: bool, ringed: bool, edge: int) -> Surface:
    if black:
        side, ink = svg.gradient("side", (150, 158, 170), (58, 62, 72)), "#f8f0da"
        top = svg.gradient("top", (52, 55, 64), (14, 15, 20))
    else:
        side, ink = svg.gradient("side", (255, 255, 252), (168, 152, 120)), "#1c1712"
        top = svg.gradient("top", (255, 252, 242), (232, 222, 196))
    if face == "star":
        ink = "#ffd978" if black else "#8a5a10"
    body = (
        f'{side}{top}<rect x="1" y="5" width="101" height="101" rx="20" fill="#000" fill-opacity=".35"/>'
        '<rect width="100" height="100" rx="18" fill="url(#side)" stroke="#1c1712" stroke-opacity=".6"/>'
        f'<rect x="3" y="2.5" width="94" height="93" rx="16" fill="url(#top)"/>{_marking(face, ink)}'
    )
    if ringed:
        body += _HALO.format(7, svg.css(RING), 'stroke-dasharray="18.5 10"')
    elif scoring:
        body += _HALO.format(8, "#5a3c0c", "") + _HALO.format(5, "#ffc93c", "")
    return _render(body, edge)


@cached
def _outline_image(face: str, ink: Colour, edge: int) -> Surface:
    colour = svg.css(ink)
    body = (
        f'<rect x="2" y="2" width="96" height="96" rx="18" fill="#000" fill-opacity=".2" stroke="{colour}" '
        'stroke-width="3" stroke-dasharray="9 7"/>'
    )
    return _render(body + (_marking(face, colour) if face else ""), edge)


def draw_die(canvas: Canvas, die: DieView, box: Box) -> None:
    image = die_image(die.face, die.black, die.scoring, die.ringed, canvas.px(box.h))
    canvas.place(image, box.cx, box.cy)
    if die.touch is not None:
        canvas.touchable(box.centred(box.w * PITCH, box.h * PITCH), die.touch)


def draw_outline(canvas: Canvas, face: str, box: Box, ink: Colour = SLATE) -> None:
    """The place for a die that has not been thrown yet, with the face that is wanted there, if any."""
    canvas.place(_outline_image(face, ink, canvas.px(box.h)), box.cx, box.cy)


def draw_note(canvas: Canvas, die: DieView, place: Box, height: float, ink: Colour) -> None:
    under = around(place.cx, place.bottom + place.h * 0.09 + height / 2, place.w * PITCH - 2, height)
    canvas.text(die.note, under, height * 0.8, ink, align="centre")


def draw_row(canvas: Canvas, dice: Sequence[DieView], box: Box, ink: Colour = MIST) -> None:
    """Dice side by side in the middle of the box, as large as it allows."""
    room = box.cut_bottom(LARGE_NOTE)[1] if any(die.note for die in dice) else box
    pitch = min(room.h, room.w / len(dice))
    for die, cell in zip(dice, room.centred(pitch * len(dice), pitch).columns(len(dice)), strict=True):
        place = cell.centred(pitch / PITCH, pitch / PITCH)
        draw_die(canvas, die, place)
        draw_note(canvas, die, place, LARGE_NOTE, ink)
