"""Whether a profile reads a table better than no profile does, judged with no labels."""

from collections.abc import Sequence
from math import hypot

from vision.profile import Profile
from vision.reader import Reader
from vision.reading import Die, Reading
from vision.types import Image


def gain(profile: Profile, throws: Sequence[tuple[str, Image]]) -> float:
    """How much doubt the profile removes from these pictures, each with its dice set, in dice.

    It is minus infinity if the profile loses, doubts or contradicts a die that is sure without it.
    """
    removed = 0.0
    for dice, image in throws:
        without, with_it = Reader(dice).read(image), Reader(dice, profile).read(image)
        if not all(die.doubt or _is_sure_in(with_it, die) for die in without.dice):
            return -float("inf")
        removed += _doubt(without) - _doubt(with_it)
    return removed


def _is_sure_in(reading: Reading, die: Die) -> bool:
    return any(
        not other.doubt
        and other.label == die.label
        and hypot(other.x - die.x, other.y - die.y) < die.size / 2
        for other in reading.dice
    )


def _doubt(reading: Reading) -> float:
    doubts = [1.0 if die.doubt else 1 - die.confidence for die in reading.dice]
    return sum(doubts) + (1.0 if reading.problem else 0.0)
