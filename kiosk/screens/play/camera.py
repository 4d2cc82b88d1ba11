"""What the camera saw, in the scene's place: behind a question about dice, or as an action replay."""

from dataclasses import replace

from kiosk.screens.canvas import Canvas
from kiosk.screens.drawing.box import Box
from kiosk.screens.drawing.theme import GAP
from kiosk.screens.parts.pictures import draw_picture, is_filmed, rings
from kiosk.table.view import Play

_DICE, _DICE_SHARE = 84, 0.32  # the most that is left for the drawn dice, in units and of the height
_CLOSE_UP_SHARE, _FILM_SHARE = 0.46, 0.56  # of the width
_TRAY, _WIDE = 1.6, 2.2  # the shape of a tray, and of a place so wide that the dice go beside the film


def has_pictures(canvas: Canvas, play: Play) -> bool:
    """A replay shows only while its time runs, and only if its film is to hand."""
    if play.evidence or not play.replay:
        return play.evidence is not None
    return canvas.is_within(play.replay.span) and is_filmed(canvas, play.replay.picture)


def draw_pictures(canvas: Canvas, play: Play, box: Box) -> Box:
    """Gives the room that is left for the drawn dice."""
    picture = play.evidence or (play.replay and play.replay.picture)
    assert picture
    ringed = replace(picture, marks=tuple(replace(mark, label="") for mark in rings(picture)))
    dice, film = box.cut_bottom(min(_DICE, box.h * _DICE_SHARE), 2)
    if ringed.marks:
        if film.h > film.w * 0.6:
            close_up, film = film.cut_top(film.h * 0.55, GAP)
        else:
            close_up, beside = box.cut_right(min(box.h, box.w * _CLOSE_UP_SHARE), GAP)
            dice, film = dice._replace(w=beside.w), film._replace(w=beside.w)
        draw_picture(canvas, replace(ringed, film=""), close_up, "close")
    elif film.w > _WIDE * film.h:
        film, dice = box.cut_left(min(box.h * _TRAY, box.w * _FILM_SHARE), GAP)
        dice = dice.centred(dice.w, min(dice.h, 160))
    draw_picture(canvas, ringed, film, "tray")
    return dice
