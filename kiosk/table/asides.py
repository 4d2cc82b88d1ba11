"""Moves that a turn goes on in the same way without, such as a bet from a phone."""

from collections.abc import Iterable

from kiosk.rules import Bet, Join, Move, Pay, Rename, Sitting, Undo

UNNOTICED = Bet | Join | Pay | Rename


def without_latest(sitting: Sitting) -> tuple[Sitting, tuple[Move, ...]]:
    """The sitting before any such moves at its end, and those moves, oldest first."""
    moves: tuple[Move, ...] = ()
    while isinstance(move := sitting.undoable, UNNOTICED):
        sitting, moves = sitting.play(Undo()), (move, *moves)
    return sitting, moves


def still_allowed(sitting: Sitting, moves: Iterable[Move]) -> list[Move]:
    """Those of the moves that can be made again, in order, after a correction."""
    allowed = []
    for move in moves:
        if sitting.allows(move):
            sitting = sitting.play(move)
            allowed.append(move)
    return allowed
