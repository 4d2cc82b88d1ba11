"""Playing any game with no player: its best play, and dice thrown by the caller's source of chance."""

from collections.abc import Sequence
from typing import Protocol

from kiosk.rules.dice import Due
from kiosk.rules.games import module_of
from kiosk.rules.moves import Buy, Keep, Move, Roll, Stand
from kiosk.rules.planning import Choice, Planning, Strategy
from kiosk.rules.state import State
from kiosk.rules.turn import Phase


class SourceOfChance(Protocol):
    """Such as a `random.Random`. The rules have none of their own."""

    def choice(self, faces: Sequence[str], /) -> str: ...


def plan(state: State) -> Planning:
    """Works out the best play for the turn that `state` is in, with any buys taken to be free.

    The answer holds until the turn ends, time is called or the players change.
    """
    planning: Planning = module_of(state.game, "strategy").plan(state)
    return planning


def worked_out(planning: Planning) -> Strategy:
    """Takes all the steps at once, for a caller that can wait."""
    while True:
        try:
            next(planning)
        except StopIteration as done:
            strategy: Strategy = done.value
            return strategy


def random_roll(state: State, random: SourceOfChance, due: Due | None = None) -> Roll:
    """These dice, or else those of the best call."""
    due = due or state.dues[0]
    white = tuple(random.choice(state.white_faces) for _ in range(due.white))
    return Roll(white, random.choice(state.black_faces) if due.black else None)


def must_throw(state: State) -> bool:
    """Whether a player who never changes their mind has nothing to choose."""
    return state.turn.phase is Phase.THROW or state.turn.kept


def next_move(state: State, strategy: Strategy, random: SourceOfChance) -> Move:
    choice = state.dues[0] if must_throw(state) else strategy(state)
    return random_roll(state, random, choice) if isinstance(choice, Due) else choice


def stand_when_allowed(state: State) -> Choice:
    if state.stand_score is not None:
        return Stand()
    return Keep() if state.dues else Buy()
