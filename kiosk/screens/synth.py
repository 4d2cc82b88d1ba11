"""The kiosk's sounds, made from sine waves and noise: a ship's bell, a horn, dice and chips."""

from collections.abc import Callable

import numpy as np

from kiosk.table.view import Cue
from vision.types import Array

RATE = 22050
_C, _E, _G = 523.25, 659.25, 783.99


def _ring(pitch: float, seconds: float, partials: tuple[tuple[float, float], ...]) -> Array:
    """Something struck. Each partial is a multiple of the pitch and a loudness; the high ones die first."""
    time = np.arange(int(seconds * RATE)) / RATE
    wave = np.zeros(len(time))
    for multiple, loudness in partials:
        wave += (
            loudness * np.sin(2 * np.pi * pitch * multiple * time) * np.exp(-time * (4 + multiple) / seconds)
        )
    return wave


def _bell(pitch: float, seconds: float = 0.6) -> Array:
    return _ring(pitch, seconds, ((1, 1), (2, 0.5), (2.76, 0.3), (5.4, 0.12)))


def _knock(pitch: float) -> Array:
    wave = _ring(pitch, 0.07, ((1, 1), (2.3, 0.6), (3.9, 0.3)))
    noise = np.random.default_rng(int(pitch)).uniform(-1, 1, len(wave))
    return np.asarray(wave + noise * np.exp(-np.arange(len(wave)) / 60))


def _chip(pitch: float) -> Array:
    return _ring(pitch, 0.12, ((1, 1), (1.5, 0.7), (2.4, 0.4)))


def _horn(pitch: float, seconds: float, bend: float = 1) -> Array:
    """A brassy note that slides to `bend` times its pitch."""
    count = int(seconds * RATE)
    phase = 2 * np.pi * np.cumsum(np.linspace(pitch, pitch * bend, count)) / RATE
    swell = np.minimum(
        1, np.minimum(np.arange(count) / (0.02 * RATE), np.arange(count)[::-1] / (0.3 * count))
    )
    return np.asarray(swell * sum(np.sin(phase * harmonic) / harmonic**1.3 for harmonic in range(1, 7)))


def _run(step: float, *notes: Array) -> Array:
    """Notes that start `step` seconds apart and ring on over each other."""
    starts = [int(number * step * RATE) for number in range(len(notes))]
    wave = np.zeros(max(start + len(note) for start, note in zip(starts, notes, strict=True)))
    for start, note in zip(starts, notes, strict=True):
        wave[start : start + len(note)] += note
    return wave


# Each cue's loudness and its sound, from the least news to the greatest.
_SOUNDS: dict[Cue, tuple[float, Callable[[], Array]]] = {
    Cue.CLICK: (0.2, lambda: _knock(1100)),
    Cue.KEEP: (0.35, lambda: _run(0.06, _knock(700), _knock(930))),
    Cue.ROLL: (0.35, lambda: _run(0.05, _knock(520), _bell(2 * _G, 0.2) * 0.5)),
    Cue.CHIPS: (0.45, lambda: _run(0.055, *(_chip(pitch) for pitch in (2300, 2650, 2450)))),
    Cue.REFUSED: (0.4, lambda: _run(0.11, _horn(147, 0.09), _horn(147, 0.12))),
    Cue.BANK: (0.55, lambda: _run(0.09, _bell(_G), _bell(2 * _C))),
    Cue.DEAL: (0.6, lambda: _run(0.22, _bell(880, 0.9), _bell(880, 1.1))),
    Cue.CREW: (0.6, lambda: _run(0.1, _bell(_C), _bell(_E), _bell(_G, 0.8))),
    Cue.TURN: (0.65, lambda: _run(0.2, _horn(_E / 2, 0.16), _horn(_E / 2, 0.3))),
    Cue.LEADER: (0.6, lambda: _run(0.14, _horn(_G / 2, 0.13), _horn(_C, 0.4))),
    Cue.CORRECTION: (0.55, lambda: _run(0.13, _bell(_G, 0.3), _bell(_C, 0.3), _bell(_G, 0.5))),
    Cue.BUST: (0.6, lambda: _run(0.22, _horn(233, 0.2), _horn(208, 0.55, bend=0.72))),
    Cue.ALL_FIVE: (0.7, lambda: _run(0.07, *(_bell(note) for note in (_C, _E, _G, 2 * _C, 2 * _E)))),
    Cue.CARRIED: (0.6, lambda: _run(0.06, *(_chip(2000 + 130 * n) for n in range(7)), _bell(_E))),
    Cue.QUESTION: (0.55, lambda: _run(0.16, _bell(_E, 0.4), _bell(932))),
    Cue.RECORD: (0.7, lambda: _run(0.12, *(_bell(note) for note in (_G, 2 * _C, _G, 2 * _C, 2 * _G)))),
    Cue.WIN: (
        0.8,
        lambda: _run(
            0.15,
            *(_horn(note, 0.14) for note in (_G / 2, _C, _E, _G, _E)),
            _run(0, _horn(_G, 0.9), _horn(_E, 0.9) / 2, _horn(_C, 0.9) / 2, _bell(2 * _C, 1.2)),
        ),
    ),
}
BY_RANK = list(_SOUNDS)


def samples(cue: Cue) -> Array:
    """Mono, 16-bit, at `RATE`. Both ends are faded, since a jump would click."""
    loudness, make = _SOUNDS[cue]
    wave = make()
    position = np.arange(len(wave))
    wave = wave * np.minimum(1, np.minimum(position / 20, position[::-1] / 200))
    return np.asarray(wave * (loudness * 32767 / np.abs(wave).max()), np.int16)


def loud_seconds(wave: Array) -> float:
    """How long a sound from `samples` takes to fall for good below a tenth of full scale."""
    return float(np.flatnonzero(np.abs(wave) > 3277)[-1] / RATE)
