"""The dice as they were read, with the kept ones apart, and what they are worth."""

import math

from kiosk.screens import dice, moments
from kiosk.screens.box import Box
from kiosk.screens.canvas import Canvas
from kiosk.screens.lettering import Face
from kiosk.screens.plates import PANEL, flat
from kiosk.screens.theme import BRASS, GOLD, MIST, SLATE
from kiosk.table.view import Cue, DieView, Moment, Play, ShipTurn

_KEPT = 0.72  # the size of a kept die, beside one just thrown
_APART = 16
_SHELF = flat((28, 56, 72), 7)


def draw_throw(canvas: Canvas, play: Play, recent: tuple[Moment, ...], box: Box) -> None:
    canvas.plate(box, PANEL)
    inside = box.inset(11, 4)
    if not play.winner:
        worth, inside = inside.cut_right(min(112, box.w * 0.21), 10)
        canvas.rule(Box(worth.x - 5, worth.y + 8, 0.8, worth.h - 16), (70, 76, 64))
        _draw_worth(canvas, play, worth)
    caption, room = inside.cut_top(18)
    room = room.cut_bottom(dice.NOTE - 2)[1]
    if not play.dice and not play.kept:
        pitch = min(room.h + 8, room.w / 5)
        for cell in inside.centred(pitch * 5, pitch / dice.PITCH).columns(5):
            dice.draw_outline(canvas, "", cell)
        return

    apart = _APART if play.kept and play.dice else 0
    widths = len(play.kept) * _KEPT + len(play.dice)
    pitch = min(room.h, (room.w - apart) / widths)
    kept, thrown = room.centred(pitch * widths + apart, pitch).cut_left(len(play.kept) * _KEPT * pitch, apart)
    if play.kept:
        canvas.plate(Box(kept.x - 3, inside.y + 2, kept.w + 6, inside.h - 4), _SHELF)
        canvas.text("kept", Box(kept.x, caption.y + 3, kept.w, caption.h), 15, MIST, align="centre")
        _draw_dice(canvas, play.kept, kept, ())
    if play.dice_owner and play.dice and play.dice_owner != play.player:
        room = Box(thrown.x, caption.y, thrown.w, caption.h).inset(
            0 if play.kept else (thrown.w - inside.w) / 2, 0
        )
        canvas.text(
            f"{play.dice_owner} threw", room.inset(-6 if play.kept else 0, 0), 15, MIST, align="centre"
        )
    _draw_dice(canvas, play.dice, thrown, recent)


def _draw_dice(canvas: Canvas, row: tuple[DieView, ...], box: Box, recent: tuple[Moment, ...]) -> None:
    """New dice hop, and a bust rattles them. Their faces can be read all the while."""
    landing = moments.running(canvas, recent, Cue.ROLL, 0.35)
    busting = moments.running(canvas, recent, Cue.BUST, 0.6)
    for number, (die, cell) in enumerate(zip(row, box.columns(len(row)), strict=True)):
        place = cell.centred(cell.w / dice.PITCH, cell.w / dice.PITCH)
        hop = 0 if landing is None else 7 * (1 - landing) * abs(math.cos(landing * 5 + number * 0.7))
        shake = 0 if busting is None else 5 * (1 - busting) * math.sin(busting * 30)
        dice.draw_die(canvas, die, place.moved(shake, -hop))
        dice.draw_note(canvas, die, place)


def _draw_worth(canvas: Canvas, play: Play, box: Box) -> None:
    title, points = (
        ("CARGO", play.turn.cargo) if isinstance(play.turn, ShipTurn) else ("TRIP", play.turn.total)
    )
    label, number = box.centred(box.w, min(box.h, 88)).cut_top(22)
    canvas.text(title, label, 18, BRASS, Face.SERIF, "centre")
    canvas.text(
        "–" if points is None else str(points), number, 56, GOLD if points else SLATE, Face.SERIF, "centre"
    )
