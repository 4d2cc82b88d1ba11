"""Best play in Threes: the choice that gives the highest chance of winning.

It counts the score to beat, those who follow, the moon, and the replay of a tie. For two players it is
exact. With more, each follower is taken to aim at the chooser's score alone.
"""

from collections.abc import Generator
from functools import lru_cache, partial

import numpy as np

from kiosk.rules.games.threes.odds import SCORES, Floats, best_values, choices
from kiosk.rules.games.threes.rules import Threes
from kiosk.rules.games.threes.scoring import FIVE, mean_after
from kiosk.rules.moves import Stand
from kiosk.rules.planning import Choice, Planning

_REPLAYS = 8  # of a tie, after which its worth has settled to within 1e-9
_SCORES_A_STEP = 2
_first_player_wins: dict[bool, float] = {}


def plan(state: Threes) -> Planning:
    """Works out the turn of the player who is to throw."""
    moon, tie = bool(state.rules.moon), 1 / len(state.seats)
    if len(state.seats) == 2:  # the other of the two starts the replay
        starting = yield from first_player_wins(moon)
        tie = 1 - starting if state.player == state.first else starting
    followers = len(state.order) - len(state.played) - 1
    worth = yield from _worth(state.best, followers, tie, moon)
    return partial(_choose, best_values(worth))


def _choose(values: Floats, state: Threes) -> Choice:
    """A deal that is as good as lost is still played for a low score."""
    total = state.turn.total
    if state.stand_score is not None and values[0, state.stand_score] == 1:
        return Stand()
    best = max(
        choices(state),
        key=lambda call: (round(values[call.due.count, total + call.points], 12), -mean_after(call)),
    )
    return best.due if best.due.count else Stand()


def first_player_wins(moon: bool) -> Generator[None, None, float]:
    """The chance that the first of two best players wins, replays included."""
    if moon not in _first_player_wins:
        chance = 0.5
        for _ in range(_REPLAYS):
            worth = yield from _worth(None, 1, 1 - chance, moon)
            chance = float(best_values(worth, 1.0 if moon else None)[FIVE.count, 0])
        _first_player_wins[moon] = chance
    return _first_player_wins[moon]


def _worth(best: int | None, followers: int, tie: float, moon: bool) -> Generator[None, None, Floats]:
    """The chance of winning by final score. `tie` is that chance once the lead is shared."""
    worth = np.ones(len(SCORES)) if best is None else _against(best, tie)
    for score in map(int, np.flatnonzero(worth) if followers else ()):
        worth[score] *= (1 - _overtaken(score, 1 - tie, moon)) ** followers
        if score % _SCORES_A_STEP == 0:
            yield
    return worth


@lru_cache(maxsize=256)
def _overtaken(score: int, tie: float, moon: bool) -> float:
    """The best chance that one follower wins against this score, if drawing level is worth `tie`."""
    return float(best_values(_against(score, tie), 1.0 if moon else None)[FIVE.count, 0])


def _against(score: int, tie: float) -> Floats:
    return np.where(score > SCORES, 1.0, np.where(score == SCORES, tie, 0.0))
