"""Which dice are due, and the ways in which they can fall."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import factorial, prod

STAR = "star"
ORDINARY = ("1", "2", "3", "4", "5", "6")


@dataclass(frozen=True, order=True)
class Due:
    """The dice of one throw. In a game with no black die, all count as white."""

    white: int
    black: bool = False

    @property
    def count(self) -> int:
        return self.white + self.black

    def __str__(self) -> str:
        dice = "die" if self.white == 1 else "dice"
        if not self.black:
            return f"{self.white} {dice}"
        return f"{self.white} white {dice} and the black die" if self.white else "the black die"


def throws(faces: tuple[str, ...], count: int) -> Iterator[tuple[tuple[str, ...], int]]:
    """Each different throw of `count` like dice, with the number of ways it can fall."""
    for throw in combinations_with_replacement(faces, count):
        yield throw, factorial(count) // prod(factorial(throw.count(face)) for face in faces)
