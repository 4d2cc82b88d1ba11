"""The faces of each game's dice, and which dice are due."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import factorial, prod

from kiosk.rules.house import GAMES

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


def faces_of(game: str, black: bool = False) -> tuple[str, ...]:
    """The faces of a game's white dice or its black one, in the order of the ordinary faces."""
    return GAMES[game].black_faces if black else GAMES[game].white_faces


def game_face(game: str, face: str, black: bool) -> str:
    """What an ordinary die's face stands for in a game."""
    return faces_of(game, black)[ORDINARY.index(face)]


def ordinary_face(game: str, face: str) -> str:
    """The face of an ordinary die that stands for this face of a game's."""
    return ORDINARY[faces_of(game, face not in faces_of(game)).index(face)]


def throws(faces: tuple[str, ...], count: int) -> Iterator[tuple[tuple[str, ...], int]]:
    """Each different throw of `count` like dice, with the number of ways it can fall."""
    for throw in combinations_with_replacement(faces, count):
        yield throw, factorial(count) // prod(factorial(throw.count(face)) for face in faces)
