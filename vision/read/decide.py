"""The last stage of reading: which candidates are dice, and which of those are safe to score."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.dice_sets import DiceSet
from vision.read.classify import Classified
from vision.read.decision_model import Chances, Thresholds
from vision.read.outputs import FOREIGN, MARKS, Lie
from vision.reading import DICE, Die, Doubt, Guess

# In die edges. No two flat faces are nearer than the first; a tilted die shows two within the second.
_OVERLAP, _OVERLAP_TILTED = 0.62, 0.95
_WHOLE_FACE = 0.3  # die edges from a face's centre to the picture's edge, within which a pip may be cut off
_LIES = {
    Lie.COCKED: Doubt.COCKED,
    Lie.STACKED: Doubt.STACKED,
    Lie.MOVING: Doubt.MOVING,
    Lie.COVERED: Doubt.COVERED,
}


def select(found: Sequence[Classified], chances: Chances, thresholds: Thresholds) -> list[int]:
    """The indices of the candidates that may be dice, keeping the likeliest of any that overlap."""
    # Of several finds of one die, the one that both networks like best is the best centred.
    order = np.argsort(-chances.die * [one.die_like for one in found]).tolist()
    tilted = (chances.lies[:, Lie.FLAT] < 0.5).tolist()

    def overlaps(index: int, earlier: int) -> bool:
        one, other = found[index], found[earlier]
        reach = _OVERLAP_TILTED if tilted[index] and tilted[earlier] else _OVERLAP
        return math.hypot(one.x - other.x, one.y - other.y) < reach * other.size and one.size < 2 * other.size

    kept: list[int] = []
    for index in order:
        if chances.die[index] > thresholds.risk and not any(overlaps(index, earlier) for earlier in kept):
            kept.append(index)
    # An empty tray has no count of dice to catch a miss, so there either network is heeded by itself.
    die_like = (
        index
        for index in order
        if chances.die[index] > thresholds.empty or max(found[index].real, found[index].strength) > 0.5
    )
    return kept or list(die_like)[:1]


def _doubt(chances: Chances, index: int, dice: DiceSet, thresholds: Thresholds) -> Doubt | None:
    die, dark, lies, marks = (column[index] for column in chances)
    mark = int(marks[:FOREIGN].argmax())
    flat = die * lies[Lie.FLAT]
    unscorable = {
        Doubt.FAINT: 1 - die,
        _LIES[Lie(1 + lies[1:].argmax())]: die - flat,
        Doubt.UNKNOWN: flat * marks[FOREIGN],
    }
    misread = {
        Doubt.UNCLEAR: flat * (1 - marks[mark] - marks[FOREIGN]),
        Doubt.COLOUR: flat * marks[mark] * min(dark, 1 - dark) * bool(dice.black),
    }
    for risks, threshold in ((unscorable, thresholds.risk), (misread, thresholds.misread)):
        if sum(risks.values()) > threshold:
            return max(risks, key=risks.__getitem__)
    if MARKS[mark] not in dice.faces:
        return Doubt.OTHER_SET
    return None if MARKS[mark] in dice.faces_of(dark > 0.5) else Doubt.UNKNOWN


def _with_one_black(dice: list[Die]) -> list[Die]:
    """Doubts the colours unless they could be of a set with one black die."""
    solid = [die for die in dice if die.doubt is not Doubt.FAINT]
    black = [die for die in solid if die.colour == "black"]
    suspects = black if len(black) > 1 else []
    if not black and len(solid) == DICE:
        suspects = [max(solid, key=lambda die: die.darkness)]
    return [replace(die, doubt=die.doubt or Doubt.COLOUR) if die in suspects else die for die in dice]


def decide(
    found: Sequence[Classified],
    chances: Chances,
    thresholds: Thresholds,
    dice: DiceSet,
    frame: tuple[int, int],
) -> tuple[list[Die], list[Classified]]:
    """The dice from left to right, and the candidate that each was. `frame` is width and height."""
    chosen = sorted(select(found, chances, thresholds), key=lambda index: (found[index].x, found[index].y))
    read = []
    for index in chosen:
        one, doubt = found[index], _doubt(chances, index, dice, thresholds)
        if min(one.x, one.y, frame[0] - 1 - one.x, frame[1] - 1 - one.y) < _WHOLE_FACE * one.size:
            doubt = Doubt.CLIPPED
        guesses = [Guess(face, float(chances.marks[index, MARKS.index(face)])) for face in dice.faces]
        guesses.sort(key=lambda guess: -guess.confidence)
        read.append(Die(tuple(guesses), float(chances.dark[index]), one.x, one.y, one.size, doubt))
    return _with_one_black(read) if dice.black else read, [found[index] for index in chosen]
