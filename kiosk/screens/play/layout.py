"""A deal in progress: the stage, which is one player and their dice, and beside it the quieter scoreboard."""

from dataclasses import replace
from math import inf

from kiosk.screens.canvas import Canvas
from kiosk.screens.drawing.box import Box
from kiosk.screens.drawing.theme import BRASS, GAP, seat_colour
from kiosk.screens.parts.qr_code import draw_code
from kiosk.screens.parts.sky import draw_sky
from kiosk.screens.play import camera, notes, scores, words
from kiosk.screens.play.scene import draw_scene
from kiosk.screens.play.throw import draw_throw
from kiosk.table.view import Moment, Play, Span

_HEADING = 54
_DICE, _DICE_SHARE = 190, 0.49  # the most of the stage that they take, in units and of what is left
_CODE = 176


def draw_play(canvas: Canvas, play: Play, moments: tuple[Moment, ...], area: Box) -> None:
    board, stage = scores.place(canvas, play, area)
    code_shown = scores.draw_board(canvas, play, board)
    play = _one_player(canvas, play)
    footnotes = play if play.player and not code_shown else replace(play, code=None)

    heading, middle = stage.inset(12, 4).cut_top(_HEADING)
    foot, middle = middle.cut_bottom(notes.height(canvas, footnotes, middle.w))
    said, middle = middle.cut_bottom(words.height(canvas, play, middle.w), 4)
    dice, scene = middle.cut_bottom(min(_DICE, middle.h * _DICE_SHARE))
    sky = Box(stage.x, stage.y, stage.w, scene.bottom - stage.y)
    filmed = camera.has_pictures(canvas, play)
    draw_sky(canvas, stage, 0 if filmed else sky.h)

    name = play.winner or (play.dice_owner if play.outcome else play.player)
    seat = next((seat for seat in play.seats if seat.name == name), None)
    words.draw_heading(canvas, play, seat, heading)
    if filmed:
        draw_throw(canvas, play, moments, camera.draw_pictures(canvas, play, middle))
    else:
        code, beside = middle.cut_right(min(_CODE, middle.w * 0.4), GAP)
        if joining := None if play.player else play.code:
            dice, scene = dice._replace(w=beside.w), scene._replace(w=beside.w)
        draw_scene(canvas, play, moments, seat_colour(seat.colour) if seat else BRASS, sky, scene)
        draw_throw(canvas, play, moments, dice)
        if joining:
            draw_code(canvas, joining, code)
    words.draw_words(canvas, play, said)
    notes.draw_notes(canvas, footnotes, moments, foot)


def _one_player(canvas: Canvas, play: Play) -> Play:
    """The view without the dice of a finished turn, once they have been seen for long enough."""
    if play.player is None or play.outcome is None:
        return play
    if canvas.is_within(Span(-inf, play.handover)) or camera.has_pictures(canvas, play):
        return play
    return replace(play, dice=(), kept=(), earlier=None, outcome=None, dice_owner=None, replay=None)
