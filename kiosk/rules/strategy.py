"""How a game's best play is handed over, so that working it out never holds anything up."""

from collections.abc import Callable, Generator, Sequence
from typing import Protocol

from kiosk.rules.dice import faces_of
from kiosk.rules.moves import Buy, Keep, Pass, Roll, Stand
from kiosk.rules.state import State

Choice = Keep | Stand | Buy | Pass
Strategy = Callable[[State], Choice]  # answers each roll of one turn, at once
Planning = Generator[None, None, Strategy]  # each step takes a few milliseconds at most


class SourceOfChance(Protocol):
    """Such as a `random.Random`. The rules have none of their own."""

    def choice(self, faces: Sequence[str], /) -> str: ...


def worked_out(planning: Planning) -> Strategy:
    """Takes all the steps at once, for a caller that can wait."""
    while True:
        try:
            next(planning)
        except StopIteration as done:
            strategy: Strategy = done.value
            return strategy


def random_roll(state: State, random: SourceOfChance) -> Roll:
    """The dice that are due, thrown with the caller's source of chance."""
    due = state.dues[0]
    white = tuple(random.choice(faces_of(state.game)) for _ in range(due.white))
    return Roll(white, random.choice(faces_of(state.game, black=True)) if due.black else None)


def stand_when_allowed(state: State) -> Choice:
    if state.stand_score:
        return Stand()
    return Keep() if state.dues else Buy()
