"""Spelling a name or a PIN from a grid of keys."""

from kiosk.screens.canvas import Canvas
from kiosk.screens.drawing.box import Box
from kiosk.screens.drawing.lettering import Face
from kiosk.screens.drawing.plates import CHOSEN, ITEM, PARCHMENT
from kiosk.screens.drawing.theme import INK, ON_DARK
from kiosk.screens.pages.page import draw_title
from kiosk.table.view import Entry, Item, Tone

_KEYPAD = 16  # this many keys or fewer are a number pad


def draw_entry(canvas: Canvas, entry: Entry, area: Box) -> None:
    area = draw_title(canvas, entry.title, area)
    field, area = area.cut_top(60, 2)
    field = field.centred(min(field.w, 560), field.h)
    canvas.plate(field, PARCHMENT)
    typed = canvas.text(entry.text, field.inset(24, 4), 40, INK, Face.SERIF, "centre")
    caret = typed.right + (14 if entry.text.endswith(" ") else 3)
    canvas.rule(Box(caret, field.y + 12, 2.5, field.h - 24), INK)
    problem, area = area.cut_top(44 if canvas.portrait else 26, 2)
    canvas.text(entry.problem, problem, 20, ON_DARK[Tone.BAD], align="centre", lines=2)
    if entry.hint:
        hint, area = area.cut_top(66 if canvas.portrait else 30, 6)
        canvas.text(entry.hint, hint, 22, ON_DARK[Tone.PLAIN], align="centre", lines=3)

    across = 5 if len(entry.items) <= _KEYPAD else 6 if canvas.portrait else 10
    rows = _rows(entry.items, across)
    area = area.centred(min(area.w, across * 92), area.h)
    for row, line in zip(rows, area.rows(len(rows), 5, tallest=76), strict=True):
        pitch = line.w / across
        x = line.cx - pitch * sum(_span(entry.items[index]) for index in row) / 2
        for index in row:
            cell = Box(x, line.y, pitch * _span(entry.items[index]), line.h)
            _draw_key(canvas, entry.items[index], index == entry.cursor, cell.inset(2.5, 0))
            canvas.touchable(cell.inset(0, -2.5), index)
            x = cell.right


def _span(item: Item) -> int:
    return 1 if len(item.label) <= 2 else 2


def _rows(items: tuple[Item, ...], across: int) -> list[list[int]]:
    rows: list[list[int]] = []
    used = across
    for index, item in enumerate(items):
        if used + _span(item) > across:
            rows.append([])
            used = 0
        rows[-1].append(index)
        used += _span(item)
    return rows


def _draw_key(canvas: Canvas, item: Item, chosen: bool, box: Box) -> None:
    plate = CHOSEN if chosen else ITEM
    canvas.plate(box.inset(-2) if chosen else box, plate)
    face, size = (Face.SERIF, 32) if _span(item) == 1 else (Face.SANS, 24)
    canvas.text(item.label, box.inset(4, 2), size, plate.ink, face, "centre")
