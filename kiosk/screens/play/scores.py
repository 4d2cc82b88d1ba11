"""The scoreboard: the pot and every score, with the tabs once the deal is over."""

import math
from typing import NamedTuple

from kiosk.screens.canvas import SMALLEST, Canvas
from kiosk.screens.drawing.box import Box
from kiosk.screens.drawing.lettering import TIGHTEST, Face
from kiosk.screens.drawing.plates import PANEL, enamel
from kiosk.screens.drawing.theme import BRASS, CREAM, GAP, GOLD, MIST, SLATE, seat_colour
from kiosk.screens.parts import tokens
from kiosk.screens.parts.pictures import draw_picture
from kiosk.screens.parts.qr_code import draw_code
from kiosk.table.view import Play, Seat

_ONE_COLUMN = 10  # more players than this stand in two, as any number do on an upright screen
_ROW, _TWO_LINES, _ONE_LINE = 46, 33, 21  # the tallest that a row gets, and the least for so many lines
_POT, _LOW_POT = 62, 30
_PADDING = 6
_BETWEEN = 4  # the two columns
_BESIDE_NAME = 32  # in a crowded row: its margins and its badge
_SMALLEST_TRAY, _SMALLEST_CODE = 84, 180
_TAB = 34


def is_crowded(play: Play) -> bool:
    return len(play.seats) > _ONE_COLUMN


def signed(chips: int) -> str:
    return f"{chips:+}".replace("-", "−") if chips else "0"


def place(canvas: Canvas, play: Play, area: Box) -> tuple[Box, Box]:
    """The scoreboard's part of the area, and the rest."""
    if not canvas.portrait:
        columns = 2 if is_crowded(play) else 1
        return area.cut_right((322 if is_crowded(play) else 216) + _TAB * columns * _has_tabs(play), GAP)
    room = area.w / 2 - _BESIDE_NAME - _TAB * _has_tabs(play)
    widths = (
        canvas.measure(seat.name, SMALLEST) * TIGHTEST + canvas.measure(_score(seat), 18)
        for seat in play.seats
    )
    row = 38 if not is_crowded(play) else _TWO_LINES if max(widths) > room else _ONE_LINE
    return area.cut_top(2 * _PADDING + _pot_height(canvas, play) + row * math.ceil(len(play.seats) / 2), GAP)


def draw_board(canvas: Canvas, play: Play, box: Box) -> bool:
    """Room to spare goes to the camera's view, or else to the code. Says whether the code is drawn."""
    canvas.panel(box, PANEL._replace(rivets=False))
    columns = 2 if canvas.portrait or is_crowded(play) else 1
    rows = math.ceil(len(play.seats) / columns)
    pot, inside = box.inset(_PADDING).cut_top(_pot_height(canvas, play))
    if play.pot is not None:
        chips = round(canvas.glide("pot", play.pot)) if play.player else None
        canvas.reuse(_draw_pot, chips, play.carried, pot)
    spare = inside.h - _TWO_LINES * rows - GAP
    code = play.code if play.player and not play.shows_tray and spare >= _SMALLEST_CODE else None
    if code or (play.shows_tray and spare >= _SMALLEST_TRAY):
        foot, inside = inside.cut_bottom(min(spare, _SMALLEST_CODE + 16 if code else inside.w * 0.62), GAP)
        draw_code(canvas, code, foot) if code else draw_picture(canvas, play.tray, foot, "tray")
    if play.seats:
        cells = inside.cells(len(play.seats), columns, (_BETWEEN, 0), _ROW)
        sizes = _sizes(canvas, play, cells[0])
        for seat, cell in zip(play.seats, cells, strict=True):
            canvas.reuse(_draw_seat, seat, sizes, cell)
    return code is not None


def _has_tabs(play: Play) -> bool:
    return play.player is None and any(seat.tab is not None for seat in play.seats)


def _pot_height(canvas: Canvas, play: Play) -> float:
    if play.pot is None:
        return 0
    return _LOW_POT if len(play.seats) > 8 else _POT - 16 * canvas.portrait


def _draw_pot(canvas: Canvas, chips: int | None, carried: bool, box: Box) -> None:
    """With None for a pot that has gone, its place names the columns."""
    canvas.rule(Box(box.x + 4, box.bottom - 3, box.w - 8, 0.7), (120, 98, 56))
    box = box.inset(6, 0).cut_bottom(4)[1]
    if chips is None:
        canvas.text("Scores and tabs", box, 22, BRASS, Face.SERIF, "centre")
        return
    pile, box = box.centred(min(box.w, box.h + (180 if carried else 130)), box.h).cut_left(box.h * 1.1, 6)
    tokens.draw_pile(canvas, tokens.pile_size(chips), pile)
    label = canvas.text(
        "ROLLOVER" if carried else "POT", box.cut_left(box.w * 0.55)[0], 20, BRASS, Face.SERIF
    )
    canvas.text(str(chips), box.cut_left(label.w, 6)[1].inset(0, -3), 42, GOLD, Face.SERIF, "right")


class _Sizes(NamedTuple):
    """What the rows of a scoreboard share, so that their columns are in line."""

    gap: float
    badge: float
    text: float
    score_width: float
    tab_width: float


def _sizes(canvas: Canvas, play: Play, cell: Box) -> _Sizes:
    gap, badge, text = (3.0, 12.0, 18.0) if is_crowded(play) else (6.0, 18.0, min(24, cell.h * 0.6))
    score = max(canvas.measure(_score(seat), text) for seat in play.seats)
    tabs = [signed(seat.tab) for seat in play.seats if seat.tab is not None and _has_tabs(play)]
    tab = max((canvas.measure(each, 15) for each in tabs), default=0)
    return _Sizes(gap, badge, text, min(score, cell.w * 0.2), min(tab, cell.w * 0.17))


def _score(seat: Seat) -> str:
    if seat.status in ("out", "joining"):
        return "out" if seat.status == "out" else "next"
    return "–" if seat.score is None else str(seat.score)


def _draw_seat(canvas: Canvas, seat: Seat, sizes: _Sizes, box: Box) -> None:
    """The player's row has a rim and a pointer, and a leader's a crown, so that nothing hangs on colour."""
    colour, absent = seat_colour(seat.colour), seat.status in ("out", "joining")
    lit = seat.status in ("playing", "winner")
    if lit:
        canvas.plate(box, enamel(colour))
    badge, inside = box.inset(sizes.gap, 0).cut_left(sizes.badge, sizes.gap)
    if seat.leading or lit:
        canvas.art("crown" if seat.leading else "pointer", badge, GOLD if seat.leading else colour)
    else:
        tokens.draw_badge(canvas, "", seat.colour, badge)
    if sizes.tab_width and seat.tab is not None:
        tab, inside = inside.cut_right(sizes.tab_width, sizes.gap + 2)
        canvas.text(signed(seat.tab), tab, 15, BRASS, align="right")
    number, inside = inside.cut_right(
        min(sizes.score_width, canvas.measure(_score(seat), sizes.text)), sizes.gap
    )
    ink = SLATE if absent else CREAM if lit else MIST
    canvas.text(
        _score(seat),
        number,
        sizes.text,
        SLATE if absent or seat.score is None else GOLD if seat.leading else CREAM,
        align="right",
    )
    canvas.text(seat.name, inside, sizes.text, ink, lines=2)
