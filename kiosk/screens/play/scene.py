"""Above the dice: the game's scene with its few figures, the ways to take the star, or a trophy."""

from kiosk.screens.canvas import Canvas
from kiosk.screens.drawing.box import Box
from kiosk.screens.drawing.lettering import Face
from kiosk.screens.drawing.theme import CREAM, MIST, Colour
from kiosk.screens.games import ART
from kiosk.screens.parts.sky import SEA, draw_sea
from kiosk.screens.play.calls import draw_calls
from kiosk.screens.play.moments import draw_coins
from kiosk.table.view import Moment, Play, Row

_FACTS, _FACT = 128, 32  # their width, and the most height of each
_ABOVE = 200  # a scene this tall has its figures above it, and not beside it


def draw_scene(
    canvas: Canvas, play: Play, recent: tuple[Moment, ...], colour: Colour, sky: Box, box: Box
) -> None:
    """Draws in `box`, which lies on the foot of `sky`."""
    art = ART[play.game]
    draw_coins(canvas, recent, box)
    if play.player is None:
        if play.winner:
            art.draw_trophy(canvas, colour, box.cut_bottom(5)[1])
        draw_sea(canvas, sky)
        return
    if facts := [*art.facts(play.turn), *play.hints]:
        if box.h >= _ABOVE and canvas.portrait:
            row, box = box.cut_top(_FACT, 6)
            cells = row.centred(min(row.w, (_FACTS + 20) * len(facts)), row.h).columns(len(facts), 20)
        else:
            column, box = box.cut_right(_FACTS, 12)
            cells = column.cut_bottom(SEA)[1].rows(len(facts), 0, _FACT)
        for fact, cell in zip(
            [] if play.outcome else facts, cells, strict=False
        ):  # they are the next player's
            canvas.reuse(_draw_fact, fact, cell)
    if play.calls:
        draw_sea(canvas, sky)
        draw_calls(canvas, play.calls, box.cut_bottom(8)[1])
    else:
        art.draw_scene(canvas, play, play.turn, colour, sky, box.cut_bottom(5)[1])


def _draw_fact(canvas: Canvas, fact: Row, box: Box) -> None:
    value = canvas.text(fact.value, box.cut_right(box.w * 0.45)[0], 24, CREAM, Face.SERIF, "right")
    canvas.text(fact.label, box.cut_right(value.w, 6)[1], 16, MIST, align="right")
