"""Best play in Airships: the trip is solved exactly for the chance of winning the race.

What a banked total is worth comes from the exact chances of banking each amount in a trip. In a last round
that is all there is to it. Earlier, every later trip is taken to bank each amount with that best chance.
"""

from collections.abc import Generator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from kiosk.rules.games.airships.odds import DUES, Floats, outcome_table, trip_chances
from kiosk.rules.games.airships.rules import Airships
from kiosk.rules.games.airships.scoring import POINTS
from kiosk.rules.moves import Buy, Keep, Stand
from kiosk.rules.planning import Choice, Planning
from kiosk.rules.turn import Phase

Points = NDArray[np.int64]

HORIZON = 1500  # points. Further than this from winning, a trip is played for the most points
_ROWS_A_STEP = 12
_TRIPS_A_STEP = 2
_MOST_TRIPS = 150
_BEST_ROLL = max(POINTS["X"])
_PER_POINT = 1e-9  # so that a game as good as won or lost is still played for points


def plan(state: Airships) -> Planning:
    """Works out the trip of the player who is to throw."""
    assert state.player is not None
    goal = max(state.rules.target, (state.best or 0) + 1) - state.scores[state.player]
    # Where the round is played out, a margin over the goal still has its worth.
    horizon = max(state.opening, min(HORIZON, goal + state.rules.finish_round * HORIZON // 5))
    worth = yield from _worth_of_banking(state, horizon + _BEST_ROLL)
    worth = worth + _PER_POINT * np.minimum(np.arange(len(worth)), horizon)
    worth[: state.opening] = 0
    worth -= worth[0]  # a bust then adds nothing
    values = yield from _solve(worth, horizon, state.rules.buys_per_trip)
    return partial(_choose, worth, values)


def _choose(worth: Floats, values: Floats, state: Airships) -> Choice:
    turn, last = state.turn, len(worth) - 1
    if turn.phase is Phase.BUST:
        return Buy()
    choices: dict[Choice, float] = {Stand(): worth[min(state.stand_score, last)]} if state.stand_score else {}
    for call in turn.distinct_calls:
        total = min(turn.total + call.points, last)
        choices[Keep(call.face)] = values[total, DUES.index(call.due), state.buys_left]
    return max(choices, key=choices.__getitem__)


def _solve(worth: Floats, horizon: int, buys: int) -> Generator[None, None, Floats]:
    """What throwing is worth by [trip total, dice due, buys left]. Past `horizon` the trip is banked."""
    table, chances = outcome_table(), trip_chances(buys, True)
    values = worth[:, None, None] * chances.with_points_made
    for total in reversed(range(1, horizon)):
        after = total + table.points
        standing = np.where(table.may_stand, worth[after], 0)[:, None]
        values[total] = chances.with_buys(table.expected(np.maximum(values[after, table.due], standing)))
        if total % _ROWS_A_STEP == 0:
            yield
    return values


def _worth_of_banking(state: Airships, length: int) -> Generator[None, None, Floats]:
    """The chance of winning after banking each number of points below `length`."""
    assert state.player is not None
    target = state.rules.target
    totals: Points = state.scores[state.player] + np.arange(length, dtype=np.int64)
    rivals = {name: state.scores[name] for name in state.still_in if name != state.player}
    if not rivals:
        return np.ones(length)
    if not state.last_round and target - totals[0] > HORIZON:
        return np.asarray((1 + totals / target) / 2)
    banking = yield from _banking_chances(state.rules.buys_per_trip, min(target, HORIZON))
    holding = np.ones(length)  # the chance of leading when this round ends
    for name, score in rivals.items():
        lead = totals - score
        if name in state.played:
            holding *= (np.sign(lead) + 1) / 2
        else:
            holding *= 1 - (_at(banking, lead) + _at(banking, lead + 1)) / 2
    racing = (
        holding
        if state.last_round
        else (yield from _race(banking, target - totals, target - np.array([*rivals.values()])))
    )
    return np.where(totals < target, racing, holding if state.rules.finish_round else 1.0)


def _banking_chances(buys: int, most: int) -> Generator[None, None, Floats]:
    """The best chance that a trip banks each amount from 0 to `most`."""
    chances, found = trip_chances(buys, True), [1.0]
    for amount in range(1, most + 1):
        if amount % _ROWS_A_STEP == 1:
            yield
            chances.of_trip(min(most, amount + _ROWS_A_STEP - 1))  # one step of growth for all of these
        found.append(chances.of_trip(amount))
    return np.array(found)


def _race(banking: Floats, needs: Points, rivals_need: Points) -> Generator[None, None, Floats]:
    """For each of `needs`, the chance of getting there before rivals who all have the next trips."""
    one_trip = -np.diff(banking)
    spread = np.eye(1, len(one_trip))[0]  # over the totals of so many trips, as far as they can matter
    short, wins = np.ones(len(needs)), np.zeros(len(needs))
    for trips in range(_MOST_TRIPS):
        spread = np.convolve(spread, one_trip)[: len(one_trip)]
        below = np.concatenate([[0], np.cumsum(spread)])
        still_short = _at(below, needs)
        rivals_short = np.prod(_at(below, rivals_need))
        wins += (short - still_short) * rivals_short
        short = still_short
        if rivals_short * short.max() < _PER_POINT:
            break
        if trips % _TRIPS_A_STEP == 0:
            yield
    return wins


def _at(values: Floats, places: Points) -> Floats:
    """Places off either end take the value at that end."""
    return values.take(places, mode="clip")
