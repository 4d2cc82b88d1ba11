"""Exact chances for an Airships trip under best play, worked out from the score table."""

from collections import Counter
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from kiosk.rules.dice import Due, throws
from kiosk.rules.games.airships.scoring import BLACK, FIVE, POINTS, WHITE, airships_calls
from kiosk.rules.moves import Roll
from kiosk.rules.refusal import Refused

Floats = NDArray[np.float64]

MAX_POINTS = 5000
DUES = tuple(Due(white, black) for black in (True, False) for white in range(5) if white or black)
_START = DUES.index(FIVE)


@cache
def _outcomes(due: Due) -> Counter[frozenset[tuple[int, Due]]]:
    """In how many ways these dice give each choice of (points, dice due next). A bust has no choice."""
    outcomes: Counter[frozenset[tuple[int, Due]]] = Counter()
    for (white, ways), black in product(throws(WHITE, due.white), BLACK if due.black else (None,)):
        outcomes[frozenset((call.points, call.due) for call in airships_calls(Roll(white, black)))] += ways
    return outcomes


def bust_fraction(due: Due) -> Fraction:
    return Fraction(_outcomes(due)[frozenset()], 6**due.count)


def bust_chance(due: Due) -> float:
    return float(bust_fraction(due))


class OutcomeTable:
    """Every scoring outcome of every throw, as arrays, so that one step of a table is a few numpy calls."""

    def __init__(self) -> None:
        choices = list(dict.fromkeys(choice for due in DUES for choice in _outcomes(due) if choice))
        calls = sorted({call for choice in choices for call in choice})
        self.points = np.array([points for points, _ in calls])
        self.due = np.array([DUES.index(due) for _, due in calls])
        self.may_stand = self.due != _START
        # Short choices repeat their calls up to one width, which leaves their best unchanged.
        width = max(map(len, choices))
        index = {call: place for place, call in enumerate(calls)}
        self._choices = np.array([([index[call] for call in choice] * width)[:width] for choice in choices]).T
        self._chances = np.array([[_outcomes(d)[choice] / 6**d.count for choice in choices] for d in DUES])
        self.bust = np.array([float(bust_fraction(due)) for due in DUES])

    def expected(self, worth: Floats) -> Floats:
        """For each set of dice, what throwing it is worth, given the worth of each call. A bust adds 0."""
        expected: Floats = self._chances @ worth[self._choices].max(axis=0)
        return expected


outcome_table = cache(OutcomeTable)


class TripChances:
    """The best chance by points still needed, dice due and buys left. It grows as it is asked."""

    def __init__(self, buys: int, bank: bool) -> None:
        self._throws = outcome_table()
        self._finishes = self._throws.may_stand | (not bank)
        # Buying k times running throws the same dice k more times, with k fewer buys left.
        spent = np.arange(buys + 1)[None, :] - np.arange(buys + 1)[:, None]
        self._buying = np.triu(self._throws.bust[:, None, None] ** np.abs(spent))
        self._rows = np.zeros((1, len(DUES), buys + 1))
        # With the points made, only forced throws of all five are in the way. They can recur.
        for _ in range(60 if bank else 0):
            self._rows[0] = self.with_buys(self._scoring(self._rows, 0))

    @property
    def with_points_made(self) -> Floats:
        """By dice due and buys left, the chance of finishing once no more points are needed."""
        chances: Floats = self._rows[0]
        return chances

    def of_trip(self, needed: int) -> float:
        rows = self._rows
        known = len(rows)
        if needed >= known:
            rows = np.concatenate([rows, np.zeros((needed + 1 - known, *rows.shape[1:]))])
            for row in range(known, needed + 1):
                rows[row] = self.with_buys(self._scoring(rows, row))
            self._rows = rows
        # The first throw has nothing at stake, so its bust cannot be bought.
        return float(self._scoring(rows, needed)[_START, -1])

    def _scoring(self, rows: Floats, needed: int) -> Floats:
        left = np.maximum(needed - self._throws.points, 0)
        worth = rows[left, self._throws.due]
        worth[(left == 0) & self._finishes] = 1
        return self._throws.expected(worth)

    def with_buys(self, scoring: Floats) -> Floats:
        """What a throw is worth if each bust is bought back, given what it is worth if none is."""
        chances: Floats = (scoring[:, None, :] @ self._buying)[:, 0]
        return chances


trip_chances = lru_cache(maxsize=4)(TripChances)


def _checked(points: int) -> int:
    if not 1 <= points <= MAX_POINTS:
        raise Refused(f"odds are worked out for 1 to {MAX_POINTS} points, not {points}")
    return points


def reach_chance(amount: int, buys: int) -> float:
    """The best chance that a trip's total comes to `amount`, banked or not."""
    return trip_chances(buys, False).of_trip(_checked(amount))


def opening_chance(opening_score: int, buys: int) -> float:
    """The best chance of banking the opening score, which takes a roll that allows standing."""
    return trip_chances(buys, True).of_trip(_checked(opening_score)) if opening_score else 1.0


@cache
def mean_trip() -> float:
    """The points that a trip banks on average under best play with no buying."""
    throws = outcome_table()
    # Past the last row a trip is taken as banked. Fewer than one in 10**12 get that far.
    totals = np.arange(MAX_POINTS + max(POINTS["X"]) + 1, dtype=np.float64)
    worth = np.repeat(totals[:, None], len(DUES), axis=1)
    for total in reversed(range(MAX_POINTS)):
        after = total + throws.points
        worth[total] = throws.expected(np.maximum(worth[after, throws.due], after * throws.may_stand))
    return float(worth[0, _START])
