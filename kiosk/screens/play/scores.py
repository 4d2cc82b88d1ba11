"""The scoreboard and the pot."""

from kiosk.screens.canvas import Canvas
from kiosk.screens.drawing.box import Box
from kiosk.screens.drawing.lettering import Face
from kiosk.screens.drawing.plates import PANEL, enamel
from kiosk.screens.drawing.theme import BRASS, CREAM, GOLD, MIST, SLATE, seat_colour
from kiosk.screens.games import ART
from kiosk.screens.parts import tokens
from kiosk.table.view import Play, Seat

ONE_COLUMN = 8  # more players than this stand in two
ROW = 56  # the tallest that a player's row gets
PADDING = 9
_TAB, _CROWN = 56, 24  # their widths


def is_crowded(play: Play) -> bool:
    return len(play.seats) > ONE_COLUMN


def signed(chips: int) -> str:
    return f"{chips:+}".replace("-", "−") if chips else "0"


def draw_pot(canvas: Canvas, play: Play, pot: int, box: Box) -> None:
    canvas.panel(box, PANEL)
    shown = canvas.glide("pot", pot)
    title = "POT WON" if play.winner else "CARRIED" if play.carried else "POT"
    inside = box.inset(10, 4)
    if box.w < box.h * 1.4:
        label, inside = inside.cut_top(21)
        number, pile = inside.cut_top(inside.h * 0.5)
    else:
        pile, inside = inside.cut_left(min(inside.w * 0.42, inside.h * 1.3), 4)
        inside = inside.centred(inside.w, min(inside.h, 76))
        label, number = inside.cut_left(76, 2) if inside.w > 150 else inside.cut_top(20)
    tokens.draw_pile(canvas, tokens.pile_size(shown), pile)
    canvas.text(title, label, 22, BRASS, Face.SERIF, "centre", lines=2)
    canvas.text(str(round(shown)), number.inset(0, -3), 56, GOLD, Face.SERIF, "centre")


def draw_scores(canvas: Canvas, play: Play, box: Box) -> None:
    canvas.panel(box, PANEL)
    count = len(play.seats)
    inside, columns = (box.inset(7), 2) if is_crowded(play) else (box.inset(PADDING), 1)
    inside = inside.centred(inside.w, min(inside.h, ROW * -(-count // columns)))
    scores = [_score(play, seat) for seat in play.seats]
    digits = max([2, *(len(score) for score in scores if score.isdigit())])
    widest = max((canvas.measure(seat.name, 20) / 20 for seat in play.seats), default=0)  # in text sizes
    for seat, score, cell in zip(play.seats, scores, inside.cells(count, columns, (5, 0), ROW), strict=True):
        _draw_seat(canvas, seat, score, digits, widest, cell)


def _score(play: Play, seat: Seat) -> str:
    if seat.status == "out":
        return "out"
    if seat.status == "joining":
        return "next"
    to_come = seat.status in ("waiting", "playing") and not seat.score
    return ART[play.game].score_to_come if to_come else str(seat.score)


def _draw_seat(canvas: Canvas, seat: Seat, score: str, digits: int, widest: float, box: Box) -> None:
    marked = seat.status in ("playing", "winner")
    absent = seat.status in ("out", "joining")
    narrow = box.w < 200
    if marked:
        canvas.plate(box, enamel(seat_colour(seat.colour)))
    inside = box.inset(3 if narrow else 6, 0)
    badge, inside = inside.cut_left(min(14 if narrow else 34, box.h - 6), 4 if narrow else 7)
    if seat.status == "playing" and badge.w < 26:
        canvas.art("pointer", badge, seat_colour(seat.colour))
    else:
        tokens.draw_badge(canvas, seat.name, seat.colour, badge)

    size = min(19 if narrow else 38, box.h * 0.8)
    column = size * 0.6 * (len(score) if narrow else digits) + 2
    if absent:
        number, inside = inside.cut_right(max(canvas.measure(score, min(size, 18)), column * (not narrow)), 3)
        canvas.text(score, number, min(size, 18), MIST, align="right")
    else:
        number, inside = inside.cut_right(column, 3)
        canvas.text(score, number, size, GOLD if seat.leading else CREAM, Face.SERIF, "right")
    if crowned := seat.leading or seat.status == "winner":
        crown, inside = inside.cut_right(15 if narrow else _CROWN)
        canvas.art("crown", crown.inset(1, 3), GOLD)

    size = 18 if narrow else min(28, box.h * 0.66)
    # Tabs are a nicety: they show only if every name has room to spare.
    if seat.tab is not None and not narrow and widest * size + _TAB + _CROWN * (not crowned) <= inside.w:
        tab, inside = inside.cut_right(_TAB + _CROWN * (not crowned))
        canvas.text(f"tab {signed(seat.tab)}", tab.cut_left(_TAB - 6)[0], 14, MIST, align="right")
    canvas.text(seat.name, inside, size, SLATE if absent else CREAM, lines=2, smallest=14)
