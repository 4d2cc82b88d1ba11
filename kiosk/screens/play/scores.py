"""The scoreboard and the pot."""

from typing import NamedTuple

from kiosk.screens.canvas import SMALLEST, Canvas
from kiosk.screens.drawing.box import Box
from kiosk.screens.drawing.lettering import Face
from kiosk.screens.drawing.plates import PANEL, enamel
from kiosk.screens.drawing.theme import BRASS, CREAM, GOLD, INK, MIST, SLATE, seat_colour
from kiosk.screens.parts import tokens
from kiosk.table.view import Play, Seat

ONE_COLUMN = 8  # more players than this stand in two
ROW = 56  # the tallest that a player's row gets
PADDING = 9
_BETWEEN = 3  # the two columns
_SMALLEST_NAME = 14
_SQUEEZED = 0.8  # the least share of its width that a name keeps, to make room for a longer one
_INITIALLED = 26  # a smaller badge has nothing on it
_NARROW = 200  # a row less wide than this has small letters and no initial


def is_crowded(play: Play) -> bool:
    return len(play.seats) > ONE_COLUMN


def signed(chips: int) -> str:
    return f"{chips:+}".replace("-", "−") if chips else "0"


def draw_pot(canvas: Canvas, play: Play, pot: int, box: Box) -> None:
    canvas.panel(box, PANEL)
    shown = canvas.glide("pot", pot)
    title = "POT WON" if play.winner else "ROLLOVER" if play.carried else "POT"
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
    """Every name has its score and, when there are stakes, its tab. The columns are named on the top edge."""
    canvas.panel(box, PANEL)
    count = len(play.seats)
    inside, columns = (box.inset(6, 7).moved(0, 2), 2) if is_crowded(play) else (box.inset(PADDING), 1)
    inside = inside.centred(inside.w, min(inside.h, ROW * -(-count // columns)))
    if not count:
        return
    sizes = _sizes(canvas, play, inside.cells(count, columns, (_BETWEEN, 0), ROW)[0])
    rows = -(-count // columns)
    parts = _two_columns(canvas, play.seats, sizes, inside) if is_crowded(play) else (inside,)
    cells = (cell for column in parts for cell in column.rows(rows, 0, ROW))
    for seat, cell in zip(play.seats, cells, strict=False):
        canvas.reuse(_draw_seat, seat, _score(seat), sizes, cell)
    for column in parts:
        tab = column.right - sizes.margin - sizes.score_width - sizes.gap - sizes.tab_width / 2
        if sizes.tab_width:
            tokens.draw_label(canvas, "tab", tab, box.y + 1, 30)


class _Sizes(NamedTuple):
    """What the rows of a scoreboard share, so that their columns are in line."""

    margin: float
    gap: float
    badge: float
    name: float
    score: float
    score_width: float
    tab: float
    tab_width: float

    @property
    def beside_name(self) -> float:
        """The width of all else in a row."""
        tab = self.tab_width and self.tab_width + 2
        return 2 * self.margin + self.badge + 1.8 * self.gap + self.score_width + tab


def _two_columns(canvas: Canvas, seats: tuple[Seat, ...], sizes: _Sizes, box: Box) -> tuple[Box, Box]:
    """Equal, unless a name is too long for that: then the other column gives up what it can spare."""
    rows = -(-len(seats) // 2)
    first, second = (
        max(canvas.measure(seat.name, _SMALLEST_NAME) for seat in part)
        for part in (seats[:rows], seats[rows:])
    )
    room = box.w - _BETWEEN - 2 * sizes.beside_name
    short, long = sorted((first, second))
    narrower = min(room / 2, max(room - long, short * _SQUEEZED))
    return box.cut_left(sizes.beside_name + (narrower if first < second else room - narrower), _BETWEEN)


def _sizes(canvas: Canvas, play: Play, cell: Box) -> _Sizes:
    scores = [_score(seat) for seat in play.seats]
    digits = max([2, *(len(score) for score in scores if score.isdigit())])
    tabs = [signed(seat.tab) for seat in play.seats if seat.tab is not None]
    if cell.w < _NARROW:
        margin, gap, badge, name, score, tab = 3.0, 4.0, 14.0, 18.0, 19.0 - 2 * (digits > 2), 13.0
    else:
        margin, gap, badge, tab = 6, 8, 34, 17
        name, score = max(14, min(28, cell.h * 0.66)), min(38, 100 / digits)
    score, tab = min(score, cell.h * 0.8), max(SMALLEST, min(tab, cell.h * 0.6))
    score_width = max(score * 0.6 * digits + 2, canvas.measure("next", SMALLEST))
    tab_width = max((canvas.measure(each, tab) for each in tabs), default=0)
    widths = min(score_width, cell.w * 0.3), min(tab_width, cell.w * 0.22)
    return _Sizes(margin, gap, min(badge, cell.h - 5), name, score, widths[0], tab, widths[1])


def _score(seat: Seat) -> str:
    if seat.status == "out":
        return "out"
    if seat.status == "joining":
        return "next"
    return "–" if seat.score is None else str(seat.score)


def _draw_seat(canvas: Canvas, seat: Seat, score: str, sizes: _Sizes, box: Box) -> None:
    colour, absent = seat_colour(seat.colour), seat.status in ("out", "joining")
    if seat.status in ("playing", "winner"):
        canvas.plate(box, enamel(colour))
    badge, inside = box.inset(sizes.margin, 0).cut_left(sizes.badge, sizes.gap * 0.8)
    number, inside = inside.cut_right(sizes.score_width, sizes.gap)
    if absent:
        canvas.text(score, number, min(sizes.score, 18), MIST, align="right")
    else:
        canvas.text(score, number, sizes.score, GOLD if seat.leading else CREAM, Face.SERIF, "right")
    if seat.tab is not None:
        tab, inside = inside.cut_right(sizes.tab_width, 2)
        canvas.text(signed(seat.tab), tab, sizes.tab, MIST, align="right")

    # The crown takes the initial's place, where it costs a long name nothing.
    if seat.leading or seat.status == "winner":
        roomy = badge.w >= _INITIALLED
        if roomy:
            tokens.draw_badge(canvas, "", seat.colour, badge)
        canvas.art("crown", badge.inset(badge.w * 0.2 * roomy, 2), INK if roomy else GOLD)
    elif seat.status == "playing" and badge.w < _INITIALLED:
        canvas.art("pointer", badge, colour)
    else:
        tokens.draw_badge(canvas, seat.name, seat.colour, badge)
    canvas.text(seat.name, inside, sizes.name, SLATE if absent else CREAM, lines=2, smallest=_SMALLEST_NAME)
