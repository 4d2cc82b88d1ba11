"""The footnote that keeps open bets, and everything that was put right, in everyone's sight."""

from kiosk.screens.canvas import Canvas
from kiosk.screens.drawing.box import Box
from kiosk.screens.drawing.lettering import LEADING, Face
from kiosk.screens.drawing.theme import BRASS, MIST, ON_DARK
from kiosk.screens.play.moments import running
from kiosk.table.view import Cue, Moment, Play, Tone

_SIZE, _SMALL = 15, 13
_LABEL, _COUNT = 56, 44  # the widths at its two ends
_MOST = 60  # of each kind. The table menu has the whole list
_POINTED_OUT = 2.0  # seconds for which a correction is amber


def _notes(play: Play) -> list[tuple[str, str]]:
    """Each with its label, and the newest correction first."""
    kinds = {
        "NOTED": play.listed[::-1],
        "BET": play.bets[::-1],
        "HEAT": play.heat,
        "JOIN": (play.code.caption,) if play.code and play.code.caption else (),
    }
    return [(label, text) for label, texts in kinds.items() for text in texts[:_MOST]]


def height(canvas: Canvas, play: Play, width: float) -> float:
    """Room for the longest, or 0 if there are none."""
    if not (notes := _notes(play)):
        return 0
    lines = canvas.lines_needed(max((text for _, text in notes), key=len), _SMALL, width - _LABEL - _COUNT)
    return min(3, max(1, lines)) * _SMALL * LEADING + 5


def draw_notes(canvas: Canvas, play: Play, recent: tuple[Moment, ...], box: Box) -> None:
    """One at a time, in turn."""
    if not (notes := _notes(play)):
        return
    at = canvas.turn_page(tuple(notes), len(notes))
    label, box = box.cut_left(_LABEL)
    count, box = box.cut_right(_COUNT)
    fresh = running(canvas, recent, Cue.CORRECTION, _POINTED_OUT) is not None
    canvas.text(notes[at][0], label, 14, BRASS, Face.SERIF)
    canvas.text(notes[at][1], box, _SIZE, ON_DARK[Tone.WARNING] if fresh else MIST, lines=3)
    if len(notes) > 1:
        canvas.text(f"{at + 1}/{len(notes)}", count, 14, MIST, align="right")
