"""Exact chances for a turn of Ship, Captain, and Crew under best play."""

from collections import Counter
from fractions import Fraction
from functools import cache

from kiosk.rules.dice import ORDINARY, throws
from kiosk.rules.games.ship.rules import Ship
from kiosk.rules.games.ship.scoring import CREW, FIVE, crew_gained

Cargo = tuple[str, ...]


@cache
def throw_outcomes(held: int) -> Counter[tuple[int, Cargo]]:
    """In how many ways a throw of all but the `held` dice gives each (held, cargo)."""
    outcomes: Counter[tuple[int, Cargo]] = Counter()
    for faces, ways in throws(ORDINARY, FIVE.count - held):
        gained = crew_gained(held, faces)
        now_held = held + len(gained)
        rest = Counter(faces) - Counter(gained)
        outcomes[now_held, tuple(sorted(rest.elements())) if now_held == len(CREW) else ()] += ways
    return outcomes


@cache
def _beats(score: int, held: int, cargo: Cargo, rolls: int, either: bool) -> Fraction:
    if sum(map(int, cargo)) > score:
        return Fraction(1)
    if not rolls:
        return Fraction(0)
    singles = (_keeping_one(score, kept, rolls) for kept in cargo if either)
    return max([_throwing_all(score, held, rolls, either), *singles])


@cache
def _throwing_all(score: int, held: int, rolls: int, either: bool) -> Fraction:
    outcomes = throw_outcomes(held)
    wins = (ways * _beats(score, *outcome, rolls - 1, either) for outcome, ways in outcomes.items())
    return sum(wins, Fraction(0)) / outcomes.total()


@cache
def _keeping_one(score: int, kept: str, rolls: int) -> Fraction:
    cargoes = (tuple(sorted((kept, face))) for face in ORDINARY)
    wins = (_beats(score, len(CREW), cargo, rolls - 1, True) for cargo in cargoes)
    return sum(wins, Fraction(0)) / len(ORDINARY)


def crew_fraction(rolls: int) -> Fraction:
    """The chance of ship, captain and crew within this many rolls."""
    return _beats(0, 0, (), rolls, False)


def beat_chance(state: Ship) -> float:
    """The best chance that the player now throwing ends above the leading cargo."""
    if state.over:
        return 0.0
    turn = state.turn
    return float(_beats(state.best or 0, turn.held, turn.cargo, state.rolls_left, state.may_keep_either))
