"""The words on the stage: whose it is, at the top, and what to do next, under the dice."""

from kiosk.screens.canvas import Canvas
from kiosk.screens.drawing.box import Box
from kiosk.screens.drawing.lettering import LEADING, Face
from kiosk.screens.drawing.plates import LOUD
from kiosk.screens.drawing.theme import CREAM, GOLD, MIST, ON_DARK, SIGNS
from kiosk.screens.games import ART
from kiosk.screens.parts import tokens
from kiosk.table.view import Play, Seat, Tone

_SIGN = 30
_PADDING = (10, 5)
# The sizes at which the room for each is reckoned. Words that are short are drawn larger in that room.
_HEADLINE, _DETAIL = 17, 15


def draw_heading(canvas: Canvas, play: Play, seat: Seat | None, box: Box) -> None:
    if seat or play.winner:
        badge, box = box.cut_left(42, 10)
        if seat and not play.winner:
            tokens.draw_badge(canvas, seat.name, seat.colour, badge)
        else:
            canvas.art("crown", badge, GOLD)
    canvas.text(_heading(play), box, 42, GOLD if play.winner else CREAM, Face.SERIF, lines=2)


def _heading(play: Play) -> str:
    if play.player is None:
        ended = f"{play.winner} wins" if play.winner else "Game ended"
        return ended if play.asking else play.headline
    if play.outcome:
        return f"{play.dice_owner} {play.outcome.label} {play.outcome.value}"
    return f"{play.player}’s {ART[play.game].turn_word}"


def _headline(play: Play) -> str:
    """How a deal ended is said once, in the heading."""
    return play.headline if play.player or play.asking else ""


def _heights(canvas: Canvas, play: Play, width: float) -> tuple[float, float]:
    width -= 2 * _PADDING[0] + _SIGN + 8
    headline = canvas.lines_needed(_headline(play), _HEADLINE, width, Face.SERIF) * _HEADLINE * LEADING
    detail = canvas.lines_needed(play.detail, _DETAIL, width) * _DETAIL * LEADING
    return headline and min(max(42, headline + 1), 64), min(max(24, detail + 1), 70)


def height(canvas: Canvas, play: Play, width: float) -> float:
    """The same for all but long words, so that the dice keep their place."""
    return sum(_heights(canvas, play, width)) + 2 * _PADDING[1]


def draw_words(canvas: Canvas, play: Play, box: Box) -> None:
    """Only what needs a person is put on a plate: amber, or red for a bust."""
    tone = Tone.WARNING if play.asking and play.tone is not Tone.BAD else play.tone
    ink, faint, headline = ON_DARK[tone], MIST, _headline(play)
    if tone in (Tone.WARNING, Tone.BAD):
        plate = LOUD[tone]._replace(rivets=False, rim=0)
        canvas.plate(box.inset(-4, 0).cut_bottom(3)[1], plate)
        ink = faint = plate.ink
    inside = box.inset(*_PADDING).moved(0, -1.5)
    if headline and tone is not Tone.PLAIN:
        sign, inside = inside.cut_left(_SIGN, 8)
        canvas.art("question" if play.asking else SIGNS[tone], sign, ink)
    if play.detail:
        detail, inside = inside.cut_bottom(_heights(canvas, play, box.w)[1])
        canvas.text(play.detail, detail, 19, faint, align="centre", lines=4)
    if headline:
        canvas.text(headline, inside, 32, ink, Face.SERIF, "centre", lines=3)
