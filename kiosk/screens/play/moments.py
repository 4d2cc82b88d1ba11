"""Short animations. They keep to the picture of the ship or the race, so play never waits for one."""

import math
import random
from collections.abc import Iterable

from kiosk.screens.canvas import Canvas
from kiosk.screens.drawing.box import Box
from kiosk.screens.drawing.lettering import Face
from kiosk.screens.drawing.memory import ease
from kiosk.screens.drawing.plates import LOUD
from kiosk.screens.parts import tokens
from kiosk.table.view import Cue, Moment, Span, Tone

SECONDS = 2.0
_SLIDE = 0.12  # the share of that in which the plaque comes or goes
_PLAQUES = {
    Cue.BUST: (Tone.BAD, "cross"),
    Cue.REFUSED: (Tone.BAD, "cross"),
    Cue.ALL_FIVE: (Tone.WARNING, "compass"),
    Cue.TURN: (Tone.WARNING, "warning"),
    Cue.CORRECTION: (Tone.WARNING, "warning"),
    Cue.CARRIED: (Tone.WARNING, "arrow"),
    Cue.LEADER: (Tone.GOOD, "crown"),
    Cue.RECORD: (Tone.GOOD, "crown"),
    Cue.CREW: (Tone.GOOD, "tick"),
    Cue.BANK: (Tone.GOOD, "tick"),
}
_COINS = {Cue.WIN: 44, Cue.CARRIED: 20, Cue.ALL_FIVE: 20, Cue.RECORD: 20, Cue.LEADER: 10}


def running(canvas: Canvas, moments: Iterable[Moment], cue: Cue, seconds: float) -> float | None:
    """How far through its first `seconds` the newest such moment is, from 0 to 1, or None if it is over."""
    starts = [moment.at for moment in moments if moment.cue is cue and canvas.now < moment.at + seconds]
    return canvas.progress(Span(max(starts), max(starts) + seconds)) if starts else None


def draw_coins(canvas: Canvas, moments: tuple[Moment, ...], box: Box) -> None:
    with canvas.clipped(box.inset(2)):
        for cue, count in _COINS.items():
            fraction = running(canvas, moments, cue, SECONDS * (1.5 if cue is Cue.WIN else 1))
            if fraction is not None:
                _draw_fountain(canvas, count, fraction, box)


def draw_plaque(canvas: Canvas, moments: tuple[Moment, ...], box: Box, width: float) -> None:
    """The newest moment that has words slides in from the right of the picture, and out again."""
    told = [moment for moment in moments if moment.text and canvas.now < moment.at + SECONDS]
    if not told:
        return
    moment = told[-1]
    fraction = canvas.progress(Span(moment.at, moment.at + SECONDS))
    away = 1 - ease(min(fraction, 1 - fraction) / _SLIDE)
    tone, sign = _PLAQUES.get(moment.cue, (Tone.PLAIN, "compass"))
    plate = LOUD[tone]._replace(rim=2.5)
    plaque = box.inset(5).cut_right(width)[0].moved(away * (width + 6), 0)
    with canvas.clipped(box.inset(2)):
        canvas.cover(plaque)
        canvas.plate(plaque, plate)
        words = plaque.inset(12, 6)
        if words.h > 80:
            top, words = words.centred(words.w, min(words.h, 130)).cut_top(words.h * 0.26)
            canvas.art(sign, top.moved(0, 4), plate.ink)
        canvas.text(moment.text, words, 48, plate.ink, Face.SERIF, "centre", lines=3)
    if away:
        canvas.cover(plaque)  # its own words are half out of sight


def _draw_fountain(canvas: Canvas, count: int, fraction: float, box: Box) -> None:
    chance = random.Random(count)
    for _ in range(count):
        delay, across, up, spin = (
            chance.random() * 0.5,
            chance.uniform(-1, 1),
            chance.random(),
            chance.random(),
        )
        flight = (fraction - delay) / 0.5
        if 0 < flight < 1:
            x = box.cx + across * box.w * (0.1 + 0.36 * flight)
            y = box.bottom + 12 - box.h * (0.55 + 0.5 * up) * 4 * flight * (1 - flight)
            turn = round(3 * abs(math.sin((flight + spin) * 7)))
            canvas.place(tokens.coin_image(turn, canvas.px(22)), x, y)
