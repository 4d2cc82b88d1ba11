"""The latest throws as a dispute needs them: what the camera read, and what was typed or fixed."""

import sqlite3
from typing import NamedTuple

from kiosk.store import entries, notes
from kiosk.store.notes import Logged

_THROW, _IGNORED = "throw", "ignored"


class StoredThrow(NamedTuple):
    """`note` tells of the throw, and `roll` is the move that it made, if it was scored.

    `read` is the camera's note, with the dice as read and the picture. For a fixed roll that is an earlier
    note than `note`, and a typed roll has none.
    """

    note: Logged
    roll: str | None
    read: Logged | None


def latest(db: sqlite3.Connection, limit: int, sitting: int | None = None) -> list[StoredThrow]:
    """Oldest first, of one sitting or of all."""
    # A note is tied to the last move of its commit, which need not be the roll.
    query = f"""
        SELECT notes.id, notes.sitting, log.text, log.id FROM notes LEFT JOIN log ON log.id = (
            SELECT id FROM log WHERE sitting = notes.sitting AND id <= notes.move AND text GLOB 'roll *'
            ORDER BY id DESC LIMIT 1)
        WHERE +notes.kind IN {(_THROW, _IGNORED, *entries.BY_HAND)}
        AND notes.sitting IS ifnull(?, notes.sitting) ORDER BY notes.id DESC LIMIT ?"""
    rows = db.execute(query, (sitting, limit)).fetchall()
    first = min((row[3] for row in rows if row[3]), default=0)
    depth_since = f"""
        SELECT total(CASE text WHEN '{entries.UNDO}' THEN -1 ELSE 1 END) FROM log
        WHERE sitting = ? AND id BETWEEN ? AND ? AND kind = '{entries.MOVE}'"""
    found = []
    # A fixed roll takes the place of the wrong one, at the same depth.
    read_at: dict[tuple[int, int], Logged | None] = {}
    for number, its_sitting, roll, roll_id in reversed(rows):
        (note,) = notes.select(db, {"notes.id = ?": number})
        if note.kind == _IGNORED:
            if note.detail or note.has_picture:  # the others say only that a question was answered
                found.append(StoredThrow(note, None, note))
            continue
        (depth,) = db.execute(depth_since, (its_sitting, first, roll_id)).fetchone()
        if note.kind != entries.FIXED:
            read_at[its_sitting, depth] = note if note.kind == _THROW else None
        found.append(StoredThrow(note, roll, read_at.get((its_sitting, depth))))
    return found
