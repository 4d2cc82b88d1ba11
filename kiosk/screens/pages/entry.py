"""Spelling a name or a PIN from a grid of keys."""

from kiosk.screens.canvas import Canvas
from kiosk.screens.drawing.box import Box
from kiosk.screens.drawing.lettering import Face
from kiosk.screens.drawing.plates import CHOSEN, ITEM, PARCHMENT, Plate
from kiosk.screens.drawing.theme import INK, NIGHT, ON_DARK, SLATE
from kiosk.screens.pages.page import draw_title
from kiosk.table.view import Entry, Item, Tone

_KEYPAD = 16  # this many keys or fewer are a number pad
# In the colours of the two buttons. One is light and one dark, so that colour is not the only signal.
_KEEP = Plate((190, 244, 208), (110, 208, 148), INK, rim=1, rim_colour=(84, 220, 140), radius=7)
_STAND = Plate((140, 52, 40), (92, 32, 26), rim=1, rim_colour=(255, 112, 84), radius=7)
_RULED_OUT = ITEM._replace(top=NIGHT, bottom=NIGHT, ink=SLATE, rim_colour=(44, 60, 70))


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

    # Eight across, so that each halving of the letters is by whole rows or within one.
    across = 5 if len(entry.items) <= _KEYPAD else 8
    rows = _rows(entry.items, across)
    area = area.centred(min(area.w, across * 92), area.h)
    for row, line in zip(rows, area.rows(len(rows), 5, tallest=76), strict=True):
        pitch = line.w / across
        x = line.cx - pitch * sum(_span(entry.items[index]) for index in row) / 2
        for index in row:
            cell = Box(x, line.y, pitch * _span(entry.items[index]), line.h)
            _draw_key(canvas, entry.items[index], _plate(entry, index), cell.inset(2.5, 0))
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


def _plate(entry: Entry, index: int) -> Plate:
    if entry.halves is None:
        return CHOSEN if index == entry.cursor else ITEM
    first, middle, end = entry.halves
    return _KEEP if first <= index < middle else _STAND if middle <= index < end else _RULED_OUT


def _draw_key(canvas: Canvas, item: Item, plate: Plate, box: Box) -> None:
    canvas.plate(box.inset(-2) if plate is CHOSEN else box, plate)
    face, size = (Face.SERIF, 32) if _span(item) == 1 else (Face.SANS, 24)
    canvas.text(item.label, box.inset(4, 2), size, plate.ink, face, "centre")
