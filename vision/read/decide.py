"""The last stage of reading: which candidates are dice, and which of those are safe to score."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from vision.dice_sets import DiceSet
from vision.read.classify import Classified
from vision.read.decision_model import Chances, Thresholds
from vision.read.outputs import FOREIGN, MARKS, Lie
from vision.reading import DICE, Die, Doubt, Guess

# In die edges. No two flat faces are nearer than the first; a tilted die shows two within the second.
_OVERLAP, _OVERLAP_TILTED = 0.62, 0.95
_OVERLAP_UNLIKE = 0.5  # a likely die that shows another face is dropped only if its middle is on the first
_WHOLE_FACE = 0.5  # die edges from a face's centre to the picture's edge, within which the face is cut
_ONE_TOO_MANY = 0.01  # the share of throws that have a die more than is due
_LIES = {
    Lie.COCKED: Doubt.COCKED,
    Lie.STACKED: Doubt.STACKED,
    Lie.MOVING: Doubt.MOVING,
    Lie.COVERED: Doubt.COVERED,
    Lie.STEEP: Doubt.STEEP,
}


class Risks(NamedTuple):
    """The chance of each way in which scoring a candidate as it looks would be a mistake."""

    unscorable: dict[Doubt, float]  # it is no die, or one that does not lie flat
    misread: dict[Doubt, float]  # it has another face or colour, or is foreign


class Decided(NamedTuple):
    """The verdict on one picture's candidates."""

    dice: list[Die]  # from left to right
    candidates: list[Classified]  # the one that each of those was
    weak: list[Die]  # too unlikely to ask about, likeliest first


def distinct(found: Sequence[Classified], chances: Chances) -> list[int]:
    """The indices of the candidates, likeliest first, less any that overlaps a likelier one."""
    # Of several finds of one die, the one that the networks like best is the best centred.
    order = np.argsort(-chances.die * [one.die_like + 0.01 for one in found]).tolist()
    tilted, marks = (chances.lies[:, Lie.FLAT] < 0.5).tolist(), chances.marks.argmax(1).tolist()

    def overlaps(index: int, earlier: int) -> bool:
        one, other = found[index], found[earlier]
        unlike = marks[index] != marks[earlier] and chances.die[index] > 0.5
        reach = (
            _OVERLAP_TILTED if tilted[index] and tilted[earlier] else _OVERLAP_UNLIKE if unlike else _OVERLAP
        )
        return math.hypot(one.x - other.x, one.y - other.y) < reach * other.size and one.size < 2 * other.size

    kept: list[int] = []
    for index in order:
        if not any(overlaps(index, earlier) for earlier in kept):
            kept.append(index)
    return kept


def risks(chances: Chances, index: int, dice: DiceSet) -> Risks:
    die, dark, lies, marks = (column[index].tolist() for column in chances)
    flat, likeliest = die * lies[Lie.FLAT], max(marks[:FOREIGN])
    return Risks(
        {
            Doubt.FAINT: 1 - die,
            _LIES[max(_LIES, key=lies.__getitem__)]: die - flat,
        },
        {
            Doubt.UNKNOWN: flat * marks[FOREIGN],
            Doubt.UNCLEAR: flat * (1 - likeliest - marks[FOREIGN]),
            Doubt.COLOUR: flat * likeliest * min(dark, 1 - dark) if dice.black else 0.0,
        },
    )


def beneath(chances: Chances, index: int) -> float:
    """The chance that this is a die on top of another."""
    return float(chances.die[index] * chances.lies[index, Lie.STACKED])


def _doubt(chances: Chances, index: int, dice: DiceSet, thresholds: Thresholds) -> Doubt | None:
    for kind, threshold in zip(
        risks(chances, index, dice), (thresholds.risk, thresholds.misread), strict=True
    ):
        if sum(kind.values()) > threshold:
            return max(kind, key=kind.__getitem__)
    if beneath(chances, index) > thresholds.short:
        return Doubt.STACKED
    face = MARKS[chances.marks[index, :FOREIGN].argmax()]
    if face not in dice.faces:
        return Doubt.OTHER_SET
    return None if face in dice.faces_of(chances.dark[index] > 0.5) else Doubt.UNKNOWN


def _unstacked(chances: Chances) -> Chances:
    """As they would be if a count of the dice had made a stack many times less likely."""
    lies = chances.lies * np.where(np.arange(Lie.NOT_A_DIE) == Lie.STACKED, _ONE_TOO_MANY, 1)
    return chances._replace(lies=lies / lies.sum(1, keepdims=True))


def _with_one_black(dice: list[Die]) -> list[Die]:
    """Doubts the colours unless they could be of a set with one black die."""
    solid = [die for die in dice if die.doubt is not Doubt.FAINT]
    black = [die for die in solid if die.colour == "black"]
    suspects = black if len(black) > 1 else []
    if not black and len(solid) == DICE:
        suspects = [max(solid, key=lambda die: die.darkness)]
    return [
        replace(die, doubt=die.doubt or Doubt.COLOUR, only_if_short=False) if die in suspects else die
        for die in dice
    ]


def decide(
    found: Sequence[Classified],
    chances: Chances,
    thresholds: Thresholds,
    dice: DiceSet,
    frame: tuple[int, int],
    due: int = DICE,
) -> Decided:
    """`frame` is the picture's width and height, and `due` the most dice that are expected."""
    kept = distinct(found, chances)
    if np.count_nonzero(chances.die[kept] > 0.5) >= due:
        thresholds = thresholds._replace(short=thresholds.risk)

    def as_die(index: int) -> Die:
        one, marks = found[index], chances.marks[index].tolist()
        doubt = _doubt(chances, index, dice, thresholds)
        from_edge = min(one.x, one.y, frame[0] - 1 - one.x, frame[1] - 1 - one.y) + 0.5
        if from_edge < _WHOLE_FACE * one.size and doubt is not Doubt.FAINT:
            doubt = Doubt.CLIPPED
        guesses = sorted(
            (Guess(face, marks[MARKS.index(face)]) for face in dice.faces), key=lambda it: -it[1]
        )
        dark, presence = float(chances.dark[index]), float(chances.die[index])
        unsure = bool(doubt and dice.black) and min(dark, 1 - dark) > thresholds.risk
        slight = doubt is Doubt.STACKED and not _doubt(_unstacked(chances), index, dice, thresholds)
        place = one.x, one.y, one.size
        return Die(
            tuple(guesses), dark, *place, doubt, presence=presence, colour_unsure=unsure, only_if_short=slight
        )

    chosen = [index for index in kept if chances.die[index] > thresholds.short]
    # An empty tray has no count of dice to catch a miss, so there each network is heeded by itself.
    if due and not chosen:
        chosen = [
            index
            for index in kept
            if chances.die[index] > thresholds.empty or max(found[index].real, found[index].strength) > 0.5
        ][:1]
    chosen.sort(key=lambda index: (found[index].x, found[index].y))
    read = [as_die(index) for index in chosen]
    weak = [as_die(index) for index in kept if index not in chosen]
    return Decided(_with_one_black(read) if dice.black else read, [found[index] for index in chosen], weak)
