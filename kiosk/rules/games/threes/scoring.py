"""What the dice of Threes count, and the ways to go on from a roll."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import accumulate

from kiosk.rules.dice import ORDINARY, Due, throws
from kiosk.rules.moves import Roll
from kiosk.rules.turn import Call

FIVE = Due(5)
MOON = ("6",) * FIVE.count
COUNTS = {face: 0 if face == "3" else int(face) for face in ORDINARY}
WORST = FIVE.count * max(COUNTS.values())


def lowest_first(faces: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(faces, key=COUNTS.__getitem__))


def keeping(roll: Roll, count: int) -> Call:
    """The call that keeps so many dice of a roll: always those that count least."""
    kept = lowest_first(roll.white)[:count]
    return Call(None, sum(COUNTS[face] for face in kept), Roll(kept), Due(len(roll.white) - count))


def threes_calls(roll: Roll) -> tuple[Call, ...]:
    """A call for each number of dice that may be thrown next, the lowest on average first."""
    return tuple(sorted((keeping(roll, count) for count in range(1, len(roll.white))), key=mean_after))


@cache
def kept_points(dice: int) -> Counter[tuple[int, ...]]:
    """In how many ways a throw of so many dice gives each list of points for keeping one, two and so on."""
    outcomes: Counter[tuple[int, ...]] = Counter()
    for faces, ways in throws(ORDINARY, dice):
        outcomes[tuple(accumulate(COUNTS[face] for face in lowest_first(faces)))] += ways
    return outcomes


@cache
def lowest_mean(dice: int) -> Fraction:
    """The least that so many dice, yet to be thrown, can be made to count on average."""
    if not dice:
        return Fraction(0)
    later = [lowest_mean(dice - kept) for kept in range(1, dice + 1)]
    outcomes = kept_points(dice)
    sums = (ways * min(map(Fraction.__add__, later, points)) for points, ways in outcomes.items())
    return sum(sums, Fraction(0)) / outcomes.total()


def mean_after(call: Call) -> Fraction:
    """What the roll's dice come to on average, if it is taken with this call."""
    return call.points + lowest_mean(call.due.count)
