"""The faces of each game's dice, and which dice are due."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import factorial, prod

STAR = "star"
ORDINARY = ("1", "2", "3", "4", "5", "6")
WHITE = ("1", "2", "3", "4", "V", "X")
BLACK = (STAR, "2", "3", "4", "V", "X")


@dataclass(frozen=True, order=True)
class Due:
    """The dice of one throw. Ship's dice all count as white."""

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


FIVE = {"ship": Due(5), "airships": Due(4, black=True)}


def faces_of(game: str, black: bool = False) -> tuple[str, ...]:
    if game == "ship":
        return ORDINARY
    return BLACK if black else WHITE


def game_face(face: str, black: bool) -> str:
    """What an ordinary die's face stands for in Airships."""
    return faces_of("airships", black)[ORDINARY.index(face)]


def ordinary_face(face: str) -> str:
    """The face of an ordinary die that stands for this Airships face."""
    return ORDINARY[faces_of("airships", face == STAR).index(face)]


def throws(faces: tuple[str, ...], count: int) -> Iterator[tuple[tuple[str, ...], int]]:
    """Each different throw of `count` like dice, with the number of ways it can fall."""
    for throw in combinations_with_replacement(faces, count):
        yield throw, factorial(count) // prod(factorial(throw.count(face)) for face in faces)
