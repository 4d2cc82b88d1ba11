"""Ship, Captain, and Crew: the ship that gains its captain, its crew and a cargo."""

import math

from kiosk.rules.refusal import counted
from kiosk.screens import svg
from kiosk.screens.canvas import Canvas
from kiosk.screens.drawing.box import Box
from kiosk.screens.drawing.theme import CREAM, GOLD, MIST, ON_DARK, SLATE, Colour, seat_colour
from kiosk.screens.games.art import GameArt, afloat
from kiosk.screens.parts import dice, tokens
from kiosk.screens.parts.sky import SEA, draw_sea
from kiosk.table.games.ship import ShipTurn
from kiosk.table.view import DieView, Play, Row, Tone

_WANTED = (("6", "Ship"), ("5", "Captain"), ("4", "Crew"))
_ABOARD = ("captain", "crew", "cargo")
_PARTS = ("rigging", *_ABOARD, "hull", "sea")  # the groups of ship.svg
_FULL = 4
_ROLLS = 3
_GHOST = 60  # how faintly what is still to come shows


class ShipArt(GameArt[ShipTurn]):
    def worth(self, turn: ShipTurn) -> tuple[str, int | None]:
        return "CARGO", turn.cargo

    def facts(self, turn: ShipTurn) -> list[Row]:
        return [] if turn.to_beat is None else [Row("To beat", str(turn.to_beat))]

    def draw_scene(
        self, canvas: Canvas, play: Play, turn: ShipTurn, colour: Colour, sky: Box, box: Box
    ) -> Box:
        clear = _draw_voyage(canvas, turn, colour, box)
        draw_sea(canvas, sky)
        return clear

    def draw_trophy(self, canvas: Canvas, colour: Colour, box: Box) -> None:
        _draw_ship(canvas, _FULL, colour, box)

    def draw_emblem(self, canvas: Canvas, box: Box) -> None:
        canvas.art("ship", afloat(canvas, box, 0), seat_colour(0))

    def draw_terms(self, canvas: Canvas, turn: ShipTurn, box: Box) -> None:
        """A lamp for each roll to come. Those that a roll limit has taken away are crossed out."""
        words, lamps = box.cut_bottom(box.h * 0.52)
        canvas.text(f"{counted(turn.rolls_left, 'roll')} left", words, 17, CREAM, align="centre")
        for number, cell in enumerate(lamps.centred(72, lamps.h).columns(_ROLLS)):
            if number >= turn.roll_limit:
                canvas.art("cross", cell.inset(4, cell.h * 0.15), SLATE)
            else:
                glass = GOLD if number < turn.rolls_left else (20, 30, 40)
                canvas.place(tokens.disc_image(glass, canvas.px(cell.h - 2)), cell.cx, cell.cy)


def _draw_voyage(canvas: Canvas, turn: ShipTurn, flag: Colour, box: Box) -> Box:
    """Gives the ship's part of the box."""
    checks, picture = box.cut_right(min(136, box.w * 0.42), 6)
    _draw_ship(canvas, turn.aboard + (turn.cargo is not None), flag, picture)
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


def _draw_ship(canvas: Canvas, stage: int, flag: Colour, box: Box) -> None:
    """Stage 1 launches it, and 2 to 4 drop the captain, the crew and the cargo on to its deck."""

    def draw_part(part: str, drop: float) -> None:
        canvas.art("ship", box.moved(0, drop * box.h), flag, tuple(each for each in _PARTS if each != part))

    box = box.cut_bottom(box.fitting(svg.aspect("ship")).h)[0]  # down to the water
    arriving = min(stage, canvas.glide("aboard", stage))
    if arriving < _FULL:
        canvas.art("ship", box, flag, hide=("sea",), alpha=_GHOST)
    if arriving > 0:
        fall = -0.05 * max(0, 1 - arriving)
        draw_part("rigging", fall)
        for number, part in enumerate(_ABOARD[: math.ceil(arriving) - 1], start=2):
            draw_part(part, -0.25 * max(0, number - arriving))
        draw_part("hull", fall)
