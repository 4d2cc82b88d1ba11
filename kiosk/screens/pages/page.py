"""Menus, questions, and the operator's pages: a title over any mix of a picture, a card and a menu."""

import math
from dataclasses import replace

from kiosk.screens.canvas import Canvas
from kiosk.screens.drawing.box import Box
from kiosk.screens.drawing.lettering import Face
from kiosk.screens.drawing.plates import CHOSEN, ITEM, flat
from kiosk.screens.drawing.theme import BRASS, CREAM, GOLD, MIST, SLATE
from kiosk.screens.parts import menu
from kiosk.screens.parts.card import BARE, DARK, Card
from kiosk.screens.parts.pictures import draw_picture
from kiosk.screens.parts.qr_code import draw_code
from kiosk.table.view import Item, Page, Span

_GAP = 8
_HELP = 60  # two lines above a long menu, whose pages must not shift as its help changes
_SHEET, _TABLE = 720, 560  # the widest card; a table is narrower, so that the eye can follow a row
_CODE, _FEW = 170, 3  # the room for a code to scan, beside more items than so few
_DOTS = 8  # more steps than this are only counted


def draw_title(canvas: Canvas, title: str, area: Box, step: tuple[int, int] | None = None) -> Box:
    """Gives the room that is left below it."""
    bar, rest = area.cut_top(64 if canvas.portrait else 48, 12)
    canvas.rule(Box(bar.x, bar.bottom + 1, bar.w, 1.5), BRASS)
    canvas.rule(Box(bar.x, bar.bottom + 4.5, bar.w, 0.7), (120, 98, 56))
    rose, bar = bar.cut_left(42, 10)
    canvas.art("compass", rose, BRASS)
    if step:
        corner, bar = bar.cut_right(84, 8)
        _draw_step(canvas, *step, corner.centred(corner.w, 36))
    canvas.text(title, bar, 36, CREAM, Face.SERIF, lines=2)
    return rest


def _draw_step(canvas: Canvas, step: int, steps: int, box: Box) -> None:
    words, dots = box.cut_top(24)
    canvas.text(f"{step} of {steps}", words, 19, MIST, align="centre")
    if steps <= _DOTS:
        for number, cell in enumerate(dots.centred(min(dots.w, 20 * steps), 6).columns(steps, 3), start=1):
            canvas.plate(cell, flat(GOLD if number <= step else SLATE))


def draw_page(canvas: Canvas, page: Page, area: Box) -> None:
    area = draw_title(canvas, page.title, area, page.step)
    if page.countdown:
        bar, area = area.cut_bottom(44, _GAP)
        _draw_countdown(canvas, page.countdown, bar)
    if page.progress is not None:
        bar, area = area.cut_bottom(16, _GAP)
        _draw_bar(canvas, page.progress, bar)

    card = Card(page.text, page.tone, page.dice, page.rows)
    area = _draw_illustration(canvas, page, area, alone=not (card or page.items))
    if card and page.items:
        # Parchment beside a menu would be taken for the chosen item.
        card = replace(card, sheet=DARK if page.dice or page.rows or page.picture else BARE)
        sheet, choices = _share(canvas, card, page.items, area)
        card.draw(canvas, sheet)
        menu.draw_menu(canvas, page.items, page.cursor, choices)
    elif page.items:
        menu.draw_menu(canvas, page.items, page.cursor, area)
    elif card:
        width = min(area.w, _TABLE if any(row.cells for row in page.rows) else _SHEET)
        height = area.h if page.picture else min(area.h, max(160, card.height(canvas, width, 30) + 24))
        card.draw(canvas, area.centred(width, height))


def _draw_illustration(canvas: Canvas, page: Page, area: Box, *, alone: bool) -> Box:
    """Draws the page's code or picture, if it has one, and gives the room that is left."""
    if not (page.code or page.picture):
        return area
    large = page.close_up and not page.items
    beside_a_list = page.code and len(page.items) > _FEW
    if alone:
        place = area
    elif canvas.portrait:
        tallest = area.h * (0.7 if large else 0.45)
        tallest = _CODE if beside_a_list else tallest
        place, area = area.cut_top(tallest if large or page.code else min(area.w * 0.68, tallest), _GAP)
    else:
        place, area = area.cut_left(
            _CODE if beside_a_list else area.w * (0.42 if page.code else 0.68 if large else 0.54), _GAP
        )
    if page.code:
        draw_code(canvas, page.code, place)
    elif page.picture:
        draw_picture(canvas, page.picture, place, "dice" if page.close_up else "whole")
    return area


def _share(canvas: Canvas, card: Card, items: tuple[Item, ...], area: Box) -> tuple[Box, Box]:
    """The card goes above the menu if both have room there; if not, beside it on a wide screen."""
    wide = area.w > 640
    column = area.centred(min(area.w, menu.WIDEST), area.h)
    packed = math.ceil(len(items) / menu.columns_for(canvas, items, area.w))
    for room, rows in ((column, len(items)), (area, packed)):
        for size, each in ((27, 54), (24, 46), (22, menu.SHORTEST + 1)):
            height = card.height(canvas, room.w, size)
            if height + _GAP + menu.height_for(rows, each) <= area.h:
                whole = min(area.h, height + _GAP + menu.height_for(len(items), menu.TALLEST))
                return room.centred(room.w, whole).cut_top(height, _GAP)
    if wide and card.height(canvas, area.w, 20) <= _HELP:
        return area.cut_top(_HELP, _GAP)
    if wide:
        return area.cut_left(area.w * 0.48, _GAP)
    spare = area.h - _GAP - menu.height_for(packed, menu.SHORTEST + 1)
    return area.cut_top(max(spare, min(card.height(canvas, area.w, 18), area.h * 0.6)), _GAP)


def _draw_bar(canvas: Canvas, fraction: float, box: Box) -> None:
    canvas.plate(box, ITEM)
    inside = box.inset(2.5)
    # The whole bar is drawn once and uncovered, so that no width of it needs a picture of its own.
    with canvas.clipped(inside.cut_left(inside.w * min(1, max(0, fraction)))[0]):
        canvas.plate(inside, CHOSEN)


def _draw_countdown(canvas: Canvas, span: Span, box: Box) -> None:
    left = 1 - canvas.progress(span)
    number, bar = box.cut_left(48, _GAP)
    canvas.text(str(math.ceil(left * (span.end - span.start))), number, 38, GOLD, Face.SERIF, "centre")
    _draw_bar(canvas, left, bar.centred(bar.w, 24))
