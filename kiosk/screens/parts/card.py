"""A sheet with any of paragraphs, dice and rows of facts on it."""

from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import NamedTuple

from kiosk.screens.canvas import SMALLEST, Canvas
from kiosk.screens.drawing.box import Box
from kiosk.screens.drawing.lettering import LEADING
from kiosk.screens.drawing.plates import PANEL, PARCHMENT, Plate
from kiosk.screens.drawing.theme import FOLD, MIST, ON_DARK, ON_PARCHMENT, SEPIA, SIGNS, SLATE, Colour
from kiosk.screens.parts import dice, tokens
from kiosk.table.view import DieView, Row, Tone

_SIZES = (30, 27, 24, 22, 20, 18, 17, 16, 15, 14, SMALLEST)
_ROW = 1.45  # the height of a row of facts, in text sizes
_TABLE_ROW = 1.32  # and of a row with columns, so that a top ten fits the smallest screen
_FOR_COLUMNS = 0.62  # the most of a sheet's width that they take from the labels
_BETWEEN = 0.45  # the space between paragraphs
_SIGN = 1.5  # and the room for the first paragraph's sign
_FEWEST_ROWS = 3  # on a page
_BRIEF = 170  # text of no more characters than this is centred
_TURNS_PAGES = 18  # rows do not shrink the text below this: they turn pages instead


class CardStyle(NamedTuple):
    plate: Plate | None
    inks: dict[Tone, Colour]
    faint: Colour
    rule: Colour
    padding: tuple[float, float] = (18, 12)


LIGHT = CardStyle(PARCHMENT, ON_PARCHMENT, SEPIA, FOLD)
DARK = CardStyle(PANEL, ON_DARK, MIST, SLATE)
BARE = DARK._replace(plate=None, padding=(6, 4))


@dataclass(frozen=True)
class Card:
    text: tuple[str, ...] = ()
    tone: Tone = Tone.PLAIN
    dice: tuple[DieView, ...] = ()
    rows: tuple[Row, ...] = ()
    sheet: CardStyle = LIGHT

    def __bool__(self) -> bool:
        return bool(self.text or self.dice or self.rows)

    def height(self, canvas: Canvas, width: float, size: float) -> float:
        """How tall the sheet must be for text of that size."""
        width -= 2 * self.sheet.padding[0]
        parts = self._parts(canvas, width, size) + [sum(self._row_heights(canvas, width, size))] * bool(
            self.rows
        )
        return sum(parts) + size * _BETWEEN * (len(parts) - 1) + 2 * self.sheet.padding[1]

    def draw(self, canvas: Canvas, box: Box) -> None:
        if self.sheet.plate:
            canvas.panel(box, self.sheet.plate)
        size = self._size(canvas, box)
        room = box.centred(box.w, min(box.h, self.height(canvas, box.w, size))).inset(*self.sheet.padding)
        heights = self._parts(canvas, room.w, size)
        # Text too long even for the smallest letters is given less room, which cuts it short.
        gaps = size * _BETWEEN * (len(heights) - (not self.rows))
        for_rows = min(room.h / 2, size * _ROW * min(_FEWEST_ROWS, len(self.rows)))
        squash = min(1, (room.h - gaps - for_rows) / max(1, sum(heights)))
        for number, height in enumerate(heights):
            part, room = room.cut_top(height * squash, size * _BETWEEN)
            if number < len(self.text):
                self._draw_paragraph(canvas, number, part, size)
            else:
                dice.draw_row(canvas, self.dice, part, self.sheet.faint)
        if self.rows:
            self._draw_rows(canvas, room, size)

    @property
    def _tabular(self) -> bool:
        return any(row.cells for row in self.rows)

    def _overflows(self, canvas: Canvas, box: Box, size: float) -> bool:
        return self.height(canvas, box.w, size) > box.h

    def _columns(self, canvas: Canvas, size: float) -> list[float]:
        """The widths of a table's columns after the labels, from the right."""
        texts = zip_longest(*((row.value, *reversed(row.cells)) for row in self.rows), fillvalue="")
        return [max(canvas.measure(text, size) for text in column) + size * 0.8 for column in texts]

    def _size(self, canvas: Canvas, box: Box) -> float:
        fitting = [size for size in _SIZES if not self._overflows(canvas, box, size)]
        if self._tabular:
            narrow = (size for size in _SIZES if sum(self._columns(canvas, size)) <= box.w * _FOR_COLUMNS)
            largest = next(narrow, SMALLEST)
            fitting = [size for size in fitting if size <= largest]
        if len(self.rows) > _FEWEST_ROWS and self._overflows(canvas, box, _TURNS_PAGES):
            return min(_TURNS_PAGES, replace(self, rows=self.rows[:_FEWEST_ROWS])._size(canvas, box))
        return max(fitting, default=SMALLEST)

    def _indent(self, number: int, size: float) -> float:
        return size * _SIGN if number == 0 and self.tone is not Tone.PLAIN else 0

    def _parts(self, canvas: Canvas, width: float, size: float) -> list[float]:
        """The height of each paragraph, and then of the dice."""
        heights = [
            canvas.lines_needed(paragraph, size, width - self._indent(number, size)) * size * LEADING + 2
            for number, paragraph in enumerate(self.text)
        ]
        if self.dice:
            notes = dice.LARGE_NOTE * any(die.note for die in self.dice)
            heights.append(min(size * 3.4, width / len(self.dice)) + notes)
        return heights

    def _draw_paragraph(self, canvas: Canvas, number: int, box: Box, size: float) -> None:
        ink = self.sheet.inks[self.tone if number == 0 else Tone.PLAIN]
        if indent := self._indent(number, size):
            sign, box = box.cut_left(indent)
            canvas.art(SIGNS[self.tone], Box(sign.x, sign.y, size * 1.1, size * LEADING), ink)
        brief = self.tone is Tone.PLAIN and not self.rows and sum(map(len, self.text)) <= _BRIEF
        canvas.text(self.text[number], box, size, ink, align="centre" if brief else "left", lines=40)

    def _row_heights(self, canvas: Canvas, width: float, size: float) -> list[float]:
        if self._tabular:
            return [size * _TABLE_ROW] * len(self.rows)
        heights = []
        for row in self.rows:
            label, value = _share(canvas, row, width, size)
            lines = max(
                canvas.lines_needed(row.label, size, label), canvas.lines_needed(row.value, size, value)
            )
            heights.append(size * (_ROW + LEADING * (min(4, max(1, lines)) - 1)))
        return heights

    def _draw_rows(self, canvas: Canvas, box: Box, size: float) -> None:
        heights = self._row_heights(canvas, box.w, size)
        footer, room = box.cut_bottom(16) if sum(heights) > box.h + 1 else (None, box)
        pages: list[list[tuple[Row, float]]] = [[]]
        for row, height in zip(self.rows, heights, strict=True):
            if pages[-1] and sum(each for _, each in pages[-1]) + height > room.h + 1:
                pages.append([line for line in pages[0][:1] if line[0].heading])
            pages[-1].append((row, min(height, room.h)))
        page = canvas.turn_page(self.rows, len(pages), seconds=6)
        columns = self._columns(canvas, size) if self._tabular else []
        for number, (row, height) in enumerate(pages[page]):
            line, room = room.cut_top(height)
            if number or self.text or self.dice:
                canvas.rule(Box(line.x, line.y, line.w, 0.7), self.sheet.rule)
            if columns:
                _draw_table_row(canvas, row, line, size, self.sheet, columns)
            else:
                _draw_row(canvas, row, line, size, self.sheet)
        if footer and len(pages) > 1:
            canvas.text(f"{page + 1} of {len(pages)}", footer, SMALLEST, self.sheet.faint, align="right")


def _share(canvas: Canvas, row: Row, width: float, size: float) -> tuple[float, float]:
    """The room for a row's label and for its value: the shorter of them gets all that it needs."""
    width -= size * (1.2 * (row.colour is not None) + 1.2 * (row.tone is not Tone.PLAIN) + 0.6)
    label, value = canvas.measure(row.label, size), canvas.measure(row.value, size)
    value = min(value, max(width * 0.55, width - label))
    return width - value, value


def _draw_row(canvas: Canvas, row: Row, box: Box, size: float, sheet: CardStyle) -> None:
    label, value = _share(canvas, row, box.w, size)
    ink = sheet.inks[row.tone]
    if row.colour is not None:
        badge, box = box.cut_left(size * 0.9, size * 0.3)
        tokens.draw_badge(canvas, "", row.colour, badge)
    if row.tone is not Tone.PLAIN:
        sign, box = box.cut_right(size * 0.9, size * 0.3)
        canvas.art(SIGNS[row.tone], sign, ink)
    canvas.text(row.label, box.cut_left(label)[0], size, sheet.faint if row.value else ink, lines=4)
    canvas.text(row.value, box.cut_right(value)[0], size, ink, align="right", lines=4)


def _draw_table_row(
    canvas: Canvas, row: Row, box: Box, size: float, sheet: CardStyle, columns: list[float]
) -> None:
    ink, size = (sheet.faint, max(SMALLEST, size * 0.8)) if row.heading else (sheet.inks[row.tone], size)
    squeeze = min(1, box.w * 0.75 / sum(columns))
    for text, width in zip((row.value, *reversed(row.cells)), columns, strict=False):
        cell, box = box.cut_right(width * squeeze)
        canvas.text(text, cell, size, ink, align="right")
    if row.colour is not None:
        badge, box = box.cut_left(size * 0.9, size * 0.3)
        tokens.draw_badge(canvas, "", row.colour, badge)
    canvas.text(row.label, box, size, ink)
