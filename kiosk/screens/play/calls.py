"""The ways to take the star, side by side."""

from kiosk.rules.refusal import counted
from kiosk.screens.canvas import Canvas
from kiosk.screens.drawing.box import Box
from kiosk.screens.drawing.lettering import Face
from kiosk.screens.drawing.plates import CHOSEN, GAUGE
from kiosk.screens.parts import dice
from kiosk.table.faces import dice_words
from kiosk.table.view import CallView, DieView

_WIDEST, _TALLEST = 140, 124
_PICTURED = 76  # a lower card gives the face in words


def draw_calls(canvas: Canvas, calls: tuple[CallView, ...], box: Box) -> None:
    box = box.centred(min(box.w, _WIDEST * len(calls)), min(box.h, _TALLEST))
    for call, card in zip(calls, box.columns(len(calls), 4), strict=True):
        _draw_call(canvas, call, card)


def _draw_call(canvas: Canvas, call: CallView, box: Box) -> None:
    """The chosen one is light with dark words, and the others dark with light ones."""
    plate = CHOSEN if call.chosen else GAUGE
    canvas.plate(box, plate)
    inside = box.inset(4, 2 if box.h < _PICTURED else 4)
    line = min(22, max(16, inside.h * 0.22))
    left, inside = inside.cut_bottom(line)
    canvas.text(f"{dice_words(call.dice_left)} left", left, 19, plate.ink, align="centre")
    name = f"as {call.face}" if call.face else "rethrow"
    if box.h < _PICTURED:
        canvas.text(f"{name} +{call.points}", inside, 22, plate.ink, align="centre", lines=2)
        return
    points, top = inside.cut_bottom(inside.h * 0.42)
    canvas.text(counted(call.points, "point"), points, 24, plate.ink, Face.SERIF, "centre")
    if call.face:
        side = min(top.h, top.w * 0.6)
        word, place = top.centred(side + 24, side).cut_left(22, 2)
        canvas.text("as", word, 20, plate.ink, align="right")
        dice.draw_row(canvas, (DieView(call.face, black=True),), place)
    else:
        canvas.text("throw the star again", top, 17, plate.ink, align="centre", lines=2)
