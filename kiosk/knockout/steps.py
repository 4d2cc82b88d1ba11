"""Everything that can happen in a knockout. An entrant is a number, from 0, so only `Enter` holds a name."""

from dataclasses import dataclass

from kiosk.rules.house import Game


@dataclass(frozen=True)
class Terms:
    """Opens a knockout. `wins` deals take a heat. `target` is for a game that is a race to one."""

    game: Game
    heat_size: int = 4
    wins: int = 1
    target: int | None = None


@dataclass(frozen=True)
class Enter:
    """After the draw this is a latecomer. It also puts back somebody who was scratched."""

    name: str


@dataclass(frozen=True)
class Scratch:
    entrant: int


@dataclass(frozen=True)
class Draw:
    """`order` is every entrant who is in, as they came out of the hat."""

    order: tuple[int, ...]


@dataclass(frozen=True)
class BeginHeat:
    """The heat that is on next takes the table, in a sitting of its own."""


@dataclass(frozen=True)
class HeatScore:
    """The sitting of the heat at the table: who has won each deal, as (deal, entrant), and who has left.

    It replaces the last score, so it also follows an undo or a fixed die.
    """

    wins: tuple[tuple[int, int], ...] = ()
    left: tuple[int, ...] = ()


@dataclass(frozen=True)
class Vacate:
    """The sitting of the heat at the table has ended. If the heat is undecided, its wins so far are kept."""


@dataclass(frozen=True)
class UndoResult:
    """The latest heat to begin is to be played afresh."""


@dataclass(frozen=True)
class Close:
    """The knockout is over, or is given up if it has no champion."""


KnockoutStep = Enter | Scratch | Draw | BeginHeat | HeatScore | Vacate | UndoResult | Close
