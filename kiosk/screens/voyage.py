"""Ship, Captain, and Crew: the ship that gains its captain, its crew and a cargo."""

import math

from kiosk.screens import dice
from kiosk.screens.box import Box
from kiosk.screens.canvas import Canvas
from kiosk.screens.lettering import Face
from kiosk.screens.theme import CREAM, MIST, ON_DARK, Colour
from kiosk.table.view import DieView, ShipTurn, Tone

_WANTED = (("6", "Ship"), ("5", "Captain"), ("4", "Crew"))
_ABOARD = ("captain", "crew", "cargo")
_GHOST = 56  # how faintly what is still to come shows


def draw_voyage(canvas: Canvas, turn: ShipTurn, flag: Colour, box: Box) -> None:
    checks, picture = box.cut_right(min(128, box.w * 0.42), 4)
    _draw_ship(canvas, turn, flag, picture)
    rows = checks.centred(checks.w, min(checks.h, 144)).rows(3)
    for number, ((face, name), row) in enumerate(zip(_WANTED, rows, strict=True)):
        place, label = row.cut_left(min(36, row.h * 0.8), 8)
        place = place.centred(place.w, place.w)
        aboard = number < turn.aboard
        if aboard:
            dice.draw_die(canvas, DieView(face), place)
            tick, label = label.cut_right(14, 2)
            canvas.art("tick", tick, ON_DARK[Tone.GOOD])
        else:
            dice.draw_outline(canvas, face, place)
        canvas.text(name, label, 19, CREAM if aboard else MIST, Face.SERIF)


def _draw_ship(canvas: Canvas, turn: ShipTurn, flag: Colour, box: Box) -> None:
    """Each newcomer drops on to the deck."""
    stage = turn.aboard + (turn.cargo is not None)
    arriving = min(stage, canvas.glide("aboard", stage))
    canvas.art("ship", box, flag, hide=("sea",), alpha=_GHOST)
    if arriving > 0:
        others = ("rigging", *_ABOARD, "hull", "sea")
        rise = box.h * 0.06 * max(0, 1 - arriving)
        canvas.art("ship", box.moved(0, rise), flag, hide=others[1:])
        for number, part in enumerate(_ABOARD[: math.ceil(arriving) - 1], start=2):
            drop = box.h * 0.25 * max(0, number - arriving)
            canvas.art("ship", box.moved(0, -drop), hide=tuple(each for each in others if each != part))
        canvas.art("ship", box.moved(0, rise), hide=("rigging", *_ABOARD, "sea"))
    canvas.art("ship", box, hide=("rigging", *_ABOARD, "hull"))
