"""A knockout: those who have entered, or the heats and where their winners go."""

from kiosk.screens.canvas import Canvas
from kiosk.screens.drawing.box import Box
from kiosk.screens.drawing.lettering import Face
from kiosk.screens.drawing.plates import CHOSEN, GAUGE, ITEM, LOUD, PANEL
from kiosk.screens.drawing.theme import BRASS, CREAM, GAP, GOLD, INK, MIST, SEPIA, SLATE
from kiosk.screens.pages.page import draw_title
from kiosk.screens.parts.qr_code import draw_code
from kiosk.table.view import Bracket, EntrantView, HeatView, RoundView, Tone

_PAGE_SECONDS = 8
_BETWEEN = 18  # two rounds, where the lines that join them run
_WIDEST = 380  # of a heat
_LINE, _TALLEST_LINE = 24, 40  # a name has a line to itself if it can have the first
_NUMBER = 24  # the width of a heat's number
_CODE = 190
_JOIN = (120, 98, 56)
_INKS = {"in": CREAM, "through": GOLD, "out": SLATE, "scratched": SLATE, "to come": SLATE}


def draw_bracket(canvas: Canvas, bracket: Bracket, area: Box) -> None:
    pages = bracket.pages
    at = canvas.turn_page(pages, len(pages), _PAGE_SECONDS)
    area = draw_title(canvas, bracket.title, area, (at + 1, len(pages)) if len(pages) > 1 else None)
    words, area = area.cut_bottom(104 if canvas.portrait else 64, GAP)
    _draw_words(canvas, bracket, words)
    if pages:
        canvas.reuse(_draw_rounds, pages[at], area)
        return
    if bracket.code:
        code, area = area.cut_bottom(_CODE, GAP) if canvas.portrait else area.cut_right(_CODE, GAP)
        canvas.panel(code, PANEL)
        draw_code(canvas, bracket.code, code.inset(6))
    _draw_entered(canvas, bracket.entered, area)


def _draw_words(canvas: Canvas, bracket: Bracket, box: Box) -> None:
    plate = LOUD[Tone.GOOD if bracket.champion else Tone.PLAIN]
    canvas.panel(box, plate)
    words = box.inset(16, 4)
    if bracket.champion:
        for side in (words.cut_left(44)[0], words.cut_right(44)[0]):
            canvas.art("crown", side, GOLD)
        words = words.inset(52, 0)
    if bracket.detail:
        detail, words = words.cut_bottom(42 if canvas.portrait else 22)
        canvas.text(bracket.detail, detail, 19, plate.ink, align="centre", lines=2)
    canvas.text(bracket.headline, words, 36, plate.ink, Face.SERIF, "centre", lines=3)


def _draw_entered(canvas: Canvas, names: tuple[str, ...], box: Box) -> None:
    canvas.panel(box, PANEL)
    inside = box.inset(14, 10)
    if not names:
        canvas.art("crown", inside.centred(140, 110), GOLD)
        return
    rows, most_columns = max(1, int(inside.h / 21)), max(1, int(inside.w / 125))
    at = canvas.turn_page(names, -(-len(names) // (rows * most_columns)), _PAGE_SECONDS)
    shown = names[at * rows * most_columns :][: rows * most_columns]
    columns = min(most_columns, -(-len(shown) // max(1, rows // 2)))
    inside = inside.centred(inside.w, min(inside.h, _TALLEST_LINE * -(-len(shown) // columns)))
    for name, cell in zip(shown, inside.cells(len(shown), columns, (8, 0), _TALLEST_LINE), strict=True):
        canvas.text(name, cell, min(28, cell.h * 0.8), CREAM, align="centre")


def _draw_rounds(canvas: Canvas, rounds: tuple[RoundView, ...], box: Box) -> None:
    if canvas.portrait:  # it has room for two
        rounds = (
            rounds[-2:]
            if all(heat.status == "done" for it in rounds[:1] for heat in it.heats)
            else rounds[:2]
        )
    box = box.centred(min(box.w, (_WIDEST + _BETWEEN) * len(rounds)), box.h)
    places: dict[int, Box] = {}
    for each, column in zip(rounds, box.columns(len(rounds), _BETWEEN), strict=True):
        heading, column = column.cut_top(20, 2)
        canvas.text(each.title, heading, 18, BRASS, Face.SERIF, "centre")
        for heat, lane in zip(each.heats, column.rows(len(each.heats), 3), strict=True):
            places[heat.number] = lane.centred(
                lane.w, min(lane.h, 8 + _TALLEST_LINE * max(1, len(heat.entrants)))
            )
    heats = [heat for each in rounds for heat in each.heats]
    for heat in heats:
        if heat.feeds in places:
            _draw_join(canvas, places[heat.number], places[heat.feeds])
    for heat in heats:
        _draw_heat(canvas, heat, places[heat.number])


def _draw_join(canvas: Canvas, start: Box, end: Box) -> None:
    middle = end.x - _BETWEEN / 2
    canvas.rule(Box(start.right, start.cy, middle - start.right, 2), _JOIN)
    canvas.rule(Box(middle, min(start.cy, end.cy), 2, abs(end.cy - start.cy) + 2), _JOIN)
    canvas.rule(Box(middle, end.cy, end.x - middle, 2), _JOIN)


def _draw_heat(canvas: Canvas, heat: HeatView, box: Box) -> None:
    """The one that is on, or on next, is light with dark words."""
    lit = heat.status in ("next", "playing")
    canvas.plate(box, CHOSEN if lit else GAUGE if heat.status == "done" else ITEM)
    number, inside = box.inset(4, 2).cut_left(_NUMBER if heat.feeds else 6, 4)
    if heat.feeds:
        canvas.text(str(heat.number), number, 20, SEPIA if lit else MIST, Face.SERIF, "centre")
    count = len(heat.entrants)
    if not count:  # all who were to play in it have been scratched
        return
    columns = 1 if inside.h >= _LINE * count else 2
    for entrant, cell in zip(heat.entrants, inside.cells(count, columns, (6, 0), inside.h), strict=True):
        _draw_entrant(canvas, entrant, cell, lit)


def _draw_entrant(canvas: Canvas, entrant: EntrantView, box: Box, lit: bool) -> None:
    """A tick and a cross say who is through and who is scratched, so that it does not hang on colour."""
    ink, size = _INKS[entrant.status], min(26, box.h * 0.82)
    if lit:
        ink = INK if entrant.status == "in" else SEPIA
    sign = {"through": "tick", "scratched": "cross"}.get(entrant.status)
    mark = size * 0.7
    name = box.cut_right((mark + 3) * (bool(entrant.wins) + bool(sign)))[1]
    after = Box(canvas.text(entrant.name, name, size, ink, lines=2).right + 3, box.y, mark, box.h)
    if entrant.wins:
        canvas.text(str(entrant.wins), after, size, ink, Face.SERIF, "centre")
        after = after.moved(mark + 3, 0)
    if sign:
        canvas.art(sign, after, ink)
