"""Short animations. They keep to the picture of the ship or the race, so play never waits for one."""

import math
import random
from collections.abc import Iterable

from kiosk.screens.canvas import Canvas
from kiosk.screens.drawing.box import Box
from kiosk.screens.parts import tokens
from kiosk.table.view import Cue, Moment, Span

SECONDS = 2.0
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
