"""The dice of the turn, large, with what each group and the whole turn are worth."""

import math
from dataclasses import replace
from itertools import chain, groupby, repeat

from kiosk.screens.canvas import SMALLEST, Canvas
from kiosk.screens.drawing.box import Box
from kiosk.screens.drawing.lettering import Face
from kiosk.screens.drawing.theme import BRASS, GOLD, MIST
from kiosk.screens.games import ART
from kiosk.screens.parts import dice
from kiosk.screens.play import moments
from kiosk.table.view import Cue, DieView, Moment, Play, Row

_KEPT = 0.7  # the size of a kept die, beside one just thrown
_APART = 0.2  # of a die's pitch, between the kept dice and those just thrown
_FIGURE, _SMALL_FIGURE = 96, 60  # the widths of the turn's worth, and of the points from before
_POINTED = 20  # a smaller die has no points under it
_SQUEEZED = 0.8  # a die that is narrower than this share of its word goes without
_UNDER = 156  # with this much height, the worth goes under the dice and leaves them the whole width


def draw_throw(canvas: Canvas, play: Play, recent: tuple[Moment, ...], box: Box) -> None:
    if not (play.dice or play.kept):
        _draw_no_dice(canvas, play, box)
        return
    if play.player is None and play.outcome:
        caption = f"{play.dice_owner} threw last, and {play.outcome.label} {play.outcome.value}"
        whose, box = box.cut_top(4 + 16 * min(2, canvas.lines_needed(caption, SMALLEST, box.w)))
        canvas.text(caption, whose, 16, MIST, align="centre", lines=2)
        play, box = replace(play, earlier=None), box.centred(box.w, min(box.h, 96))
    worth = ART[play.game].worth(play.turn) if play.player and not (play.outcome or play.evidence) else None
    if worth and box.h >= _UNDER:
        figure, box = box.cut_bottom(74)
        _draw_figure(canvas, worth, figure, 56)
        worth = None
    figures = _FIGURE * bool(worth) + _SMALL_FIGURE * bool(play.earlier)
    widths = len(play.kept) * _KEPT + _APART * bool(play.kept) + len(play.dice)
    noted = any(die.note or die.group for die in play.kept + play.dice) and box.h >= 3 * dice.NOTE
    room = box.cut_bottom(dice.NOTE * noted)[1]
    pitch = max(1, min(room.h, (room.w - figures) / widths))
    room = room.centred(pitch * widths + figures, pitch)
    if worth:
        figure, room = room.cut_right(_FIGURE)
        _draw_figure(canvas, worth, figure.cut_left(8)[1], 64)
    if play.earlier:
        figure, room = room.cut_left(_SMALL_FIGURE)
        _draw_figure(canvas, play.earlier, figure.cut_right(6)[1], 26)
    if play.kept:
        place, room = room.cut_left(len(play.kept) * _KEPT * pitch, _APART * pitch)
        place = place.cut_bottom(_KEPT * pitch + (1 - _KEPT) * pitch / 6)[0]  # on a line with the others
        canvas.reuse(_draw_dice, _legible(canvas, play.kept, _KEPT * pitch if noted else 0), place, ())
    _draw_dice(canvas, _legible(canvas, play.dice, pitch if noted else 0), room, recent)


def _legible(canvas: Canvas, row: tuple[DieView, ...], room: float) -> tuple[DieView, ...]:
    """The dice, without the words and points that do not fit in this much room under each."""
    if any(canvas.measure(die.note, SMALLEST) * _SQUEEZED > room for die in row if die.note):
        row = tuple(replace(die, note="") for die in row)
    return row if room >= _POINTED else tuple(replace(die, group=None) for die in row)


def _draw_no_dice(canvas: Canvas, play: Play, box: Box) -> None:
    if play.result:
        title = f"Last deal: {play.result.title}" if play.player else play.result.title
        canvas.text(title, box.inset(8), 28, GOLD, Face.SERIF, "centre", lines=3)
        return
    pitch = min(box.h - dice.NOTE, box.w / (play.dice_count + 1))
    cells = box.cut_bottom(dice.NOTE)[1].centred(pitch * play.dice_count, pitch).columns(play.dice_count)
    for cell, wanted in zip(cells, chain(ART[play.game].wanted, repeat(DieView(""))), strict=False):
        place = cell.centred(pitch / dice.PITCH, pitch / dice.PITCH)
        dice.draw_outline(canvas, wanted.face, place)
        dice.draw_note(canvas, wanted, place, dice.NOTE, MIST)


def _draw_figure(canvas: Canvas, figure: Row, box: Box, size: float) -> None:
    label, number = box.centred(box.w, min(max(box.h, 44), size + 22)).cut_bottom(18)
    canvas.text(figure.value, number.inset(0, -3), size, GOLD, Face.SERIF, "centre")
    canvas.text(figure.label, label, 16, MIST, align="centre")


def _draw_dice(canvas: Canvas, row: tuple[DieView, ...], box: Box, recent: tuple[Moment, ...]) -> None:
    """New dice hop, and a bust rattles them. Their faces can be read all the while."""
    landing = moments.running(canvas, recent, Cue.ROLL, 0.35)
    busting = moments.running(canvas, recent, Cue.BUST, 0.6)
    places = [cell.centred(cell.w / dice.PITCH, cell.w / dice.PITCH) for cell in box.columns(len(row))]
    for number, (die, place) in enumerate(zip(row, places, strict=True)):
        hop = 0 if landing is None else 7 * (1 - landing) * abs(math.cos(landing * 5 + number * 0.7))
        shake = 0 if busting is None else 5 * (1 - busting) * math.sin(busting * 30)
        dice.draw_die(canvas, die, place.moved(shake, -hop))
        if die.note and not die.group:
            dice.draw_note(canvas, die, place, dice.NOTE, GOLD if die.scoring else MIST)
    pairs = zip(row, places, strict=True)
    for (_, group), members in groupby(pairs, key=lambda pair: (pair[0].roll, pair[0].group)):
        if group:
            _draw_group(canvas, group.points, list(members))


def _draw_group(canvas: Canvas, points: int, members: list[tuple[DieView, Box]]) -> None:
    """Its points go under it, in a bracket that spans its dice, with the star's call if there is room."""
    first, last = members[0][1], members[-1][1]
    under = Box(first.x, first.bottom + first.h * 0.09, last.right - first.x, dice.NOTE)
    room = under.inset(-first.w * 0.1, 0)
    words = ": ".join([*(die.note for die, _ in members if die.note), f"+{points}"])
    if canvas.measure(words, 13) > room.w:
        words = f"+{points}"
    taken = canvas.text(words, room.inset(0, -1), 18, GOLD, align="centre")
    if len(members) > 1 and (arm := (under.w - taken.w) / 2 - 6) > 4:
        for end, tip in ((under.cut_left(arm)[0], under.x), (under.cut_right(arm)[0], under.right - 1.5)):
            canvas.rule(Box(end.x, under.cy, arm, 1.5), BRASS)
            canvas.rule(Box(tip, under.cy - 5, 1.5, 6), BRASS)
