"""The dice as they were read, with the kept ones apart, and what they are worth."""

import math
from dataclasses import replace

from kiosk.screens.canvas import Canvas
from kiosk.screens.drawing.box import Box
from kiosk.screens.drawing.lettering import Face
from kiosk.screens.drawing.plates import GAUGE, PANEL, flat
from kiosk.screens.drawing.theme import BRASS, CREAM, GOLD, MIST, SLATE
from kiosk.screens.games import ART
from kiosk.screens.parts import dice
from kiosk.screens.play import moments
from kiosk.table.view import Cue, DieView, Moment, Play

_KEPT = 0.72  # the size of a kept die, beside one just thrown
_APART = 16
_TAB = 17
_NOTED = 90  # a lower panel has no room to spare for words under the kept dice
_SHELF = flat((28, 56, 72), 7)


def draw_throw(canvas: Canvas, play: Play, recent: tuple[Moment, ...], box: Box) -> None:
    canvas.panel(box, PANEL)
    if box.h < _NOTED:
        play = replace(play, kept=_bare(play.kept))
    inside = box.inset(11, 4)
    if not play.winner:
        worth, inside = inside.cut_right(min(112, box.w * 0.2), 10)
        canvas.rule(Box(worth.x - 5, worth.y + 8, 0.8, worth.h - 16), (70, 76, 64))
        _draw_worth(canvas, play, worth)
    room = inside.cut_top(6)[1].cut_bottom(dice.NOTE - 3)[1]
    if not play.dice and not play.kept:
        pitch = min(room.h, room.w / play.dice_count)
        for cell in inside.centred(pitch * play.dice_count, pitch / dice.PITCH).columns(play.dice_count):
            dice.draw_outline(canvas, "", cell)
        return

    apart = _APART if play.kept and play.dice else 0
    widths = len(play.kept) * _KEPT + len(play.dice)
    if not any(die.note for die in play.kept + play.dice):
        room = inside.moved(0, 2).centred(room.w, max(room.h, min(inside.h - 8, 64)))
    pitch = min(room.h, (room.w - apart) / widths)
    kept, thrown = room.centred(pitch * widths + apart, pitch).cut_left(len(play.kept) * _KEPT * pitch, apart)
    free = Box(box.x + 12, box.y - _TAB / 2 + 3, box.w - 24, _TAB)
    if play.kept:
        canvas.plate(Box(kept.x - 3, inside.y + 1, kept.w + 6, inside.h - 2), _SHELF)
        _draw_dice(canvas, play.kept, kept, ())
        tab = _draw_tab(canvas, "kept", kept.cx, free)
        free = free.cut_left(tab.right - free.x, 4)[1]
    _draw_dice(canvas, play.dice, thrown, recent)
    if play.dice and play.dice_owner not in (None, play.player):
        _draw_tab(canvas, f"{play.dice_owner} threw", thrown.cx, free)


def _bare(row: tuple[DieView, ...]) -> tuple[DieView, ...]:
    return tuple(replace(die, note="") for die in row)


def _draw_tab(canvas: Canvas, text: str, middle: float, free: Box) -> Box:
    """A label on the panel's top edge, as near to `middle` as the `free` room allows."""
    width = min(free.w, canvas.measure(text, 15) + 14)
    tab = Box(min(max(free.x, middle - width / 2), free.right - width), free.y, width, free.h)
    canvas.plate(tab, GAUGE)
    canvas.text(text, tab.inset(5, -1), 15, CREAM, align="centre")
    return tab


def _draw_dice(canvas: Canvas, row: tuple[DieView, ...], box: Box, recent: tuple[Moment, ...]) -> None:
    """New dice hop, and a bust rattles them. Their faces can be read all the while."""
    landing = moments.running(canvas, recent, Cue.ROLL, 0.35)
    busting = moments.running(canvas, recent, Cue.BUST, 0.6)
    for number, (die, cell) in enumerate(zip(row, box.columns(len(row)), strict=True)):
        place = cell.centred(cell.w / dice.PITCH, cell.w / dice.PITCH)
        hop = 0 if landing is None else 7 * (1 - landing) * abs(math.cos(landing * 5 + number * 0.7))
        shake = 0 if busting is None else 5 * (1 - busting) * math.sin(busting * 30)
        dice.draw_die(canvas, die, place.moved(shake, -hop))
        dice.draw_note(canvas, die, place, dice.NOTE, GOLD if die.scoring else MIST)


def _draw_worth(canvas: Canvas, play: Play, box: Box) -> None:
    title, points = ART[play.game].worth(play.turn)
    label, number = box.centred(box.w, min(box.h, 88)).cut_top(22)
    canvas.text(title, label, 18, BRASS, Face.SERIF, "centre")
    canvas.text(
        "–" if points is None else str(points), number, 56, GOLD if points else SLATE, Face.SERIF, "centre"
    )
