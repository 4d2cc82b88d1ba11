"""Ship, Captain, and Crew: the ship that gains its captain, its crew and a cargo."""

import math

from kiosk.screens import svg
from kiosk.screens.canvas import Canvas
from kiosk.screens.drawing.box import Box
from kiosk.screens.drawing.theme import Colour, seat_colour
from kiosk.screens.games.art import GameArt, afloat
from kiosk.screens.parts.sky import draw_sea
from kiosk.table.games.ship import RANKS, ShipTurn
from kiosk.table.view import DieView, Play, Row

_ABOARD = ("captain", "crew", "cargo")
_PARTS = ("rigging", *_ABOARD, "hull", "sea")  # the groups of ship.svg
_FULL = 4
_GHOST = 60  # how faintly what is still to come shows


class ShipArt(GameArt[ShipTurn]):
    wanted = tuple(DieView(face, note=rank) for face, rank in RANKS.items())

    def worth(self, turn: ShipTurn) -> Row | None:
        return None if turn.cargo is None else Row("cargo", str(turn.cargo))

    def facts(self, turn: ShipTurn) -> list[Row]:
        to_beat = [] if turn.to_beat is None else [Row("To beat", str(turn.to_beat))]
        return [Row("Rolls left", str(turn.rolls_left)), *to_beat]

    def draw_scene(
        self, canvas: Canvas, play: Play, turn: ShipTurn, colour: Colour, sky: Box, box: Box
    ) -> None:
        aboard = sum(die.scoring for die in play.kept + play.dice) if play.outcome else turn.aboard
        _draw_ship(canvas, aboard if aboard < len(RANKS) else _FULL, colour, box)
        draw_sea(canvas, sky)

    def draw_trophy(self, canvas: Canvas, colour: Colour, box: Box) -> None:
        _draw_ship(canvas, _FULL, colour, box)

    def draw_emblem(self, canvas: Canvas, box: Box) -> None:
        canvas.art("ship", afloat(canvas, box, 0), seat_colour(0))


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
