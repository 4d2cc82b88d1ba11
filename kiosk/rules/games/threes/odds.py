"""Exact chances for a turn of Threes under best play."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from kiosk.rules.games.threes.rules import Threes
from kiosk.rules.games.threes.scoring import FIVE, WORST, kept_points, lowest_mean, mean_after
from kiosk.rules.turn import Call

Floats = NDArray[np.float64]

SCORES = np.arange(WORST + 1)
MOON_CHANCE = 6.0**-FIVE.count


@cache
def _outcomes(dice: int) -> tuple[NDArray[np.int64], Floats]:
    """The points for keeping one die, two and so on, of each different throw; and the chance of each."""
    outcomes = kept_points(dice)
    return np.array(list(outcomes)), np.array(list(outcomes.values())) / outcomes.total()


def best_values(worth: Floats, moon: float | None = None) -> Floats:
    """The most that can be made of `worth`, which is by final score. It is by [dice to throw, points kept].

    `moon` is what five 6s in one roll are worth, if they win at once.
    """
    values = np.zeros((FIVE.count + 1, len(SCORES)))
    values[0] = worth
    for dice in range(1, FIVE.count + 1):
        points, chances = _outcomes(dice)
        totals = np.minimum(SCORES[:, None, None] + points, WORST)  # no turn reaches what is cut off
        best = values[np.arange(dice)[::-1], totals].max(axis=2)
        if moon is not None and dice == FIVE.count:
            best[:, points[:, -1] == WORST] = moon
        values[dice] = best @ chances
    return values


@cache
def _at_most(score: int, moon: bool) -> Floats:
    return best_values((score >= SCORES).astype(np.float64), 1.0 if moon else None)


def chance_within(score: int) -> float:
    """The best chance that a whole turn ends on this score or less."""
    return float(_at_most(score, False)[FIVE.count, 0])


def chance_from_here(state: Threes, score: int) -> float:
    """The best chance that the player now throwing ends on this score or less, or shoots the moon."""
    values = _at_most(score, state.rules.moon)
    if not state.turn.rolls:
        return float(values[FIVE.count, 0])
    return max(float(values[call.due.count, state.turn.total + call.points]) for call in choices(state))


def mean_from_here(state: Threes) -> float:
    """The lowest score that the player now throwing can have on average."""
    return float(state.turn.total + min(map(mean_after, choices(state)), default=lowest_mean(FIVE.count)))


def choices(state: Threes) -> list[Call]:
    """Standing, and then each way to throw on. There are none before the first roll."""
    return [state.standing_call, *state.turn.calls] if state.standing_call else []
