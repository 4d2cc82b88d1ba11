"""Sets of dice as values, and the two that may be asked for by name."""

from collections.abc import Sequence
from typing import Self

from vision.reading import Face
from vision.types import VisionError


class DiceSet(str):
    """The faces of a set of dice. It is also its own name, which is what callers compare and files store.

    `white` are the six faces of a die. `black` are those of the set's one dark die, side for side with
    `white`, or none if colour means nothing. `noun` is what the screen calls the dice.
    """

    white: tuple[Face, ...]
    black: tuple[Face, ...]
    noun: str

    def __new__(cls, name: str, white: Sequence[Face], black: Sequence[Face] = (), noun: str = "") -> Self:
        self = super().__new__(cls, name)
        self.white, self.black, self.noun = tuple(white), tuple(black), noun or f"{name.capitalize()} dice"
        return self

    def __getnewargs__(self) -> tuple[str, tuple[Face, ...]]:  # type: ignore[override]
        return str(self), self.white

    @property
    def faces(self) -> tuple[Face, ...]:
        """Every face of either colour, once each."""
        return tuple(dict.fromkeys(self.white + self.black))

    def faces_of(self, dark: bool) -> tuple[Face, ...]:
        return self.black if dark and self.black else self.white

    def on_dark_die(self, face: Face) -> Face:
        """What a dark die bears on the side where a white one has `face`."""
        return self.faces_of(dark=True)[self.white.index(face)]

    def on_white_die(self, face: Face) -> Face:
        """What a white die bears on the side where either colour has `face`."""
        return face if face in self.white else self.white[self.black.index(face)]


STANDARD = DiceSet("standard", ("1", "2", "3", "4", "5", "6"), noun="ordinary dice")
AIRSHIPS = DiceSet("airships", ("1", "2", "3", "4", "V", "X"), ("star", "2", "3", "4", "V", "X"))
NAMED_SETS = (STANDARD, AIRSHIPS)


def as_dice_set(dice: str) -> DiceSet:
    """A `DiceSet` as it is, or the one of `NAMED_SETS` with this name, or else VisionError."""
    if isinstance(dice, DiceSet):
        return dice
    if dice not in NAMED_SETS:
        raise VisionError(f"no dice set is called {dice!r}: choose {' or '.join(NAMED_SETS)}")
    return NAMED_SETS[NAMED_SETS.index(dice)]
