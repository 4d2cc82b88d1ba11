"""The audit counts. They are kept up move by move, so that asking never scans the log."""

import sqlite3

from kiosk.rules import Sitting, State
from kiosk.rules.moves import Roll, Undo
from kiosk.store.marks import FIXED

_ALWAYS_GIVEN = ("sittings", "games", "moves", "throws", "undos")


def add_move(db: sqlite3.Connection, before: State, after: Sitting) -> None:
    """Counts the move that led from `before` to `after`. The house's rolls are not throws."""
    count(db, "moves")
    if isinstance(after.move, Undo):
        count(db, "undos")
        if before.winner and not after.state.winner:
            count(db, "games", -1)
        return
    if isinstance(after.move, Roll) and before.player != before.house_seat:
        count(db, "throws")
    if after.state.winner and not before.winner:
        count(db, "games")


def count(db: sqlite3.Connection, name: str, by: int = 1) -> None:
    db.execute("INSERT INTO counts VALUES (?, ?) ON CONFLICT DO UPDATE SET count = count + ?", (name, by, by))


def read(db: sqlite3.Connection) -> dict[str, int]:
    counts = dict.fromkeys(_ALWAYS_GIVEN, 0) | dict(db.execute("SELECT name, count FROM counts"))
    counts["throws"] -= counts.get(f"notes.{FIXED}", 0)  # a fix is a second roll for the same throw
    return counts
