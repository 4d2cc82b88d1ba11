"""Settling up: each tab, and who pays whom."""

from kiosk.screens.canvas import SMALLEST, Canvas
from kiosk.screens.drawing.box import Box
from kiosk.screens.drawing.lettering import Face
from kiosk.screens.drawing.plates import PANEL, PARCHMENT
from kiosk.screens.drawing.theme import BRASS, CREAM, FOLD, GAP, INK, MIST, ON_DARK, SEPIA, Colour
from kiosk.screens.pages.page import draw_title
from kiosk.screens.parts import tokens
from kiosk.screens.play.scores import signed
from kiosk.table.view import PaymentView, Seat, Settle, Tone

_ONE_COLUMN = 8
_TABS_A_PAGE = 20
_SHORTEST, _TWO_LINES, _TALLEST = 24, 35, 60


def draw_settle(canvas: Canvas, settle: Settle, area: Box) -> None:
    area = draw_title(canvas, settle.title, area)
    if settle.text:
        words, area = area.cut_bottom(46 if canvas.portrait else 26, 2)
        canvas.text(settle.text, words, 20, CREAM, align="centre", lines=2)
    if canvas.portrait:
        above, below = _height(len(settle.seats)), _height(len(settle.payments))
        area = area.centred(area.w, min(area.h, above + GAP + below))
        tabs, payments = area.cut_top((area.h - GAP) * above / (above + below), GAP)
    else:
        area = area.centred(area.w, min(area.h, _height(len(settle.seats))))
        tabs, payments = area.cut_left(area.w * (0.46 if len(settle.seats) > _ONE_COLUMN else 0.4), GAP)
    _draw_tabs(canvas, settle.seats, tabs)
    _draw_payments(canvas, settle.payments, payments)


def _height(lines: int) -> float:
    return 48 + _TALLEST * max(2, lines)


def _heading(canvas: Canvas, title: str, pages: int, colour: Colour, box: Box) -> tuple[int, Box]:
    """Gives the page to show, and the room for it."""
    page = canvas.turn_page(title, pages, seconds=8)
    heading, room = box.inset(14, 8).cut_top(26, 2)
    canvas.text(title + f" · {page + 1} of {pages}" * (pages > 1), heading, 19, colour, Face.SERIF, "centre")
    return page, room


def _draw_tabs(canvas: Canvas, seats: tuple[Seat, ...], box: Box) -> None:
    canvas.panel(box, PANEL)
    long_names = any(canvas.measure(seat.name, SMALLEST) > box.w * 0.3 for seat in seats)
    columns = 1 if len(seats) <= _ONE_COLUMN or long_names else 2
    count = min(len(seats), _TABS_A_PAGE // 2 * columns) or 1
    page, room = _heading(canvas, "TABS", -(-len(seats) // count), BRASS, box)
    for seat, cell in zip(seats[page * count :], room.cells(count, columns, (14, 0), _TALLEST), strict=False):
        size = min(cell.h * 0.72, 34 if columns == 1 else 19)
        badge, cell = cell.cut_left(size * 1.1 if columns == 1 else 14, 6)
        tokens.draw_badge(canvas, seat.name, seat.colour, badge)
        tab = seat.tab or 0
        ink = ON_DARK[Tone.GOOD if tab > 0 else Tone.BAD] if tab else MIST
        chips = canvas.text(signed(tab), cell.cut_right(cell.w * 0.4)[0], size, ink, Face.SERIF, "right")
        canvas.text(seat.name, cell.cut_right(chips.w, 6)[1], size, CREAM, lines=2)


def _draw_payments(canvas: Canvas, payments: tuple[PaymentView, ...], box: Box) -> None:
    canvas.panel(box, PARCHMENT)
    if not payments:
        canvas.text("All square: nobody pays", box.inset(24), 34, INK, Face.SERIF, "centre", lines=2)
        return
    widest = max(canvas.measure(f"{each.payer} pays {each.payee}", SMALLEST) for each in payments)
    fits = max(1, int((box.h - 44) / (_SHORTEST if widest < box.w - 80 else _TWO_LINES)))
    pages = -(-len(payments) // fits)
    count = -(-len(payments) // pages)
    page, room = _heading(canvas, "WHO PAYS WHOM", pages, SEPIA, box)
    for payment, line in zip(payments[page * count :], room.rows(count, 0, _TALLEST), strict=False):
        canvas.rule(Box(line.x, line.y, line.w, 0.7), FOLD)
        size = min(34, line.h * 0.76)
        chips, names = line.cut_right(size * 2.4, 6)
        canvas.text(str(payment.chips), chips, size * 1.1, INK, Face.SERIF, "right")
        canvas.text(f"{payment.payer} pays {payment.payee}", names, size, INK, lines=2)
