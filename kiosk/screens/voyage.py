"""Ship, Captain, and Crew: the ship that gains its captain, its crew and a cargo."""

import math

from kiosk.screens import dice, svg
from kiosk.screens.box import Box
from kiosk.screens.canvas import Canvas
from kiosk.screens.sky import SEA
from kiosk.screens.theme import CREAM, MIST, ON_DARK, Colour
from kiosk.table.view import DieView, ShipTurn, Tone

_WANTED = (("6", "Ship"), ("5", "Captain"), ("4", "Crew"))
_ABOARD = ("captain", "crew", "cargo")
_PARTS = ("rigging", *_ABOARD, "hull", "sea")  # the groups of ship.svg
FULL = 4
_GHOST = 60  # how faintly what is still to come shows


def draw_voyage(canvas: Canvas, turn: ShipTurn, flag: Colour, box: Box) -> Box:
    """Gives the ship's part of the box."""
    checks, picture = box.cut_right(min(136, box.w * 0.42), 6)
    draw_ship(canvas, turn.aboard + (turn.cargo is not None), flag, picture)
    checks = checks.cut_bottom(SEA - 4)[1]
    rows = checks.centred(checks.w, min(checks.h, 144)).rows(3)
    for number, ((face, name), row) in enumerate(zip(_WANTED, rows, strict=True)):
        place, label = row.cut_left(min(34, row.h * 0.8), 7)
        tick, label = label.cut_right(15, 2)
        place = place.centred(place.w, place.w)
        aboard = number < turn.aboard
        if aboard:
            dice.draw_die(canvas, DieView(face), place)
            canvas.art("tick", tick, ON_DARK[Tone.GOOD])
        else:
            dice.draw_outline(canvas, face, place, MIST)
        canvas.text(name, label, 22, CREAM if aboard else MIST)
    return picture


def draw_ship(canvas: Canvas, stage: int, flag: Colour, box: Box) -> None:
    """Stage 1 launches it, and 2 to 4 drop the captain, the crew and the cargo on to its deck."""

    def draw_part(part: str, drop: float) -> None:
        canvas.art("ship", box.moved(0, drop * box.h), flag, tuple(each for each in _PARTS if each != part))

    box = box.cut_bottom(box.fitting(svg.aspect("ship")).h)[0]  # down to the water
    arriving = min(stage, canvas.glide("aboard", stage))
    if arriving < FULL:
        canvas.art("ship", box, flag, hide=("sea",), alpha=_GHOST)
    if arriving > 0:
        fall = -0.05 * max(0, 1 - arriving)
        draw_part("rigging", fall)
        for number, part in enumerate(_ABOARD[: math.ceil(arriving) - 1], start=2):
            draw_part(part, -0.25 * max(0, number - arriving))
        draw_part("hull", fall)
