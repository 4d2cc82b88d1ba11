"""Short animations. They keep to the picture of the ship or the race, so play never waits for one."""

import math
import random
from collections.abc import Iterable
from dataclasses import replace

from kiosk.screens import tokens
from kiosk.screens.box import Box
from kiosk.screens.canvas import Canvas
from kiosk.screens.glide import ease
from kiosk.screens.lettering import Face
from kiosk.screens.plates import LOUD
from kiosk.table.view import Cue, Moment, Span, Tone

SECONDS = 2.2
_SLIDE = 0.12  # the share of that in which the ribbon comes or goes
_RIBBONS = {
    Cue.BUST: (Tone.BAD, "cross"),
    Cue.REFUSED: (Tone.BAD, "cross"),
    Cue.ALL_FIVE: (Tone.WARNING, "compass"),
    Cue.TURN: (Tone.WARNING, "warning"),
    Cue.CORRECTION: (Tone.WARNING, "warning"),
    Cue.CARRIED: (Tone.WARNING, "arrow"),
    Cue.LEADER: (Tone.GOOD, "crown"),
    Cue.CREW: (Tone.GOOD, "tick"),
    Cue.BANK: (Tone.GOOD, "tick"),
}
_COINS = {Cue.WIN: 44, Cue.CARRIED: 20, Cue.ALL_FIVE: 20, Cue.LEADER: 10}


def running(canvas: Canvas, moments: Iterable[Moment], cue: Cue, seconds: float) -> float | None:
    """How far through its first `seconds` the newest such moment is, from 0 to 1, or None if it is over."""
    starts = [moment.at for moment in moments if moment.cue is cue and canvas.now < moment.at + seconds]
    return canvas.progress(Span(max(starts), max(starts) + seconds)) if starts else None


def draw_moments(canvas: Canvas, moments: tuple[Moment, ...], box: Box) -> None:
    canvas.surface.set_clip(canvas.rect(box.inset(2)))
    for cue, count in _COINS.items():
        fraction = running(canvas, moments, cue, SECONDS * (1.5 if cue is Cue.WIN else 1))
        if fraction is not None:
            _draw_coins(canvas, count, fraction, box)
    # A win has the whole picture to itself already.
    told = [m for m in moments if m.text and m.cue is not Cue.WIN and canvas.now < m.at + SECONDS]
    if told and not any(moment.cue is Cue.WIN and moment.at >= told[-1].at for moment in moments):
        _draw_ribbon(canvas, told[-1], box)
    canvas.surface.set_clip(None)


def _draw_ribbon(canvas: Canvas, moment: Moment, box: Box) -> None:
    fraction = canvas.progress(Span(moment.at, moment.at + SECONDS))
    away = 1 - ease(min(fraction, 1 - fraction) / _SLIDE)
    tone, sign = _RIBBONS.get(moment.cue, (Tone.PLAIN, "compass"))
    plate = replace(LOUD[tone], rim=2.5)
    ribbon = box.inset(8).cut_bottom(min(56, box.h - 16))[0].moved(0, away * 66)
    covered = canvas.rect(ribbon)
    canvas.written[:] = [
        line for line in canvas.written if not covered.colliderect(line.image.get_rect(topleft=line.at))
    ]
    canvas.plate(ribbon, plate)
    left, words = ribbon.inset(16, 3).cut_left(26, 8)
    right, words = words.cut_right(26, 8)
    for side in (left, right):
        canvas.art(sign, side, plate.ink)
    before = len(canvas.written)
    canvas.text(moment.text, words, 34, plate.ink, Face.SERIF, "centre", lines=2)
    if away:
        del canvas.written[before:]  # half out of sight, on purpose


def _draw_coins(canvas: Canvas, count: int, fraction: float, box: Box) -> None:
    """A fountain from the foot of the picture."""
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
            x = box.cx + across * box.w * (0.1 + 0.45 * flight)
            y = box.bottom + 12 - box.h * (0.55 + 0.5 * up) * 4 * flight * (1 - flight)
            turn = round(3 * abs(math.sin((flight + spin) * 7)))
            canvas.place(tokens.coin_image(turn, canvas.px(22)), x, y)
