"""House records and audit counts. They are kept up move by move, so that asking never scans the log."""

import sqlite3
from typing import NamedTuple

from kiosk.rules import Sitting
from kiosk.rules.events import TurnEnded, Won
from kiosk.rules.moves import Roll, Undo

_AUDITS = ("sittings", "games", "moves", "throws", "undos")


class Record(NamedTuple):
    player: str
    value: int


class Records(NamedTuple):
    best_trip: Record | None
    biggest_pot: Record | None
    most_wins: Record | None


def add(db: sqlite3.Connection, move: int, after: Sitting) -> None:
    count(db, "moves")
    if isinstance(after.move, Roll | Undo):
        count(db, "throws" if isinstance(after.move, Roll) else "undos")
    for event in after.events:
        if isinstance(event, TurnEnded) and event.score and after.state.game_rules.best_turn_is_a_record:
            db.execute("INSERT INTO feats VALUES (?, 'trip', ?, ?)", (move, event.player, event.score))
        elif isinstance(event, Won):
            db.execute("INSERT INTO feats VALUES (?, 'win', ?, ?)", (move, event.player, event.pot))
            db.execute(
                "INSERT INTO wins VALUES (?, 1) ON CONFLICT DO UPDATE SET count = count + 1", (event.player,)
            )
            count(db, "games")


def take_back(db: sqlite3.Connection, move: int) -> None:
    """An undone move holds no record."""
    win = db.execute("SELECT player FROM feats WHERE move = ? AND kind = 'win'", (move,)).fetchone()
    if win:
        db.execute("UPDATE wins SET count = count - 1 WHERE player = ?", win)
        count(db, "games", -1)
    db.execute("DELETE FROM feats WHERE move = ?", (move,))


def read(db: sqlite3.Connection) -> Records:
    """A record that is only equalled stays with the earlier trip, pot or winner."""
    best = "SELECT player, value FROM feats WHERE kind = ? AND value > 0 ORDER BY value DESC, move LIMIT 1"
    rows = (
        db.execute(best, ("trip",)).fetchone(),
        db.execute(best, ("win",)).fetchone(),
        db.execute(
            "SELECT player, count FROM wins WHERE count > 0 ORDER BY count DESC, rowid LIMIT 1"
        ).fetchone(),
    )
    return Records(*(Record(*row) if row else None for row in rows))


def reset(db: sqlite3.Connection) -> None:
    db.execute("DELETE FROM feats")
    db.execute("DELETE FROM wins")


def count(db: sqlite3.Connection, name: str, by: int = 1) -> None:
    db.execute("INSERT INTO counts VALUES (?, ?) ON CONFLICT DO UPDATE SET count = count + ?", (name, by, by))


def audit(db: sqlite3.Connection) -> dict[str, int]:
    return dict.fromkeys(_AUDITS, 0) | dict(db.execute("SELECT name, count FROM counts"))
