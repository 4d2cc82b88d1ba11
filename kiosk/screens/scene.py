"""The big picture of a deal: the ship, the race or the winner, with the figures that matter beside it."""

from kiosk.screens import moments, voyage
from kiosk.screens.box import Box
from kiosk.screens.canvas import Canvas
from kiosk.screens.lettering import Face
from kiosk.screens.plates import GAUGE
from kiosk.screens.race import draw_race
from kiosk.screens.sky import SEA, draw_sea, draw_sky
from kiosk.screens.theme import CREAM, GOLD, MIST, ON_DARK, Colour
from kiosk.table.view import AirshipsTrip, Moment, Play, Row, ShipTurn

_STACKED = 50  # a gauge this tall has its label above its figure


def draw_scene(canvas: Canvas, play: Play, recent: tuple[Moment, ...], colour: Colour, box: Box) -> None:
    draw_sky(canvas, box)
    inside = box.inset(8, 5)
    if play.winner:
        _draw_win(canvas, play, play.winner, colour, inside)
        moments.draw_coins(canvas, recent, box.cut_left(box.w * 0.48)[0])  # clear of the name
        draw_sea(canvas, box)
        return
    moments.draw_coins(canvas, recent, box)
    if facts := _facts(play):
        gauges, inside = inside.cut_right(120, 8)
        _draw_gauges(canvas, facts, gauges.cut_top(2)[1].cut_bottom(SEA - 3)[1])
    if isinstance(play.turn, ShipTurn):
        clear = voyage.draw_voyage(canvas, play.turn, colour, inside)
        draw_sea(canvas, box)
    else:
        draw_sea(canvas, box)
        draw_race(canvas, play, play.turn, inside)
        clear = box.cut_right(box.w * 0.44)[1]
    moments.draw_plaque(canvas, recent, box, box.right - clear.right - 5)


def _facts(play: Play) -> list[Row]:
    match play.turn:
        case ShipTurn(to_beat=int(points)):
            return [Row("To beat", str(points)), *play.hints]
        case AirshipsTrip(opening=int(points)):
            return [Row("Must bank", str(points)), *play.hints]
    return list(play.hints)


def _draw_gauges(canvas: Canvas, facts: list[Row], box: Box) -> None:
    box = box.centred(box.w, min(box.h, 76 * len(facts)))
    for fact, cell in zip(facts, box.rows(len(facts), 3), strict=True):
        canvas.plate(cell, GAUGE)
        inside, ink = cell.inset(6, 1), ON_DARK[fact.tone]
        if cell.h >= _STACKED:
            label, value = inside.inset(0, 1).cut_top(21)
            canvas.text(fact.label, label, 17, MIST, align="centre")
            canvas.text(fact.value, value.inset(0, -2), 40, ink, Face.SERIF, "centre")
        else:
            taken = canvas.text(
                fact.value, inside.cut_right(inside.w * 0.48)[0], 26, ink, Face.SERIF, "right"
            )
            canvas.text(fact.label, inside.cut_right(taken.w, 4)[1], 16, MIST, lines=2)


def _draw_win(canvas: Canvas, play: Play, winner: str, colour: Colour, box: Box) -> None:
    picture, words = box.cut_left(box.w * 0.42, 10)
    words = words.cut_bottom(SEA - 3)[1]
    if play.game == "ship":
        voyage.draw_ship(canvas, voyage.FULL, colour, picture)
    else:
        canvas.art("airship", picture.cut_bottom(SEA)[1].inset(6, 3), colour)
    words = words.centred(words.w, min(words.h, 140))
    crown, words = words.cut_top(words.h * 0.24)
    name, prize = words.cut_top(words.h * 0.68)
    canvas.art("crown", crown, GOLD)
    canvas.text(winner, name, 60, CREAM, Face.SERIF, "centre", lines=2)
    takings = f"takes the pot of {play.pot}" if play.pot else "takes the game"
    canvas.text(takings, prize, 26, GOLD, align="centre")
