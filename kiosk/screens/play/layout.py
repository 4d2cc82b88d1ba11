"""A deal in progress: where each part goes, whose turn it is, and what to do next."""

from kiosk.screens.canvas import Canvas
from kiosk.screens.drawing.box import Box
from kiosk.screens.drawing.lettering import Face
from kiosk.screens.drawing.plates import LOUD, PANEL, enamel
from kiosk.screens.drawing.theme import BRASS, CREAM, GAP, SIGNS, seat_colour
from kiosk.screens.games import ART
from kiosk.screens.parts import tokens
from kiosk.screens.parts.pictures import draw_picture, has_rings
from kiosk.screens.parts.qr_code import draw_code
from kiosk.screens.play import scores
from kiosk.screens.play.notes import draw_notes
from kiosk.screens.play.scene import draw_scene
from kiosk.screens.play.throw import draw_throw
from kiosk.table.view import Moment, Play, Seat, Tone

_POT = 66  # its height, when it has a row to itself
_SMALLEST_TRAY = 124  # likewise
_CODE = 160  # the width of the panel with the code to scan


def draw_play(canvas: Canvas, play: Play, moments: tuple[Moment, ...], area: Box) -> None:
    prompt, area = area.cut_bottom(104 if canvas.portrait else 68, GAP)
    _draw_prompt(canvas, play, prompt)
    area = draw_notes(canvas, "NOTED", play.listed, area)
    area = draw_notes(canvas, "BETS", play.bets, area)
    area = draw_notes(canvas, "HEAT", play.heat[::-1], area)
    crowded = scores.is_crowded(play)
    if canvas.portrait:
        wanted = max(176, 2 * scores.PADDING + 48 * len(play.seats))
        board, stage = area.cut_top(min(wanted, area.h * (0.42 if crowded else 0.38)), GAP)
    else:
        board, stage = area.cut_right(area.w * (0.45 if crowded else 0.32), GAP)
    _draw_board(canvas, play, board)

    # A die that is being asked about needs a picture big enough to find it in.
    enlarged = has_rings(play.tray)
    tall = min(56, stage.h * 0.17)
    throw, stage = stage.cut_bottom(min(124, max(78, (stage.h - tall) * (0.3 if enlarged else 0.4))), GAP)
    if play.code:
        code, stage = stage.cut_right(min(_CODE, stage.h), GAP)
        canvas.panel(code, PANEL)
        draw_code(canvas, play.code, code.inset(5))
    header, scene = stage.cut_top(tall, GAP)
    seat = next((seat for seat in play.seats if seat.name == (play.winner or play.player)), None)
    colour = seat_colour(seat.colour) if seat else BRASS
    canvas.panel(header, enamel(colour))
    if seat:
        _draw_header(canvas, play, seat, header.inset(8, 2))
    else:
        title = f"{play.winner} wins" if play.winner else "Game ended"  # a winner may have left since
        canvas.text(title, header.inset(16, 2), 42, CREAM, Face.SERIF, lines=2)
    if enlarged:
        draw_picture(canvas, play.tray, scene.cut_bottom(2)[1], "dice")
    else:
        draw_scene(canvas, play, moments, colour, scene)
    draw_throw(canvas, play, moments, throw)


def _draw_board(canvas: Canvas, play: Play, box: Box) -> None:
    """The scores take what they need, and the pot and the tray share the rest."""
    stakes = play.pot is not None
    spare = box.h - 2 * scores.PADDING - (_POT + GAP) * stakes - GAP
    if canvas.portrait:
        tray, box = box.cut_right(104 if scores.is_crowded(play) else 190, GAP)
        pot, tray = tray.cut_top(min(92, tray.h * 0.38) * stakes, GAP * stakes)
    elif spare - 40 * len(play.seats) >= _SMALLEST_TRAY:
        pot, box = box.cut_top(_POT * stakes, GAP * stakes)
        height = max(_SMALLEST_TRAY, min(box.w * 0.7, spare - 44 * len(play.seats)))
        tray, box = box.cut_bottom(height, GAP)
    else:
        height = box.h - GAP - 2 * scores.PADDING - 40 * len(play.seats)
        tray, box = box.cut_top(min(118, max(box.h * 0.24, height)), GAP)
        pot, tray = tray.cut_left(max(tray.w * 0.37, tray.w - tray.h * 1.65) * stakes, GAP * stakes)
    if play.pot is not None:
        scores.draw_pot(canvas, play, play.pot, pot)
    scores.draw_scores(canvas, play, box)
    draw_picture(canvas, play.tray, tray, "tray")


def _draw_header(canvas: Canvas, play: Play, seat: Seat, box: Box) -> None:
    art = ART[play.game]
    badge, box = box.cut_left(box.h - 8, 10)
    tokens.draw_badge(canvas, seat.name, seat.colour, badge)
    if not play.winner:
        corner, box = box.cut_right(96, 8)
        corner = corner.centred(corner.w, min(corner.h, 42))
        art.draw_terms(canvas, play.turn, corner)
    suffix = " wins" if play.winner else f"’s {art.turn_word}"
    canvas.text(seat.name + suffix, box, 42, CREAM, Face.SERIF, lines=2)


def _draw_prompt(canvas: Canvas, play: Play, box: Box) -> None:
    plate = LOUD[Tone.WARNING if play.asking and play.tone is Tone.PLAIN else play.tone]
    canvas.panel(box, plate)
    words = box.inset(16, 4)
    if play.asking or play.tone is not Tone.PLAIN:
        sign, words = words.cut_left(34, 10)
        canvas.art("question" if play.asking else SIGNS[play.tone], sign, plate.ink)
    if play.detail:
        lines = min(3 if canvas.portrait else 2, canvas.lines_needed(play.detail, 15, words.w))
        detail, words = words.cut_bottom(max(42 if canvas.portrait else 23, 16 * lines))
        canvas.text(play.detail, detail, 19, plate.ink, align="centre", lines=3)
    canvas.text(play.headline, words, 36, plate.ink, Face.SERIF, "centre", lines=3)
