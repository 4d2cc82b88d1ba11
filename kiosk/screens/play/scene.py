"""The big picture of a deal: the game's scene with its figures, the star's calls, the winner or a result."""

from kiosk.screens.canvas import Canvas
from kiosk.screens.drawing.box import Box
from kiosk.screens.drawing.lettering import Face
from kiosk.screens.drawing.plates import GAUGE
from kiosk.screens.drawing.theme import CREAM, GOLD, MIST, ON_DARK, Colour
from kiosk.screens.games import ART
from kiosk.screens.parts.sky import SEA, draw_sea, draw_sky
from kiosk.screens.play import moments
from kiosk.screens.play.calls import draw_calls
from kiosk.table.view import Moment, Play, Result, Row

_STACKED = 50  # a gauge this tall has its label above its figure
_FEW_CALLS = 2  # more than this take room from the gauges


def draw_scene(canvas: Canvas, play: Play, recent: tuple[Moment, ...], colour: Colour, box: Box) -> None:
    draw_sky(canvas, box)
    inside = box.inset(8, 5)
    if play.winner:
        _draw_win(canvas, play, play.winner, colour, inside)
        moments.draw_coins(canvas, recent, box.cut_left(box.w * 0.48)[0])  # clear of the name
        draw_sea(canvas, box)
        return
    moments.draw_coins(canvas, recent, box)
    if play.result:
        draw_sea(canvas, box)
        _draw_result(canvas, play.result, inside.cut_bottom(SEA - 5)[1])
        return
    art = ART[play.game]
    if facts := [*art.facts(play.turn), *play.hints]:
        gauges, inside = inside.cut_right(96 if len(play.calls) > _FEW_CALLS else 120, 8)
        _draw_gauges(canvas, facts, gauges.cut_top(2)[1].cut_bottom(SEA - 3)[1])
    if play.calls:
        draw_sea(canvas, box)
        draw_calls(canvas, play.calls, inside)
        return
    clear = art.draw_scene(canvas, play, play.turn, colour, box, inside)
    moments.draw_plaque(canvas, recent, box, box.right - clear.right - 5)


def _draw_result(canvas: Canvas, result: Result, box: Box) -> None:
    """Its title, over the new pot as a sum. Where there is no room for both, the title comes first."""
    box = box.centred(box.w, min(box.h, 128))
    if result.pot and box.h >= _STACKED + 22:
        sum_row, box = box.cut_bottom(max(_STACKED, box.h * 0.55), 2)
        cells = sum_row.centred(min(sum_row.w, 150 * len(result.pot)), sum_row.h).columns(len(result.pot), 20)
        for number, (part, cell) in enumerate(zip(result.pot, cells, strict=True), start=1):
            _draw_gauge(canvas, part, cell)
            if number < len(cells):
                sign = "=" if number == len(cells) - 1 else "+"
                canvas.text(sign, Box(cell.right, cell.y, 20, cell.h), 26, CREAM, align="centre")
    canvas.text(result.title, box, 38, GOLD, Face.SERIF, "centre", lines=2)


def _draw_gauges(canvas: Canvas, facts: list[Row], box: Box) -> None:
    box = box.centred(box.w, min(box.h, 76 * len(facts)))
    for fact, cell in zip(facts, box.rows(len(facts), 3), strict=True):
        canvas.reuse(_draw_gauge, fact, cell)


def _draw_gauge(canvas: Canvas, fact: Row, box: Box) -> None:
    canvas.plate(box, GAUGE)
    inside, ink = box.inset(6, 1), ON_DARK[fact.tone]
    if box.h >= _STACKED:
        label, value = inside.inset(0, 1).cut_top(21)
        canvas.text(fact.label, label, 17, MIST, align="centre")
        canvas.text(fact.value, value.inset(0, -2), 40, ink, Face.SERIF, "centre")
    else:
        taken = canvas.text(fact.value, inside.cut_right(inside.w * 0.48)[0], 26, ink, Face.SERIF, "right")
        canvas.text(fact.label, inside.cut_right(taken.w, 4)[1], 16, MIST, lines=2)


def _draw_win(canvas: Canvas, play: Play, winner: str, colour: Colour, box: Box) -> None:
    picture, words = box.cut_left(box.w * 0.42, 10)
    words = words.cut_bottom(SEA - 3)[1]
    ART[play.game].draw_trophy(canvas, colour, picture)
    words = words.centred(words.w, min(words.h, 140))
    crown, words = words.cut_top(words.h * 0.24)
    prize, name = words.cut_bottom(max(17, words.h * 0.32))
    canvas.art("crown", crown, GOLD)
    canvas.text(winner, name, 60, CREAM, Face.SERIF, "centre", lines=2)
    takings = f"takes the pot of {play.pot}" if play.pot else "takes the game"
    canvas.text(takings, prize, 26, GOLD, align="centre")
