"""The dice as they were read, roll by roll, with what each group and the whole turn are worth."""

import math
from dataclasses import replace
from itertools import groupby

from kiosk.screens.canvas import SMALLEST, Canvas
from kiosk.screens.drawing.box import Box
from kiosk.screens.drawing.lettering import Face
from kiosk.screens.drawing.plates import PANEL, flat
from kiosk.screens.drawing.theme import BRASS, CREAM, GOLD, MIST, SLATE
from kiosk.screens.games import ART
from kiosk.screens.parts import dice, tokens
from kiosk.screens.play import moments
from kiosk.table.view import Cue, DieView, Moment, Play, Row

_KEPT = 0.72  # the size of a kept die, beside one just thrown
_APART = 9  # between the dice of two rolls
_EARLIER = 62  # the width of the shelf for dice that have been picked up again
_NOTED = 90  # a lower panel has no room to spare for words under the kept dice
_SQUEEZED = 0.8  # nor has a die that is narrower than this share of its word
_SHELF = flat((28, 56, 72), 7)


def draw_throw(canvas: Canvas, play: Play, recent: tuple[Moment, ...], box: Box) -> None:
    canvas.panel(box, PANEL)
    if box.h < _NOTED:
        play = replace(play, kept=_without_notes(play.kept))
    inside = box.inset(11, 4)
    if play.player or play.outcome:
        worth, inside = inside.cut_right(min(112, box.w * 0.19), 10)
        canvas.rule(Box(worth.x - 5, worth.y + 8, 0.8, worth.h - 16), (70, 76, 64))
        _draw_worth(canvas, play, worth)
    if play.dice or play.kept:
        _draw_rolls(canvas, play, recent, inside, edge=box.y + 3)
    else:
        pitch = min(inside.h - dice.NOTE - 3, inside.w / play.dice_count)
        for cell in inside.centred(pitch * play.dice_count, pitch / dice.PITCH).columns(play.dice_count):
            dice.draw_outline(canvas, "", cell)


def _draw_rolls(canvas: Canvas, play: Play, recent: tuple[Moment, ...], box: Box, edge: float) -> None:
    """Each earlier roll's dice lie on a shelf, which is labelled on the panel's top `edge`."""
    shelves = [tuple(row) for _, row in groupby(play.kept, key=lambda die: die.roll)]
    if any(die.note or die.group for die in play.kept + play.dice):
        room = box.cut_top(6)[1].cut_bottom(dice.NOTE - 3)[1]
    else:
        room = box.moved(0, 2).centred(box.w, max(box.h - dice.NOTE - 3, min(box.h - 8, 64)))
    fixed = _APART * len(shelves) + (_EARLIER + _APART) * bool(play.earlier)
    widths = len(play.kept) * _KEPT + len(play.dice)
    pitch = min(room.h, (room.w - fixed) / widths)
    room = room.centred(pitch * widths + fixed, pitch)

    def shelve(width: float, label: str) -> Box:
        nonlocal room
        place, room = room.cut_left(width, _APART)
        canvas.plate(Box(place.x - 3, box.y + 1, place.w + 6, box.h - 2), _SHELF)
        tokens.draw_label(canvas, label, place.cx, edge, place.w + _APART - 1)
        return place

    if play.earlier:
        canvas.text(play.earlier.value, shelve(_EARLIER, play.earlier.label), 26, GOLD, Face.SERIF, "centre")
    for row in shelves:
        place = shelve(len(row) * _KEPT * pitch, f"roll {row[0].roll}" if row[0].roll else "kept")
        narrow = any(canvas.measure(die.note, SMALLEST) * _SQUEEZED > _KEPT * pitch for die in row)
        canvas.reuse(_draw_dice, _without_notes(row) if narrow else row, place, ())
    _draw_dice(canvas, play.dice, room, recent)
    if label := _last_label(play):
        tokens.draw_label(canvas, label, room.cx, edge, room.w + _APART - 1)


def _without_notes(row: tuple[DieView, ...]) -> tuple[DieView, ...]:
    return tuple(replace(die, note="") for die in row)


def _last_label(play: Play) -> str:
    if not play.dice:
        return ""
    if not play.outcome and play.dice_owner not in (None, play.player):
        return f"{play.dice_owner} threw"
    return f"roll {play.dice[0].roll}" if play.dice[0].roll else ""


def _draw_dice(canvas: Canvas, row: tuple[DieView, ...], box: Box, recent: tuple[Moment, ...]) -> None:
    """New dice hop, and a bust rattles them. Their faces can be read all the while."""
    landing = moments.running(canvas, recent, Cue.ROLL, 0.35)
    busting = moments.running(canvas, recent, Cue.BUST, 0.6)
    places = [cell.centred(cell.w / dice.PITCH, cell.w / dice.PITCH) for cell in box.columns(len(row))]
    for number, (die, place) in enumerate(zip(row, places, strict=True)):
        hop = 0 if landing is None else 7 * (1 - landing) * abs(math.cos(landing * 5 + number * 0.7))
        shake = 0 if busting is None else 5 * (1 - busting) * math.sin(busting * 30)
        dice.draw_die(canvas, die, place.moved(shake, -hop))
        if not die.group:
            dice.draw_note(canvas, die, place, dice.NOTE, GOLD if die.scoring else MIST)
    for group, members in groupby(zip(row, places, strict=True), key=lambda pair: pair[0].group):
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


def _draw_worth(canvas: Canvas, play: Play, box: Box) -> None:
    box = box.centred(box.w, min(box.h, 88))
    if play.outcome:
        _draw_outcome(canvas, play.dice_owner or "", play.outcome, box)
        return
    title, points = ART[play.game].worth(play.turn)
    label, number = box.cut_top(22)
    canvas.text(title, label, 18, BRASS, Face.SERIF, "centre")
    figure = "–" if points is None else str(points)
    thrown = points is not None and bool(play.dice) and play.dice_owner == play.player
    canvas.text(figure, number, 56, GOLD if points or thrown else SLATE, Face.SERIF, "centre")


def _draw_outcome(canvas: Canvas, player: str, outcome: Row, box: Box) -> None:
    """Quieter than a turn in progress, so that it is not taken for the next player's."""
    name, box = box.cut_top(20 if canvas.measure(player, SMALLEST) <= box.w else 33)
    verb, number = box.cut_top(17)
    canvas.text(player, name.inset(-3, 0), 17, CREAM, align="centre", lines=2)
    canvas.text(outcome.label, verb, 15, MIST, align="centre")
    canvas.text(outcome.value, number, 40, MIST, Face.SERIF, "centre")
