"""A throw's film, with all that decided its verdict."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from kiosk.films.film import Film
from kiosk.films.position import Position
from kiosk.rules import Move, Roll, Sitting
from vision.profile import Profile


def moves_between(before: Sitting | None, after: Sitting | None) -> list[Move]:
    """The moves that stand in `after`, and had not been made in `before`."""
    old = {id(step) for step in before.past} if before else set()
    return [step.move for step in after.past if id(step) not in old] if after else []


@dataclass(frozen=True)
class Consequence:
    """What the table did with no press: the moves that it made, and whether it was left asking."""

    moves: tuple[str, ...] = ()
    asked: bool = False

    @classmethod
    def of(cls, moves: Iterable[Move], asked: bool) -> Self:
        """The dice of a roll are sorted, so that outcomes compare equal whichever die was read first."""
        in_order = (Roll(tuple(sorted(it.white)), it.black) if isinstance(it, Roll) else it for it in moves)
        return cls(tuple(map(str, in_order)), asked)

    def __str__(self) -> str:
        return ", then ".join([*self.moves, *["a question"] * self.asked]) or "nothing"


@dataclass(frozen=True, eq=False)
class FilmedThrow:
    """The film starts at a rest with nothing waiting to be scored. `profile` is the one that read it."""

    film: Film
    position: Position
    outcome: Consequence
    profile: Profile | None
