"""Best play in Ship, Captain, and Crew: the choice that gives the highest chance of winning.

It counts the score to beat, the roll limit that an early stand puts on those who follow, and the replay of
a tie. For two players it is exact. With more, each follower is taken to aim at the chooser's score alone.
"""

from functools import cache, partial
from itertools import product

import numpy as np
from numpy.typing import NDArray

from kiosk.rules.games.ship.odds import throw_outcomes
from kiosk.rules.games.ship.rules import MAX_ROLLS, Ship
from kiosk.rules.games.ship.scoring import CREW
from kiosk.rules.moves import Keep, Stand
from kiosk.rules.planning import Choice, Planning

Floats = NDArray[np.float64]

_SCORES = np.arange(13)
# Where a turn can stand after a roll: without the crew, by how many are held; or else on a cargo.
_CARGOES = list(product(range(1, 7), repeat=2))
_SCORE_AT = np.array([0] * len(CREW) + [sum(cargo) for cargo in _CARGOES])
_REPLAYS = 12  # of a tie, after which its worth has settled to within 1e-9


def plan(state: Ship) -> Planning:
    """Works out the turn of the player who is to throw."""
    for held in range(len(CREW) + 1):
        _throwing(held)
        yield
    first_player_wins(state.may_keep_either, state.rules.roll_cap != "off")
    yield
    return partial(_choose, _worth_of_scores(state))


def _choose(worth: Floats, state: Ship) -> Choice:
    turn = state.turn
    if not turn.cargo:
        return Keep()
    later = _values(worth, state.roll_limit, state.may_keep_either)[turn.rolls + 1]
    choices: dict[Choice, float] = {
        Stand(): worth[turn.rolls, sum(map(int, turn.cargo))],
        Keep(): float(_throwing(len(CREW)) @ later),
    }
    for face in filter(None, (call.face for call in turn.calls)):
        choices[Keep(face)] = float(_keeping(int(face)) @ later)
    return max(choices, key=lambda choice: round(choices[choice], 12))


@cache
def first_player_wins(either: bool, capped: bool) -> float:
    """The chance that the first of two best players wins, replays included."""
    chance = 0.5
    for _ in range(_REPLAYS):
        worth = _worth(0, 1, 1 - chance, MAX_ROLLS, either, capped)
        chance = float(_throwing(0) @ _values(worth, MAX_ROLLS, either)[1])
    return chance


def _worth_of_scores(state: Ship) -> Floats:
    followers, cap = len(state.order) - len(state.played) - 1, state.rules.roll_cap
    first = state.player == state.first
    tie = 1 / len(state.seats)
    if len(state.seats) == 2:  # the other of the two starts the replay
        starting = first_player_wins(state.may_keep_either, cap != "off")
        tie = 1 - starting if first else starting
    capped = cap == "any" or (cap == "first" and first)
    return _worth(state.best or 0, followers, tie, state.roll_limit, state.may_keep_either, capped)


def _worth(best: int, followers: int, tie: float, limit: int, either: bool, capped: bool) -> Floats:
    """The chance of winning by [rolls taken, score]. `tie` is that chance once the top is shared."""
    unrivalled = np.where(best < _SCORES, 1.0, np.where(best == _SCORES, tie, 0.0))
    # What one follower's score, by row, leaves of each of the chooser's.
    left = np.where(_SCORES[:, None] < _SCORES, 1.0, np.where(_SCORES[:, None] == _SCORES, tie, 0.0))
    worth = np.zeros((limit + 1, len(_SCORES)))
    for rolls in range(1, limit + 1):
        allowed = rolls if capped else limit
        harm = _throwing(0) @ _values(np.stack([1 - left] * (allowed + 1)), allowed, either)[1]
        worth[rolls] = unrivalled * (1 - harm) ** followers
    if not best and followers:
        worth[:, 0] /= tie  # nobody scoring is one tie, which the first follower's share has counted
    return worth


def _values(worth: Floats, limit: int, either: bool) -> dict[int, Floats]:
    """By rolls taken, the best that can be made of `worth` from each place, for each further axis."""
    values = {limit: worth[limit][_SCORE_AT]}
    for rolls in reversed(range(1, limit)):
        later = values[rolls + 1]
        on = [_throwing(held) @ later for held in range(len(CREW) + 1)]
        cargoes = np.maximum(worth[rolls][_SCORE_AT[len(CREW) :]], on.pop())
        if either:
            kept = np.array([_keeping(face) @ later for face in range(1, 7)])
            cargoes = np.maximum(cargoes, kept[np.array(_CARGOES) - 1].max(axis=1))
        values[rolls] = np.concatenate([np.array(on), cargoes])
    return values


@cache
def _throwing(held: int) -> Floats:
    """The chance of each place after throwing all but the `held` dice."""
    chances, outcomes = np.zeros(len(_SCORE_AT)), throw_outcomes(held)
    for (now_held, cargo), ways in outcomes.items():
        chances[_place(*map(int, cargo)) if cargo else now_held] += ways / outcomes.total()
    return chances


@cache
def _keeping(face: int) -> Floats:
    """The same, after keeping one cargo die and throwing the other."""
    chances = np.zeros(len(_SCORE_AT))
    chances[[_place(face, other) for other in range(1, 7)]] = 1 / 6
    return chances


def _place(*cargo: int) -> int:
    return len(CREW) + _CARGOES.index(cargo)
