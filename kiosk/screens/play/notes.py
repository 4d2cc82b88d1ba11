"""The lines that keep open bets, and everything that was put right, in everyone's sight."""

from kiosk.screens.canvas import Canvas
from kiosk.screens.drawing.box import Box
from kiosk.screens.drawing.lettering import Face
from kiosk.screens.drawing.plates import TAG
from kiosk.screens.drawing.theme import BRASS, CREAM, MIST

_SIZE = 15
_BETWEEN = "  •  "
_MOST = 60  # the table menu has the whole list


def draw_notes(canvas: Canvas, title: str, notes: tuple[str, ...], area: Box) -> Box:
    """Newest first, on a strip at the foot of `area` that turns its own pages. Gives the room above it."""
    if not notes:
        return area
    lines = 2 if canvas.portrait else 1
    strip, rest = area.cut_bottom(3 + 18 * lines, 4)
    canvas.panel(strip, TAG)
    label, words = strip.inset(8, 0).cut_left(58, 4)
    count, words = words.cut_right(52, 4)
    pages: list[str] = []
    for note in reversed(notes[-_MOST:]):
        if pages and canvas.lines_needed(pages[-1] + _BETWEEN + note, _SIZE, words.w) <= lines:
            pages[-1] += _BETWEEN + note
        else:
            pages.append(note)
    canvas.text(title, label, 14, BRASS, Face.SERIF)
    canvas.text(pages[canvas.turn_page(notes, len(pages))], words, _SIZE, CREAM, lines=lines)
    if len(pages) > 1:
        canvas.text(f"{len(notes)} in all", count, 14, MIST, align="right")
    return rest
