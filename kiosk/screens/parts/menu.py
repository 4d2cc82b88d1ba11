"""A list of choices that keeps its cursor in sight."""

import math
from dataclasses import replace

from kiosk.screens.canvas import Canvas, Scroll
from kiosk.screens.drawing.box import Box
from kiosk.screens.drawing.plates import CHOSEN, ITEM
from kiosk.screens.drawing.theme import BRASS, GOLD, INK, MIST, NIGHT, ON_DARK, SLATE
from kiosk.screens.parts import dice, tokens
from kiosk.table.view import Item, Tone

SHORTEST, TALLEST, BETWEEN = 38, 62, 5
_FOOTER = 30
WIDEST = 600
_ACROSS = 8  # between columns
_COLUMN = 370  # a column this wide will do for any item
_MOST_COLUMNS = 4
_GREY = ITEM._replace(top=(14, 28, 40), bottom=NIGHT, ink=SLATE, rim_colour=(44, 60, 70))
_CHOSEN_GREY = CHOSEN._replace(top=(176, 184, 186), bottom=(136, 146, 152), rim_colour=MIST)


def height_for(count: int, each: float) -> float:
    return count * (each + BETWEEN) - BETWEEN


def _width_for(canvas: Canvas, item: Item) -> float:
    """Room to show it in letters of a fair size."""
    words = canvas.measure(item.label, 20) + (canvas.measure(item.value, 20) + 16 if item.value else 0)
    return 42 + words + 42 * (item.colour is not None) + 46 * len(item.dice) + 33 * item.ticked


def columns_for(canvas: Canvas, items: tuple[Item, ...], width: float) -> int:
    """The most columns that these items can stand in."""
    widest = min(_COLUMN, max(_width_for(canvas, item) for item in items))
    return max(1, min(_MOST_COLUMNS, int((width + _ACROSS) / (widest + _ACROSS))))


def draw_menu(canvas: Canvas, items: tuple[Item, ...], cursor: int, box: Box) -> None:
    rows = max(1, int((box.h + BETWEEN) / (SHORTEST + BETWEEN)))
    columns = min(math.ceil(len(items) / rows), columns_for(canvas, items, box.w))
    first, count = 0, len(items)
    if count > rows * columns:
        # Whole pages, so that what is under a finger stays put while the cursor moves.
        footer, box = box.cut_bottom(_FOOTER, 4)
        rows = max(1, int((box.h + BETWEEN) / (SHORTEST + BETWEEN)))
        pages = math.ceil(len(items) / (rows * columns))
        count = math.ceil(len(items) / (pages * columns)) * columns
        cursor = min(max(0, cursor), len(items) - 1)
        first = cursor // count * count
        _draw_footer(canvas, cursor, count, len(items), footer)
    else:
        height = height_for(math.ceil(count / columns), TALLEST)
        box = box.centred(min(box.w, WIDEST * columns), min(box.h, height))
    cells = box.cells(count, columns, (_ACROSS, BETWEEN), TALLEST)
    for index, cell in zip(range(first, len(items)), cells, strict=False):
        _draw_item(canvas, items[index], index == cursor, cell)
        canvas.touchable(cell.inset(0, -BETWEEN / 2), index)


def _draw_footer(canvas: Canvas, cursor: int, count: int, total: int, box: Box) -> None:
    first = cursor // count * count
    up, words, down = box.centred(min(box.w, 360), box.h).columns(3, 6)
    canvas.text(f"{first + 1}–{min(total, first + count)} of {total}", words, 17, MIST, align="centre")
    for sign, place, index in (("up", up, first - 1), ("down", down, first + count)):
        if 0 <= index < total:
            canvas.plate(place, ITEM)
            canvas.art(sign, place.inset(4), BRASS)
            canvas.touchable(place, Scroll(index - cursor))


def _draw_item(canvas: Canvas, item: Item, chosen: bool, box: Box) -> None:
    plate = (CHOSEN if item.enabled else _CHOSEN_GREY) if chosen else ITEM if item.enabled else _GREY
    canvas.plate(box, plate)
    size = min(30 if box.w > 300 else 25, box.h * 0.6)
    pointer, inside = box.inset(9, 2).cut_left(16, 7)
    if chosen:
        canvas.art("pointer", pointer, INK)
    if item.ticked:
        tick, inside = inside.cut_left(min(26, box.h - 14), 7)
        canvas.art("tick", tick, INK if chosen else ON_DARK[Tone.GOOD])
    if item.colour is not None:
        badge, inside = inside.cut_left(min(34, box.h - 12), 9)
        tokens.draw_badge(canvas, item.label, item.colour, badge)
    if item.dice:
        row, inside = inside.cut_right(min(inside.w * 0.55, inside.h * len(item.dice)), 8)
        dice.draw_row(canvas, [replace(die, note="") for die in item.dice], row)
    if item.value:
        wanted = canvas.measure(item.value, size * 0.9)
        spare = inside.w - canvas.measure(item.label, size) - 16
        value, inside = inside.cut_right(min(wanted, max(inside.w * 0.42, spare)) + 4, 10)
        canvas.text(
            item.value, value.inset(2, 0), size * 0.9, INK if chosen else GOLD, align="right", lines=2
        )
    canvas.text(item.label, inside, size, plate.ink, lines=2)
